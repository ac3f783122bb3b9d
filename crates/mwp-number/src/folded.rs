//! A text with case, width and script folded one character for one, so that every position maps back to the original.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::traditional::simplified;

/// Positions count characters. Outside the text every character reads as `'\0'`.
pub struct Folded<'a> {
    original: &'a str,
    chars: Vec<char>,
    offsets: Vec<usize>,
}

impl<'a> Folded<'a> {
    /// Folds a text.
    pub fn new(original: &'a str) -> Self {
        let (mut offsets, chars): (Vec<_>, _) = original.char_indices().map(|(offset, c)| (offset, fold(c))).unzip();
        offsets.push(original.len());
        Self { original, chars, offsets }
    }

    /// The number of characters.
    pub fn len(&self) -> usize {
        self.chars.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.chars.is_empty()
    }

    /// The folded character.
    #[inline]
    pub fn at(&self, position: usize) -> char {
        self.chars.get(position).copied().unwrap_or('\0')
    }

    /// The character `distance` places before `position`.
    pub(crate) fn before(&self, position: usize, distance: usize) -> char {
        position.checked_sub(distance).map_or('\0', |position| self.at(position))
    }

    /// The character as it was typed.
    pub(crate) fn typed(&self, position: usize) -> char {
        self.offsets.get(position).and_then(|&offset| self.original[offset..].chars().next()).unwrap_or('\0')
    }

    /// The text as it was typed, from a position on.
    pub(crate) fn rest(&self, position: usize) -> &'a str {
        self.offsets.get(position).map_or("", |&offset| &self.original[offset..])
    }

    /// Where such a rest starts.
    pub(crate) fn position_of(&self, rest: &str) -> usize {
        self.offsets.partition_point(|&offset| offset < self.original.len() - rest.len())
    }

    /// The bytes of these characters in the original.
    pub fn bytes(&self, range: Range<usize>) -> Range<usize> {
        self.offsets[range.start]..self.offsets[range.end]
    }

    /// These characters, folded.
    pub fn string(&self, range: Range<usize>) -> String {
        range.map(|position| self.at(position)).collect()
    }

    /// The end of `expected`, if it stands at `position`.
    pub fn eat(&self, position: usize, expected: &str) -> Option<usize> {
        expected.chars().try_fold(position, |position, c| (self.at(position) == c).then_some(position + 1))
    }

    /// Whether one of the space-separated `choices` starts at `position`.
    pub(crate) fn starts(&self, position: usize, choices: &str) -> bool {
        choices.contains(self.at(position))
            && choices.split_whitespace().any(|choice| self.eat(position, choice).is_some())
    }

    /// Whether one of the space-separated `choices` ends at `position`.
    pub(crate) fn ends(&self, position: usize, choices: &str) -> bool {
        choices
            .split_whitespace()
            .any(|choice| choice.chars().rev().zip(1..).all(|(c, n)| self.before(position, n) == c))
    }

    /// Whether `expected` stands within a problem's length of `position`.
    pub(crate) fn near(&self, position: usize, expected: &str) -> bool {
        (position.saturating_sub(100)..position + 100).any(|start| self.eat(start, expected).is_some())
    }

    /// The end of the run of `wanted` characters that starts at `position`.
    pub fn run(&self, position: usize, wanted: impl Fn(char) -> bool) -> usize {
        (position..self.len()).find(|&end| !wanted(self.at(end))).unwrap_or(self.len().max(position))
    }

    /// The start of the run of `wanted` characters that ends at `position`.
    pub(crate) fn run_back(&self, position: usize, wanted: impl Fn(char) -> bool) -> usize {
        (1..=position).rev().find(|&start| !wanted(self.at(start - 1))).unwrap_or(0)
    }

    pub(crate) fn digits_end(&self, position: usize) -> usize {
        self.run(position, |c| c.is_ascii_digit())
    }

    pub(crate) fn skip_spaces(&self, position: usize) -> usize {
        self.run(position, |c| c == ' ')
    }

    /// The word after any spaces, and its end. It is empty if something else comes first.
    pub(crate) fn word_after(&self, position: usize) -> (String, usize) {
        let start = self.skip_spaces(position);
        let end = self.run(start, is_letter);
        (self.string(start..end), end)
    }

    /// The word before any spaces, and its start. It is empty if something else comes first.
    pub(crate) fn word_before(&self, position: usize) -> (String, usize) {
        let end = self.run_back(position, |c| c == ' ');
        let start = self.run_back(end, is_letter);
        (self.string(start..end), start)
    }
}

/// Whether `word` is in a space-separated list.
pub fn is_among(word: &str, list: &str) -> bool {
    let (list, word) = (list.as_bytes(), word.as_bytes());
    let is_edge = |at: usize| list.get(at).is_none_or(u8::is_ascii_whitespace);
    let is_at = |at: usize| is_edge(at.wrapping_sub(1)) && list[at..].starts_with(word) && is_edge(at + word.len());
    let first = word.first().filter(|_| !word.iter().any(u8::is_ascii_whitespace));
    first.is_some_and(|&first| memchr::memchr_iter(first, list).any(is_at))
}

/// Whether a character is a Chinese one.
pub fn is_han(c: char) -> bool {
    matches!(c, '〇' | '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

/// A letter of a script that puts spaces between words.
pub fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
        || !c.is_ascii() && !is_han(c) && (c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c))
}

pub(crate) fn fold(c: char) -> char {
    match c {
        '\n' => c,
        _ if c.is_whitespace() || c.is_control() => ' ',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        '−' | '–' | '‐' | '‑' | '‒' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '⁄' | '∕' => '/',
        '∶' => ':',
        // Math23K ends its sentences with a full-width dot, and people with a ring.
        '。' | '｡' => '.',
        '０'..='９' => only(c.nfkc()).unwrap_or(c),
        _ if is_han(c) => simplified(c),
        // NFKC would turn 5² into 52 and ① into 1.
        _ if c.is_numeric() => c,
        _ => only(c.nfkc().flat_map(char::to_lowercase)).unwrap_or(c),
    }
}

fn only(mut chars: impl Iterator<Item = char>) -> Option<char> {
    chars.next().filter(|_| chars.next().is_none())
}
