//! Turns an arithmetic word problem, in English or Chinese, into an equation and an exact answer.
//!
//! ```
//! # #[cfg(feature = "english")] {
//! let solution = mwp::solve("Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?")?;
//! assert_eq!(solution.answer().to_string(), "15");
//! assert_eq!(solution.steps()[0].to_string(), "24 - 9 = 15");
//! assert_eq!(solution.steps()[0].explained(), "24 pencils − 9 pencils = 15 pencils");
//! assert_eq!(solution.sentence(), "She has 15 pencils left.");
//! # }
//! # Ok::<(), mwp::SolveError>(())
//! ```
//!
//! [`solve`] uses the embedded models, which the default features `english` and `chinese` bring. A [`Solver`] takes
//! other models, devices and settings. To train a model, give a [`recipe`] and the [`catalog`] to
//! [`model::Training`].

mod arithmetic;
mod catalog;
mod device;
mod doubt;
mod error;
pub mod evaluation;
mod models;
mod recipes;
mod solution;
mod solver;

use std::sync::LazyLock;

pub use mwp_data as data;
pub use mwp_deductive as deductive;
pub use mwp_ensemble as ensemble;
pub use mwp_explain::Step;
pub use mwp_model as model;
pub use mwp_normalize as normalize;
pub use mwp_text::{self as text, Answer};

pub use crate::{
    catalog::catalog,
    device::{Device, DeviceError},
    doubt::Doubt,
    error::SolveError,
    models::embedded_model,
    recipes::{BuiltInRecipe, RecipeError, find_recipe, recipe, recipes},
    solution::{Alternative, Part, Solution},
    solver::Solver,
};

/// Solves a problem with the embedded model for its language, which is loaded on first use and then kept.
///
/// # Errors
/// If the text gets no answer; the error says why.
pub fn solve(text: &str) -> Result<Solution, SolveError> {
    static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::embedded(&Device::default()));
    SOLVER.solve(text)
}
