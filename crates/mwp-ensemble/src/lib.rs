//! Solvers that choose among other solvers' answers, or among the training problems' equations.
//!
//! Put [`ENSEMBLE`], [`HYBRID`] and [`RETRIEVAL`] in a [`Catalog`](mwp_model::Catalog). [`combine`] and [`hybrid`] make
//! model files of other model files, of any architecture; retrieval is trained from a recipe.
//!
//! ```
//! use mwp_ensemble::{Combination, ENSEMBLE, RETRIEVAL};
//! use mwp_model::{Catalog, Search, Training, layers::Device, predict_texts};
//!
//! let catalog = Catalog::new(&Device::flex()).with(RETRIEVAL).with(ENSEMBLE);
//! let problem = mwp_data::Problem::new("1", "Ana has 3 pens and buys 4.").with_equation("3 + 4".parse()?);
//! let training = Training::new("architecture = 'retrieval'".parse()?).with_data("pens", vec![problem]);
//! let member = training.run(&catalog, tempfile::tempdir()?, |_| {})?;
//!
//! let both = catalog.load(&Combination::Sum.file(vec![member.clone(), member], &[], &catalog)?)?;
//! let (_, prediction) = predict_texts(&*both, ["Bo has 5 pens and buys 2."], &Search::default()).remove(0);
//! assert_eq!(prediction?[0].answer(), &7.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
