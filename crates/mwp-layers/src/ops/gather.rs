use burn::tensor::{IndexingUpdateOp, Tensor};

use super::{Kernel, kernel::indices};
use crate::cpu::{View, add_to, vectorized};

/// The given rows of a matrix, in the given order.
pub fn gather(x: Tensor<2>, rows: impl IntoIterator<Item = usize>) -> Tensor<2> {
    sum_rows(x, rows.into_iter().map(Some))
}

/// One row for each group: the sum of the rows of `x` that it names, or zeros if it names none.
pub fn sum_rows<G: IntoIterator<Item = usize>>(x: Tensor<2>, groups: impl IntoIterator<Item = G>) -> Tensor<2> {
    let mut kernel = SumRows { rows: 0, moves: Vec::new() };
    for group in groups {
        kernel.moves.extend(group.into_iter().map(|from| (from, kernel.rows)));
        kernel.rows += 1;
    }
    kernel.apply([x])
}

pub struct SumRows {
    pub rows: usize,
    /// A row of the input, and the row of the output that it is added to.
    pub moves: Vec<(usize, usize)>,
}

fn scatter(source: View<'_>, rows: usize, moves: impl Iterator<Item = (usize, usize)>) -> Vec<f32> {
    let mut out = vec![0.0; rows * source.cols];
    vectorized!(for (from, to) in moves {
        add_to(&mut out[to * source.cols..][..source.cols], source.line(from));
    });
    out
}

impl Kernel<1> for SumRows {
    fn forward(&mut self, [x]: [View<'_>; 1]) -> (Vec<f32>, usize) {
        (scatter(x, self.rows, self.moves.iter().copied()), x.cols)
    }

    fn backward(&self, [x]: [View<'_>; 1], _: View<'_>, grad: View<'_>, _: [bool; 1]) -> [Vec<f32>; 1] {
        [scatter(grad, x.rows, self.moves.iter().map(|&(from, to)| (to, from)))]
    }

    fn portable(&self, [x]: [Tensor<2>; 1]) -> Tensor<2> {
        let device = x.device();
        let [rows, cols] = x.dims();
        let zeros = || Tensor::zeros([self.rows, cols], &device);
        if self.moves.is_empty() {
            return zeros();
        }
        let sources = self.moves.iter().map(|step| step.0);
        let picked = if sources.clone().eq(0..rows) { x } else { x.select(0, indices(sources, &device)) };
        if self.moves.iter().map(|step| step.1).eq(0..self.rows) {
            return picked;
        }
        zeros().select_assign(0, indices(self.moves.iter().map(|step| step.1), &device), picked, IndexingUpdateOp::Add)
    }
}
