//! Why a text has no answer, and why two answers differ.

use thiserror::Error;

use crate::EvalError;

/// Why no single answer was found in a text. Quotations are cut short and hold no control characters.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum AnswerError {
    /// The text has no number, or stops before it answers.
    #[error("the text gives no answer")]
    Missing,
    /// The text marks no answer, and [`Checker::marked_only`](crate::Checker::marked_only) is set.
    #[error("no answer is marked with a box, `####` or \"the answer is\"")]
    Unmarked,
    /// The text offers two different values.
    #[error("the text offers both `{first}` and `{second}`")]
    #[non_exhaustive]
    Hedged {
        /// The earlier one.
        first: String,
        /// The later one.
        second: String,
    },
    /// The number is denied, or is only a bound.
    #[error("`{text}` is denied or only a bound")]
    #[non_exhaustive]
    Denied {
        /// The number.
        text: String,
    },
    /// The number belongs to a calculation or an equation that the text does not finish.
    #[error("`{text}` is part of an unfinished calculation")]
    #[non_exhaustive]
    Unfinished {
        /// The number.
        text: String,
    },
    /// The answer is not arithmetic.
    #[error("`{text}` cannot be read as a number")]
    #[non_exhaustive]
    Unreadable {
        /// The answer.
        text: String,
    },
    /// The answer has no value, as `1/0` has none.
    #[error("`{text}` is undefined: {cause}")]
    #[non_exhaustive]
    Undefined {
        /// The answer.
        text: String,
        /// What makes it undefined.
        cause: EvalError,
    },
    /// The text or its answer is past a limit.
    #[error("too large: {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The limit, in words.
        limit: &'static str,
    },
}

impl AnswerError {
    /// A stable name for programs: `missing`, `unmarked`, `hedged`, `denied`, `unfinished`, `unreadable`,
    /// `undefined` or `too_large`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Unmarked => "unmarked",
            Self::Hedged { .. } => "hedged",
            Self::Denied { .. } => "denied",
            Self::Unfinished { .. } => "unfinished",
            Self::Unreadable { .. } => "unreadable",
            Self::Undefined { .. } => "undefined",
            Self::TooLarge { .. } => "too_large",
        }
    }
}

/// Why a given answer does not match.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// The given text has no single answer.
    #[error(transparent)]
    NoAnswer(AnswerError),
    /// The values differ.
    #[error("the values differ")]
    Value,
    /// The values differ only in their sign.
    #[error("the signs differ")]
    Sign,
    /// One value is the other rounded, where that is not allowed.
    #[error("the values agree only after rounding")]
    Rounded,
    /// The numbers are equal, but only one is a percentage.
    #[error("only one of them is a percentage")]
    Percent,
    /// The numbers are equal, but in different units.
    #[error("the units differ")]
    Unit,
    /// A calculation on the way is wrong, where the working is checked.
    #[error(transparent)]
    Slip(super::Slip),
}

impl Mismatch {
    /// A stable name for programs: `value`, `sign`, `rounded`, `percent`, `unit`, `slip`, or an [`AnswerError::code`].
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoAnswer(error) => error.code(),
            Self::Value => "value",
            Self::Sign => "sign",
            Self::Rounded => "rounded",
            Self::Percent => "percent",
            Self::Unit => "unit",
            Self::Slip(_) => "slip",
        }
    }
}
