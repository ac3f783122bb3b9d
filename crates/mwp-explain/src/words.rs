//! A reading's tokens, to be looked through.

use std::ops::Range;

use mwp_number::folded::is_among;
use mwp_text::{Quantity, Reading};

/// Positions count tokens. Outside the text every word is empty.
#[derive(Clone, Copy)]
pub struct Words<'r>(pub &'r Reading);

impl<'r> Words<'r> {
    pub fn len(self) -> usize {
        self.0.tokens().len()
    }

    /// In lower case.
    pub fn at(self, position: usize) -> &'r str {
        self.0.tokens().get(position).map_or("", |token| token.text())
    }

    pub fn is(self, position: usize, list: &str) -> bool {
        is_among(self.at(position), list)
    }

    /// The position after the first of these words that stands here, if one does.
    pub fn skip(self, position: usize, list: &str) -> usize {
        position + usize::from(self.is(position, list))
    }

    /// The position after a run of these words.
    pub fn skip_all(self, position: usize, list: &str) -> usize {
        (position..).find(|&at| !self.is(at, list)).unwrap_or(position)
    }

    pub fn has(self, mut range: Range<usize>, list: &str) -> bool {
        range.any(|at| self.is(at, list))
    }

    pub fn quantity(self, position: usize) -> Option<&'r Quantity> {
        self.0.quantities().get(self.0.tokens().get(position)?.quantity()?)
    }

    /// As it was typed, with its spaces tidied.
    pub fn typed(self, range: Range<usize>) -> String {
        let Some([first, .., last] | [first @ last]) = self.0.tokens().get(range) else { return String::new() };
        let typed = &self.0.text()[first.span().start..last.span().end];
        typed.split_whitespace().collect::<Vec<_>>().join(" ").replace(" 's", "'s")
    }

    /// Folded, and without spaces.
    pub fn joined(self, range: Range<usize>) -> String {
        range.map(|at| self.at(at)).collect()
    }

    /// The run of tokens around a position that none of these marks breaks.
    pub fn around(self, position: usize, marks: &str) -> Range<usize> {
        let start = (0..position).rev().find(|&at| self.is(at, marks)).map_or(0, |mark| mark + 1);
        start..(position..self.len()).find(|&at| self.is(at, marks)).unwrap_or(self.len())
    }
}
