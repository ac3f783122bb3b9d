use burn::tensor::Tensor;

use super::{Kernel, kernel::indices};
use crate::cpu::{View, fill, vectorized};

/// Zeroes elements at random and scales up the rest.
///
/// An element is kept by the product of a key for its row and one for its column, which follow from the seed. So the
/// mask needs no storage, a GPU makes it in a few steps, and every backend drops the same elements.
#[derive(Debug, Clone, Copy)]
pub struct Dropout {
    pub rate: f32,
    pub seed: u32,
}

impl Dropout {
    /// An odd number below 2³¹, by MurmurHash3's finalizer. Those of the rows come before those of the columns.
    fn key(&self, index: usize) -> i32 {
        let mut hash = (index as u32).wrapping_mul(0x9e37_79b9) ^ self.seed;
        hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
        hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
        (hash ^ (hash >> 16)).cast_signed() & i32::MAX | 1
    }

    /// The least that the low 31 bits of a kept element's product may be, and what the element is multiplied by.
    fn threshold_and_scale(&self) -> (i32, f32) {
        ((self.rate * i32::MAX as f32) as i32, 1.0 / (1.0 - self.rate))
    }

    pub(super) fn mask(&self, x: View<'_>) -> Vec<f32> {
        let mut out = vec![0.0; x.data.len()];
        let keys: Vec<i32> = (0..x.cols).map(|col| self.key(x.rows + col)).collect();
        vectorized!(for (row, out) in out.chunks_exact_mut(x.cols).enumerate() {
            let (threshold, scale) = self.threshold_and_scale();
            let (key, keys, x) = (self.key(row), &keys[..out.len()], &x.line(row)[..out.len()]);
            fill!(out, i => x[i] * if key.wrapping_mul(keys[i]) & i32::MAX >= threshold { scale } else { 0.0 });
        });
        out
    }
}

impl Kernel<1> for Dropout {
    fn forward(&mut self, [x]: [View<'_>; 1]) -> (Vec<f32>, usize) {
        (self.mask(x), x.cols)
    }

    fn backward(&self, _: [View<'_>; 1], _: View<'_>, grad: View<'_>, _: [bool; 1]) -> [Vec<f32>; 1] {
        [self.mask(grad)]
    }

    fn portable(&self, [x]: [Tensor<2>; 1]) -> Tensor<2> {
        let ([rows, cols], (threshold, scale)) = (x.dims(), self.threshold_and_scale());
        let keys = indices((0..rows + cols).map(|index| self.key(index) as usize), &x.device().without_autodiff());
        let products =
            keys.clone().narrow(0, 0, rows).reshape([rows, 1]) * keys.narrow(0, rows, cols).reshape([1, cols]);
        x * (products.bitwise_and_scalar(i32::MAX).greater_equal_elem(threshold).float() * scale)
    }
}
