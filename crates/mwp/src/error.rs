use std::sync::Arc;

use mwp_data::{Language, ReadError};
use mwp_model::Failure;
use mwp_normalize::EvalError;
use mwp_text::Refusal;

/// Why a text got no answer.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SolveError {
    #[error(transparent)]
    Text(#[from] ReadError),
    #[error(transparent)]
    Unsolved(#[from] Failure),
    #[error("the calculation has no exact value: {0}")]
    Calculation(EvalError),
    #[error("the text is in neither English nor Chinese")]
    Language,
    #[error("the model reads only {}", if *known == Language::Chinese { "Chinese" } else { "English" })]
    OtherLanguage { known: Language },
    #[error("the text looks like a date or a telephone number; to have it calculated, put spaces around its signs")]
    NoQuestion,
    #[error("this build has no model for the text's language; build with the feature `{feature}`, or name a model")]
    NoModel { feature: &'static str },
    #[error("the embedded model cannot be loaded: {0}")]
    Model(Arc<mwp_model::Error>),
}

impl SolveError {
    /// A name for the kind of error, which stays the same from release to release.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Text(ReadError::Empty) => "empty_text",
            Self::Text(_) | Self::Unsolved(Failure::TooLarge { .. }) => "too_long",
            Self::Unsolved(Failure::NoQuantities) => "no_quantities",
            Self::Unsolved(Failure::IllFormed) => "ill_formed",
            Self::Unsolved(Failure::Undefined) | Self::Calculation(_) => "undefined",
            Self::Unsolved(Failure::Refused(Refusal::NoQuestion)) => "no_question",
            Self::Unsolved(Failure::Refused(Refusal::Unsupported)) => "unsupported",
            Self::Unsolved(Failure::Refused(_)) => "unanswerable",
            Self::Unsolved(_) => "no_equation",
            Self::Language | Self::OtherLanguage { .. } => "unsupported_language",
            Self::NoQuestion => "no_question",
            Self::NoModel { .. } | Self::Model(_) => "no_model",
        }
    }
}
