//! A solver that works step by step, after the deductive reasoner of Jie, Li and Lu (2022).
//!
//! It keeps a pool of constants, quantities and earlier results. Each step scores every pair of them with every
//! operator, and whether to stop there; the result joins the pool. It cannot write an ill-formed equation, and it is
//! rewarded for any right derivation, not only the one that the training data spells.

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

pub use crate::{
    encoder::pretrained::{FILES as ENCODER_FILES, check_file as check_encoder_file},
    model::Deductive,
    settings::Settings,
};
