//! T-RNN (Wang et al., 2019), and the template classifiers that its paper compares it with.
//!
//! [`TRnn`] writes an equation's skeleton, `n1 n3 <op> n2 <op>`, and then infers each operator from the leaves up.
//! [`Classifier`] picks one of the equations that it was trained on. Both can start from pretrained [`Vectors`].
//!
//! ```
//! use mwp_model::{Architecture, Catalog, Search, Training, layers::Device, predict_texts};
//! use mwp_recursive::TRnn;
//!
//! let catalog = Catalog::new(&Device::flex()).with(Architecture::neural::<TRnn>("t-rnn"));
//! let recipe = "architecture = 't-rnn'\nepochs = 1\nmodel = { embedding = 8, hidden = 8 }".parse()?;
//! let problem = mwp_data::Problem::new("1", "Ana has 3 pens and buys 4.").with_equation("3 + 4".parse()?);
//! let model = Training::new(recipe).with_data("pens", vec![problem]).run(&catalog, tempfile::tempdir()?, |_| {})?;
//!
//! let (_, prediction) = predict_texts(&*catalog.load(&model)?, ["Bo has 5 pens and buys 2."], &Search::default()).remove(0);
//! println!("{}", prediction?[0].template());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod classifier;
mod encoder;
mod fillings;
mod forest;
mod settings;
mod t_rnn;
mod vectors;

pub use crate::{
    classifier::{Classifier, ClassifierSettings},
    settings::TRnnSettings,
    t_rnn::TRnn,
    vectors::Vectors,
};
