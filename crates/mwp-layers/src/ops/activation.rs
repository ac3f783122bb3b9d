use burn::tensor::{Tensor, activation};

use super::Kernel;
use crate::cpu::{View, fill, gaussian_cdf, gaussian_density, sigmoid, tanh, vectorized};

/// A function of each element.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activation {
    /// The positive part.
    Relu,
    /// The Gaussian error linear unit, in its exact form, as BERT has it.
    Gelu,
    /// The hyperbolic tangent.
    Tanh,
    /// The gated linear unit: the left half of each row times the sigmoid of its right half.
    Glu,
}

impl Activation {
    /// Applies the function.
    pub fn forward(self, x: Tensor<2>) -> Tensor<2> {
        self.apply([x])
    }
}

impl Kernel<1> for Activation {
    fn forward(&mut self, [x]: [View<'_>; 1]) -> (Vec<f32>, usize) {
        let cols = if *self == Self::Glu { x.cols / 2 } else { x.cols };
        let mut out = vec![0.0; x.rows * cols];
        vectorized!(for (out, x) in out.chunks_exact_mut(cols).zip(x.data.chunks_exact(x.cols)) {
            let (x, gate) = (&x[..cols], &x[x.len() - cols..][..cols]);
            match self {
                Self::Relu => fill!(out, i => x[i].max(0.0)),
                Self::Gelu => fill!(out, i => x[i] * gaussian_cdf(x[i])),
                Self::Tanh => fill!(out, i => tanh(x[i])),
                Self::Glu => fill!(out, i => x[i] * sigmoid(gate[i])),
            }
        });
        (out, cols)
    }

    fn backward(&self, [x]: [View<'_>; 1], y: View<'_>, grad: View<'_>, _: [bool; 1]) -> [Vec<f32>; 1] {
        let cols = y.cols;
        let mut dx = vec![0.0; x.data.len()];
        vectorized!(for (row, dx) in dx.chunks_exact_mut(x.cols).enumerate() {
            let (dx, dgate) = dx.split_at_mut(cols);
            let (x, y, grad) = (x.line(row), &y.line(row)[..cols], &grad.line(row)[..cols]);
            let (x, gate) = (&x[..cols], &x[x.len() - cols..][..cols]);
            match self {
                Self::Relu => fill!(dx, i => grad[i] * f32::from(x[i] > 0.0)),
                Self::Gelu => fill!(dx, i => grad[i] * (gaussian_cdf(x[i]) + x[i] * gaussian_density(x[i]))),
                Self::Tanh => fill!(dx, i => grad[i] * (1.0 - y[i] * y[i])),
                Self::Glu => {
                    fill!(dx, i => grad[i] * sigmoid(gate[i]));
                    fill!(dgate[..cols], i => y[i] * (grad[i] - dx[i]));
                }
            }
        });
        [dx]
    }

    fn portable(&self, [x]: [Tensor<2>; 1]) -> Tensor<2> {
        match self {
            Self::Relu => activation::relu(x),
            Self::Gelu => activation::gelu(x),
            Self::Tanh => x.tanh(),
            Self::Glu => activation::glu(x, 1),
        }
    }
}
