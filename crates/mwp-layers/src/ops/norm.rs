use burn::tensor::Tensor;

use super::Kernel;
use crate::cpu::{View, add_to, dot, fill, sum, vectorized};

/// Layer normalization of x `[rows, width]`, with gain and bias `[1, width]`.
pub struct Normalize {
    pub epsilon: f32,
}

impl Normalize {
    /// Writes the row with mean 0 and variance 1, and returns the factor that it was scaled by.
    #[inline(always)]
    fn standardize(&self, row: &[f32], out: &mut [f32]) -> f32 {
        let width = row.len();
        let mean = sum(row) / width as f32;
        fill!(out[..width], i => row[i] - mean);
        let scale = (dot(out, out) / width as f32 + self.epsilon).sqrt().recip();
        for value in out {
            *value *= scale;
        }
        scale
    }
}

impl Kernel<3> for Normalize {
    fn forward(&mut self, [x, gain, bias]: [View<'_>; 3]) -> (Vec<f32>, usize) {
        let mut out = vec![0.0; x.data.len()];
        vectorized!(for (row, out) in out.chunks_exact_mut(x.cols).enumerate() {
            self.standardize(x.line(row), out);
            for ((out, gain), bias) in out.iter_mut().zip(gain.data).zip(bias.data) {
                *out = *out * gain + bias;
            }
        });
        (out, x.cols)
    }

    fn backward(&self, [x, gain, _]: [View<'_>; 3], _: View<'_>, grad: View<'_>, _: [bool; 3]) -> [Vec<f32>; 3] {
        let width = x.cols;
        let mut dx = vec![0.0; x.data.len()];
        let [mut dgain, mut dbias, mut standard, mut dstandard] = [(); 4].map(|()| vec![0.0; width]);
        vectorized!(for (row, dx) in dx.chunks_exact_mut(width).enumerate() {
            let (grad, gain) = (&grad.line(row)[..width], &gain.data[..width]);
            let (standard, dstandard) = (&mut standard[..width], &mut dstandard[..width]);
            let scale = self.standardize(x.line(row), standard);
            add_to(&mut dbias, grad);
            for ((dgain, grad), standard) in dgain.iter_mut().zip(grad).zip(&*standard) {
                *dgain += grad * standard;
            }
            fill!(dstandard, i => grad[i] * gain[i]);
            let (mean, slope) = (sum(dstandard) / width as f32, dot(dstandard, standard) / width as f32);
            fill!(dx, i => scale * (dstandard[i] - mean - standard[i] * slope));
        });
        [dx, dgain, dbias]
    }

    fn portable(&self, [x, gain, bias]: [Tensor<2>; 3]) -> Tensor<2> {
        let centred = x.clone() - x.mean_dim(1);
        let variance = (centred.clone() * centred.clone()).mean_dim(1);
        centred / (variance + self.epsilon).sqrt() * gain + bias
    }
}
