//! What can go wrong, besides the errors that `mwp-number` declares.

use thiserror::Error;

use crate::{EvalError, budget::Exhausted};

impl From<Exhausted> for EvalError {
    fn from(_: Exhausted) -> Self {
        Self::TooMuchWork
    }
}

/// Why an expression has no normal form, or a comparison no verdict.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NormalizeError {
    /// The expression is undefined whatever its symbols stand for.
    #[error(transparent)]
    Undefined(EvalError),
    /// The work or the result would pass a limit.
    #[error("the expression is too large to normalize: it is past the limit on work or on the size of numbers")]
    TooLarge,
    /// Two expressions are neither shown to be the same, nor found to differ anywhere.
    #[error(
        "cannot decide: their roots, powers or calls are not shown to be equal, but no value tried tells them apart"
    )]
    Undecided,
}

impl From<Exhausted> for NormalizeError {
    fn from(_: Exhausted) -> Self {
        Self::TooLarge
    }
}

impl From<EvalError> for NormalizeError {
    fn from(error: EvalError) -> Self {
        match error {
            EvalError::TooLarge | EvalError::TooMuchWork => Self::TooLarge,
            undefined => Self::Undefined(undefined),
        }
    }
}

/// A name that is none of the [`Rules`](crate::Rules), or no [`Notation`](crate::Notation).
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("unknown name {name:?}: expected {expected}")]
pub struct UnknownName {
    pub(crate) name: String,
    pub(crate) expected: &'static str,
}
