//! The numbers of a text.

use mwp_normalize::Rational;
use mwp_text::{Kind, Quantity};

/// A quantity as JSON has it, with its span in characters.
#[derive(serde::Serialize)]
pub struct Entry<'a> {
    /// As it was typed.
    pub text: &'a str,
    /// Its exact value.
    pub value: &'a Rational,
    start: usize,
    end: usize,
    kind: Kind,
    /// What stands for it in equations, if that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written: Option<&'a Rational>,
}

/// The entries for the `quantities` of `text`, which are in text order.
pub fn entries<'a>(text: &'a str, quantities: &'a [Quantity]) -> Vec<Entry<'a>> {
    let (mut bytes, mut end) = (0, 0);
    let entry = |quantity: &'a Quantity| {
        let span = quantity.span();
        let start = end + text[bytes..span.start].chars().count();
        (bytes, end) = (span.end, start + text[span.clone()].chars().count());
        let written = Some(quantity.written()).filter(|&written| written != quantity.value());
        Entry { text: &text[span], value: quantity.value(), start, end, kind: quantity.kind(), written }
    };
    quantities.iter().map(entry).collect()
}
