//! Expressions.

use std::sync::Arc;

use mwp_normalize::{Expr, Notation, Rules};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyString, PyType},
};

use crate::convert::{Fraction, Text, batch, eval_error, name_error, normalize_error, number, parse_error};

/// An arithmetic expression. `==` compares trees, and `equivalent` compares meanings.
#[pyclass(name = "Expr", module = "mwp_normalize", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyExpr(Arc<Expr>);

#[pymethods]
impl PyExpr {
    #[new]
    #[pyo3(signature = (text, notation = "infix"))]
    fn new(py: Python<'_>, text: Text, notation: &str) -> PyResult<Self> {
        let notation = notation.parse().map_err(name_error)?;
        py.detach(|| read(&text.0, notation)).map(Self)
    }

    /// The number of operators.
    #[getter]
    fn operator_count(&self) -> usize {
        self.0.operator_count()
    }

    /// The expression in infix, prefix or postfix notation.
    #[pyo3(signature = (notation = "infix"))]
    fn to_string(&self, notation: &str) -> PyResult<String> {
        Ok(self.0.to_string_in(notation.parse().map_err(name_error)?))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Expr('{}')", self.0)
    }

    /// In postfix, a fraction such as `10/3` stays one number.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, &'static str)) {
        (py.get_type::<Self>(), (self.0.to_string_in(Notation::Postfix), "postfix"))
    }
}

fn read(text: &str, notation: Notation) -> PyResult<Arc<Expr>> {
    Expr::parse(text, notation).map(Arc::new).map_err(|error| parse_error(text, &error))
}

/// An expression, or infix text that is parsed once the GIL is released.
pub enum Input {
    Parsed(Arc<Expr>),
    Written(Text),
}

impl FromPyObject<'_, '_> for Input {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            return object.extract().map(Self::Written);
        }
        match object.cast::<PyExpr>() {
            Ok(expr) => Ok(Self::Parsed(Arc::clone(&expr.get().0))),
            Err(_) => {
                Err(PyTypeError::new_err(format!("expected a str or an Expr, not {}", object.get_type().name()?)))
            }
        }
    }
}

impl Input {
    fn parsed(self) -> PyResult<Arc<Expr>> {
        match self {
            Self::Parsed(expr) => Ok(expr),
            Self::Written(Text(text)) => read(&text, Notation::Infix),
        }
    }
}

#[pyfunction]
pub fn parse(py: Python<'_>, texts: Vec<Text>, notation: &str) -> PyResult<Vec<Py<PyAny>>> {
    let notation = notation.parse().map_err(name_error)?;
    batch(py, texts, move |Text(text)| read(&text, notation).map(PyExpr))
}

#[pyfunction]
pub fn evaluate(py: Python<'_>, items: Vec<(Input, Vec<String>)>) -> PyResult<Vec<Py<PyAny>>> {
    batch(py, items, |(expr, quantities)| {
        let quantities: Vec<_> = quantities.iter().map(|text| number(text)).collect::<PyResult<_>>()?;
        Ok(Fraction::from(&expr.parsed()?.evaluate(&quantities).map_err(eval_error)?))
    })
}

#[pyfunction]
pub fn normalize(py: Python<'_>, exprs: Vec<Input>, rules: &str) -> PyResult<Vec<Py<PyAny>>> {
    let rules: Rules = rules.parse().map_err(name_error)?;
    batch(py, exprs, move |expr| Ok(PyExpr(expr.parsed()?.normalize(rules).map_err(normalize_error)?.into())))
}

#[pyfunction]
pub fn key(py: Python<'_>, exprs: Vec<Input>) -> PyResult<Vec<Py<PyAny>>> {
    batch(py, exprs, |expr| Ok(expr.parsed()?.key().map_err(normalize_error)?.as_str().to_owned()))
}

#[pyfunction]
pub fn equivalent(py: Python<'_>, pairs: Vec<(Input, Input)>, up_to_order: bool) -> PyResult<Vec<Py<PyAny>>> {
    batch(py, pairs, move |(a, b)| {
        let (a, b) = (a.parsed()?, b.parsed()?);
        if up_to_order { Ok(a.is_rearrangement_of(&b)) } else { a.is_equivalent_to(&b).map_err(normalize_error) }
    })
}
