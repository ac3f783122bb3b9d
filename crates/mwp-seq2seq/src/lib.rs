//! Solvers that translate a problem's words into the tokens of its equation, as in Math-EN (Wang et al., 2018).
//!
//! A [`Network`] scores next tokens. A [`Translator`] adds vocabularies, the loss and beam search, and [`Seq2Seq`]
//! makes that a [`Model`](mwp_model::Model).
//!
//! ```
//! use mwp_model::{Architecture, Catalog, Search, Training, layers::Device, predict_texts};
//! use mwp_seq2seq::{Recurrent, Seq2Seq};
//!
//! let catalog = Catalog::new(&Device::flex()).with(Architecture::neural::<Seq2Seq<Recurrent>>("recurrent"));
//! let recipe = "architecture = 'recurrent'\nepochs = 1\nmodel = { embedding = 8, hidden = 8 }".parse()?;
//! let problem = mwp_data::Problem::new("1", "Ana has 3 pens and buys 4.").with_equation("3 + 4".parse()?);
//! let model = Training::new(recipe).with_data("pens", vec![problem]).run(&catalog, tempfile::tempdir()?, |_| {})?;
//!
//! let (_, prediction) = predict_texts(&*catalog.load(&model)?, ["Bo has 5 pens and buys 2."], &Search::default()).remove(0);
//! println!("{}", prediction?[0].template());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabet;
mod beam;
mod grammar;
mod model;
mod network;
mod networks;
mod translator;

pub use crate::{
    alphabet::Form,
    model::Seq2Seq,
    network::{Network, Prefixes, Sizes},
    networks::{ConvS2S, ConvS2SSettings, Recurrent, RecurrentSettings, Transformer, TransformerSettings},
    translator::{Output, Pair, Tables, Translator},
};
