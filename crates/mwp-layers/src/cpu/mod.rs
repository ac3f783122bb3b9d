//! Arithmetic on plain slices, which the fused operations are made of.

mod gemm;
mod math;
mod quantized;
#[cfg(target_arch = "x86_64")]
mod rounded;
mod small;
mod view;

pub use gemm::{Packed, Products, multiply};
pub use math::{add_to, dot, gaussian_cdf, gaussian_density, log_sum_exp, sigmoid, softmax, softmax_rows, sum, tanh};
pub use quantized::Quantized;
pub use small::multiply_small;
pub use view::View;

/// Compiles a block once for each instruction set and runs the best that this processor has.
///
/// Only code inlined into the block benefits, hence `#[inline(always)]` on what such blocks call.
macro_rules! vectorized {
    ($body:expr) => {
        pulp::Arch::new().dispatch($crate::cpu::once(
            #[inline(always)]
            || $body,
        ))
    };
}
pub(crate) use vectorized;

/// Makes a closure `FnOnce` alone. Any other is called through a shim, which is compiled for the oldest processors.
#[inline(always)]
pub fn once<R, F: FnOnce() -> R>(closure: F) -> F {
    closure
}

/// Sets each element of a slice from its index, in a loop that vectorizes if the slices read have the same length.
macro_rules! fill {
    ($slice:expr, $index:ident => $value:expr) => {{
        let slice: &mut [f32] = &mut $slice[..];
        #[allow(clippy::needless_range_loop)]
        for $index in 0..slice.len() {
            slice[$index] = $value;
        }
    }};
}
pub(crate) use fill;
