//! Products of matrices rounded to 16-bit integers, of which x86 multiplies twice as many at a time as floats.
//!
//! Each row of the left side and each column of the right has its own scale in every block of depth. Neighbours in
//! depth share one `i32`, a pair, as the instruction wants them.

mod block;
mod kernel;

use std::{array, ops::Range};

use pulp::x86::V3;

use super::{View, once};
use block::{BLOCK_DEPTH, Block, round_line};
use kernel::{Kernel, TILE_ROWS, Tile, Vnni, WIDTH};

const BLOCK_ROWS: usize = 24 * TILE_ROWS;

/// A `[depth, cols]` matrix, block of depth by block.
pub struct Rounded {
    simd: V3,
    blocks: Vec<(Range<usize>, Block<WIDTH>)>,
    cols: usize,
}

impl Rounded {
    /// `None` on a processor without AVX2.
    pub fn new(matrix: View<'_>) -> Option<Self> {
        let simd = V3::try_new()?;
        let size = matrix.rows.div_ceil(matrix.rows.div_ceil(BLOCK_DEPTH).max(1)).next_multiple_of(2).max(2);
        let block = |from: usize| {
            let (depth, mut block) = (from..matrix.rows.min(from + size), Block::default());
            let fill = once(
                #[inline(always)]
                || block.fill(matrix.part(depth.clone(), 0..matrix.cols)),
            );
            match Vnni::try_new() {
                Some(kernel) => kernel.run(fill),
                None => simd.run(fill),
            }
            (depth, block)
        };
        Some(Self { simd, blocks: (0..matrix.rows).step_by(size).map(block).collect(), cols: matrix.cols })
    }

    /// Adds `left` times this matrix to `out`, whose rows are `stride` apart.
    pub fn multiply(&self, left: View<'_>, out: &mut [f32], stride: usize) {
        match Vnni::try_new() {
            Some(kernel) => self.multiply_with(kernel, left, out, stride),
            None => self.multiply_with(self.simd, left, out, stride),
        }
    }

    /// The left side is rounded in the order in which it is stored, which saves transposing it.
    fn multiply_with(&self, kernel: impl Kernel, left: View<'_>, out: &mut [f32], stride: usize) {
        let mut tiles = Block::<TILE_ROWS>::default();
        let count = if left.transposed { 0 } else { BLOCK_ROWS.min(left.rows).div_ceil(TILE_ROWS) };
        let (mut lines, mut scales) = (vec![[[0; BLOCK_DEPTH / 2]; TILE_ROWS]; count], vec![[0.0; TILE_ROWS]; count]);
        for top in (0..left.rows).step_by(BLOCK_ROWS) {
            let rows = BLOCK_ROWS.min(left.rows - top);
            for (depth, right) in &self.blocks {
                let (part, out) = (left.part(top..top + rows, depth.clone()), &mut out[top * stride..]);
                let target = Target { out, stride, rows, cols: self.cols };
                kernel.run(once(
                    #[inline(always)]
                    || {
                        if part.transposed {
                            tiles.fill(part.t());
                            let tiles = tiles
                                .panels()
                                .map(|(tile, scales)| (tile.iter().map(|pairs| pairs.each_ref()), scales));
                            return target.add(kernel, tiles, right);
                        }
                        for (row, values) in part.lines().enumerate() {
                            scales.as_flattened_mut()[row] = round_line(values, &mut lines.as_flattened_mut()[row]);
                        }
                        let tiles = lines
                            .iter()
                            .map(|tile| (0..BLOCK_DEPTH / 2).map(|at| array::from_fn(|row| &tile[row][at])));
                        target.add(kernel, tiles.zip(&scales), right);
                    },
                ));
            }
        }
    }
}

/// Where the products of a block go.
struct Target<'a> {
    out: &'a mut [f32],
    stride: usize,
    rows: usize,
    cols: usize,
}

impl Target<'_> {
    #[inline(always)]
    fn add<'a>(
        self,
        kernel: impl Kernel,
        tiles: impl Iterator<Item = (impl Tile<'a>, &'a [f32; TILE_ROWS])> + Clone,
        right: &Block<WIDTH>,
    ) {
        for (col, (panel, col_scales)) in (0..self.cols).step_by(WIDTH).zip(right.panels()) {
            for (row, (tile, row_scales)) in (0..self.rows).step_by(TILE_ROWS).zip(tiles.clone()) {
                let sums = kernel.sums(tile, panel);
                for (at, (sums, &scale)) in (row..self.rows).zip(sums.iter().zip(row_scales)) {
                    let out = &mut self.out[at * self.stride + col..][..WIDTH.min(self.cols - col)];
                    add_scaled(out, sums, scale, col_scales);
                }
            }
        }
    }
}

#[inline(always)]
fn add_scaled(out: &mut [f32], sums: &[i32; WIDTH], scale: f32, scales: &[f32; WIDTH]) {
    // Not `array::from_fn`, which is not inlined here and so loses the wide instructions.
    let mut terms = [0.0; WIDTH];
    for col in 0..WIDTH {
        terms[col] = sums[col] as f32 * scales[col] * scale;
    }
    // A loop of constant length is a few instructions.
    match out.first_chunk_mut::<WIDTH>() {
        Some(out) => out.iter_mut().zip(terms).for_each(|(out, term)| *out += term),
        None => out.iter_mut().zip(terms).for_each(|(out, term)| *out += term),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_decides_a_run_with_or_without_vnni() {
        let numbers: Vec<_> = (1..=300 * 37u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 9) as f32 - 4e6).collect();
        let Some(right) = Rounded::new(View::new(&numbers, 37)) else { return };
        for left in [View::new(&numbers, 300), View::new(&numbers, 37).t()] {
            let (mut best, mut plain) = (vec![0.0; 37 * 37], vec![0.0; 37 * 37]);
            right.multiply(left, &mut best, 37);
            right.multiply_with(right.simd, left, &mut plain, 37);
            assert!(best == plain && best.iter().all(|&sum| sum != 0.0));
        }
    }
}
