//! Answer checking. Results are tuples with the fields of the dataclasses in `_answers.py`.

use mwp_normalize::{Answer, Checker};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::convert::{Fraction, Text, answer_error, batch, number, positions};

type AnswerFields = (String, Option<Fraction>, (usize, usize));
type VerdictFields = (Option<&'static str>, String, Option<AnswerFields>, AnswerFields);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    tolerance: String,
    relative_tolerance: String,
    places: Option<u32>,
    ignore_percent: bool,
    ignore_units: bool,
    marked_only: bool,
    work: bool,
    stop: Vec<String>,
}

/// A checker whose settings are read once.
#[pyclass(frozen, name = "Checker", module = "mwp_normalize._native")]
pub struct PyChecker(Checker);

#[pymethods]
impl PyChecker {
    #[new]
    fn new(settings: Settings) -> PyResult<Self> {
        let distance = |text| match number(text)? {
            distance if distance.is_negative() => Err(PyValueError::new_err("a tolerance must not be negative")),
            distance => Ok(distance),
        };
        let checker = Checker::new()
            .tolerance(distance(&settings.tolerance)?)
            .relative_tolerance(distance(&settings.relative_tolerance)?)
            .ignore_percent(settings.ignore_percent)
            .ignore_units(settings.ignore_units)
            .marked_only(settings.marked_only)
            .work(settings.work);
        let checker = settings.places.into_iter().fold(checker, Checker::places);
        Ok(Self(settings.stop.into_iter().fold(checker, Checker::stop)))
    }

    /// The usual call, without the lists of a batch.
    fn check_one(&self, py: Python<'_>, given: Text, expected: Text) -> PyResult<VerdictFields> {
        py.detach(|| self.verdict(given, vec![expected]))
    }

    fn check(&self, py: Python<'_>, pairs: Vec<(Text, Vec<Text>)>) -> PyResult<Vec<Py<PyAny>>> {
        batch(py, pairs, |(given, acceptable)| self.verdict(given, acceptable))
    }
}

impl PyChecker {
    fn verdict(&self, Text(given): Text, acceptable: Vec<Text>) -> PyResult<VerdictFields> {
        let acceptable: Vec<String> = acceptable.into_iter().map(|text| text.0).collect();
        let (at, verdict) = self
            .0
            .check_any(&given, &acceptable)
            .map_err(|error| answer_error("the expected answer is unusable: ", error))?;
        Ok((
            verdict.mismatch().map(|why| why.code()),
            verdict.to_string(),
            verdict.given().map(|answer| fields(answer, &given)),
            fields(verdict.expected(), &acceptable[at]),
        ))
    }
}

fn fields(answer: &Answer, text: &str) -> AnswerFields {
    (answer.text().to_owned(), answer.value().map(Fraction::from), positions(text, answer.span()))
}

#[pyfunction]
pub fn find_answer(py: Python<'_>, texts: Vec<Text>) -> PyResult<Vec<Py<PyAny>>> {
    batch(py, texts, |Text(text)| Ok(fields(&Answer::find(&text).map_err(|error| answer_error("", error))?, &text)))
}
