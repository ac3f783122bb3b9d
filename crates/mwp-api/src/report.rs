//! A result as JSON.

use itertools::Itertools;
use mwp::{Answer, Solution, SolveError};
use mwp_normalize::{Notation, Rational};
use mwp_text::{Language, Quantity, Reader};
use serde::Serialize;
use serde_json::Value;

use crate::entries;

/// A solution, or the reason that there is none. `docs/solving.md` describes the fields.
#[derive(Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct Report {
    pub id: Option<String>,
    pub answer: Option<Answer>,
    value: Option<f64>,
    pub equation: Option<String>,
    template: Option<String>,
    postfix: Option<String>,
    display: Option<String>,
    /// For a table's cell.
    #[serde(skip)]
    pub plain: Option<String>,
    unit: Option<String>,
    sentence: Option<String>,
    pub confidence: Option<f64>,
    pub unsure: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<String>,
    language: &'static str,
    quantities: Value,
    steps: Vec<Step>,
    parts: Vec<Part>,
    alternatives: Vec<Alternative>,
    pub error: Option<Fault>,
}

#[derive(Debug, Serialize)]
struct Step {
    left: Rational,
    op: &'static str,
    right: Rational,
    result: Rational,
    unit: Option<String>,
    text: String,
    explained: String,
}

#[derive(Debug, Serialize)]
struct Part {
    question: String,
    kind: &'static str,
    answer: Answer,
    display: String,
    unit: Option<String>,
    amount: String,
    sentence: String,
    equation: String,
    written: String,
    postfix: String,
    steps: Vec<Step>,
    confidence: f64,
}

#[derive(Debug, Serialize)]
struct Alternative {
    answer: Answer,
    display: String,
    equation: String,
    confidence: f64,
}

/// Why a text has no solution.
#[derive(Debug, Serialize)]
pub struct Fault {
    code: &'static str,
    /// In English.
    pub message: String,
}

impl Fault {
    /// Whether the text could not be put to a model at all. Any other fault is a clean "no".
    pub fn is_bad_input(&self) -> bool {
        matches!(self.code, "empty_text" | "too_long" | "no_model")
    }
}

/// Down, so that only a certainty is 1.
fn rounded(confidence: f64) -> f64 {
    (confidence * 1e4).floor() / 1e4
}

fn listed(text: &str, quantities: &[Quantity]) -> Value {
    serde_json::to_value(entries(text, quantities)).unwrap_or_default()
}

impl Report {
    /// The report on what a solver made of a text.
    pub fn new(text: &str, result: &Result<Solution, SolveError>) -> Self {
        match result {
            Ok(solution) => Self::solved(text, solution),
            Err(error) => Self::unsolved(text, error.code(), error.to_string()),
        }
    }

    /// The report on a text without a solution.
    pub fn unsolved(text: &str, code: &'static str, message: String) -> Self {
        let quantities =
            if code == "too_long" { Vec::new() } else { Reader::default().quantities(text).unwrap_or_default() };
        Self {
            unsure: true,
            language: Language::of(text).code(),
            quantities: listed(text, &quantities),
            error: Some(Fault { code, message }),
            ..Self::default()
        }
    }

    fn solved(text: &str, solution: &Solution) -> Self {
        let step = |step: &mwp::Step| Step {
            left: step.left().clone(),
            op: step.op().as_str(),
            right: step.right().clone(),
            result: step.result().clone(),
            unit: step.unit().map(Into::into),
            text: step.to_string(),
            explained: step.explained().into(),
        };
        let alternative = |other: &mwp::Alternative| Alternative {
            answer: other.answer().clone(),
            display: other.display().to_owned(),
            equation: other.equation().to_string(),
            confidence: rounded(other.confidence()),
        };
        let part = |part: &mwp::Part| Part {
            question: part.question().into(),
            unit: part.unit().map(Into::into),
            amount: part.amount().into(),
            sentence: part.sentence().into(),
            written: part.written().into(),
            kind: part.answer().kind(),
            answer: part.answer().clone(),
            display: part.display().to_owned(),
            equation: part.equation().to_string(),
            postfix: part.template().to_string_in(Notation::Postfix),
            steps: part.steps().iter().map(step).collect(),
            confidence: rounded(part.confidence()),
        };
        let joined = |text: fn(&mwp::Part) -> String| Some(solution.parts().iter().map(text).join("; "));
        Self {
            id: None,
            parts: solution.parts().iter().map(part).collect(),
            answer: Some(solution.answer().clone()),
            value: solution.answer().number().map(Rational::to_f64),
            equation: joined(|part| part.equation().to_string()),
            template: joined(|part| part.template().to_string()),
            postfix: joined(|part| part.template().to_string_in(Notation::Postfix)),
            display: Some(solution.display()),
            plain: joined(|part| part.plain().into()),
            unit: solution.unit().map(Into::into),
            sentence: Some(solution.sentence()),
            confidence: Some(rounded(solution.confidence())),
            unsure: solution.is_unsure(),
            doubt: solution.doubt().map(|doubt| doubt.to_string()),
            language: solution.language().code(),
            quantities: listed(text, solution.quantities()),
            steps: solution.steps().iter().map(step).collect(),
            alternatives: solution.alternatives().iter().map(alternative).collect(),
            error: None,
        }
    }
}
