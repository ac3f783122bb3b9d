//! A bound on the bodies and replies that all requests hold together.

use std::sync::Arc;

use axum::{
    body::{Body, Bytes},
    http::header,
    response::{IntoResponse, Response},
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::refusal::Refusal;

const SHARED_BYTES: usize = 64 << 20;
/// What any body or reply may have without drawing on those, so that large ones cannot shut out a single problem.
const OWN_BYTES: usize = 32 << 10;

#[derive(Clone)]
pub struct Memory(Arc<Semaphore>);

impl Memory {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(SHARED_BYTES)))
    }

    pub fn buffer(&self) -> Buffer {
        Buffer { memory: self.clone(), bytes: Vec::new(), shares: Vec::new() }
    }
}

/// Bytes that count against the bound for as long as they exist.
pub struct Buffer {
    memory: Memory,
    bytes: Vec<u8>,
    shares: Vec<OwnedSemaphorePermit>,
}

impl Buffer {
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let (needed, capacity) = (self.bytes.len() + bytes.len(), self.bytes.capacity());
        if needed > capacity {
            let grown = needed.max(capacity + capacity / 4);
            let more = grown.saturating_sub(OWN_BYTES.max(capacity)).try_into().map_err(|_| Refusal::Overloaded)?;
            self.shares.push(self.memory.0.clone().try_acquire_many_owned(more).map_err(|_| Refusal::Overloaded)?);
            self.bytes.reserve_exact(grown - self.bytes.len());
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// A reply in JSON, which counts until its client has taken it.
impl IntoResponse for Buffer {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], Body::from(Bytes::from_owner(self))).into_response()
    }
}
