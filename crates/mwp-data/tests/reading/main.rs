//! What the reader and the binder promise.

mod datasets_bind;
mod equations_bind;
mod quantities_are_exact;
mod tokens_cover_the_text;

use mwp_normalize::Rational;

/// The numbers in a space-separated list.
fn numbers(list: &str) -> Vec<Rational> {
    list.split_whitespace().map(|number| number.parse().unwrap()).collect()
}
