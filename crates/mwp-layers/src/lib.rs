//! Neural layers for [mwp](https://docs.rs/mwp), on Burn.
//!
//! Every activation is a matrix with one row per token. The sequences of a batch lie end to end, described by
//! [`Segments`], so there is no padding to compute on and none to mask: a problem's result cannot depend on its batch.
//!
//! Each operation has two forms. On Burn's `flex` CPU backend it is one autodiff node, with vector instructions
//! chosen at run time. Elsewhere it is made of ordinary tensor operations. Tests hold the two equal. To train on
//! another backend, turn on this crate's feature for it: `cuda`, `tch` or `wgpu`.
//!
//! ```
//! use mwp_layers::{Device, Linear, Pass, Weights, matrix};
//!
//! let device = Device::flex();
//! let weights = Weights::seeded(1, &device);
//! let layer = Linear::new(&weights.at("output"), 3, 2)?;
//! let x = matrix(vec![0.5; 12], 3, &device);
//! assert_eq!(layer.forward(x, &mut Pass::inference()).dims(), [4, 2]);
//! # Ok::<(), mwp_layers::WeightError>(())
//! ```

mod cpu;
mod dense;
mod error;
mod ops;
mod optimizer;
mod pass;
mod recurrent;
mod segments;
mod values;
mod weights;

pub use burn;
pub use burn::tensor::{Device, Tensor};

pub use crate::{
    cpu::{Products, log_sum_exp},
    dense::{Embedding, LayerNorm, Linear},
    error::WeightError,
    ops::{Activation, Attention, Cell, Choice, choice_loss, gather, is_cpu, matrix, sum_rows, values},
    optimizer::{Gradients, Method, Optimizer, Update},
    pass::Pass,
    recurrent::{BiRnn, Rnn},
    segments::Segments,
    values::Values,
    weights::{Init, Weight, Weights},
};
