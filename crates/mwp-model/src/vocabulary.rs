use std::collections::HashMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Words and their ids. Id 0 stands for every unknown word.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Vocabulary {
    words: Vec<String>,
    ids: HashMap<String, usize>,
}

impl Vocabulary {
    /// The id of unknown words.
    pub const UNKNOWN: usize = 0;

    /// The words that occur at least `min_count` times, the commonest first.
    pub fn count<W: AsRef<str> + Ord + std::hash::Hash>(words: impl IntoIterator<Item = W>, min_count: usize) -> Self {
        let common = words.into_iter().counts().into_iter().filter(|(_, count)| *count >= min_count);
        let sorted = common.sorted_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        sorted.map(|(word, _)| word.as_ref().to_owned()).collect_vec().into()
    }

    /// A word's id.
    pub fn id(&self, word: &str) -> usize {
        self.ids.get(word).copied().unwrap_or(Self::UNKNOWN)
    }

    /// The number of ids, that of unknown words included.
    pub fn size(&self) -> usize {
        self.words.len() + 1
    }

    /// The known words; the first has id 1.
    pub fn words(&self) -> &[String] {
        &self.words
    }
}

impl From<Vec<String>> for Vocabulary {
    fn from(words: Vec<String>) -> Self {
        Self { ids: words.iter().cloned().zip(1..).collect(), words }
    }
}

impl From<Vocabulary> for Vec<String> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.words
    }
}
