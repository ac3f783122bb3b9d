//! The one path from raw text to what a model sees.

use mwp_number::{folded::Folded, scan};
use serde::{Deserialize, Serialize};

use super::{Language, Numbers, Quantity, Reading, Tokens, tokens};

/// A new way of reading is a new setting, so that a stored model keeps its own. This guards the settings' meanings.
const VERSION: u32 = 1;
const MAX_DIGITS: usize = 100;
const MAX_SCANNED_CHARS: usize = 1_000_000;

/// Finds a text's quantities and tokens. A model file stores its reader, so that a typed problem is read as the
/// training data was.
///
/// ```
/// use mwp_text::Reader;
///
/// let reading = Reader::default().read("Half of the $1,250 is gone.")?;
/// assert_eq!(reading.operands(), ["1/2".parse()?, "1250".parse()?]);
/// let tokens: Vec<_> = reading.tokens().iter().map(|token| token.text()).collect();
/// assert_eq!(tokens, ["half", "of", "the", "$", "1250", "is", "gone", "."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reader {
    version: Version,
    numbers: Numbers,
    tokens: Tokens,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    percent_signs: bool,
}

impl Reader {
    /// The most characters that [`Reader::read`] takes.
    pub const MAX_CHARS: usize = 4_000;

    /// A reader with these settings. The default has numbers in words too, and word tokens.
    pub fn new(numbers: Numbers, tokens: Tokens) -> Self {
        Self { version: Version::default(), numbers, tokens, percent_signs: false }
    }

    /// Sets whether a `%` token follows every percentage, for a model that sees nothing else of a quantity.
    #[must_use]
    pub fn with_percent_signs(self, percent_signs: bool) -> Self {
        Self { percent_signs, ..self }
    }

    /// Which numbers count as quantities.
    pub fn numbers(&self) -> Numbers {
        self.numbers
    }

    /// How the text is cut.
    pub fn tokens(&self) -> Tokens {
        self.tokens
    }

    /// Reads a problem. A text without quantities is no error.
    ///
    /// # Errors
    ///
    /// If the text is blank, is longer than [`Reader::MAX_CHARS`], or has a number of more than 100 digits.
    pub fn read(&self, text: &str) -> Result<Reading, ReadError> {
        let folded = checked(text, Self::MAX_CHARS)?;
        let language = Language::of(text);
        if !cfg!(feature = "dictionary") && self.tokens == Tokens::Words && language == Language::Chinese {
            return Err(ReadError::NoDictionary);
        }
        let found = scan(&folded, language, self.numbers);
        let tokens = tokens::cut(&folded, &found, language, self.tokens);
        let quantities: Vec<_> = found.into_iter().map(|found| found.into_quantity(&folded)).collect();
        let tokens = if self.percent_signs { tokens::with_percent_signs(tokens, &quantities) } else { tokens };
        Ok(Reading::new(text, language, quantities, tokens, self.numbers == Numbers::School))
    }

    /// Finds the quantities alone, which needs no dictionary and suits longer texts.
    ///
    /// # Errors
    ///
    /// As [`Reader::read`], with a limit of a million characters.
    pub fn quantities(&self, text: &str) -> Result<Vec<Quantity>, ReadError> {
        let folded = checked(text, MAX_SCANNED_CHARS)?;
        let found = scan(&folded, Language::of(text), self.numbers);
        Ok(found.into_iter().map(|found| found.into_quantity(&folded)).collect())
    }
}

fn checked(text: &str, limit: usize) -> Result<Folded<'_>, ReadError> {
    let length = text.chars().count();
    if length > limit {
        return Err(ReadError::TooLong { length, limit });
    }
    let folded = Folded::new(text);
    if folded.run(0, char::is_whitespace) == length {
        return Err(ReadError::Empty);
    }
    let mut digits = 0;
    for position in 0..length {
        digits = if folded.at(position).is_ascii_digit() { digits + 1 } else { 0 };
        if digits > MAX_DIGITS {
            return Err(ReadError::NumberTooLong { position: position - MAX_DIGITS, limit: MAX_DIGITS });
        }
    }
    Ok(folded)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(VERSION)
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version > VERSION {
            return Err(format!("reading version {version} is newer than this program's {VERSION}: update mwp"));
        }
        Ok(Self(version))
    }
}

/// Why a text was not read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// There is nothing but white space.
    #[error("the text is empty")]
    Empty,
    /// Chinese is to be cut into words, and this build cannot.
    #[error("cutting Chinese into words needs the feature `dictionary`")]
    NoDictionary,
    /// The text is past the limit.
    #[error("the text has {length} characters, and the limit is {limit}")]
    #[non_exhaustive]
    TooLong {
        /// The text's length in characters.
        length: usize,
        /// The most that is allowed.
        limit: usize,
    },
    /// A run of digits is past the limit.
    #[error("the number at character {} has more than {limit} digits", position + 1)]
    #[non_exhaustive]
    NumberTooLong {
        /// How many characters come before the number.
        position: usize,
        /// The most digits that are allowed.
        limit: usize,
    },
}
