use burn::tensor::Tensor;

use super::{Kernel, matrix};
use crate::cpu::{View, vectorized};

/// Zeroes elements at random and scales up the rest.
///
/// The mask is a hash of the seed and each index: it needs no storage, and every backend drops the same elements.
pub struct Dropout {
    pub rate: f32,
    pub seed: u32,
}

impl Dropout {
    fn mask(&self, values: &[f32]) -> Vec<f32> {
        let mut out = vec![0.0; values.len()];
        vectorized!({
            let (threshold, scale) = ((self.rate * (1 << 24) as f32) as i32, 1.0 / (1.0 - self.rate));
            let (seed, mut spread_index) = (self.seed, 0u32);
            for (out, value) in out.iter_mut().zip(values) {
                // MurmurHash3's finalizer.
                let mut hash = spread_index ^ seed;
                hash = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
                hash = (hash ^ (hash >> 13)).wrapping_mul(0xc2b2_ae35);
                *out = value * if (hash >> 8) as i32 >= threshold { scale } else { 0.0 };
                spread_index = spread_index.wrapping_add(0x9e37_79b9);
            }
        });
        out
    }
}

impl Kernel<1> for Dropout {
    fn forward(&mut self, [x]: [View<'_>; 1]) -> (Vec<f32>, usize) {
        (self.mask(x.data), x.cols)
    }

    fn backward(&self, _: [View<'_>; 1], _: View<'_>, grad: View<'_>, _: [bool; 1]) -> [Vec<f32>; 1] {
        [self.mask(grad.data)]
    }

    fn portable(&self, [x]: [Tensor<2>; 1]) -> Tensor<2> {
        let [rows, cols] = x.dims();
        let mask = matrix(self.mask(&vec![1.0; rows * cols]), cols, &x.device());
        x * mask
    }
}
