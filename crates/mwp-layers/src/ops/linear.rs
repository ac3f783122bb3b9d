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
    integers: OnceLock<Option<mwp_int8::Matrix>>,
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

    /// The weight for integer products, if it is in 8 bits and no gradient can be wanted of the inputs.
    pub(super) fn integers(&self, inputs: &[&Tensor<2>]) -> Option<&mwp_int8::Matrix> {
        let quantized = self.quantized().filter(|_| !inputs.iter().any(|input| input.is_autodiff()))?;
        self.integers.get_or_init(|| quantized.packed()).as_ref()
    }

    pub(super) fn forward(&self, weight: View<'_>, products: Products) -> &Packed {
        self.forward[products as usize].get_or_init(|| Packed::new(weight.t(), products))
    }

    pub(super) fn backward(&self, weight: View<'_>, products: Products) -> &Packed {
        self.backward[products as usize].get_or_init(|| Packed::new(weight, products))
    }
}

/// `x · weightᵀ + bias`, for x `[rows, inputs]`, weight `[outputs, inputs]` and bias `[1, outputs]`.
pub struct Affine(pub Arc<Packings>, pub Products);

impl Affine {
    /// The result by integer products, if the weight allows them.
    pub fn apply_in_integers(&self, x: &Tensor<2>, bias: &Tensor<2>) -> Option<Tensor<2>> {
        let weight = self.0.integers(&[x])?;
        let [x, bias] = [x, bias].map(|it| on_cpu(it.clone()));
        let (x, bias) = (view(&x), view(&bias));
        let mut out = bias.data.repeat(x.rows);
        weight.multiply(x.lines(), &mut out, bias.cols);
        Some(tensor(out, bias.cols))
    }
}

impl Kernel<3> for Affine {
    fn forward(&mut self, [x, weight, bias]: [View<'_>; 3]) -> (Vec<f32>, usize) {
        let mut out = bias.data.repeat(x.rows);
        self.0.forward(weight, self.1).multiply(x, &mut out, bias.cols);
        (out, bias.cols)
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
