//! The operations, each with a fused CPU form and a portable one.

mod activation;
mod attention;
mod cell;
mod dropout;
mod gather;
mod kernel;
mod linear;
mod loss;
mod node;
mod norm;
mod recurrence;
#[cfg(test)]
mod tests;
mod unrolled;

pub use activation::Activation;
pub use attention::Attention;
pub use cell::Cell;
pub(crate) use dropout::Dropout;
pub use gather::{gather, sum_rows};
pub(crate) use kernel::{Kernel, on_cpu};
pub use kernel::{matrix, values};
pub(crate) use linear::{Affine, Packings};
pub use loss::{Choice, choice_loss};
pub use node::is_cpu;
pub(crate) use norm::Normalize;
pub(crate) use recurrence::Recurrence;
