//! A solver that works step by step, after the deductive reasoner of Jie, Li and Lu (2022).
//!
//! It keeps a pool of constants, quantities and earlier results. Each step scores every pair of them with every
//! operator, and whether to stop there; the result joins the pool. It cannot write an ill-formed equation, and it is
//! rewarded for any right derivation, not only the one that the training data spells.
//!
//! ```
//! use mwp_model::{Architecture, Catalog, Search, Training, layers::Device, predict_texts};
//! use mwp_deductive::Deductive;
//!
//! let catalog = Catalog::new(&Device::flex()).with(Architecture::neural::<Deductive>("deductive"));
//! let recipe = "architecture = 'deductive'\nepochs = 1\nmodel = { embedding = 8, hidden = 8, width = 8 }".parse()?;
//! let problem = mwp_data::Problem::new("1", "Ana has 3 pens and buys 4.").with_equation("3 + 4".parse()?);
//! let model = Training::new(recipe).with_data("pens", vec![problem]).run(&catalog, tempfile::tempdir()?, |_| {})?;
//!
//! let (_, prediction) = predict_texts(&*catalog.load(&model)?, ["Bo has 5 pens and buys 2."], &Search::default()).remove(0);
//! println!("{}", prediction?[0].template());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clues;
mod derivation;
mod encoder;
mod ending;
mod growth;
mod model;
mod reasoner;
mod school;
mod search;
mod settings;
mod step;
mod tables;
mod teacher;
mod ties;
mod words;

pub use crate::{
    encoder::pretrained::{FILES as ENCODER_FILES, check_file as check_encoder_file},
    model::Deductive,
    settings::Settings,
};
