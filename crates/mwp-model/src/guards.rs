//! The checks that a model asks its solver for.

use mwp_data::Language;
use serde::{Deserialize, Serialize};

/// What a solver checks around a model. The default is nothing, since your own model may know any language.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Guards {
    /// The only language that gets a sure answer.
    pub language: Option<Language>,
}

impl Guards {
    /// For problems in one language.
    pub fn only(language: Language) -> Self {
        Self { language: Some(language) }
    }

    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }
}
