use std::ops::Range;

use burn::tensor::Tensor;

use super::{Kernel, matrix, node::as_one_node, values};
use crate::cpu::{View, softmax, vectorized};

/// A choice among some elements of a matrix of scores, counted row by row, and the elements that are right.
#[derive(Debug, Clone)]
pub struct Choice {
    options: Range<usize>,
    right: Vec<usize>,
}

impl Choice {
    /// A choice among `options`, of which any in `right` will do. There must be one at least, and no repeats.
    pub fn new(options: Range<usize>, right: Vec<usize>) -> Self {
        Self { options, right }
    }

    /// Ordinary classification: a choice among the `classes` columns of a row.
    pub fn in_row(row: usize, classes: usize, right: usize) -> Self {
        Self::new(row * classes..(row + 1) * classes, vec![row * classes + right])
    }
}

/// The sum over the choices of minus the log-probability of a right option, as a `[1, 1]` matrix.
///
/// With one right option each, this is the cross-entropy. `smoothing` is the share of each target that is spread
/// evenly over all of its options.
pub fn choice_loss(scores: Tensor<2>, choices: Vec<Choice>, smoothing: f32) -> Tensor<2> {
    ChoiceLoss { choices, smoothing, slopes: Vec::new() }.apply([scores])
}

pub struct ChoiceLoss {
    pub choices: Vec<Choice>,
    pub smoothing: f32,
    /// The gradient, which falls out of the forward pass.
    pub slopes: Vec<f32>,
}

impl ChoiceLoss {
    /// The loss and its gradient.
    fn evaluate(&self, scores: &[f32]) -> (f32, Vec<f32>) {
        let mut slopes = vec![0.0; scores.len()];
        let mut loss = 0.0;
        vectorized!(for Choice { options, right } in &self.choices {
            let mut all = scores[options.clone()].to_vec();
            let mut good: Vec<f32> = right.iter().map(|&index| scores[index]).collect();
            let (spread, kept) = (self.smoothing / all.len() as f32, 1.0 - self.smoothing);
            loss -= spread * all.iter().sum::<f32>();
            loss += softmax(&mut all) - kept * softmax(&mut good);
            for (slope, probability) in slopes[options.clone()].iter_mut().zip(all) {
                *slope += probability - spread;
            }
            for (&index, share) in right.iter().zip(good) {
                slopes[index] -= kept * share;
            }
        });
        (loss, slopes)
    }
}

impl Kernel<1> for ChoiceLoss {
    fn forward(&mut self, [scores]: [View<'_>; 1]) -> (Vec<f32>, usize) {
        let loss;
        (loss, self.slopes) = self.evaluate(scores.data);
        (vec![loss], 1)
    }

    fn backward(&self, _: [View<'_>; 1], _: View<'_>, grad: View<'_>, _: [bool; 1]) -> [Vec<f32>; 1] {
        [self.slopes.iter().map(|slope| slope * grad.data[0]).collect()]
    }

    /// The scores are few and their groups ragged, so the CPU does this for every device.
    fn portable(&self, inputs: [Tensor<2>; 1]) -> Tensor<2> {
        as_one_node(inputs, |[scores]| {
            let (cols, device) = (scores.dims()[1], scores.device());
            let (loss, slopes) = self.evaluate(&values(scores));
            let slopes = matrix(slopes, cols, &device);
            (matrix(vec![loss], 1, &device), Box::new(move |grad, _| [Some(slopes.clone() * grad)]))
        })
    }
}
