//! Reasons to distrust an answer that the model cannot see.

use std::fmt;

use mwp_number::folded::is_among;
use mwp_text::{Answer, Language, Reading, Token};

/// What a doubted answer's confidence is multiplied by.
pub(crate) const TRUST: f64 = 0.2;

/// Common in English problems.
const ENGLISH: &str = "the of and to how many much what which does did have had with from each every there they she his \
    her their it its you your my if then than that this these those are were be been would should can could find total \
    more less left all altogether together now some per at by cost costs number sum is for has who";
/// Those of them that other languages have too.
const SHARED: &str = "is of had has to my at by for her total per be";

/// Why an answer is not to be trusted, whatever the model thinks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The text is in the Latin script, but has few English words.
    NotEnglish,
    /// The text asks for a count of people, buses or the like, and the answer is no whole number.
    BrokenCount,
    /// Two questions got the same equation.
    SameAnswer,
}

impl Doubt {
    /// `known` is the only language that the model reads, if it has one.
    pub(crate) fn of(answer: &Answer, reading: &Reading, known: Option<Language>) -> Option<Self> {
        if known == Some(Language::English) && !is_english(reading.tokens()) {
            return Some(Self::NotEnglish);
        }
        let is_broken = answer.number().is_some_and(|number| !number.is_integer());
        (is_broken && reading.is_school() && reading.asks_for_count()).then_some(Self::BrokenCount)
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotEnglish => "the text does not look like English",
            Self::BrokenCount => "the question asks for a count, and this is no whole number",
            Self::SameAnswer => "two questions got the same equation",
        })
    }
}

fn is_english(tokens: &[Token]) -> bool {
    let words = || tokens.iter().map(Token::text).filter(|word| word.starts_with(char::is_alphabetic));
    let weight = |word: &str| usize::from(is_among(word, ENGLISH)) * if is_among(word, SHARED) { 1 } else { 3 };
    words().map(weight).sum::<usize>() * 6 >= words().count()
}
