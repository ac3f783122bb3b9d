//! Whether two answers match.

use std::{cell::OnceCell, fmt};

use super::{
    Answer, AnswerError, Mismatch, Slip,
    find::{self, Wanted},
    matching::Matching,
    value::{Shape, Value},
};
use crate::{Rational, budget::Budget};

/// The most answers that one text is checked against.
const MAX_ACCEPTABLE: usize = 100;

/// Compares a given answer with the expected one.
///
/// The comparison is exact, except that a given decimal of three places and three significant digits matches the
/// non-terminating value that it rounds, and that a float is read to 15 digits. The given answer is picked without a
/// look at the expected value, so no text gains by offering several.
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
    pub(super) tolerance: Rational,
    pub(super) relative_tolerance: Rational,
    pub(super) places: Option<u32>,
    pub(super) ignore_percent: bool,
    pub(super) ignore_units: bool,
    marked_only: bool,
    work: bool,
    stops: Vec<String>,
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
            stops: Vec::new(),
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

    /// Ends the given text where this first stands, as a harness ends a reply that runs on. There may be several.
    #[must_use]
    pub fn stop(mut self, sequence: impl Into<String>) -> Self {
        self.stops.extend(Some(sequence.into()).filter(|sequence| !sequence.is_empty()));
        self
    }

    /// Finds the answer of each text and compares the two.
    ///
    /// # Errors
    /// If `expected` has no single answer. A fault in `given` is a [`Mismatch`], never an error.
    pub fn check(&self, given: &str, expected: &str) -> Result<Verdict, AnswerError> {
        self.verdict(&Reply::new(self, given), expected)
    }

    /// As [`Checker::check`], where any of several answers is right. Gives the position of the first that matches with
    /// its verdict, or else 0 with the verdict on the first.
    ///
    /// # Errors
    /// If there is no acceptable answer, or one is unusable.
    pub fn check_any(&self, given: &str, acceptable: &[impl AsRef<str>]) -> Result<(usize, Verdict), AnswerError> {
        if acceptable.len() > MAX_ACCEPTABLE {
            return Err(AnswerError::TooLarge { limit: "there may be 100 acceptable answers" });
        }
        let reply = Reply::new(self, given);
        let verdicts = acceptable.iter().map(|expected| self.verdict(&reply, expected.as_ref()));
        let verdicts = verdicts.collect::<Result<Vec<_>, _>>()?.into_iter().enumerate();
        verdicts.min_by_key(|(_, verdict)| !verdict.is_match()).ok_or(AnswerError::Missing)
    }

    fn verdict(&self, reply: &Reply<'_>, expected: &str) -> Result<Verdict, AnswerError> {
        let expected =
            find::find(expected, Wanted { words: true, marked_only: false }).or_else(|_| Answer::find(expected))?;
        let (words, slip) = (expected.value.has_text(), reply.slip.clone());
        let find = || find::find(reply.text, Wanted { words, marked_only: self.marked_only });
        Ok(match reply.answers[usize::from(words)].get_or_init(find).clone() {
            Ok(given) => Verdict {
                mismatch: slip.or_else(|| self.compare(reply.text, &given, &expected)),
                given: Some(given),
                expected,
            },
            Err(error) => Verdict { mismatch: slip.or(Some(Mismatch::NoAnswer(error))), given: None, expected },
        })
    }

    fn compare(&self, text: &str, given: &Answer, expected: &Answer) -> Option<Mismatch> {
        let mut matching = Matching { rules: self, budget: &mut Budget::new() };
        if matching.same(&given.value, &expected.value) {
            return None;
        }
        // `45,135` beside a list is one too.
        let as_list = |answer: &Answer, other: &Answer| {
            let is_due = matches!(other.value, Value::Group(Shape::List, _))
                && answer.value().is_some()
                && answer.text.contains(',');
            is_due.then(|| Answer::find(&answer.text.replace(',', ", ")).ok()).flatten()
        };
        if as_list(given, expected).is_some_and(|given| matching.same(&given.value, &expected.value))
            || as_list(expected, given).is_some_and(|expected| matching.same(&given.value, &expected.value))
        {
            return None;
        }
        let Some(number) = expected.value.as_number() else { return Some(Mismatch::Value) };
        let quote = find::shorten(&given.text);
        Some(match given.value.unnamed() {
            Value::Number(own) => match matching.numbers(own, number) {
                Some(Mismatch::Percent) if given.has_percent_outside || expected.has_percent_outside => return None,
                Some(Mismatch::Percent) if number.is_percent && speaks_of_percent(text, given) => return None,
                mismatch => mismatch.unwrap_or(Mismatch::Value),
            },
            Value::Group(_, items)
                if let [first, second, ..] = &items[..]
                    && let Some((first, second)) = first.as_number().zip(second.as_number()) =>
            {
                let [first, second] = [first, second].map(|number| find::shorten(&text[number.span.clone()]));
                Mismatch::NoAnswer(AnswerError::Hedged { first, second })
            }
            Value::Region(_) | Value::Inequality(_) => Mismatch::NoAnswer(AnswerError::Denied { text: quote }),
            Value::Equation(_) if given.value().is_none() => {
                Mismatch::NoAnswer(AnswerError::Unfinished { text: quote })
            }
            Value::Text(_) | Value::Verbatim(_) => Mismatch::NoAnswer(AnswerError::Unreadable { text: quote }),
            _ => Mismatch::Value,
        })
    }
}

/// A given text, which is read once however many answers it is held against.
struct Reply<'a> {
    text: &'a str,
    slip: Option<Mismatch>,
    /// Its answer where no words are expected, and where they are.
    answers: [OnceCell<Result<Answer, AnswerError>>; 2],
}

impl<'a> Reply<'a> {
    fn new(checker: &Checker, given: &'a str) -> Self {
        let text = &given[..checker.stops.iter().filter_map(|stop| given.find(stop)).min().unwrap_or(given.len())];
        let slip = if checker.work { Slip::first(text).transpose() } else { None };
        Self {
            text,
            slip: slip.map(|slip| slip.map_or_else(Mismatch::NoAnswer, Mismatch::Slip)),
            answers: Default::default(),
        }
    }
}

/// Whether a bare number counts percent, as in "the percentage is 25" or "… = 25%, so the answer is 25".
fn speaks_of_percent(text: &str, answer: &Answer) -> bool {
    let before = &text[..answer.span.start];
    let sentence = before.rsplit(". ").next().unwrap_or(before).rsplit("\n\n").next().unwrap_or(before);
    let is_signed = |(at, number): (usize, &str)| {
        !before[..at].ends_with(|c: char| c.is_ascii_digit() || c == '.')
            && before[at + number.len()..].trim_start_matches('\\').starts_with('%')
    };
    sentence.contains("percent") || sentence.contains("百分之") || before.match_indices(&answer.text).any(is_signed)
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
            (Some(why @ (Mismatch::Unit | Mismatch::Slip(_) | Mismatch::NoAnswer(_))), _) | (Some(why), None) => {
                write!(f, "no match: {why}")
            }
            (Some(why), Some(given)) => {
                write!(f, "no match: {} is not {}: {why}", written(given), written(&self.expected))
            }
        }
    }
}
