//! Runs a [`Kernel`] as one autodiff node. No other file names a backend.

use std::{array, fmt, sync::Arc};

use burn::{
    backend::{
        Autodiff, Flex, TensorMetadata,
        autodiff::{
            checkpoint::{base::Checkpointer, strategy::NoCheckpointing},
            grads::Gradients,
            ops::{Backward, Ops, OpsKind},
        },
        tensor::FloatTensor,
    },
    tensor::{Device, Int, Tensor, TensorData},
};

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
        if !inputs.iter().any(Tensor::is_autodiff) {
            return Tensor::from_primitive::<Flex>(run(&mut self, &inputs.map(on_cpu)));
        }
        let inputs = inputs.map(|x| x.autodiff().try_into_primitive::<Autodiff<Flex>>().expect(ONE_DEVICE));
        let node = Node.prepare::<NoCheckpointing>(inputs.each_ref().map(|x| x.node())).compute_bound().stateful();
        let inputs = inputs.map(|x| x.primitive().to_contiguous());
        let output = run(&mut self, &inputs);
        Tensor::from_primitive::<Autodiff<Flex>>(match node {
            OpsKind::Tracked(node) => node.finish(Saved(Arc::new((Box::new(self), inputs, output.clone()))), output),
            OpsKind::UnTracked(node) => node.finish(output),
        })
    }
}

const ONE_DEVICE: &str = "the tensors of an operation are on one device";

/// Whether a device is Burn's own CPU backend, where operations are fused.
pub fn is_cpu(device: &Device) -> bool {
    device.clone().without_autodiff() == Device::flex()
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

fn view(tensor: &CpuTensor) -> View<'_> {
    View::new(tensor.as_slice().expect("the tensor was made contiguous"), tensor.shape()[1])
}

fn tensor(values: Vec<f32>, cols: usize) -> CpuTensor {
    let shape = [values.len() / cols, cols];
    CpuTensor::from_data(TensorData::new(values, shape))
}

fn run<const N: usize>(kernel: &mut impl Kernel<N>, inputs: &[CpuTensor; N]) -> CpuTensor {
    let (values, cols) = kernel.forward(inputs.each_ref().map(view));
    tensor(values, cols)
}

/// The part of a kernel that the graph keeps, as a trait object so that Burn's generic code is compiled once.
trait Derivative<const N: usize>: Send + Sync {
    fn derive(&self, inputs: [View<'_>; N], output: View<'_>, grad: View<'_>, wanted: [bool; N]) -> [Vec<f32>; N];
}

impl<const N: usize, K: Kernel<N>> Derivative<N> for K {
    fn derive(&self, inputs: [View<'_>; N], output: View<'_>, grad: View<'_>, wanted: [bool; N]) -> [Vec<f32>; N] {
        self.backward(inputs, output, grad, wanted)
    }
}

type Call<const N: usize> = (Box<dyn Derivative<N>>, [CpuTensor; N], CpuTensor);

#[derive(Clone)]
struct Saved<const N: usize>(Arc<Call<N>>);

impl<const N: usize> fmt::Debug for Saved<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Saved")
    }
}

#[derive(Debug)]
struct Node;

impl<const N: usize> Backward<Flex, N> for Node {
    type State = Saved<N>;

    fn backward(self, ops: Ops<Saved<N>, N>, grads: &mut Gradients, _: &mut Checkpointer) {
        let (kernel, inputs, output) = &*ops.state.0;
        let grad = grads.consume::<Flex>(&ops.node).to_contiguous();
        let wanted = array::from_fn(|index| ops.parents[index].is_some());
        let results = kernel.derive(inputs.each_ref().map(view), view(output), view(&grad), wanted);
        for ((parent, input), values) in ops.parents.into_iter().zip(inputs).zip(results) {
            if let Some(parent) = parent {
                grads.register::<Flex>(parent.id, tensor(values, input.shape()[1]));
            }
        }
    }
}
