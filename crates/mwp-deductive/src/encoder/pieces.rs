//! BERT's WordPiece, over words that the reader has already cut and put in lower case.

use itertools::Itertools;
use mwp_model::{Input, Vocabulary};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::telling;

pub const UNKNOWN: &str = "[UNK]";
pub const START: &str = "[CLS]";
pub const END: &str = "[SEP]";
/// What stands for most numbers: a piece that the pretrained model already reads as a count.
const ANY_NUMBER: &str = "8";
const MAX_WORD_CHARS: usize = 100;

/// The words to be cut, with one word for each quantity.
pub fn words(input: &Input) -> Vec<&str> {
    let mut words =
        input.words().iter().map(|word| if word == Input::NUMBER { ANY_NUMBER } else { word }).collect_vec();
    for (spelling, &position) in input.spellings().iter().zip(input.positions()) {
        words[position] = telling(spelling).and_then(|words| words.split([' ', '-']).next_back()).unwrap_or(ANY_NUMBER);
    }
    words
}

/// The ids of a word's pieces: one at least.
pub fn cut(word: &str, pieces: &Vocabulary) -> Vec<usize> {
    let plain: String = word.nfd().filter(|&c| !is_combining_mark(c)).collect();
    // Marks and Chinese characters stand alone.
    let joins = |c: char| c.is_alphanumeric() && !('\u{3400}'..='\u{9fff}').contains(&c);
    let characters = plain.chars().collect_vec();
    let parts = characters.chunk_by(|&a, &b| joins(a) && joins(b));
    let ids = parts.flat_map(|part| longest_matches(part, pieces).unwrap_or(vec![Vocabulary::UNKNOWN]));
    ids.pad_using(1, |_| Vocabulary::UNKNOWN).collect()
}

fn longest_matches(word: &[char], pieces: &Vocabulary) -> Option<Vec<usize>> {
    let (mut ids, mut rest) = (Vec::new(), Some(word).filter(|word| word.len() <= MAX_WORD_CHARS)?);
    while !rest.is_empty() {
        let prefix = if ids.is_empty() { "" } else { "##" };
        let id = |length: usize| pieces.id(&prefix.chars().chain(rest[..length].iter().copied()).collect::<String>());
        let (length, id) =
            (1..=rest.len()).rev().map(|length| (length, id(length))).find(|&(_, id)| id != Vocabulary::UNKNOWN)?;
        ids.push(id);
        rest = &rest[length..];
    }
    Some(ids)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_cut_into_their_longest_known_pieces() {
        let pieces =
            Vocabulary::from(["un", "##aff", "##able", "##a", "cafe", "'", "s", "米"].map(String::from).to_vec());
        let cases = [
            ("unaffable", vec![1, 2, 3]),
            ("café", vec![5]),
            ("'s", vec![6, 7]),
            ("unx", vec![0]),
            ("米米", vec![8, 8]),
        ];
        for (word, ids) in cases {
            assert_eq!(cut(word, &pieces), ids, "{word}");
        }
    }
}
