//! Answer checking. Results are tuples with the fields of the dataclasses in `_answers.py`.

use mwp_normalize::{Answer, Checker};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::convert::{Fraction, Text, answer_error, batch, number, positions};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    tolerance: String,
    relative_tolerance: String,
    places: Option<u32>,
    ignore_percent: bool,
    ignore_units: bool,
    marked_only: bool,
}

impl Settings {
    fn checker(&self) -> PyResult<Checker> {
        let distance = |text| match number(text)? {
            distance if distance.is_negative() => Err(PyValueError::new_err("a tolerance must not be negative")),
            distance => Ok(distance),
        };
        let checker = Checker::new()
            .tolerance(distance(&self.tolerance)?)
            .relative_tolerance(distance(&self.relative_tolerance)?)
            .ignore_percent(self.ignore_percent)
            .ignore_units(self.ignore_units)
            .marked_only(self.marked_only);
        Ok(self.places.into_iter().fold(checker, Checker::places))
    }
}

fn fields(answer: &Answer, text: &str) -> (String, Option<Fraction>, (usize, usize)) {
    (answer.text().to_owned(), answer.value().map(Fraction::from), positions(text, answer.span()))
}

#[pyfunction]
pub fn find_answer(py: Python<'_>, texts: Vec<Text>) -> PyResult<Vec<Py<PyAny>>> {
    batch(py, texts, |Text(text)| Ok(fields(&Answer::find(&text).map_err(answer_error)?, &text)))
}

#[pyfunction]
pub fn check(py: Python<'_>, pairs: Vec<(Text, Text)>, settings: Settings) -> PyResult<Vec<Py<PyAny>>> {
    let checker = settings.checker()?;
    batch(py, pairs, move |(Text(given), Text(expected))| {
        let verdict = checker.check(&given, &expected).map_err(answer_error)?;
        Ok((
            verdict.mismatch().map(|why| why.code()),
            verdict.to_string(),
            verdict.given().map(|answer| fields(answer, &given)),
            fields(verdict.expected(), &expected),
        ))
    })
}
