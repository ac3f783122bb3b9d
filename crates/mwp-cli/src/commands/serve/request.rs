//! Reads a request's body within the limits.

use std::{future::poll_fn, pin::Pin, time::Duration};

use axum::{body::HttpBody, extract::Request};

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
            let frame =
                frame.map_err(|error| mwp_api::Error::BadRequest(format!("the body cannot be read: {error}")))?;
            take(&frame.into_data().unwrap_or_default());
        }
        Ok(())
    };
    tokio::time::timeout(timeout, reading).await.unwrap_or(Err(Refusal::Timeout))
}
