//! The number in words that a text starts with.

use super::{chinese, english, number_words, numerals};
use crate::{Rational, folded::Folded};

/// More characters than any number has in words.
const WINDOW: usize = 200;

/// The value of the number words that a text starts with, and their length in bytes: `forty-two`, `two point five`,
/// `a hundred and twenty`, `two thirds`, `十二`, `百分之二十`, `两个半`.
///
/// A word that may as well be something else, such as `half` or `double`, is no number here.
pub fn spelled(text: &str) -> Option<(Rational, usize)> {
    // Every word of a text comes here, so the characters that cannot belong to a number are never folded.
    let is_chinese = !text.chars().next()?.is_ascii();
    let reach = if is_chinese { numerals::reach(text) } else { number_words::reach(text) }?;
    let end = text[..reach].char_indices().nth(WINDOW).map_or(reach, |(end, _)| end);
    let folded = Folded::new(&text[..end]);
    let found = if is_chinese { chinese::spelled(&folded) } else { english::spelled(&folded) }?;
    Some((found.value, folded.bytes(0..found.end).end))
}
