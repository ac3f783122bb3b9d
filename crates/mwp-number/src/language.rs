//! Which language a text is in, judged by its script.

use super::folded::{fold, is_han};

/// The language of a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Language {
    /// The Latin script, or no letters at all.
    #[cfg_attr(feature = "serde", serde(rename = "en"))]
    English,
    /// Chinese characters, without kana.
    #[cfg_attr(feature = "serde", serde(rename = "zh"))]
    Chinese,
    /// Any other script.
    #[cfg_attr(feature = "serde", serde(rename = "und"))]
    Other,
}

impl Language {
    /// Judges by script alone, so French counts as English.
    ///
    /// ```
    /// use mwp_number::Language;
    ///
    /// assert_eq!(Language::of("Tom有5个apple"), Language::Chinese);
    /// assert_eq!(Language::of("小明 has 5 apples in his bag."), Language::English);
    /// assert_eq!(Language::of("У Маши 5 яблок."), Language::Other);
    /// ```
    pub fn of(text: &str) -> Self {
        // A Chinese character says about as much as a word, so the other scripts are counted in words.
        let (mut han, mut kana, mut latin, mut other) = (0, 0, 0, 0);
        let mut in_word = false;
        for c in text.chars().map(fold) {
            let is_letter = c.is_alphabetic() && !is_han(c) && c != 'π';
            match c {
                _ if is_han(c) => han += 1,
                '\u{3041}'..='\u{30fa}' => kana += 1,
                _ if !is_letter || in_word => {}
                ..='\u{24f}' => latin += 1,
                _ => other += 1,
            }
            in_word = is_letter;
        }
        if kana * 10 > han + latin || other > han + latin {
            Self::Other
        } else if han > 0 && han >= latin {
            Self::Chinese
        } else {
            Self::English
        }
    }

    /// The ISO 639 code: `en`, `zh`, or `und` for undetermined.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
            Self::Other => "und",
        }
    }
}
