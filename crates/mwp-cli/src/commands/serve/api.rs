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
use mwp_normalize::{Answer, Checker, Expr, Notation, Rational, Rules, Slip};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{
    limits::{MAX_SOLUTION_BYTES, MAX_TEXTS},
    memory::{Buffer, Memory},
    origin::Hosts,
    refusal::Refusal,
    request::{self, Literal, Literals},
    workers::Workers,
};
use crate::{
    commands::{
        check::{answer_json, distance, slip_json, verdict_json},
        solve::is_bad_input,
    },
    solving::Report,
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
        .route("/api/normalize", operation(normalize))
        .route("/api/equiv", operation(equiv))
        .route("/api/check", operation(check))
        .route("/api/work", operation(work))
        .route("/api/health", get(health))
        .route("/api/openapi.json", get(description))
}

/// A POST route whose parsing, work and printing all take place on a worker.
fn operation<T: DeserializeOwned + 'static>(work: fn(&Api, T) -> Result<Response, Refusal>) -> MethodRouter<Arc<Api>> {
    post(move |State(api): State<Arc<Api>>, request: Request| async move {
        let body = request::read(request, api.timeout, &api.memory).await?;
        let place = api.workers.admit()?;
        let respond = move || Ok(request::parse(body.as_ref()).and_then(|input| work(&api, input)).into_response());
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

/// Other fields are ignored, so that a line of a problem file is a request.
#[derive(Deserialize)]
struct Solve {
    text: String,
    id: Option<Literal>,
}

fn solve(api: &Api, Solve { text, id }: Solve) -> Result<Response, Refusal> {
    let result = api.solver.solve(&text);
    let mut report = Report::new(&text, &result);
    report.id = id.map(|id| id.0);
    let status = if result.as_ref().is_err_and(is_bad_input) { StatusCode::BAD_REQUEST } else { StatusCode::OK };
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
    let SolveMany { texts } = request::parse(body)?;
    if texts.len() > MAX_TEXTS { Err(Refusal::TooManyTexts) } else { Ok(texts) }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Normalize {
    expression: String,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    from: Notation,
    #[serde(default)]
    to: Notation,
}

fn normalize(api: &Api, Normalize { expression, rules, from, to }: Normalize) -> Result<Response, Refusal> {
    let expr = parse("expression", &expression, from)?;
    let normal = expr.normalize(rules).map_err(|error| Refusal::field("expression", &expression, error))?;
    api.reply(json!({ "expression": normal.to_string_in(to), "operators": normal.operator_count() }))
}

fn parse(field: &'static str, text: &str, notation: Notation) -> Result<Expr, Refusal> {
    Expr::parse(text, notation).map_err(|error| Refusal::field(field, text, error))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Equiv {
    a: String,
    b: String,
    #[serde(default)]
    up_to_order: bool,
    #[serde(default)]
    from: Notation,
}

fn equiv(api: &Api, input: Equiv) -> Result<Response, Refusal> {
    let (a, b) = (parse("a", &input.a, input.from)?, parse("b", &input.b, input.from)?);
    let (equivalent, method) =
        crate::commands::equiv::compare(&a, &b, input.up_to_order).map_err(Refusal::Incomparable)?;
    api.reply(json!({ "equivalent": equivalent, "method": method }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Check {
    given: Literal,
    expected: Literals,
    stop: Option<Literals>,
    tolerance: Option<Literal>,
    relative_tolerance: Option<Literal>,
    places: Option<u32>,
    #[serde(default)]
    ignore_percent: bool,
    #[serde(default)]
    ignore_units: bool,
    #[serde(default)]
    marked_only: bool,
    #[serde(default)]
    work: bool,
}

fn check(api: &Api, input: Check) -> Result<Response, Refusal> {
    let tolerance = |field, value: Option<Literal>| match value {
        Some(Literal(text)) => distance(&text).map_err(|error| Refusal::field(field, &text, error)),
        None => Ok(Rational::ZERO),
    };
    let checker = Checker::new()
        .tolerance(tolerance("tolerance", input.tolerance)?)
        .relative_tolerance(tolerance("relative_tolerance", input.relative_tolerance)?)
        .ignore_percent(input.ignore_percent)
        .ignore_units(input.ignore_units)
        .marked_only(input.marked_only)
        .work(input.work);
    let checker = input.places.into_iter().fold(checker, Checker::places);
    let checker = input.stop.into_iter().flat_map(|stops| stops.0).fold(checker, Checker::stop);
    let (given, acceptable) = (input.given.0, input.expected.0);
    let (at, verdict) =
        checker.check_any(&given, &acceptable).map_err(|error| Refusal::field("expected", "", error))?;
    api.reply(verdict_json(&verdict, &given, &acceptable[at]))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Work {
    problem: String,
    work: String,
}

/// A pupil's own lines: their first wrong calculation, and whether their result is the solver's, where that is sure.
fn work(api: &Api, Work { problem, work }: Work) -> Result<Response, Refusal> {
    let slip = Slip::first(&work).map_err(|error| Refusal::field("work", &work, error))?;
    let (result, solved) = (Answer::find(&work).ok(), api.solver.solve(&problem));
    let sure = solved.as_ref().ok().filter(|solution| !solution.is_unsure());
    let agrees = sure.and_then(|solution| {
        let verdict =
            Checker::new().ignore_percent(true).places(2).check(&work, &solution.answer().to_string()).ok()?;
        // A time or a ratio has more spellings than one, so only a number can be said to differ.
        let differs = solution.answer().number().and(verdict.given()).is_some();
        (solution.parts().len() == 1 && (verdict.is_match() || differs)).then(|| verdict.is_match())
    });
    api.reply(json!({
        "slip": slip.map(|slip| slip_json(&slip, &work)),
        "result": result.map(|result| answer_json(&result, &work)),
        "agrees": agrees,
        "solution": Report::new(&problem, &solved),
    }))
}

/// The middleware that refuses foreign requests, on every route.
pub async fn guard(State(api): State<Arc<Api>>, request: Request, next: Next) -> Response {
    let Err(refusal) = api.hosts.check(request.method(), request.headers()) else { return next.run(request).await };
    request::discard(request, api.timeout).await;
    refusal.into_response()
}
