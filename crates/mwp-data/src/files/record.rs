//! From the fields of a row, in any format, to a problem.

use std::sync::Arc;

use itertools::Itertools;
use mwp_normalize::{Expr, Notation};
use unicode_normalization::char::is_combining_mark;

use super::{
    answer::{self, DecimalMark},
    boxed, equation,
    error::{printable, quoted},
    label,
    lines::MAX_ROW_BYTES,
    steps,
};
use crate::{Answer, Fault, FaultKind, Problem, Refusal, Row};

/// What stands for a formula that needs other cells, in a workbook that a script wrote and no spreadsheet has opened.
pub const NOT_CALCULATED: &str = "a formula without a stored value";

/// What a spreadsheet has where the text would be, in the row that sums a column up.
const TOTALS: [&str; 5] = ["total", "grand total", "sum", "合计", "总计"];

const RECALCULATE: &str = "open the workbook in a spreadsheet program, and save it";

/// A row's fields as written. One that is absent is empty.
#[derive(Debug, Default)]
pub struct Fields {
    pub id: String,
    /// The story, where the text is only its question.
    pub body: String,
    pub text: String,
    /// The values of the placeholders `number0`, `number1`, … in the text and the equation.
    pub numbers: String,
    pub equation: String,
    pub answer: String,
    /// `true` if the answer is the share that a percentage stands for.
    pub percent: String,
    /// `true` if several answers are listed in no fixed order.
    pub any_order: String,
    /// Why the problem must get no answer.
    pub refusal: String,
}

/// A row as its format's reader leaves it.
pub struct Record {
    pub line: usize,
    /// The fields, or why the row has none.
    pub fields: Result<Fields, String>,
    pub cells: Vec<String>,
}

impl Record {
    pub fn new(line: usize, fields: Result<Fields, String>) -> Self {
        Self { line, fields, cells: Vec::new() }
    }

    pub fn into_row(self, file: &Arc<str>, position: usize, mark: DecimalMark) -> Row {
        let Self { line, fields, cells } = self;
        let own_id = fields.as_ref().ok().map(|fields| fields.id.trim().to_owned()).filter(|id| !id.is_empty());
        let id = own_id.clone().unwrap_or_else(|| position.to_string());
        let mut faults = Vec::new();
        let mut report = |kind, message: String| {
            faults.push(Fault { file: Arc::clone(file), line, id: own_id.clone(), kind, message: printable(&message) });
        };
        let problem = fields
            .and_then(|fields| fields.problem(&id, mark, &mut report))
            .map_err(|message| report(FaultKind::Row, message))
            .ok();
        Row { id, line, problem, faults, cells }
    }
}

pub fn too_long() -> String {
    format!("the row is longer than the limit of {} MiB", MAX_ROW_BYTES >> 20)
}

impl Fields {
    pub fn of_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    fn problem(
        &self,
        id: &str,
        mark: DecimalMark,
        report: &mut impl FnMut(FaultKind, String),
    ) -> Result<Problem, String> {
        let has_placeholders = !self.numbers.is_empty() && self.text.contains("number0");
        let text = if has_placeholders { self.fill(&self.text)? } else { join(self.body.trim(), self.text.trim()) };
        let text = without_control_codes(&text);
        if TOTALS.iter().any(|total| text.trim_end_matches([':', '：']).eq_ignore_ascii_case(total)) {
            return Err("the row is a total, not a problem".to_owned());
        }
        if text.is_empty() {
            return Err("the problem's text is empty".to_owned());
        }
        if text.contains(NOT_CALCULATED) {
            return Err(format!("the problem's text is {NOT_CALCULATED}"));
        }
        if text.len() > MAX_ROW_BYTES {
            return Err(too_long());
        }
        if text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            report(
                FaultKind::Text,
                "the text has damaged characters; check the file's encoding, or pass --encoding".into(),
            );
        }

        let (working, written) = steps::split_solution(&self.answer);
        let boxed = boxed::answer(written);
        let label = boxed.clone().unwrap_or_else(|| Ok(written.trim().to_owned()));
        let mut equations = match self.equation.trim().trim_end_matches(';') {
            "" => Ok(Vec::new()),
            NOT_CALCULATED => Err(RECALCULATE.to_owned()),
            written if has_placeholders => self.prefix_equation(written).map(|equation| vec![equation]),
            written => written
                .split(';')
                .map(|it| equation::parse(it.trim(), mark, label.as_deref().unwrap_or_default()))
                .collect(),
        }
        .unwrap_or_else(|cause| {
            report(FaultKind::Equation, format!("cannot read the equation {}: {cause}", quoted(self.equation.trim())));
            Vec::new()
        });

        let answer = match label.as_deref() {
            Ok("") if boxed.is_none() => Ok(None),
            Ok(NOT_CALCULATED) => Err(RECALCULATE.to_owned()),
            Ok(written) => label::parse(written, &text, mark, equations.iter().exactly_one().ok()).map(Some),
            Err(cause) => Err(cause.clone()),
        }
        .unwrap_or_else(|cause| {
            report(FaultKind::Answer, format!("cannot read the answer {}: {cause}", quoted(written.trim())));
            None
        });
        if let ([], Some(working), Some(Answer::Number(answer))) = (&equations[..], working, &answer) {
            equations.extend(steps::chain(working, &text, answer));
        }

        let is_true = |field: &str| field.eq_ignore_ascii_case("true");
        let problem = Problem::new(id, text).with_equations(equations);
        let problem = if is_true(&self.any_order) { problem.in_any_order() } else { problem };
        let problem = Refusal::named(self.refusal.trim()).into_iter().fold(problem, Problem::with_refusal);
        Ok(match answer {
            Some(Answer::Number(share)) if is_true(&self.percent) || label.as_deref().is_ok_and(answer::is_percent) => {
                problem.with_percent_answer(share)
            }
            answer => answer.into_iter().fold(problem, Problem::with_label),
        })
    }

    fn prefix_equation(&self, written: &str) -> Result<Expr, String> {
        let filled = self.fill(written)?;
        let parsed = Expr::parse(&filled, Notation::Prefix).or_else(|error| filled.parse().map_err(|_| error));
        answer::over_numbers(parsed.map_err(|error| error.to_string())?)
    }

    /// Writes `numbers` in place of their placeholders.
    fn fill(&self, text: &str) -> Result<String, String> {
        let numbers = self.numbers.split_whitespace().collect_vec();
        let mut filled = String::new();
        for word in text.split_whitespace() {
            let word = match word.strip_prefix("number").and_then(|index| index.parse::<usize>().ok()) {
                Some(index) => {
                    let number = numbers.get(index).ok_or_else(|| format!("the row has no value for {word}"))?;
                    number.strip_suffix(".0").unwrap_or(number)
                }
                None => word,
            };
            filled.extend([if filled.is_empty() { "" } else { " " }, word]);
            if filled.len() > MAX_ROW_BYTES {
                return Err(too_long());
            }
        }
        Ok(filled)
    }
}

/// Drops the padding of fixed-width exports, and terminal colour codes, whose digits would be read as quantities.
pub fn without_control_codes(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| {
        piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m').unwrap_or(piece)
    });
    let plain: String = std::iter::once(first).chain(rest).collect();
    plain.trim_matches(|c: char| c.is_whitespace() || c == '\0').to_owned()
}

/// Joins a story and its question, with the full stop that SVAMP's stories often lack.
fn join(body: &str, question: &str) -> String {
    match (body.chars().last(), question.chars().next()) {
        _ if question.starts_with(body) => question.to_owned(),
        (_, None) => body.to_owned(),
        (Some(last), Some(first)) if (last.is_alphanumeric() || is_combining_mark(last)) && first.is_uppercase() => {
            format!("{body}. {question}")
        }
        _ => format!("{body} {question}"),
    }
}
