//! Matrix products with a right-hand side that is packed once and used many times.
//!
//! A recurrence multiplies a few rows by the same weights at every time step. General libraries repack the weights
//! on each call, which then costs as much as the product. A row's result here never depends on the other rows.

use pulp::{Arch, Simd, WithSimd};

use serde::{Deserialize, Serialize};

use super::View;
#[cfg(target_arch = "x86_64")]
use super::rounded::Rounded;

/// Rows of a tile. With two vectors a row, its sums fill twelve of AVX2's sixteen registers.
const TILE_ROWS: usize = 6;
/// A block of the left side stays in the second-level cache, and a panel this deep in the first.
const BLOCK_ROWS: usize = 24 * TILE_ROWS;
const BLOCK_DEPTH: usize = 256;
const CACHE_LINE: usize = 64;

/// What training on the CPU multiplies matrices in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Products {
    /// Floats.
    #[default]
    F32,
    /// Integers with 12 significant bits, on a processor with AVX2. Any other uses floats.
    I16,
}

/// A `[depth, cols]` matrix cut into panels of `[depth, width]`, the last one padded with zeros.
pub struct Packed {
    arch: Arch,
    panels: Panels,
    depth: usize,
    cols: usize,
}

enum Panels {
    Floats(Aligned),
    #[cfg(target_arch = "x86_64")]
    Rounded(Rounded),
}

/// Floats that begin at a cache line.
struct Aligned {
    buffer: Vec<f32>,
    start: usize,
}

impl Aligned {
    fn zeros(size: usize) -> Self {
        let slack = CACHE_LINE / size_of::<f32>();
        let buffer = vec![0.0; size + slack];
        Self { start: buffer.as_ptr().align_offset(CACHE_LINE).min(slack), buffer }
    }
}

impl Packed {
    pub fn new(matrix: View<'_>, products: Products) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(rounded) = (products == Products::I16).then(|| Rounded::new(matrix)).flatten() {
            return Self {
                arch: Arch::Scalar,
                panels: Panels::Rounded(rounded),
                depth: matrix.rows,
                cols: matrix.cols,
            };
        }
        let _ = products;
        Self::for_arch(Arch::new(), matrix)
    }

    fn for_arch(arch: Arch, matrix: View<'_>) -> Self {
        Self { arch, panels: Panels::Floats(arch.dispatch(Pack(matrix))), depth: matrix.rows, cols: matrix.cols }
    }

    /// Adds `left` times this matrix to `out`, whose rows are `stride` apart.
    pub fn multiply(&self, left: View<'_>, out: &mut [f32], stride: usize) {
        assert_eq!(left.cols, self.depth, "the inner sizes of a product must agree");
        match &self.panels {
            Panels::Floats(floats) => {
                let panels = &floats.buffer[floats.start..];
                self.arch.dispatch(Product { left, panels, cols: self.cols, out, stride });
            }
            #[cfg(target_arch = "x86_64")]
            Panels::Rounded(rounded) => rounded.multiply(left, out, stride),
        }
    }
}

/// Adds `left` times `right` to `out`, whose rows are `stride` apart.
pub fn multiply(left: View<'_>, right: View<'_>, out: &mut [f32], stride: usize) {
    Packed::new(right, Products::F32).multiply(left, out, stride);
}

/// Vectors in a row of a tile.
const fn tile_vectors(lanes: usize) -> usize {
    match lanes {
        1 => 8,
        4 => 4,
        _ => 2,
    }
}

struct Pack<'a>(View<'a>);

impl WithSimd for Pack<'_> {
    type Output = Aligned;

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Aligned {
        let (Self(matrix), width) = (self, const { tile_vectors(S::F32_LANES) * S::F32_LANES });
        let mut panels = Aligned::zeros(matrix.cols.next_multiple_of(width) * matrix.rows);
        interleave(matrix, width, &mut panels.buffer[panels.start..]);
        panels
    }
}

/// Lays a `[depth, cols]` matrix out as panels of `[depth, width]`. The last panel's spare columns keep their values.
#[inline(always)]
fn interleave(matrix: View<'_>, width: usize, panels: &mut [f32]) {
    // Short runs of depth keep both the lines read and the lines written in cache.
    let run = if matrix.transposed { 128 } else { 8 };
    for from in (0..matrix.rows).step_by(run) {
        let depth = from..(from + run).min(matrix.rows);
        for first in (0..matrix.cols).step_by(width) {
            let count = width.min(matrix.cols - first);
            let panel = &mut panels[first * matrix.rows..][depth.start * width..depth.end * width];
            if matrix.transposed {
                for col in 0..count {
                    for (row, value) in panel.chunks_exact_mut(width).zip(&matrix.line(first + col)[depth.clone()]) {
                        row[col] = *value;
                    }
                }
            } else {
                for (row, index) in panel.chunks_exact_mut(width).zip(depth.clone()) {
                    let values = &matrix.line(index)[first..];
                    // A copy of constant length is a few moves, not a call.
                    if count == width {
                        row.copy_from_slice(&values[..width]);
                    } else {
                        row[..count].copy_from_slice(values);
                    }
                }
            }
        }
    }
}

struct Product<'a> {
    left: View<'a>,
    panels: &'a [f32],
    cols: usize,
    out: &'a mut [f32],
    stride: usize,
}

impl WithSimd for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        match const { tile_vectors(S::F32_LANES) } {
            8 => self.run::<S, 8>(simd),
            4 => self.run::<S, 4>(simd),
            _ => self.run::<S, 2>(simd),
        }
    }
}

impl Product<'_> {
    #[inline(always)]
    fn run<S: Simd, const VECTORS: usize>(self, simd: S) {
        let Self { left, panels, cols: all_cols, out, stride } = self;
        if left.cols == 0 {
            return;
        }
        let width = VECTORS * S::F32_LANES;
        let block_depth = left.cols.div_ceil(left.cols.div_ceil(BLOCK_DEPTH));
        let mut block = vec![0.0; left.rows.min(BLOCK_ROWS).next_multiple_of(TILE_ROWS) * block_depth];
        for top in (0..left.rows).step_by(BLOCK_ROWS) {
            let rows = BLOCK_ROWS.min(left.rows - top);
            for from in (0..left.cols).step_by(block_depth) {
                let depth = block_depth.min(left.cols - from);
                interleave(left.part(top..top + rows, from..from + depth).t(), TILE_ROWS, &mut block);
                let tiles = block.as_chunks::<TILE_ROWS>().0;
                for (index, col) in (0..all_cols).step_by(width).enumerate() {
                    let part = (index * left.cols + from) * width..(index * left.cols + from + depth) * width;
                    let panel = S::as_simd_f32s(&panels[part]).0.as_chunks::<VECTORS>().0;
                    let cols = width.min(all_cols - col);
                    for (row, left) in (0..rows).step_by(TILE_ROWS).zip(tiles.chunks_exact(depth)) {
                        let out = &mut out[(top + row) * stride + col..];
                        match rows - row {
                            1 => tile::<S, VECTORS, 1>(simd, left, panel, out, stride, cols),
                            2 => tile::<S, VECTORS, 2>(simd, left, panel, out, stride, cols),
                            3 => tile::<S, VECTORS, 3>(simd, left, panel, out, stride, cols),
                            4 => tile::<S, VECTORS, 4>(simd, left, panel, out, stride, cols),
                            5 => tile::<S, VECTORS, 5>(simd, left, panel, out, stride, cols),
                            _ => tile::<S, VECTORS, TILE_ROWS>(simd, left, panel, out, stride, cols),
                        }
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn tile<S: Simd, const VECTORS: usize, const ROWS: usize>(
    simd: S,
    left: &[[f32; TILE_ROWS]],
    right: &[[S::f32s; VECTORS]],
    out: &mut [f32],
    stride: usize,
    cols: usize,
) {
    let mut sums = [[simd.splat_f32s(0.0); VECTORS]; ROWS];
    for (left, right) in left.iter().zip(right) {
        for (sums, &left) in sums.iter_mut().zip(left) {
            let left = simd.splat_f32s(left);
            for (sum, &right) in sums.iter_mut().zip(right) {
                *sum = simd.mul_add_e_f32s(left, right, *sum);
            }
        }
    }
    let width = VECTORS * S::F32_LANES;
    if cols == width {
        for (row, sums) in sums.iter().enumerate() {
            for (out, &sum) in S::as_mut_simd_f32s(&mut out[row * stride..][..width]).0.iter_mut().zip(sums) {
                *out = simd.add_f32s(*out, sum);
            }
        }
    } else {
        // Reading a copy lets the sums themselves stay in registers.
        for (row, sums) in std::hint::black_box(sums).iter().enumerate() {
            super::add_to(&mut out[row * stride..][..cols], bytemuck::cast_slice(sums));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn product(left: View<'_>, right: View<'_>, products: Products) -> Vec<f32> {
        let mut out = vec![0.0; left.rows * (right.cols + 1)];
        Packed::new(right, products).multiply(left, &mut out, right.cols + 1);
        out
    }

    #[test]
    fn integer_products_are_close_to_floats_at_any_scale() {
        let noise = |i: u32| (i.wrapping_mul(i).wrapping_mul(2_654_435_761) >> 8) as f32 / 8_388_608.0 - 1.0;
        for (rows, depth, cols) in [(1, 1, 1), (2, 9, 16), (3, 300, 33), (7, 256, 5), (151, 515, 37)] {
            for (scale, flips) in [1e-9, 1.0, 1e6].into_iter().flat_map(|scale| (0..4).map(move |flips| (scale, flips)))
            {
                let numbers: Vec<f32> = (1..90_000).map(|i| noise(i) * scale).collect();
                let view = |rows: usize, cols: usize, transposed: bool| View {
                    data: &numbers[rows..],
                    rows,
                    cols,
                    stride: if transposed { rows } else { cols } + 3,
                    transposed,
                };
                let (left, right) = (view(rows, depth, flips & 1 == 1), view(depth, cols, flips & 2 == 2));
                for (found, exact) in
                    product(left, right, Products::I16).iter().zip(product(left, right, Products::F32))
                {
                    assert!(
                        (found - exact).abs() <= 5e-4 * scale * scale * (depth as f32).sqrt(),
                        "{found}, not {exact}"
                    );
                }
            }
        }
    }

    #[test]
    fn integer_products_do_not_overflow_and_pass_on_what_is_not_a_number() {
        let mut ones = vec![-1.0; 512];
        let square = |ones: &[f32]| product(View::new(ones, 512), View::new(ones, 1), Products::I16)[0];
        assert!((square(&ones) - 512.0).abs() < 0.01);
        ones[300] = f32::NAN;
        assert!(square(&ones).is_nan());
    }

    #[test]
    fn products_equal_the_definition_for_every_layout_edge_and_instruction_set() {
        // Small integers make every sum exact.
        let numbers: Vec<f32> = (0..200_000u32).map(|i| (i.wrapping_mul(2_654_435_761) >> 29) as f32 - 3.0).collect();
        let view = |rows: usize, cols: usize, transposed: bool| {
            let stride = if transposed { rows } else { cols } + 3;
            View { data: &numbers[rows..], rows, cols, stride, transposed }
        };
        let at = |m: View<'_>, row: usize, col: usize| if m.transposed { m.line(col)[row] } else { m.line(row)[col] };
        for (rows, depth, cols) in [(1, 1, 1), (2, 9, 16), (3, 300, 33), (4, 7, 5), (5, 130, 64), (151, 515, 37)] {
            for (arch, flips) in [Arch::new(), Arch::Scalar].into_iter().flat_map(|a| (0..4).map(move |f| (a, f))) {
                let (left, right) = (view(rows, depth, flips & 1 == 1), view(depth, cols, flips & 2 == 2));
                let mut out = vec![1.0; rows * (cols + 1)];
                Packed::for_arch(arch, right).multiply(left, &mut out, cols + 1);
                for (index, &found) in out.iter().enumerate() {
                    let (row, col) = (index / (cols + 1), index % (cols + 1));
                    let terms = if col < cols { depth } else { 0 };
                    let product: f32 = (0..terms).map(|k| at(left, row, k) * at(right, k, col)).sum();
                    assert_eq!(found, 1.0 + product, "{rows}x{depth}x{cols}, {arch:?}, layout {flips}");
                }
            }
        }
    }
}
