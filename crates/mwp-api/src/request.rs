//! From bytes to a request.

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error as _},
};
use serde_json::value::RawValue;

use crate::Error;

/// Reads a request.
///
/// # Errors
/// If the body is no JSON object with the request's fields.
pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    // serde would also fill a struct from an array.
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(Error::BadRequest("the body must be a JSON object in UTF-8".to_owned()));
    }
    serde_json::from_slice(body).map_err(|error| Error::BadRequest(format!("the body is malformed: {error}")))
}

/// A string, or a number with the digits that it was written with.
pub struct Literal(pub String);

impl<'de> Deserialize<'de> for Literal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        match raw.get().as_bytes() {
            [b'-' | b'0'..=b'9', ..] => Ok(Self(raw.get().to_owned())),
            _ => {
                serde_json::from_str(raw.get()).map(Self).map_err(|_| D::Error::custom("expected a string or a number"))
            }
        }
    }
}

/// One literal, or an array of them.
pub struct Literals(pub Vec<String>);

impl<'de> Deserialize<'de> for Literals {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        let literals = match raw.get().starts_with('[') {
            true => serde_json::from_str(raw.get()),
            false => serde_json::from_str(raw.get()).map(|one| vec![one]),
        };
        let literals: Vec<Literal> =
            literals.map_err(|_| D::Error::custom("expected a string or a number, or an array of them"))?;
        Ok(Self(literals.into_iter().map(|literal| literal.0).collect()))
    }
}
