//! Public datasets whose files have a layout of their own.

use std::{fs, path::Path, sync::Arc};

use itertools::Itertools;
use mwp_normalize::{Expr, Rational};
use serde_json::Value;

use super::{
    Cause, DecimalMark, LoadError, Row, program,
    record::{Fields, Record},
};
use crate::dataset::Layout;

impl Layout {
    /// Rows without ids are numbered from `rows_before + 1`.
    pub fn read(self, path: &Path, rows_before: usize) -> Result<Vec<Row>, LoadError> {
        let name: Arc<str> = path.to_string_lossy().into();
        let all = fs::read_to_string(path).map_err(Cause::from).and_then(|text| self.fields(&text));
        let records = all.map_err(|cause| cause.in_file(&name))?.into_iter().zip(1..);
        Ok(records
            .map(|(it, at)| Record::new(at, Ok(it)).into_row(&name, rows_before + at, DecimalMark::Point))
            .collect())
    }

    fn fields(self, text: &str) -> Result<Vec<Fields>, Cause> {
        let objects = || {
            let values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
            let values: Vec<_> = values.try_collect().map_err(|error| Cause::syntax("JSON", error))?;
            Ok::<_, Cause>(
                values.into_iter().flat_map(|value| if let Value::Array(all) = value { all } else { vec![value] }),
            )
        };
        Ok(match self {
            Self::Asdiv => asdiv(text)?,
            Self::CcfBdci => contest(text)?,
            Self::Gsm8kAug => {
                let rows = text.lines().filter_map(|line| line.split_once("||"));
                rows.map(|(text, steps)| Fields { answer: steps.into(), ..Fields::of_text(text.into()) }).collect()
            }
            Self::Cm17k => objects()?.filter_map(|row| cm17k(&row)).collect(),
            Self::Tinygsm => objects()?.map(|row| tinygsm(&row)).collect(),
            Self::Dmath => {
                let rows = objects()?.flat_map(|all| all.as_object().cloned().unwrap_or_default());
                rows.map(|(id, row)| {
                    let equation = program::postfix(&field(&row, "solution_abst_en"));
                    solved(id, field(&row, "question_en"), equation, field(&row, "answer_en"))
                })
                .collect()
            }
            // The follow-ups lean on their originals.
            Self::Mathcamps => (objects()?.filter(|row| row["type"] == "original-problem"))
                .map(|row| solved(field(&row, "id"), field(&row, "statement"), None, field(&row, "answer")))
                .collect(),
            // The other sources retell test problems.
            Self::Umwp => (objects()?.filter(|row| row["answerable"] == false))
                .filter(|row| row["source"] == "GSM8K" || row["source"] == "MultiArith")
                .map(|row| Fields {
                    id: field(&row, "id"),
                    refusal: "unanswerable".into(),
                    ..Fields::of_text(field(&row, "question"))
                })
                .collect(),
        })
    }
}

fn field(row: &Value, name: &str) -> String {
    row[name].as_str().map_or_else(|| row[name].to_string(), str::to_owned)
}

/// Keeps an answer that is a number, and an equation that gives it.
fn solved(id: String, text: String, equation: Option<Expr>, answer: String) -> Fields {
    let answer = answer.parse::<Rational>().ok();
    let gives = |equation: &Expr| {
        equation.evaluate(&[]).ok().zip(answer.as_ref()).is_some_and(|(a, b)| crate::answers_match(&a, b))
    };
    let equation = equation.filter(gives).map(|it| it.to_string()).unwrap_or_default();
    Fields { id, equation, answer: answer.map(|it| it.to_string()).unwrap_or_default(), ..Fields::of_text(text) }
}

/// Outside ASDiv-A the formulas are notes for people, so none is read.
fn asdiv(text: &str) -> Result<Vec<Fields>, Cause> {
    let document = roxmltree::Document::parse(text).map_err(|error| Cause::syntax("XML", error))?;
    let problems = document.descendants().filter(|node| node.has_tag_name("Problem")).map(|problem| {
        let child = |name| {
            problem.children().find(|it| it.has_tag_name(name)).and_then(|it| it.text()).unwrap_or_default().to_owned()
        };
        let (id, answer) = (problem.attribute("ID").unwrap_or_default().to_owned(), child("Answer"));
        let any_order = answer.contains(';').to_string();
        Fields { id, body: child("Body"), answer, any_order, ..Fields::of_text(child("Question")) }
    });
    Ok(problems.collect())
}

/// No header, and `3_1/2` for a mixed number. The unanswered file starts its ids again, so they get a letter.
fn contest(text: &str) -> Result<Vec<Fields>, Cause> {
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_deserialize();
    let rows = rows.map_ok(|mut cells: Vec<String>| {
        let answer = cells.get(2).map(|answer| answer.replace('_', " ").replace('﹪', "%"));
        cells.resize(2, String::new());
        let id = if answer.is_some() { cells[0].clone() } else { format!("u{}", cells[0]) };
        Fields { id, answer: answer.unwrap_or_default(), ..Fields::of_text(cells.remove(1)) }
    });
    rows.try_collect().map_err(|error| Cause::syntax("CSV", error))
}

/// The problems with one answer.
fn cm17k(row: &Value) -> Option<Fields> {
    let answer = row["ans"].as_array()?.iter().exactly_one().ok()?;
    Some(solved(field(row, "id"), field(row, "raw_text"), field(row, "equation").parse().ok(), answer.to_string()))
}

/// The programs are unverified, and one whose result is negative or untidy is usually wrong.
fn tinygsm(row: &Value) -> Fields {
    let equation = program::python(&field(row, "assistant"));
    let is_tidy =
        |value: &Rational| !value.is_negative() && value.checked_mul(&100.into()).is_ok_and(|it| it.is_integer());
    let answer = equation.as_ref().and_then(|it| it.evaluate(&[]).ok()).filter(is_tidy);
    let text = field(row, "user").replace("Possible new questions and programs are: ", "");
    solved(String::new(), text, equation, answer.map(|it| it.to_string()).unwrap_or_default())
}
