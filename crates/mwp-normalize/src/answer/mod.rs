//! Answer checking: text → tokens (`lex`) → the one answer (`find`) → a comparison (`checker`).

mod checker;
mod error;
mod find;
mod lex;
mod value;

use std::{fmt, ops::Range};

pub use checker::{Checker, Verdict};
pub use error::{AnswerError, Mismatch};
pub use find::Slip;
use lex::Unit;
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
    /// The decimal place of the value that the last digit stands for, if the answer is one decimal number.
    places: Option<i32>,
    is_percent: bool,
    /// A percent sign follows its box, as a unit would.
    has_percent_outside: bool,
    unit: Option<Unit>,
}

impl Answer {
    /// Picks the answer out of a text: its box, else what it calls its answer, else what its last sentence arrives at.
    ///
    /// # Errors
    /// If the text has no answer, hedges between several, denies it, or is past a limit.
    pub fn find(text: &str) -> Result<Self, AnswerError> {
        find::find(text, false)
    }

    /// The answer as it was written, without its unit.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The bytes of the text where the answer stands.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The exact value. A time, a ratio and an answer such as `2\pi` have none.
    pub fn value(&self) -> Option<&Rational> {
        self.value.exact()
    }

    /// Whether this is a decimal of at least `min_places` places that `other` rounds to.
    fn rounds(&self, other: &Self, min_places: u32) -> bool {
        let is_rounding = || {
            let places = self.places.filter(|&places| i64::from(places) >= i64::from(min_places))?;
            // Every small value rounds to zero, which so says nothing.
            let (rounded, precise) = (self.value().filter(|value| !value.is_zero())?, other.value.near()?);
            let scale = Rational::from(10).checked_pow(&i64::from(places).into()).ok()?;
            let half = Rational::new(1, 2).ok()?;
            let steps = precise.abs().checked_mul(&scale).ok()?.checked_add(&half).ok()?.floor();
            Some(steps.checked_div(&scale).ok()? == rounded.abs() && rounded.is_negative() == precise.is_negative())
        };
        is_rounding() == Some(true)
    }

    /// Whether this is `other` as a program prints it: rounded to a float, which makes 2/3 `0.6666666666666666`.
    fn is_float_of(&self, other: &Self) -> bool {
        let (Some(places), Some(printed), Some(precise)) = (self.places, self.value(), other.value.near()) else {
            return false;
        };
        let has_all_digits = (1e15..1e17).contains(&(printed.to_f64().abs() * 10_f64.powi(places)));
        places >= 3 && has_all_digits && printed.to_f64() == precise.to_f64()
    }

    /// Whether two answers of one text are the same thing said twice.
    fn restates(&self, other: &Self) -> bool {
        let in_smallest_unit = |answer: &Self, unit: Unit| answer.value()?.checked_mul(&unit.size.into()).ok();
        let rounds = |short: &Self, long: &Self| long.value.never_ends() && short.rounds(long, 1);
        match (self.unit, other.unit) {
            (Some(first), Some(second)) if first != second => {
                first.family == second.family
                    && in_smallest_unit(self, first).is_some_and(|value| Some(value) == in_smallest_unit(other, second))
            }
            _ => self.value == other.value || rounds(self, other) || rounds(other, self),
        }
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
