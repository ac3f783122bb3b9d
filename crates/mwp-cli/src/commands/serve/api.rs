//! The JSON routes. Each answers as its command does with `--json`; `openapi.json` describes them.

use std::{sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::{Request, State},
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
    routing::{MethodRouter, get, post},
};
use itertools::Itertools;
use mwp::Solver;
use mwp_api::{Check, Equiv, Normalize, Report, Solve, Work, parse};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    limits::{MAX_SOLUTION_BYTES, MAX_TEXTS},
    memory::{Buffer, Memory},
    origin::Hosts,
    refusal::Refusal,
    request,
    workers::Workers,
};

/// The most bytes of text that a request has solved in one turn, unless one text has more.
const TURN_BYTES: usize = 2_000;

pub struct Api {
    pub solver: Solver,
    pub workers: Workers,
    pub memory: Memory,
    pub hosts: Hosts,
    /// The time that a body may take to arrive.
    pub timeout: Duration,
}

pub fn routes() -> Router<Arc<Api>> {
    let description = ([(header::CONTENT_TYPE, "application/json")], include_str!("openapi.json"));
    Router::new()
        .route("/api/solve", operation(solve))
        .route("/api/solve-many", post(solve_many))
        .route("/api/normalize", operation(|api, request: Normalize| api.reply(request.reply()?)))
        .route("/api/equiv", operation(|api, request: Equiv| api.reply(request.reply()?)))
        .route("/api/check", operation(|api, request: Check| api.reply(request.reply()?)))
        .route("/api/work", operation(|api, request: Work| api.reply(request.reply(&api.solver)?)))
        .route("/api/health", get(health))
        .route("/api/openapi.json", get(description))
}

/// A POST route whose parsing, work and printing all take place on a worker.
fn operation<T: DeserializeOwned + 'static>(work: fn(&Api, T) -> Result<Response, Refusal>) -> MethodRouter<Arc<Api>> {
    post(move |State(api): State<Arc<Api>>, request: Request| async move {
        let body = request::read(request, api.timeout, &api.memory).await?;
        let place = api.workers.admit()?;
        let respond =
            move || Ok(parse(body.as_ref()).map_err(Refusal::from).and_then(|input| work(&api, input)).into_response());
        place.run(respond).await
    })
}

impl Api {
    fn reply(&self, value: Value) -> Result<Response, Refusal> {
        let mut reply = self.memory.buffer();
        reply.push(value.to_string().as_bytes())?;
        Ok(reply.into_response())
    }
}

async fn health(State(api): State<Arc<Api>>) -> Json<Value> {
    let (working, waiting) = (api.workers.working(), api.workers.waiting());
    Json(json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION"), "working": working, "waiting": waiting }))
}

fn solve(api: &Api, request: Solve) -> Result<Response, Refusal> {
    let report = request.reply(&api.solver);
    let is_bad = report.error.as_ref().is_some_and(|fault| fault.is_bad_input());
    let status = if is_bad { StatusCode::BAD_REQUEST } else { StatusCode::OK };
    let mut reply = api.memory.buffer();
    print(&report, &mut reply)?;
    Ok((status, reply).into_response())
}

/// Adds a report to a reply, if it fits.
fn print(report: &Report, reply: &mut Buffer) -> Result<(), Refusal> {
    let printed = serde_json::to_vec(report).map_err(|_| Refusal::Internal)?;
    if reply.as_ref().len() + printed.len() > MAX_SOLUTION_BYTES {
        Err(Refusal::SolutionsTooLarge)
    } else {
        reply.push(&printed)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolveMany {
    texts: Vec<String>,
}

/// Takes many short turns, so that other requests get theirs in between, and the work ends if the client goes.
async fn solve_many(State(api): State<Arc<Api>>, request: Request) -> Result<Buffer, Refusal> {
    let body = request::read(request, api.timeout, &api.memory).await?;
    let place = api.workers.admit()?;
    // The body is kept, since it stands for the texts in the count of memory.
    let (texts, _body) = place.run(move || Ok((texts(body.as_ref())?, body))).await?;
    let (mut texts, mut reply) = (texts.into_iter().enumerate().peekable(), api.memory.buffer());
    reply.push(br#"{"results":["#)?;
    while let Some(first) = texts.next() {
        let mut bytes = first.1.len();
        let more = texts.peeking_take_while(|(_, text)| {
            bytes += text.len();
            bytes <= TURN_BYTES
        });
        let (turn, api) = ([first].into_iter().chain(more).collect_vec(), api.clone());
        let solve = move || {
            for ((index, text), result) in turn.iter().zip(api.solver.solve_all(turn.iter().map(|(_, text)| text))) {
                reply.push(if *index == 0 { b"" } else { b"," })?;
                print(&Report::new(text, &result), &mut reply)?;
            }
            Ok(reply)
        };
        reply = place.run(solve).await?;
    }
    reply.push(b"]}")?;
    Ok(reply)
}

fn texts(body: &[u8]) -> Result<Vec<String>, Refusal> {
    let SolveMany { texts } = parse(body)?;
    if texts.len() > MAX_TEXTS { Err(Refusal::TooManyTexts) } else { Ok(texts) }
}

/// The middleware that refuses foreign requests, on every route.
pub async fn guard(State(api): State<Arc<Api>>, request: Request, next: Next) -> Response {
    let Err(refusal) = api.hosts.check(request.method(), request.headers()) else { return next.run(request).await };
    request::discard(request, api.timeout).await;
    refusal.into_response()
}
