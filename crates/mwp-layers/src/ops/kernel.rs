//! Runs a [`Kernel`] in the form that suits the device.

use std::{array, mem};

use burn::{
    backend::{Flex, TensorMetadata, tensor::FloatTensor},
    tensor::{Device, Int, Tensor, TensorData},
};

use super::node::{ONE_DEVICE, as_one_node, is_cpu};
use crate::cpu::View;

type CpuTensor = FloatTensor<Flex>;

/// A function of `N` matrices.
pub trait Kernel<const N: usize>: Send + Sync + Sized + 'static {
    /// Returns the result, row by row, and its number of columns. It may keep what `backward` will need.
    fn forward(&mut self, inputs: [View<'_>; N]) -> (Vec<f32>, usize);

    /// Returns the gradient of each input; that of an input not `wanted` may be left empty.
    fn backward(&self, inputs: [View<'_>; N], output: View<'_>, grad: View<'_>, wanted: [bool; N]) -> [Vec<f32>; N];

    /// The same function in ordinary tensor operations, for other backends.
    fn portable(&self, inputs: [Tensor<2>; N]) -> Tensor<2>;

    fn apply(mut self, inputs: [Tensor<2>; N]) -> Tensor<2> {
        if !is_cpu(&inputs[0].device()) {
            return self.portable(inputs);
        }
        as_one_node(inputs, |inputs| {
            let inputs = inputs.map(on_cpu);
            let (values, cols) = self.forward(inputs.each_ref().map(view));
            let output = tensor(values, cols);
            let saved = on_cpu(output.clone());
            let derivative = move |grad, wanted: [bool; N]| {
                let mut results = self.backward(inputs.each_ref().map(view), view(&saved), view(&on_cpu(grad)), wanted);
                array::from_fn(|i| wanted[i].then(|| tensor(mem::take(&mut results[i]), inputs[i].shape()[1])))
            };
            (output, Box::new(derivative))
        })
    }
}

/// A matrix with `cols` columns, from its values row by row.
pub fn matrix(values: Vec<f32>, cols: usize, device: &Device) -> Tensor<2> {
    let shape = [values.len() / cols, cols];
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// A matrix's values, row by row.
pub fn values(matrix: Tensor<2>) -> Vec<f32> {
    matrix.into_data().try_into_vec().expect("models compute in 32-bit floats")
}

pub fn indices(values: impl IntoIterator<Item = usize>, device: &Device) -> Tensor<1, Int> {
    let values: Vec<i32> = values.into_iter().map(|value| value as i32).collect();
    let shape = [values.len()];
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// The contiguous storage of a CPU tensor without autodiff.
pub fn on_cpu(tensor: Tensor<2>) -> CpuTensor {
    tensor.try_into_primitive::<Flex>().expect(ONE_DEVICE).to_contiguous()
}

pub fn view(tensor: &CpuTensor) -> View<'_> {
    View::new(tensor.as_slice().expect("the tensor was made contiguous"), tensor.shape()[1])
}

pub fn tensor(values: Vec<f32>, cols: usize) -> Tensor<2> {
    let shape = [values.len() / cols, cols];
    Tensor::from_primitive::<Flex>(CpuTensor::from_data(TensorData::new(values, shape)))
}
