//! Solvers that choose among other solvers' answers, or among the training problems' equations.
//!
//! Put [`ENSEMBLE`], [`HYBRID`] and [`RETRIEVAL`] in a [`Catalog`](mwp_model::Catalog). [`combine`] and [`hybrid`] make
//! model files of other model files, of any architecture; retrieval is trained from a recipe.

mod combination;
mod ensemble;
mod hybrid;
mod index;
mod members;
mod retrieval;

pub use crate::{
    combination::Combination,
    ensemble::{ENSEMBLE, Rule, combine},
    hybrid::{HYBRID, hybrid, hybrid_by_confidence, retrieved_share},
    retrieval::RETRIEVAL,
};
