//! What all of [mwp](https://docs.rs/mwp)'s models share: the [`Solver`] and [`Model`] traits, recipes, the trainer and
//! the model file.
//!
//! Nothing here names an architecture. To add one, implement [`Model`] and put [`Architecture::neural`] in a
//! [`Catalog`]. Work is spread over the threads of the current `rayon` pool.
//!
//! ```no_run
//! use mwp_model::{Catalog, Error, Search, Training, predict_texts};
//!
//! /// `mwp::catalog` gives the catalog of the built-in architectures.
//! fn train_and_ask(catalog: &Catalog, problems: Vec<mwp_data::Problem>) -> Result<(), Error> {
//!     let training = Training::new("architecture = 'deductive'\nepochs = 10".parse()?).with_data("mine", problems);
//!     let solver = catalog.load(&training.run(catalog, "runs/mine", |_| {})?)?;
//!     for (_, prediction) in predict_texts(&*solver, ["Bo has 5 pens and buys 2."], &Search::default()) {
//!         prediction.iter().flatten().for_each(|it| println!("{} = {}", it.template(), it.answer()));
//!     }
//!     Ok(())
//! }
//! ```

mod ask;
mod calibration;
mod catalog;
mod error;
mod file;
mod guards;
mod input;
mod model;
mod neural;
mod recipe;
mod significance;
mod solver;
mod threads;
mod train;
mod vocabulary;

pub use mwp_layers as layers;

pub use crate::{
    ask::{Asked, Proposal, ask},
    calibration::Calibration,
    catalog::{Architecture, Catalog},
    error::{Error, FileFault},
    file::{ModelFile, Provenance, Storage},
    guards::Guards,
    input::{Example, Input},
    model::{Model, Preparation},
    recipe::Recipe,
    solver::{Candidate, Failure, Prediction, Search, Solver, is_right, predict_texts},
    train::{EpochMetrics, Event, Existing, Job, Training, length_batches},
    vocabulary::Vocabulary,
};
