//! Joins Chinese characters into the words of the training problems, so that solving needs no dictionary.

use itertools::Itertools;
use mwp_data::{Numbers, Reader, Tokens};
use mwp_model::{Preparation, Vocabulary};
use serde::{Deserialize, Serialize};

/// The most characters in a word.
const LONGEST: usize = 5;

#[derive(Debug, Serialize, Deserialize)]
pub struct Lexicon(Vocabulary);

impl Default for Lexicon {
    fn default() -> Self {
        Self(Vec::new().into())
    }
}

impl Lexicon {
    /// The common words of the training problems, as the dictionary cuts them.
    pub fn learn(preparation: &Preparation<'_>) -> Self {
        let reader = Reader::new(Numbers::Digits, Tokens::Words);
        let readings = preparation.examples().iter().filter_map(|example| {
            let words = example.input().words().iter();
            reader.read(&words.map(|word| if word.is_ascii() { " " } else { word }).join("")).ok()
        });
        let words = readings.flat_map(|reading| reading.tokens().iter().map(|it| it.text().to_owned()).collect_vec());
        let words = words.filter(|word| (2..=LONGEST).contains(&word.chars().count()));
        Self(Vocabulary::count(words, preparation.min_count()))
    }

    /// The longest words from left to right, each with the position of its first token.
    pub fn join(&self, tokens: &[String]) -> Vec<(usize, String)> {
        let (mut words, mut start) = (Vec::new(), 0);
        while start < tokens.len() {
            let run = tokens[start..].iter().take(LONGEST).take_while(|token| !token.is_ascii()).count();
            let word = |length: usize| tokens[start..start + length].concat();
            let length = (2..=run).rfind(|&length| self.0.id(&word(length)) != Vocabulary::UNKNOWN).unwrap_or(1);
            words.push((start, word(length)));
            start += length;
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_known_word_wins_and_none_spans_a_number() {
        let lexicon = Lexicon(["长方", "长方形", "方形", "宽米"].map(String::from).to_vec().into());
        let words = lexicon.join(&["长", "方", "形", "宽", "<n1>", "米"].map(String::from));
        assert_eq!(words, [(0, "长方形"), (3, "宽"), (4, "<n1>"), (5, "米")].map(|(at, word)| (at, word.to_owned())));
    }
}
