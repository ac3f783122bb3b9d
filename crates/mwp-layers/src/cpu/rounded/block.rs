//! Rounding one block of depth.

use crate::cpu::View;

pub const BLOCK_DEPTH: usize = 256;
/// What the largest value of a line becomes. A block's sum of products then just fits an `i32`.
const STEPS: f32 = 2880.0;

/// The pairs of one line of a block.
type Line = [i32; BLOCK_DEPTH / 2];

/// Panels of `[depth / 2, N]` pairs, with a scale for each column.
#[derive(Default)]
pub struct Block<const N: usize> {
    pairs: Vec<[i32; N]>,
    scales: Vec<[f32; N]>,
}

impl<const N: usize> Block<N> {
    #[inline(always)]
    pub fn panels(&self) -> impl Iterator<Item = (&[[i32; N]], &[f32; N])> + Clone {
        self.pairs.chunks_exact(self.pairs.len() / self.scales.len()).zip(&self.scales)
    }

    /// Rounds a `[depth, cols]` matrix. The last panel's spare columns hold anything.
    #[inline(always)]
    pub fn fill(&mut self, matrix: View<'_>) {
        let panels = matrix.cols.div_ceil(N);
        self.pairs.resize(panels * matrix.rows.div_ceil(2), [0; N]);
        self.scales.resize(panels, [0.0; N]);
        if matrix.transposed { self.fill_by_columns(matrix) } else { self.fill_by_rows(matrix) }
    }

    #[inline(always)]
    fn fill_by_columns(&mut self, matrix: View<'_>) {
        let (half, mut steps) = (matrix.rows.div_ceil(2), [0i32; BLOCK_DEPTH / 2]);
        for col in 0..matrix.cols {
            self.scales[col / N][col % N] = round_line(matrix.line(col), &mut steps);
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

/// Returns the scale.
#[inline(always)]
pub fn round_line(values: &[f32], line: &mut Line) -> f32 {
    let scale = scale_for(values.iter().fold(0, |largest, &value| largest.max(size(value))));
    let (factor, steps) = (scale.recip(), bytemuck::cast_slice_mut::<_, u16>(line));
    for (step, &value) in steps.iter_mut().zip(values) {
        *step = round(value * factor) as u16;
    }
    scale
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
