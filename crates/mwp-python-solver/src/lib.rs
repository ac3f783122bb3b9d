//! The native half of the Python package `mwp`, whose public API is under `python/`.

use std::path::PathBuf;

use mwp::{Device, model::Search};
use mwp_api::Report;
use pyo3::{exceptions::PyOSError, prelude::*};

pyo3::import_exception!(mwp._errors, ModelError);

#[pyclass(frozen, module = "mwp._native")]
struct Solver(mwp::Solver);

#[pymethods]
impl Solver {
    #[new]
    fn new(
        py: Python<'_>,
        model: Option<PathBuf>,
        beam: usize,
        alternatives: usize,
        unsure_below: f64,
    ) -> PyResult<Self> {
        let solver = match model {
            Some(path) => py.detach(|| mwp::Solver::open(path, &Device::default())),
            None => Ok(mwp::Solver::embedded(&Device::default())),
        };
        let solver = solver.map_err(|error| ModelError::new_err(error.to_string()))?;
        Ok(Self(solver.with_search(Search::with_beam(beam)).with_alternatives(alternatives).unsure_below(unsure_below)))
    }

    /// A JSON array of reports.
    fn solve(&self, py: Python<'_>, texts: Vec<String>, threads: usize) -> PyResult<String> {
        py.detach(|| {
            // The threads of a lasting pool would be missing in a forked process.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(texts.len()).max(1));
            let results = pool
                .build_scoped(|thread| thread.run(), |pool| pool.install(|| self.0.solve_all(&texts)))
                .map_err(|error| PyOSError::new_err(error.to_string()))?;
            let reports: Vec<_> = texts.iter().zip(&results).map(|(text, result)| Report::new(text, result)).collect();
            Ok(serde_json::json!(reports).to_string())
        })
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Solver;

    #[pymodule_export]
    const MAX_BEAM: usize = super::Search::MAX_BEAM;

    #[pymodule_export]
    const UNSURE_BELOW: f64 = mwp::Solver::UNSURE_BELOW;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
