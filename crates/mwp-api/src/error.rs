//! Why a request has no reply.

use mwp_normalize::{NormalizeError, ParseError};
use serde_json::{Value, json};

/// Any library's typed error.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Why a request has no reply.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is no JSON object, or a field is missing, unknown or of the wrong type.
    #[error("{0}")]
    BadRequest(String),
    /// It is well formed, but the text in one of its fields has no result.
    #[error("{failure}")]
    #[allow(missing_docs)]
    Field { name: &'static str, text: String, failure: Failure },
    /// Its two expressions cannot be compared.
    #[error(transparent)]
    Incomparable(NormalizeError),
}

impl Error {
    pub(crate) fn field(name: &'static str, text: &str, failure: impl Into<Failure>) -> Self {
        Self::Field { name, text: text.to_owned(), failure: failure.into() }
    }

    /// Its `code` and `message`, and where they are known the `field` and its characters from `start` to `end`.
    pub fn to_json(&self) -> Value {
        match self {
            Self::BadRequest(message) => json!({ "code": "bad_request", "message": message }),
            Self::Incomparable(error) => json!({ "code": "no_result", "message": error.to_string() }),
            Self::Field { name, text, failure } => {
                let mut error = describe(text, failure);
                error["field"] = (*name).into();
                error
            }
        }
    }
}

/// A failure on a text as JSON, with the characters at fault if it knows them.
pub fn describe(text: &str, failure: &Failure) -> Value {
    let characters = |bytes: usize| text[..bytes].chars().count();
    match failure.downcast_ref().map(ParseError::span) {
        Some(span) => json!({
            "code": "malformed", "message": failure.to_string(), "start": characters(span.start), "end": characters(span.end)
        }),
        None => json!({ "code": "no_result", "message": failure.to_string() }),
    }
}
