//! The checks that a model asks its solver for.

use mwp_data::Language;
use serde::{Deserialize, Serialize};

/// What a solver checks around a model, which by itself answers anything that holds numbers. The default is nothing,
/// since your own model may know any language, any way of asking and any kind of answer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Guards {
    /// The only language that gets an answer.
    pub language: Option<Language>,
    /// Whether a text that is not worded as a problem lowers the confidence.
    pub wording: bool,
    /// Whether a negative answer to "how many" ranks last.
    pub negatives: bool,
}

impl Guards {
    /// All the guards, for school problems in one language.
    pub fn all(language: Language) -> Self {
        Self { language: Some(language), wording: true, negatives: true }
    }

    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }
}
