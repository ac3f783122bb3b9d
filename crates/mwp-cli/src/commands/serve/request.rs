//! Reads a request's body within the limits, and parses it.

use std::{future::poll_fn, pin::Pin, time::Duration};

use axum::{body::HttpBody, extract::Request};
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error},
};
use serde_json::value::RawValue;

use super::{
    limits::MAX_BODY_BYTES,
    memory::{Buffer, Memory},
    refusal::Refusal,
};

/// The body. One that is refused is still read to its end, since many clients see no reply before they have sent all.
pub async fn read(request: Request, timeout: Duration, memory: &Memory) -> Result<Buffer, Refusal> {
    let (mut kept, mut length) = (Ok(memory.buffer()), 0);
    let arrival = each_part(request, timeout, |part| {
        length += part.len();
        if length > MAX_BODY_BYTES {
            kept = Err(Refusal::BodyTooLarge);
        } else if let Ok(Err(refusal)) = kept.as_mut().map(|buffer| buffer.push(part)) {
            kept = Err(refusal);
        }
    });
    let arrival = arrival.await;
    kept.and_then(|buffer| arrival.map(|()| buffer))
}

/// Reads the body of a request that is refused whatever it holds.
pub async fn discard(request: Request, timeout: Duration) {
    let _ = each_part(request, timeout, |_| {}).await;
}

async fn each_part(request: Request, timeout: Duration, mut take: impl FnMut(&[u8])) -> Result<(), Refusal> {
    let mut body = request.into_body();
    let reading = async {
        while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
            let frame = frame.map_err(|error| Refusal::BadRequest(format!("the body cannot be read: {error}")))?;
            take(&frame.into_data().unwrap_or_default());
        }
        Ok(())
    };
    tokio::time::timeout(timeout, reading).await.unwrap_or(Err(Refusal::Timeout))
}

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    // serde would also fill a struct from an array.
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(Refusal::BadRequest("the body must be a JSON object in UTF-8".to_owned()));
    }
    serde_json::from_slice(body).map_err(|error| Refusal::BadRequest(format!("the body is malformed: {error}")))
}

/// A string, or a number with the digits that it was written with.
pub struct Literal(pub String);

impl<'de> Deserialize<'de> for Literal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        match raw.get().as_bytes() {
            [b'-' | b'0'..=b'9', ..] => Ok(Self(raw.get().to_owned())),
            _ => serde_json::from_str(raw.get()).map(Self).map_err(|_| Error::custom("expected a string or a number")),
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
            literals.map_err(|_| Error::custom("expected a string or a number, or an array of them"))?;
        Ok(Self(literals.into_iter().map(|literal| literal.0).collect()))
    }
}
