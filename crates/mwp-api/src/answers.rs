//! Answer checking.

use std::ops::Range;

use mwp_normalize::{Answer, Checker, Mismatch, Rational, Slip, Verdict};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Error, Failure,
    request::{Literal, Literals},
};

/// A request to check an answer.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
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

impl Check {
    /// # Errors
    /// If a tolerance or the expected answer is unusable.
    pub fn reply(self) -> Result<Value, Error> {
        let tolerance = |field, value: Option<Literal>| match value {
            Some(Literal(text)) => distance(&text).map_err(|error| Error::field(field, &text, error)),
            None => Ok(Rational::ZERO),
        };
        let checker = Checker::new()
            .tolerance(tolerance("tolerance", self.tolerance)?)
            .relative_tolerance(tolerance("relative_tolerance", self.relative_tolerance)?)
            .ignore_percent(self.ignore_percent)
            .ignore_units(self.ignore_units)
            .marked_only(self.marked_only)
            .work(self.work);
        let checker = self.places.into_iter().fold(checker, Checker::places);
        let checker = self.stop.into_iter().flat_map(|stops| stops.0).fold(checker, Checker::stop);
        let (given, acceptable) = (self.given.0, self.expected.0);
        let (at, verdict) =
            checker.check_any(&given, &acceptable).map_err(|error| Error::field("expected", "", error))?;
        Ok(verdict_json(&verdict, &given, &acceptable[at]))
    }
}

/// Reads a tolerance.
///
/// # Errors
/// If it is no number, or is negative.
pub fn distance(text: &str) -> Result<Rational, Failure> {
    let distance: Rational = text.parse()?;
    if distance.is_negative() { Err("it must not be negative".into()) } else { Ok(distance) }
}

/// A part of a text, with its value and its span in characters.
fn place_json(text: &str, span: Range<usize>, value: Option<&Rational>) -> Value {
    let (start, part) = (text[..span.start].chars().count(), &text[span]);
    json!({"text": part, "value": value.map(Rational::to_string), "start": start, "end": start + part.chars().count()})
}

pub fn answer_json(answer: &Answer, text: &str) -> Value {
    place_json(text, answer.span(), answer.value())
}

pub fn slip_json(slip: &Slip, text: &str) -> Value {
    place_json(text, slip.span(), Some(slip.value()))
}

/// A verdict on the texts `given` and `expected`, as `--json` prints it.
pub fn verdict_json(verdict: &Verdict, given: &str, expected: &str) -> Value {
    let mut json = json!({
        "match": verdict.is_match(),
        "given": verdict.given().map(|answer| answer_json(answer, given)),
        "expected": answer_json(verdict.expected(), expected),
        "reason": verdict.mismatch().map(|why| json!({"code": why.code(), "message": why.to_string()})),
    });
    if let Some(Mismatch::Slip(slip)) = verdict.mismatch() {
        json["slip"] = slip_json(slip, given);
    }
    json
}
