//! Every fused operation equals its portable form, differentiated by Burn, in values and gradients.

use std::sync::Arc;

use burn::tensor::{Device, Tensor};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{gather::SumRows, loss::ChoiceLoss, *};
use crate::Segments;

fn random([rows, cols]: [usize; 2], seed: usize) -> Tensor<2> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed as u64);
    matrix((0..rows * cols).map(|_| rng.random_range(-1.5..1.5)).collect(), cols, &Device::flex())
}

#[track_caller]
fn check<const N: usize>(kernel: impl Kernel<N>, shapes: [[usize; 2]; N]) {
    let results = |function: Box<dyn FnOnce([Tensor<2>; N]) -> Tensor<2> + '_>| {
        let inputs: [_; N] = std::array::from_fn(|i| random(shapes[i], i).autodiff().require_grad());
        let output = function(inputs.clone());
        let grads = (output.clone() * random(output.dims(), 99)).sum().backward();
        let mut results = vec![values(output)];
        results.extend(inputs.map(|input| values(input.grad(&grads).unwrap())));
        results
    };
    let expected = results(Box::new(|inputs| kernel.portable(inputs)));
    let found = results(Box::new(|inputs| kernel.apply(inputs)));
    for (index, (expected, found)) in expected.iter().zip(&found).enumerate() {
        assert_eq!(expected.len(), found.len());
        assert!(expected.iter().any(|value| value.abs() > 1e-3), "result {index} is all zeros");
        for (expected, found) in expected.iter().zip(found) {
            assert!(
                (expected - found).abs() < 1e-4 * (1.0 + expected.abs()),
                "result {index}: {found}, not {expected}"
            );
        }
    }
}

#[test]
fn affine() {
    check(Affine(Arc::default()), [[7, 19], [35, 19], [1, 35]]);
}

#[test]
fn activations() {
    for activation in [Activation::Relu, Activation::Gelu, Activation::Tanh, Activation::Glu] {
        check(activation, [[3, 38]]);
    }
}

#[test]
fn dropout() {
    check(Dropout { rate: 0.3, seed: 5 }, [[9, 21]]);
    let kept = values(Dropout { rate: 0.3, seed: 5 }.apply([Tensor::ones([100, 100], &Device::flex())]));
    assert!((2_850..3_150).contains(&kept.iter().filter(|&&value| value == 0.0).count()));
    assert!((kept.iter().sum::<f32>() / 1e4 - 1.0).abs() < 0.03);
}

#[test]
fn sums_of_rows() {
    check(SumRows { rows: 4, moves: vec![(2, 0), (2, 0), (0, 1), (4, 3)] }, [[5, 6]]);
    check(SumRows { rows: 3, moves: vec![(2, 0), (2, 1), (0, 2)] }, [[5, 6]]);
}

#[test]
fn layer_norm() {
    check(Normalize { epsilon: 1e-5 }, [[5, 37], [1, 37], [1, 37]]);
}

#[test]
fn loss() {
    let choices = vec![Choice::in_row(0, 5, 3), Choice::new(5..20, vec![6, 17])];
    check(ChoiceLoss { choices, smoothing: 0.1, slopes: Vec::new() }, [[4, 5]]);
}

#[test]
fn attention() {
    let sequences = Segments::new([3, 7, 1]);
    check(Attention::within(&sequences).scaled_heads(2), [[11, 6], [11, 6], [11, 10]]);
    check(Attention::causal(&sequences).scaled_heads(3), [[11, 6], [11, 6], [11, 9]]);
    check(Attention::across([1, 1, 0, 2, 1], &sequences), [[5, 4], [11, 4], [11, 20]]);
}

#[test]
fn recurrences() {
    let sequences = Segments::new([2, 5, 1, 5]);
    for (cell, backwards) in [(Cell::Lstm, false), (Cell::Lstm, true), (Cell::Gru, false), (Cell::Gru, true)] {
        let (wide, size) = (cell.gates() * 9, cell.states() * 9);
        check(Recurrence::new(cell, Arc::default(), &sequences, backwards), [[13, wide], [wide, 9], [4, size]]);
    }
}

/// The two forms share their schedule of rows, so that is checked against each sequence run alone.
#[test]
fn a_recurrence_keeps_sequences_apart_and_runs_backwards_as_on_the_reversed_text() {
    let (input, weight, first) = (random([8, 12], 0), random([12, 3], 1), random([3, 6], 2));
    let run = |input: Tensor<2>, first: Tensor<2>, sequences: &Segments, backwards: bool| {
        Recurrence::new(Cell::Lstm, Arc::default(), sequences, backwards).apply([input, weight.clone(), first])
    };
    let sequences = Segments::new([2, 5, 1]);
    let together = run(input.clone(), first.clone(), &sequences, true);
    for (index, rows) in sequences.iter().enumerate() {
        let reversed = gather(input.clone(), rows.clone().rev());
        let alone = run(reversed, gather(first.clone(), [index]), &Segments::new([rows.len()]), false);
        assert_eq!(values(alone), values(gather(together.clone(), rows.rev())));
    }
}
