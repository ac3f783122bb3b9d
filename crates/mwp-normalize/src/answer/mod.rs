//! Answer checking: text → tokens (`lex`) → the one answer (`find`, with `whole` for what is more than arithmetic) → a
//! comparison (`checker`, with `matching`).

mod checker;
mod error;
mod find;
mod lex;
mod matching;
mod region;
mod unit;
mod value;
mod whole;

use std::{fmt, ops::Range};

pub use checker::{Checker, Verdict};
pub use error::{AnswerError, Mismatch};
pub use find::Slip;
use value::Value;

use crate::Rational;

/// The final answer of a text: a lone number, or a worked solution by a person or a language model.
///
/// ```
/// use mwp_normalize::Answer;
///
/// let answer = Answer::find(r"Each of the 4 gets $\boxed{1\frac{1}{2}}$ pies.")?;
/// assert_eq!(answer.text(), r"1\frac{1}{2}");
/// assert_eq!(answer.value(), Some(&"3/2".parse()?));
/// assert!(Answer::find("It is 5 or 6.").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer {
    text: String,
    span: Range<usize>,
    value: Value,
    /// A percent sign follows its box, as a unit would.
    has_percent_outside: bool,
}

impl Answer {
    /// Picks the answer out of a text: its box, else what it calls its answer, else what its last sentence arrives at.
    ///
    /// # Errors
    /// If the text has no answer, hedges between several, denies it, or is past a limit.
    pub fn find(text: &str) -> Result<Self, AnswerError> {
        find::find(text, find::Wanted::default())
    }

    /// The answer as it was written, without its unit.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of the text where the answer stands.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The exact value, if the answer is one rational number.
    pub fn value(&self) -> Option<&Rational> {
        match &self.value {
            Value::Equation(equation) if equation.subject != value::Subject::Other => &equation.right,
            value => value,
        }
        .as_number()?
        .amount
        .exact()
    }

    /// Whether this is a decimal of at least `min_places` places that `other` rounds to.
    fn rounds(&self, other: &Self, min_places: u32) -> bool {
        self.value.as_number().zip(other.value.as_number()).is_some_and(|(own, other)| own.rounds(other, min_places))
    }
}

/// The exact value if there is one, else the answer as it was written, safe to print.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value() {
            Some(value) => value.fmt(f),
            None => f.pad(&find::shorten(&self.text)),
        }
    }
}
