//! The native half of the Python package `mwp_normalize`, whose public API is under `python/`.
//!
//! Each function takes a list, works on it without the GIL, and returns a result or an exception for each item.

mod answers;
mod convert;
mod expressions;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answers::{PyChecker, find_answer},
        expressions::{PyExpr, equivalent, evaluate, key, normalize, parse},
    };

    #[pymodule_export]
    const CANONICAL_VERSION: u32 = mwp_normalize::CANONICAL_VERSION;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
