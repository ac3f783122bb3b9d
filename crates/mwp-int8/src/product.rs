//! What all kernels share: rounding the rows, walking the tiles and scaling the sums.

use crate::{Columns, Line, Matrix, WIDTH};

/// A block of rounded rows stays in the second-level cache while every panel passes by.
const BLOCK_ROWS: usize = 120;
/// Between a row's least and greatest value. Both ends may round outwards, so a step is at most 127.
const SPAN: f32 = 126.0;

/// The exact sums of a tile of rows with a panel. Only code that may use a kernel's instructions can make one.
pub trait Kernel: Copy {
    /// How the instructions want a step.
    type Step: Copy + Default + From<u8>;
    /// The most rows whose sums fit the registers, up to 6.
    const ROWS: usize;

    /// For each line of the panel, the tile has four steps of each row.
    fn sums<const ROWS: usize>(self, tile: &[[[Self::Step; 4]; ROWS]], panel: Panel<'_>) -> [[i32; WIDTH]; ROWS];

    /// Asks for lines that will be needed soon.
    #[inline(always)]
    fn prefetch(self, _: &[Line]) {}
}

#[derive(Clone, Copy)]
pub struct Panel<'a> {
    pub lines: &'a [Line],
    /// For each pair of lines, whether [`crate::is_light`].
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub light: &'a [bool],
}

pub struct Product<'a, 'rows> {
    pub matrix: &'a Matrix,
    pub rows: &'a mut dyn ExactSizeIterator<Item = &'rows [f32]>,
    pub out: &'a mut [f32],
    pub stride: usize,
}

/// A step stands for `(step - zero) * size`.
#[derive(Clone, Copy, Default)]
struct Grid {
    size: f32,
    zero: i32,
}

impl Product<'_, '_> {
    /// Inlined, like all that it calls, so that it is compiled for the caller's instructions.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) {
        let Self { matrix, rows, out, stride } = self;
        let (depth, all) = (matrix.depth, rows.len());
        let mut buffer = vec![[K::Step::default(); 4]; (1 + all.min(BLOCK_ROWS)) * depth];
        let (rounded, tiles) = buffer.split_at_mut(depth);
        let mut grids = [Grid::default(); BLOCK_ROWS];
        for top in (0..all).step_by(BLOCK_ROWS) {
            let count = BLOCK_ROWS.min(all - top);
            for (at, row) in rows.take(count).enumerate() {
                assert_eq!(row.len(), matrix.inputs, "the inner sizes of a product must agree");
                grids[at] = round(row, rounded.as_flattened_mut());
                let (first, place) = (at - at % K::ROWS, at % K::ROWS);
                for (line, steps) in tiles[first * depth..].chunks_exact_mut(K::ROWS.min(count - first)).zip(&*rounded)
                {
                    line[place] = *steps;
                }
            }
            for (index, columns) in matrix.columns.iter().enumerate() {
                let (lines, later) = matrix.lines[index * depth..].split_at(depth);
                let panel = Panel { lines, light: &matrix.light[index * depth / 2..][..depth / 2] };
                // A model's weights outgrow the caches, so each tile asks for a share of the next panel.
                let mut shares = later[..depth.min(later.len())].chunks(depth.div_ceil(count.div_ceil(K::ROWS)));
                for first in (0..count).step_by(K::ROWS) {
                    kernel.prefetch(shares.next().filter(|_| count > K::ROWS).unwrap_or_default());
                    let (steps, grids) = (&tiles[first * depth..], &grids[first..]);
                    let out = &mut out[(top + first) * stride + index * WIDTH..];
                    let width = WIDTH.min(matrix.outputs - index * WIDTH);
                    let tile = Tile { kernel, steps, grids, panel, columns, out, stride, width };
                    match K::ROWS.min(count - first) {
                        1 => tile.add::<1>(),
                        2 => tile.add::<2>(),
                        3 => tile.add::<3>(),
                        4 => tile.add::<4>(),
                        5 => tile.add::<5>(),
                        _ => tile.add::<6>(),
                    }
                }
            }
        }
    }
}

/// Rounds a row to steps from 0 to 127. Zero is one of them, exactly.
#[inline(always)]
fn round<Step: From<u8>>(row: &[f32], steps: &mut [Step]) -> Grid {
    // Adding this leaves the nearest integer in the low bits.
    const ROUND: f32 = 1.5 * (1 << 23) as f32;
    // As signed bits positive floats sort by size, and as unsigned ones negative floats do. NaN is above all, so it
    // reaches the product. The first values keep the factor finite.
    let (mut greatest, mut least) = (1e-20f32.to_bits().cast_signed(), (-0f32).to_bits());
    for value in row {
        (greatest, least) = (greatest.max(value.to_bits().cast_signed()), least.max(value.to_bits()));
    }
    let (greatest, least) = (f32::from_bits(greatest.cast_unsigned()), f32::from_bits(least));
    let size = (greatest - least) / SPAN;
    let factor = size.recip();
    let zero = (ROUND - least * factor).to_bits() & 127;
    for (step, value) in steps.iter_mut().zip(row) {
        *step = ((value * factor + ROUND).to_bits().wrapping_add(zero) as u8).into();
    }
    Grid { size, zero: zero.cast_signed() }
}

struct Tile<'a, K: Kernel> {
    kernel: K,
    steps: &'a [[K::Step; 4]],
    grids: &'a [Grid],
    panel: Panel<'a>,
    columns: &'a Columns,
    out: &'a mut [f32],
    stride: usize,
    width: usize,
}

impl<K: Kernel> Tile<'_, K> {
    #[inline(always)]
    fn add<const ROWS: usize>(self) {
        let Columns { scales, totals } = *self.columns;
        let sums = self.kernel.sums::<ROWS>(&self.steps.as_chunks().0[..self.panel.lines.len()], self.panel);
        for (row, (sums, Grid { size, zero })) in sums.iter().zip(self.grids).enumerate() {
            let mut terms = [0.0; WIDTH];
            for col in 0..WIDTH {
                terms[col] = sums[col].wrapping_sub(zero * totals[col]) as f32 * scales[col] * size;
            }
            let out = &mut self.out[row * self.stride..][..self.width];
            // A loop of constant length is a few instructions.
            match out.first_chunk_mut::<WIDTH>() {
                Some(out) => out.iter_mut().zip(terms).for_each(|(out, term)| *out += term),
                None => out.iter_mut().zip(terms).for_each(|(out, term)| *out += term),
            }
        }
    }
}
