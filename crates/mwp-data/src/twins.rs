//! Twins: problems whose texts differ only in numbers, case, spacing and punctuation.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::Problem;

/// A key that is equal for texts that differ only in numbers, case, spacing and punctuation.
///
/// A number is a run of digits with its decimal point and thousands separators, so `1/2` is two numbers and `two`
/// is a word.
///
/// ```
/// use mwp_data::twin_key;
///
/// assert_eq!(twin_key("Ana has 1,250 pens. How many?"), twin_key("ana has 3.5 pens , how many"));
/// assert_ne!(twin_key("Ana has 3 pens."), twin_key("Ana has 3 cups."));
/// ```
pub fn twin_key(text: &str) -> String {
    masked(text).replace(' ', "")
}

/// The text in lower case, with `#` for each number and a space for each other character that is no letter.
fn masked(text: &str) -> String {
    let folded: Vec<char> = text.nfkc().flat_map(char::to_lowercase).collect();
    let digits = |text: &[char]| text.iter().take_while(|c| c.is_ascii_digit()).count();
    let mut key = String::with_capacity(text.len());
    let mut rest = folded.as_slice();
    while let [first, tail @ ..] = rest {
        if first.is_ascii_digit() {
            key.push_str(" # ");
            rest = &rest[digits(rest)..];
            while rest.first() == Some(&',') && digits(&rest[1..]) == 3 {
                rest = &rest[4..];
            }
            if rest.first() == Some(&'.') {
                rest = &rest[1 + digits(&rest[1..])..];
            }
        } else {
            key.push(if first.is_alphanumeric() { *first } else { ' ' });
            rest = tail;
        }
    }
    key
}

/// The texts of some problems, for finding their twins elsewhere.
///
/// ```
/// use mwp_data::{Problem, Twins};
///
/// let test = Twins::of(&[Problem::new("t", "Ana has 3 pens and buys 4.")]);
/// let mut train = vec![Problem::new("1", "Ana has 5 pens and buys 6."), Problem::new("2", "Bo ate 2 of 9 figs.")];
/// train.retain(|problem| !test.contains(problem));
/// assert_eq!(train[0].id(), "2");
/// ```
#[derive(Debug, Clone, Default)]
pub struct Twins {
    keys: HashSet<String>,
    /// Empty unless near twins count.
    wordings: Wordings,
}

impl Twins {
    /// Remembers these problems.
    pub fn of<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Self {
        Self { keys: problems.into_iter().map(|problem| twin_key(problem.text())).collect(), ..Self::default() }
    }

    /// Remembers these problems, and counts near twins too, such as a story retold with other names: texts that
    /// share at least half of all their pairs of adjacent words. In Chinese each character is a word.
    pub fn near<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Self {
        let mut twins = Self::default();
        for problem in problems {
            if twins.keys.insert(twin_key(problem.text())) {
                twins.wordings.add(problem.text());
            }
        }
        twins
    }

    /// Whether the problem is a twin of one that is remembered.
    pub fn contains(&self, problem: &Problem) -> bool {
        !self.keys.is_empty()
            && (self.keys.contains(&twin_key(problem.text())) || self.wordings.has_near(problem.text()))
    }
}

/// Texts, indexed by their pairs of adjacent words.
#[derive(Debug, Clone, Default)]
struct Wordings {
    texts_with_pair: HashMap<String, Vec<usize>>,
    pair_counts: Vec<usize>,
}

impl Wordings {
    fn add(&mut self, text: &str) {
        let (index, pairs) = (self.pair_counts.len(), word_pairs(text));
        self.pair_counts.push(pairs.len());
        pairs.into_iter().for_each(|pair| self.texts_with_pair.entry(pair).or_default().push(index));
    }

    fn has_near(&self, text: &str) -> bool {
        if self.pair_counts.is_empty() {
            return false;
        }
        let pairs = word_pairs(text);
        let mut shared = vec![0; self.pair_counts.len()];
        pairs.iter().filter_map(|pair| self.texts_with_pair.get(pair)).flatten().any(|&other| {
            shared[other] += 1;
            2 * shared[other] >= pairs.len() + self.pair_counts[other] - shared[other]
        })
    }
}

fn word_pairs(text: &str) -> HashSet<String> {
    const FIRST_CJK: char = '\u{2E80}';
    let mut spaced = String::new();
    for c in masked(text).chars() {
        if c >= FIRST_CJK { spaced.extend([' ', c, ' ']) } else { spaced.push(c) }
    }
    spaced.split_whitespace().tuple_windows().map(|(first, second)| format!("{first} {second}")).collect()
}
