//! Every fused operation equals its portable form and plain autodiff, in values and gradients.

use std::{cell::RefCell, ops::Range, sync::Arc};

use burn::tensor::{Device, Tensor};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{gather::SumRows, loss::ChoiceLoss, *};
use crate::{Embedding, Linear, Pass, Products, Segments, Values, Weights};

fn random([rows, cols]: [usize; 2], seed: usize) -> Tensor<2> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed as u64);
    matrix((0..rows * cols).map(|_| rng.random_range(-1.5..1.5)).collect(), cols, &Device::flex())
}

#[track_caller]
fn check<const N: usize>(kernel: impl Kernel<N>, shapes: [[usize; 2]; N]) {
    let kernel = RefCell::new(Some(kernel));
    let portable = |inputs| kernel.borrow().as_ref().unwrap().portable(inputs);
    compare(portable, |inputs| kernel.take().unwrap().apply(inputs), shapes);
}

#[track_caller]
fn compare<const N: usize>(
    reference: impl FnOnce([Tensor<2>; N]) -> Tensor<2>,
    function: impl FnOnce([Tensor<2>; N]) -> Tensor<2>,
    shapes: [[usize; 2]; N],
) {
    let results = |function: Box<dyn FnOnce([Tensor<2>; N]) -> Tensor<2> + '_>| {
        let inputs: [_; N] = std::array::from_fn(|i| random(shapes[i], i).autodiff().require_grad());
        let output = function(inputs.clone());
        let grads = (output.clone() * random(output.dims(), 99)).sum().backward();
        let mut results = vec![values(output)];
        results.extend(inputs.map(|input| values(input.grad(&grads).unwrap())));
        results
    };
    let expected = results(Box::new(reference));
    let found = results(Box::new(function));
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
    check(Affine(Arc::default(), Products::F32), [[7, 19], [35, 19], [1, 35]]);
}

#[test]
fn weights_in_eight_bits_give_nearly_what_their_floats_give_in_any_batch() {
    let run = |is_quantized: bool, ids: &[usize], lengths: &[usize]| {
        let stored = |name: &str| {
            let rows = ["weight", "input.weight", "hidden"].contains(&name).then_some(160)?;
            let steps: Vec<u8> = (0..rows * 40u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
            let quantized = Values::quantized(steps, (0..rows).map(|row| (row + 99) as f32 / 9e4).collect());
            Some(if is_quantized { quantized } else { Values::new(quantized.data().to_vec(), 40) })
        };
        let (weights, pass) = (Weights::pretrained(stored, 1, &Device::flex()), &mut Pass::inference());
        let rows = Embedding::new(&weights, 160, 40, 1.0).unwrap().forward(ids.iter().copied(), pass);
        let rnn = crate::Rnn::new(&weights, Cell::Lstm, 40, 40).unwrap();
        let (outputs, _) = rnn.forward(rows, &Segments::new(lengths.iter().copied()), None, pass);
        values(Linear::new(&weights, 40, 160).unwrap().forward(outputs, pass))
    };
    let [found, exact] = [true, false].map(|is_quantized| run(is_quantized, &[159, 2, 5, 7, 7], &[3, 2]));
    let largest = exact.iter().fold(0f32, |largest, value| largest.max(value.abs()));
    assert!(found != exact && found.iter().zip(&exact).all(|(found, exact)| (found - exact).abs() < 0.02 * largest));
    assert_eq!(run(true, &[7, 7], &[2]), found[3 * 160..]);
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
    let plain = |[scores]: [Tensor<2>; 1]| {
        let column = scores.reshape([20, 1]);
        let log_sum_exp = |rows: Vec<usize>| gather(column.clone(), rows).exp().sum_dim(0).log();
        let loss = |options: Range<usize>, right| {
            let even = gather(column.clone(), options.clone()).mean_dim(0);
            log_sum_exp(options.collect()) - log_sum_exp(right) * 0.9 - even * 0.1
        };
        loss(0..5, vec![3]) + loss(5..20, vec![6, 17])
    };
    compare(plain, |[scores]| choice_loss(scores, choices.clone(), 0.1), [[4, 5]]);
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
fn attention_with_dropout() {
    let (sequences, shapes) = (Segments::new([3, 7, 1]), [[11, 6], [11, 6], [11, 10]]);
    let plain = Attention::causal(&sequences).scaled_heads(2);
    let dropping = plain.with_dropout(1.0, &mut Pass::training(1, 0.4, Vec::new()));
    let output = |attention: &Attention| values(attention.clone().apply(shapes.map(|shape| random(shape, 1))));
    assert_ne!(output(&dropping), output(&plain));
    assert_eq!(output(&plain.with_dropout(1.0, &mut Pass::inference())), output(&plain));
    check(dropping, shapes);
}

#[test]
fn recurrences() {
    let sequences = Segments::new([2, 5, 1, 5]);
    for (cell, backwards) in [(Cell::Lstm, false), (Cell::Lstm, true), (Cell::Gru, false), (Cell::Gru, true)] {
        let (wide, size) = (cell.gates() * 9, cell.states() * 9);
        let recurrence = || Recurrence::new(cell, Arc::default(), &sequences, backwards);
        let shapes = [[13, wide], [wide, 9], [4, size]];
        let plain = |inputs| recurrence().in_order_of_use(inputs, |it, sorted| Tensor::cat(it.trace(sorted).states, 0));
        compare(plain, |inputs| recurrence().apply(inputs), shapes);
        check(recurrence(), shapes);
    }
}

/// The two forms share their schedule of rows, so that is checked against each sequence run alone.
#[test]
fn a_recurrence_keeps_sequences_apart_and_runs_backwards_as_on_the_reversed_text() {
    let (input, weight, first) = (random([8, 12], 0), random([12, 3], 1), gather(random([2, 6], 2), [0, 1, 0]));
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
