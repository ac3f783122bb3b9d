//! Products of matrices rounded to 16-bit integers, of which x86 multiplies twice as many at a time as floats.
//!
//! Each row of the left side and each column of the right has its own scale in every block of depth. Neighbours in
//! depth share one `i32`, a pair, as the instruction wants them.

use std::{arch::x86_64::__m256i, ops::Range};

use bytemuck::cast;
use pulp::x86::V3;

use super::{View, once};

const TILE_ROWS: usize = 6;
const WIDTH: usize = 16;
const BLOCK_ROWS: usize = 24 * TILE_ROWS;
const BLOCK_DEPTH: usize = 256;
/// What the largest value of a line becomes. A block's sum of products then just fits an `i32`.
const STEPS: f32 = 2880.0;

pulp::simd_type! {
    /// With these, the compiler fuses a product and its sum into one instruction, which doubles the rate.
    struct Vnni {
        avx512f: "avx512f",
        avx512bw: "avx512bw",
        avx512vl: "avx512vl",
        avx512vnni: "avx512vnni",
    }
}

/// Instructions that give the same sums.
trait Kernel: Copy {
    fn run(self, work: impl FnOnce());
    fn sums(self, left: &[[i32; TILE_ROWS]], right: &[[i32; WIDTH]]) -> [[i32; WIDTH]; TILE_ROWS];
}

/// A `[depth, cols]` matrix, block of depth by block.
pub struct Rounded {
    simd: V3,
    blocks: Vec<(Range<usize>, Block<WIDTH>)>,
    cols: usize,
}

/// Panels of `[depth / 2, N]` pairs, with a scale for each column.
#[derive(Default)]
struct Block<const N: usize> {
    pairs: Vec<[i32; N]>,
    scales: Vec<[f32; N]>,
}

impl Rounded {
    /// `None` on a processor without AVX2.
    pub fn new(matrix: View<'_>) -> Option<Self> {
        let simd = V3::try_new()?;
        let size = matrix.rows.div_ceil(matrix.rows.div_ceil(BLOCK_DEPTH).max(1)).next_multiple_of(2).max(2);
        let block = |from: usize| {
            let (depth, mut block) = (from..matrix.rows.min(from + size), Block::default());
            block.fill(simd, matrix.part(depth.clone(), 0..matrix.cols));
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

    fn multiply_with(&self, kernel: impl Kernel, left: View<'_>, out: &mut [f32], stride: usize) {
        let mut tiles = Block::<TILE_ROWS>::default();
        for top in (0..left.rows).step_by(BLOCK_ROWS) {
            let rows = BLOCK_ROWS.min(left.rows - top);
            for (depth, right) in &self.blocks {
                tiles.fill(self.simd, left.part(top..top + rows, depth.clone()).t());
                kernel.run(once(
                    #[inline(always)]
                    || {
                        for (col, (panel, col_scales)) in (0..self.cols).step_by(WIDTH).zip(right.panels()) {
                            for (row, (tile, row_scales)) in (0..rows).step_by(TILE_ROWS).zip(tiles.panels()) {
                                let sums = kernel.sums(tile, panel);
                                for (at, (sums, &scale)) in (row..rows).zip(sums.iter().zip(row_scales)) {
                                    let out = &mut out[(top + at) * stride + col..][..WIDTH.min(self.cols - col)];
                                    add_scaled(out, sums, scale, col_scales);
                                }
                            }
                        }
                    },
                ));
            }
        }
    }
}

impl Kernel for V3 {
    #[inline(always)]
    fn run(self, work: impl FnOnce()) {
        self.vectorize(work);
    }

    #[inline(always)]
    fn sums(self, left: &[[i32; TILE_ROWS]], right: &[[i32; WIDTH]]) -> [[i32; WIDTH]; TILE_ROWS] {
        let mut sums = [[self.avx._mm256_setzero_si256(); 2]; TILE_ROWS];
        for (left, &right) in left.iter().zip(right) {
            let right: [__m256i; 2] = cast(right);
            for (sums, &pair) in sums.iter_mut().zip(left) {
                let pair = self.avx._mm256_set1_epi32(pair);
                for (sum, right) in sums.iter_mut().zip(right) {
                    *sum = self.avx2._mm256_add_epi32(*sum, self.avx2._mm256_madd_epi16(pair, right));
                }
            }
        }
        cast(sums)
    }
}

impl Kernel for Vnni {
    #[inline(always)]
    fn run(self, work: impl FnOnce()) {
        self.vectorize(work);
    }

    #[inline(always)]
    fn sums(self, left: &[[i32; TILE_ROWS]], right: &[[i32; WIDTH]]) -> [[i32; WIDTH]; TILE_ROWS] {
        let mut sums = [self.avx512f._mm512_setzero_si512(); TILE_ROWS];
        for (left, &right) in left.iter().zip(right) {
            for (sum, &pair) in sums.iter_mut().zip(left) {
                let products = self.avx512bw._mm512_madd_epi16(self.avx512f._mm512_set1_epi32(pair), cast(right));
                *sum = self.avx512f._mm512_add_epi32(*sum, products);
            }
        }
        cast(sums)
    }
}

#[inline(always)]
fn add_scaled(out: &mut [f32], sums: &[i32; WIDTH], scale: f32, scales: &[f32; WIDTH]) {
    let term = |col: usize| sums[col] as f32 * scales[col] * scale;
    // A loop of constant length is a few instructions.
    match out.first_chunk_mut::<WIDTH>() {
        Some(out) => *out = std::array::from_fn(|col| out[col] + term(col)),
        None => out.iter_mut().enumerate().for_each(|(col, out)| *out += term(col)),
    }
}

impl<const N: usize> Block<N> {
    #[inline(always)]
    fn panels(&self) -> impl Iterator<Item = (&[[i32; N]], &[f32; N])> {
        self.pairs.chunks_exact(self.pairs.len() / self.scales.len()).zip(&self.scales)
    }

    /// Rounds a `[depth, cols]` matrix. The last panel's spare columns hold anything.
    fn fill(&mut self, simd: V3, matrix: View<'_>) {
        let panels = matrix.cols.div_ceil(N);
        self.pairs.resize(panels * matrix.rows.div_ceil(2), [0; N]);
        self.scales.resize(panels, [0.0; N]);
        simd.vectorize(once(
            #[inline(always)]
            || if matrix.transposed { self.fill_by_columns(matrix) } else { self.fill_by_rows(matrix) },
        ));
    }

    #[inline(always)]
    fn fill_by_columns(&mut self, matrix: View<'_>) {
        let (half, mut steps) = (matrix.rows.div_ceil(2), [0i32; BLOCK_DEPTH / 2]);
        for col in 0..matrix.cols {
            let line = matrix.line(col);
            let scale = scale_for(line.iter().fold(0, |largest, &value| largest.max(size(value))));
            let factor = scale.recip();
            for (step, &value) in bytemuck::cast_slice_mut::<_, u16>(&mut steps).iter_mut().zip(line) {
                *step = round(value * factor) as u16;
            }
            self.scales[col / N][col % N] = scale;
            for (row, &pair) in self.pairs[col / N * half..][..half].iter_mut().zip(&steps) {
                row[col % N] = pair;
            }
        }
    }

    #[inline(always)]
    fn fill_by_rows(&mut self, matrix: View<'_>) {
        let (half, cols) = (matrix.rows.div_ceil(2), matrix.cols);
        let mut line = vec![0; self.scales.len() * N];
        for row in 0..matrix.rows {
            for (largest, &value) in line.iter_mut().zip(matrix.line(row)) {
                *largest = size(value).max(*largest);
            }
        }
        let scales = self.scales.as_flattened_mut();
        scales.iter_mut().zip(&line).for_each(|(scale, &largest)| *scale = scale_for(largest));
        let (factors, zeros): (Vec<_>, _) = (scales.iter().map(|scale| scale.recip()).collect(), vec![0.0; cols]);
        for at in 0..half {
            let odd = if 2 * at + 1 < matrix.rows { matrix.line(2 * at + 1) } else { &zeros };
            for (((pair, even), odd), factor) in line.iter_mut().zip(matrix.line(2 * at)).zip(odd).zip(&factors) {
                *pair = round(even * factor) & 0xffff | round(odd * factor) << 16;
            }
            for (panel, pairs) in line.as_chunks::<N>().0.iter().enumerate() {
                self.pairs[panel * half + at] = *pairs;
            }
        }
    }
}

/// Bits that sort as magnitudes do, with NaN above all, so that it reaches the product.
#[inline(always)]
fn size(value: f32) -> i32 {
    value.abs().to_bits() as i32
}

#[inline(always)]
fn scale_for(largest: i32) -> f32 {
    // The floor keeps the product of two scales a normal float.
    f32::from_bits(largest.max(size(1e-15)) as u32) / STEPS
}

/// The low 16 bits are the nearest integer: adding 1.5 × 2²³ pushes the fraction out of the mantissa.
#[inline(always)]
fn round(value: f32) -> i32 {
    (value + 12_582_912.0).to_bits() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_decides_a_run_with_or_without_vnni() {
        let numbers: Vec<_> = (1..=300 * 37u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 9) as f32 - 4e6).collect();
        let Some(right) = Rounded::new(View::new(&numbers, 37)) else { return };
        let (mut best, mut plain) = (vec![0.0; 37 * 37], vec![0.0; 37 * 37]);
        right.multiply(View::new(&numbers, 300), &mut best, 37);
        right.multiply_with(right.simd, View::new(&numbers, 300), &mut plain, 37);
        assert!(best == plain && best.iter().all(|&sum| sum != 0.0));
    }
}
