//! T-RNN (Wang et al., 2019), and the template classifiers that its paper compares it with.
//!
//! [`TRnn`] writes an equation's skeleton, `n1 n3 <op> n2 <op>`, and then infers each operator from the leaves up.
//! [`Classifier`] picks one of the equations that it was trained on. Both can start from pretrained [`Vectors`].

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
