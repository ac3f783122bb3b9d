//! Makes a function with a derivative of its own one autodiff node, on whichever backend its inputs are.

use std::{array, fmt, sync::Arc};

use burn::{
    backend::{
        Autodiff, Backend, DispatchKindConversion, DispatchTensor, Flex,
        autodiff::{
            checkpoint::{base::Checkpointer, strategy::NoCheckpointing},
            grads::Gradients,
            ops::{Backward, Ops, OpsKind},
        },
    },
    tensor::Tensor,
};

pub const ONE_DEVICE: &str = "the tensors of an operation are on one device";

/// From the gradient of the output to those of the inputs. One that is not wanted may be left out.
pub type Derivative<const N: usize> = Box<dyn Fn(Tensor<2>, [bool; N]) -> [Option<Tensor<2>>; N] + Send + Sync>;

type Function<'a, const N: usize> = Box<dyn FnOnce([Tensor<2>; N]) -> (Tensor<2>, Derivative<N>) + 'a>;

/// Applies a function, which like its derivative sees only tensors without autodiff.
pub fn as_one_node<const N: usize>(
    inputs: [Tensor<2>; N],
    function: impl FnOnce([Tensor<2>; N]) -> (Tensor<2>, Derivative<N>),
) -> Tensor<2> {
    if !inputs.iter().any(Tensor::is_autodiff) {
        return function(inputs).0;
    }
    // Boxed, so that Burn's generic code is compiled once.
    let (inputs, function) = (inputs.map(Tensor::autodiff), Box::new(function));
    if !is_cpu(&inputs[0].device()) {
        #[cfg(any(feature = "cuda", feature = "wgpu"))]
        if inputs[0].clone().try_into_primitive::<Autodiff<burn::backend::Cube>>().is_ok() {
            return record::<burn::backend::Cube, N>(inputs, function);
        }
        #[cfg(feature = "tch")]
        #[allow(deprecated, reason = "Burn has deprecated its LibTorch backend, which still works")]
        if inputs[0].clone().try_into_primitive::<Autodiff<burn::backend::LibTorch>>().is_ok() {
            return record::<burn::backend::LibTorch, N>(inputs, function);
        }
        panic!("this device's backend must be turned on as a feature of mwp-layers, not only of Burn");
    }
    record::<Flex, N>(inputs, function)
}

fn record<B: Backend, const N: usize>(inputs: [Tensor<2>; N], function: Function<'_, N>) -> Tensor<2>
where
    DispatchTensor: DispatchKindConversion<B> + DispatchKindConversion<Autodiff<B>>,
{
    let inputs = inputs.map(|x| x.try_into_primitive::<Autodiff<B>>().expect(ONE_DEVICE));
    let nodes = inputs.each_ref().map(|x| x.node());
    let node = Backward::<B, N>::prepare::<NoCheckpointing>(Node, nodes).compute_bound().stateful();
    let (output, derivative) = function(inputs.map(|x| Tensor::from_primitive::<B>(x.primitive().clone())));
    let output = output.try_into_primitive::<B>().expect(ONE_DEVICE);
    Tensor::from_primitive::<Autodiff<B>>(match node {
        OpsKind::Tracked(node) => node.finish(Saved(derivative.into()), output),
        OpsKind::UnTracked(node) => node.finish(output),
    })
}

#[derive(Clone)]
struct Saved<const N: usize>(Arc<Derivative<N>>);

impl<const N: usize> fmt::Debug for Saved<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Saved")
    }
}

#[derive(Debug)]
struct Node;

impl<B: Backend, const N: usize> Backward<B, N> for Node
where
    DispatchTensor: DispatchKindConversion<B>,
{
    type State = Saved<N>;

    fn backward(self, ops: Ops<Saved<N>, N>, grads: &mut Gradients, _: &mut Checkpointer) {
        let grad = Tensor::from_primitive::<B>(grads.consume::<B>(&ops.node));
        let results = ops.state.0(grad, array::from_fn(|index| ops.parents[index].is_some()));
        for (parent, result) in ops.parents.into_iter().zip(results).filter_map(|(parent, result)| parent.zip(result)) {
            grads.register::<B>(parent.id, result.try_into_primitive::<B>().expect(ONE_DEVICE));
        }
    }
}

/// Whether a device is Burn's own CPU backend, where operations are fused.
pub fn is_cpu(device: &burn::tensor::Device) -> bool {
    device.clone().without_autodiff() == burn::tensor::Device::flex()
}
