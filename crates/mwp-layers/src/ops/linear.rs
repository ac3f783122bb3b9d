use std::sync::{Arc, OnceLock};

use burn::tensor::Tensor;

use super::{
    Kernel,
    kernel::{tensor, view},
    on_cpu,
};
use crate::cpu::{Packed, Products, Quantized, View, add_to, vectorized};

/// A `[outputs, inputs]` weight packed for products, made on first use and dropped when the weight changes.
#[derive(Default)]
pub struct Packings {
    /// The weight as its file has it, if that is in 8 bits.
    quantized: Option<Quantized>,
    /// Both by [`Products`].
    forward: [OnceLock<Packed>; 2],
    backward: [OnceLock<Packed>; 2],
}

impl Packings {
    pub fn of(quantized: Quantized) -> Self {
        Self { quantized: Some(quantized), ..Self::default() }
    }

    pub fn quantized(&self) -> Option<&Quantized> {
        self.quantized.as_ref()
    }

    fn forward_quantized(&self) -> Option<&Packed> {
        self.quantized().map(|weight| self.forward[0].get_or_init(|| Packed::transposing(weight)))
    }

    pub(super) fn forward(&self, weight: View<'_>, products: Products) -> &Packed {
        let of_floats = || self.forward[products as usize].get_or_init(|| Packed::new(weight.t(), products));
        self.forward_quantized().unwrap_or_else(of_floats)
    }

    pub(super) fn backward(&self, weight: View<'_>, products: Products) -> &Packed {
        self.backward[products as usize].get_or_init(|| Packed::new(weight, products))
    }
}

/// `x · weightᵀ + bias`, for x `[rows, inputs]`, weight `[outputs, inputs]` and bias `[1, outputs]`.
pub struct Affine(pub Arc<Packings>, pub Products);

impl Affine {
    /// The result without the weight's floats, if it is in 8 bits and no gradient can be wanted.
    pub fn apply_quantized(&self, x: &Tensor<2>, bias: &Tensor<2>) -> Option<Tensor<2>> {
        let weight = self.0.forward_quantized().filter(|_| !x.is_autodiff())?;
        let [x, bias] = [x, bias].map(|it| on_cpu(it.clone()));
        let (out, cols) = affine(view(&x), weight, view(&bias));
        Some(tensor(out, cols))
    }
}

fn affine(x: View<'_>, weight: &Packed, bias: View<'_>) -> (Vec<f32>, usize) {
    let mut out = bias.data.repeat(x.rows);
    weight.multiply(x, &mut out, bias.cols);
    (out, bias.cols)
}

impl Kernel<3> for Affine {
    fn forward(&mut self, [x, weight, bias]: [View<'_>; 3]) -> (Vec<f32>, usize) {
        affine(x, self.0.forward(weight, self.1), bias)
    }

    fn backward(&self, inputs: [View<'_>; 3], _: View<'_>, grad: View<'_>, wanted: [bool; 3]) -> [Vec<f32>; 3] {
        let [x, weight, _] = inputs;
        let [mut dx, mut dweight, mut dbias] =
            std::array::from_fn(|i| vec![0.0; if wanted[i] { inputs[i].data.len() } else { 0 }]);
        if wanted[0] {
            self.0.backward(weight, self.1).multiply(grad, &mut dx, x.cols);
        }
        if wanted[1] {
            Packed::new(x, self.1).multiply(grad.t(), &mut dweight, x.cols);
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
