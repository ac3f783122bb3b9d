use std::ops::Range;

use burn::tensor::Tensor;

use super::{Kernel, matrix, sum_rows};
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

impl Kernel<1> for ChoiceLoss {
    fn forward(&mut self, [scores]: [View<'_>; 1]) -> (Vec<f32>, usize) {
        self.slopes = vec![0.0; scores.data.len()];
        let mut loss = 0.0;
        vectorized!(for Choice { options, right } in &self.choices {
            let mut all = scores.data[options.clone()].to_vec();
            let mut good: Vec<f32> = right.iter().map(|&index| scores.data[index]).collect();
            let (spread, kept) = (self.smoothing / all.len() as f32, 1.0 - self.smoothing);
            loss -= spread * all.iter().sum::<f32>();
            loss += softmax(&mut all) - kept * softmax(&mut good);
            for (slope, probability) in self.slopes[options.clone()].iter_mut().zip(all) {
                *slope += probability - spread;
            }
            for (&index, share) in right.iter().zip(good) {
                self.slopes[index] -= kept * share;
            }
        });
        (vec![loss], 1)
    }

    fn backward(&self, _: [View<'_>; 1], _: View<'_>, grad: View<'_>, _: [bool; 1]) -> [Vec<f32>; 1] {
        [self.slopes.iter().map(|slope| slope * grad.data[0]).collect()]
    }

    fn portable(&self, [scores]: [Tensor<2>; 1]) -> Tensor<2> {
        let column = scores.reshape([-1, 1]);
        let options: Vec<Vec<usize>> = self.choices.iter().map(|choice| choice.options.clone().collect()).collect();
        let right: Vec<Vec<usize>> = self.choices.iter().map(|choice| choice.right.clone()).collect();
        let spread = options.iter().map(|group| self.smoothing / group.len() as f32).collect();
        let even = sum_rows(column.clone(), options.clone()) * matrix(spread, 1, &column.device());
        let losses =
            log_sum_exp(column.clone(), &options) - log_sum_exp(column, &right) * (1.0 - self.smoothing) - even;
        losses.sum_dim(0)
    }
}

/// `[groups, 1]` from a column of scores.
fn log_sum_exp(column: Tensor<2>, groups: &[Vec<usize>]) -> Tensor<2> {
    let width = groups.iter().map(Vec::len).max().unwrap_or(1);
    let cells = || groups.iter().flat_map(|group| (0..width).map(|index| group.get(index).copied()));
    let padding = matrix(cells().map(|cell| cell.map_or(-1e9, |_| 0.0)).collect(), width, &column.device());
    let table = sum_rows(column, cells()).reshape([groups.len(), width]) + padding;
    let max = table.clone().detach().max_dim(1);
    (table - max.clone()).exp().sum_dim(1).log() + max
}
