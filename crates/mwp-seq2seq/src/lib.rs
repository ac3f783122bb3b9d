//! Solvers that translate a problem's words into the tokens of its equation, as in Math-EN (Wang et al., 2018).
//!
//! A [`Network`] scores next tokens. A [`Translator`] adds vocabularies, the loss and beam search, and [`Seq2Seq`]
//! makes that a [`Model`](mwp_model::Model).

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
