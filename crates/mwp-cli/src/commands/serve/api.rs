//! The JSON routes. Each answers as its command does with `--json`; `openapi.json` describes them.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use axum::{
    Json, Router,
    extract::{Request, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::{MethodRouter, get, post},
};
use mwp::Solver;
use mwp_normalize::{Checker, Expr, Notation, Rational, Rules};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{
    Value, json,
    value::{RawValue, to_raw_value},
};

use super::{
    refusal::Refusal,
    request::{self, Literal},
    workers::Workers,
};
use crate::{
    commands::{
        check::{distance, verdict_json},
        solve::is_bad_input,
    },
    solving::Report,
};

pub const MAX_TEXTS: usize = 256;
/// A short text can have long steps, as `9^9999 + 1 + 1 + …` has.
pub const MAX_SOLUTION_BYTES: usize = 8 << 20;

pub struct Api {
    pub solver: Solver,
    pub workers: Workers,
    /// The time that a body may take to arrive.
    pub timeout: Duration,
}

pub fn routes() -> Router<Arc<Api>> {
    let description = ([(header::CONTENT_TYPE, "application/json")], include_str!("openapi.json"));
    Router::new()
        .route("/api/solve", operation(solve))
        .route("/api/solve-many", operation(solve_many))
        .route("/api/normalize", operation(normalize))
        .route("/api/equiv", operation(equiv))
        .route("/api/check", operation(check))
        .route("/api/health", get(health))
        .route("/api/openapi.json", get(description))
}

/// A POST route whose parsing, work and printing all take place on a worker.
fn operation<T: DeserializeOwned + 'static>(
    work: fn(&Solver, T) -> Result<Response, Refusal>,
) -> MethodRouter<Arc<Api>> {
    post(move |State(api): State<Arc<Api>>, request: Request| async move {
        let body = request::read(request, api.timeout).await?;
        let shared = api.clone();
        api.workers
            .run(move || request::parse(&body).and_then(|input| work(&shared.solver, input)).into_response())
            .await
    })
}

fn reply(value: impl Serialize) -> Result<Response, Refusal> {
    Ok(Json(value).into_response())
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

fn solve(solver: &Solver, Solve { text, id }: Solve) -> Result<Response, Refusal> {
    let result = solver.solve(&text);
    let mut report = Report::new(&text, &result);
    report.id = id.map(|id| id.0);
    let status = if result.as_ref().is_err_and(is_bad_input) { StatusCode::BAD_REQUEST } else { StatusCode::OK };
    Ok((status, Json(print(&report, MAX_SOLUTION_BYTES)?)).into_response())
}

/// A report as JSON, if that fits the `room` left in the reply.
fn print(report: &Report, room: usize) -> Result<Box<RawValue>, Refusal> {
    let printed = to_raw_value(report).map_err(|_| Refusal::Internal)?;
    if printed.get().len() > room { Err(Refusal::SolutionsTooLarge) } else { Ok(printed) }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolveMany {
    texts: Vec<String>,
}

fn solve_many(solver: &Solver, SolveMany { texts }: SolveMany) -> Result<Response, Refusal> {
    if texts.len() > MAX_TEXTS {
        return Err(Refusal::TooManyTexts);
    }
    let (mut results, mut room) = (Vec::new(), MAX_SOLUTION_BYTES);
    for (text, result) in texts.iter().zip(solver.solve_all(&texts)) {
        let printed = print(&Report::new(text, &result), room)?;
        room -= printed.get().len();
        results.push(printed);
    }
    reply(BTreeMap::from([("results", results)]))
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

fn normalize(_: &Solver, Normalize { expression, rules, from, to }: Normalize) -> Result<Response, Refusal> {
    let expr = parse("expression", &expression, from)?;
    let normal = expr.normalize(rules).map_err(|error| Refusal::field("expression", &expression, error))?;
    reply(json!({ "expression": normal.to_string_in(to), "operators": normal.operator_count() }))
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

fn equiv(_: &Solver, input: Equiv) -> Result<Response, Refusal> {
    let (a, b) = (parse("a", &input.a, input.from)?, parse("b", &input.b, input.from)?);
    let (equivalent, method) = if input.up_to_order {
        (a.is_rearrangement_of(&b), "order")
    } else {
        let comparison = a.compare(&b).map_err(Refusal::Incomparable)?;
        (comparison.is_equivalent(), if comparison.is_exact() { "key" } else { "fingerprint" })
    };
    reply(json!({ "equivalent": equivalent, "method": method }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Check {
    given: Literal,
    expected: Literal,
    tolerance: Option<Literal>,
    relative_tolerance: Option<Literal>,
    places: Option<u32>,
    #[serde(default)]
    ignore_percent: bool,
    #[serde(default)]
    ignore_units: bool,
    #[serde(default)]
    marked_only: bool,
}

fn check(_: &Solver, input: Check) -> Result<Response, Refusal> {
    let tolerance = |field, value: Option<Literal>| match value {
        Some(Literal(text)) => distance(&text).map_err(|error| Refusal::field(field, &text, error)),
        None => Ok(Rational::ZERO),
    };
    let checker = Checker::new()
        .tolerance(tolerance("tolerance", input.tolerance)?)
        .relative_tolerance(tolerance("relative_tolerance", input.relative_tolerance)?)
        .ignore_percent(input.ignore_percent)
        .ignore_units(input.ignore_units)
        .marked_only(input.marked_only);
    let checker = input.places.into_iter().fold(checker, Checker::places);
    let (given, expected) = (input.given.0, input.expected.0);
    let verdict = checker.check(&given, &expected).map_err(|error| Refusal::field("expected", &expected, error))?;
    reply(verdict_json(&verdict, &given, &expected))
}
