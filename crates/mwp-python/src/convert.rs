//! Texts, numbers, errors and batches, between Python and Rust.

use std::ops::Range;

use mwp_normalize::Rational;
use num_bigint::BigInt;
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyValueError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyString, PyType},
};

mod exception {
    pyo3::import_exception!(mwp_normalize._errors, AnswerError);
    pyo3::import_exception!(mwp_normalize._errors, EvalError);
    pyo3::import_exception!(mwp_normalize._errors, NormalizeError);
    pyo3::import_exception!(mwp_normalize._errors, ParseError);
}

/// Maps items without the GIL. A failed item's exception takes the place of its result.
pub fn batch<'py, I: Send, O: Send + IntoPyObject<'py>>(
    py: Python<'py>,
    items: Vec<I>,
    work: impl Fn(I) -> PyResult<O> + Send,
) -> PyResult<Vec<Py<PyAny>>> {
    let results: Vec<PyResult<O>> = py.detach(move || items.into_iter().map(work).collect());
    let convert = |result: PyResult<O>| match result {
        Ok(output) => output.into_py_any(py),
        Err(error) => Ok(error.into_value(py).into_any()),
    };
    results.into_iter().map(convert).collect()
}

/// A `str`. Each lone surrogate, as a cut-off reply may hold, becomes one U+FFFD, so that positions stay true.
pub struct Text(pub String);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = object.cast::<PyString>()?;
        if let Ok(text) = text.to_cow() {
            return Ok(Self(text.into_owned()));
        }
        let bytes: Vec<u8> = text.call_method1("encode", ("utf-32-le", "surrogatepass"))?.extract()?;
        let points = bytes.as_chunks().0.iter().map(|point| u32::from_le_bytes(*point));
        Ok(Self(points.map(|point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()))
    }
}

/// A range of bytes as positions in a Python string.
pub fn positions(text: &str, bytes: Range<usize>) -> (usize, usize) {
    let start = text[..bytes.start].chars().count();
    (start, start + text[bytes].chars().count())
}

/// Becomes a `fractions.Fraction`.
pub struct Fraction(Rational);

impl From<&Rational> for Fraction {
    fn from(value: &Rational) -> Self {
        Self(value.clone())
    }
}

impl<'py> IntoPyObject<'py> for Fraction {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let class = CLASS.import(py, "fractions", "Fraction")?;
        let integer = |part: Rational| match part.to_i64() {
            Some(small) => small.into_bound_py_any(py),
            None => part.to_string().parse::<BigInt>().expect("an integer prints as its digits").into_bound_py_any(py),
        };
        match self.0.is_integer() {
            true => class.call1((integer(self.0)?,)),
            false => class.call1((integer(self.0.numerator())?, integer(self.0.denominator())?)),
        }
    }
}

pub fn number(text: &str) -> PyResult<Rational> {
    text.parse().map_err(|error| parse_error(text, &error))
}

pub fn parse_error(text: &str, error: &mwp_normalize::ParseError) -> PyErr {
    exception::ParseError::new_err((error.to_string(), positions(text, error.span())))
}

pub fn eval_error(error: mwp_normalize::EvalError) -> PyErr {
    exception::EvalError::new_err(error.to_string())
}

pub fn normalize_error(error: mwp_normalize::NormalizeError) -> PyErr {
    exception::NormalizeError::new_err(error.to_string())
}

pub fn answer_error(lead: &str, error: mwp_normalize::AnswerError) -> PyErr {
    exception::AnswerError::new_err((format!("{lead}{error}"), error.code()))
}

pub fn name_error(error: mwp_normalize::UnknownName) -> PyErr {
    PyValueError::new_err(error.to_string())
}
