use std::sync::{Arc, OnceLock};

use burn::tensor::Tensor;

use super::Kernel;
use crate::cpu::{Packed, View, add_to, multiply, vectorized};

/// A `[outputs, inputs]` weight packed for products, made on first use and dropped when the weight changes.
#[derive(Default)]
pub struct Packings {
    forward: OnceLock<Packed>,
    backward: OnceLock<Packed>,
}

impl Packings {
    pub(super) fn forward(&self, weight: View<'_>) -> &Packed {
        self.forward.get_or_init(|| Packed::new(weight.t()))
    }

    pub(super) fn backward(&self, weight: View<'_>) -> &Packed {
        self.backward.get_or_init(|| Packed::new(weight))
    }
}

/// `x · weightᵀ + bias`, for x `[rows, inputs]`, weight `[outputs, inputs]` and bias `[1, outputs]`.
pub struct Affine(pub Arc<Packings>);

impl Kernel<3> for Affine {
    fn forward(&mut self, [x, weight, bias]: [View<'_>; 3]) -> (Vec<f32>, usize) {
        let mut out = bias.data.repeat(x.rows);
        self.0.forward(weight).multiply(x, &mut out, weight.rows);
        (out, weight.rows)
    }

    fn backward(&self, inputs: [View<'_>; 3], _: View<'_>, grad: View<'_>, wanted: [bool; 3]) -> [Vec<f32>; 3] {
        let [x, weight, _] = inputs;
        let [mut dx, mut dweight, mut dbias] =
            std::array::from_fn(|i| vec![0.0; if wanted[i] { inputs[i].data.len() } else { 0 }]);
        if wanted[0] {
            self.0.backward(weight).multiply(grad, &mut dx, x.cols);
        }
        if wanted[1] {
            multiply(grad.t(), x, &mut dweight, x.cols);
        }
        vectorized!(for row in 0..grad.rows {
            add_to(&mut dbias, grad.line(row));
        });
        [dx, dweight, dbias]
    }

    fn portable(&self, [x, weight, bias]: [Tensor<2>; 3]) -> Tensor<2> {
        x.matmul(weight.transpose()) + bias
    }
}
