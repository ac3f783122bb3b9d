//! Whether two answers match.

use std::fmt;

use super::{Answer, AnswerError, Mismatch, Slip, find};
use crate::Rational;

/// Compares a given answer with the expected one.
///
/// The comparison is exact, except that a decimal of three or more places matches the non-terminating value that it
/// rounds. The given answer is picked without a look at the expected one, so no text gains by offering several.
///
/// ```
/// use mwp_normalize::Checker;
///
/// let strict = Checker::new();
/// assert!(strict.check("4 boxes hold 12 * 4 = 48 pens. The answer is 48.", "48")?.is_match());
/// assert!(strict.check("0.3333", "1/3")?.is_match());
/// assert_eq!(strict.check("45%", "45")?.to_string(), "no match: 45% is not 45: only one of them is a percentage");
///
/// let loose = Checker::new().ignore_percent(true);
/// assert!(loose.check("45%", "45")?.is_match());
/// # Ok::<(), mwp_normalize::AnswerError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Checker {
    tolerance: Rational,
    relative_tolerance: Rational,
    places: Option<u32>,
    ignore_percent: bool,
    ignore_units: bool,
    marked_only: bool,
    work: bool,
}

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}

impl Checker {
    /// The exact comparison.
    pub const fn new() -> Self {
        Self {
            tolerance: Rational::ZERO,
            relative_tolerance: Rational::ZERO,
            places: None,
            ignore_percent: false,
            ignore_units: false,
            marked_only: false,
            work: false,
        }
    }

    /// Accepts a value that is at most this far from the expected one.
    #[must_use]
    pub fn tolerance(self, tolerance: Rational) -> Self {
        Self { tolerance, ..self }
    }

    /// Accepts a value that is off by at most this share of the expected one.
    #[must_use]
    pub fn relative_tolerance(self, relative_tolerance: Rational) -> Self {
        Self { relative_tolerance, ..self }
    }

    /// Accepts any value, terminating or not, rounded half away from zero to this many decimal places or more.
    #[must_use]
    pub fn places(self, places: u32) -> Self {
        Self { places: Some(places), ..self }
    }

    /// Also reads a percent sign as a mere unit, so that `45%` matches `45`, as GSM8K's answers need.
    #[must_use]
    pub fn ignore_percent(self, ignore_percent: bool) -> Self {
        Self { ignore_percent, ..self }
    }

    /// Lets `5 km` match `5 m`. A unit on one side only is always ignored.
    #[must_use]
    pub fn ignore_units(self, ignore_units: bool) -> Self {
        Self { ignore_units, ..self }
    }

    /// Requires the given answer to be marked: by a box, `####`, `<answer>` or "the answer is".
    #[must_use]
    pub fn marked_only(self, marked_only: bool) -> Self {
        Self { marked_only, ..self }
    }

    /// Also requires every calculation that the given text writes out to be right. See [`Slip`].
    #[must_use]
    pub fn work(self, work: bool) -> Self {
        Self { work, ..self }
    }

    /// Finds the answer of each text and compares the two.
    ///
    /// # Errors
    /// If `expected` has no single answer. A fault in `given` is a [`Mismatch`], never an error.
    pub fn check(&self, given: &str, expected: &str) -> Result<Verdict, AnswerError> {
        let expected = Answer::find(expected)?;
        let slip = if self.work { Slip::first(given).transpose() } else { None };
        let slip = slip.map(|slip| slip.map_or_else(Mismatch::NoAnswer, Mismatch::Slip));
        Ok(match find::find(given, self.marked_only) {
            Ok(given) => {
                Verdict { mismatch: slip.or_else(|| self.compare(&given, &expected)), given: Some(given), expected }
            }
            Err(error) => Verdict { mismatch: slip.or(Some(Mismatch::NoAnswer(error))), given: None, expected },
        })
    }

    fn compare(&self, given: &Answer, expected: &Answer) -> Option<Mismatch> {
        let differ_by_percent =
            given.is_percent != expected.is_percent && self.agree(&without_percent(given), &without_percent(expected));
        let ignores_percent = self.ignore_percent || given.has_percent_outside || expected.has_percent_outside;
        if self.agree(given, expected) || differ_by_percent && ignores_percent {
            let units_differ = given.unit.zip(expected.unit).is_some_and(|(given, expected)| given != expected);
            return (units_differ && !self.ignore_units).then_some(Mismatch::Unit);
        }
        Some(if differ_by_percent {
            Mismatch::Percent
        } else if given.value().zip(expected.value()).is_some_and(|(given, expected)| given.abs() == expected.abs()) {
            Mismatch::Sign
        } else if given.rounds(expected, 0) || expected.rounds(given, 0) {
            Mismatch::Rounded
        } else {
            Mismatch::Value
        })
    }

    fn agree(&self, given: &Answer, expected: &Answer) -> bool {
        let rounds = |short: &Answer, long: &Answer| {
            long.value.never_ends() && (short.rounds(long, 3) || short.is_float_of(long))
                || self.places.is_some_and(|places| short.rounds(long, places))
        };
        given.value.equals(&expected.value)
            || rounds(given, expected)
            || rounds(expected, given)
            || self.is_within_tolerance(given, expected) == Some(true)
    }

    fn is_within_tolerance(&self, given: &Answer, expected: &Answer) -> Option<bool> {
        let (given, expected) = (given.value.near()?, expected.value.near()?);
        let allowed = self.relative_tolerance.checked_mul(&expected.abs()).ok()?.max(self.tolerance.clone());
        Some(!allowed.is_zero() && given.checked_sub(&expected).ok()?.abs() <= allowed)
    }
}

/// The answer with its percent sign left unread.
fn without_percent(answer: &Answer) -> Answer {
    let number = answer.value().filter(|_| answer.is_percent).and_then(|value| value.checked_mul(&100.into()).ok());
    match number {
        Some(number) => Answer {
            value: super::Value::Exact(number),
            places: answer.places.map(|places| places - 2),
            ..answer.clone()
        },
        None => answer.clone(),
    }
}

/// The result of [`Checker::check`]. It prints as one line that says why.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Verdict {
    given: Option<Answer>,
    expected: Answer,
    mismatch: Option<Mismatch>,
}

impl Verdict {
    /// Whether the given answer is right.
    pub fn is_match(&self) -> bool {
        self.mismatch.is_none()
    }

    /// Why it is not.
    pub fn mismatch(&self) -> Option<&Mismatch> {
        self.mismatch.as_ref()
    }

    /// The answer found in the given text, if there is one.
    pub fn given(&self) -> Option<&Answer> {
        self.given.as_ref()
    }

    /// The answer found in the expected text.
    pub fn expected(&self) -> &Answer {
        &self.expected
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |answer: &Answer| find::shorten(answer.text());
        match (&self.mismatch, &self.given) {
            (None, _) => f.write_str("match"),
            (Some(Mismatch::Value), Some(given)) => {
                write!(f, "no match: {} is not {}", written(given), written(&self.expected))
            }
            (Some(why @ (Mismatch::Unit | Mismatch::Slip(_))), _) | (Some(why), None) => write!(f, "no match: {why}"),
            (Some(why), Some(given)) => {
                write!(f, "no match: {} is not {}: {why}", written(given), written(&self.expected))
            }
        }
    }
}
