//! Products of small matrices that are used once, as in attention.

use std::array;

use pulp::{Arch, Simd, WithSimd};

use super::{View, add_to};

const ROWS: usize = 4;
const VECTORS: usize = 2;

/// Adds `left` times `right` to `out`, whose rows are `stride` apart. `left` must not be transposed.
///
/// It rounds each product before it adds it, as every processor can, so all give the same bits. A last bit matters where
/// the result is then rounded for an integer product.
pub fn multiply_small(left: View<'_>, right: View<'_>, out: &mut [f32], stride: usize) {
    assert!(left.cols == right.rows && !left.transposed, "the inner sizes of a product must agree");
    Arch::new().dispatch(Product { left, right, out, stride });
}

struct Product<'a> {
    left: View<'a>,
    right: View<'a>,
    out: &'a mut [f32],
    stride: usize,
}

impl WithSimd for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Self { left, right, out, stride } = self;
        let width = VECTORS * S::F32_LANES;
        let mut panel = vec![[simd.splat_f32s(0.0); VECTORS]; right.rows];
        for first in (0..right.cols).step_by(width) {
            let cols = width.min(right.cols - first);
            pack(right.part(0..right.rows, first..first + cols), bytemuck::cast_slice_mut(&mut panel), width);
            for top in (0..left.rows).step_by(ROWS) {
                // The last tile repeats a row.
                let sums = tile(simd, array::from_fn(|row| left.line((top + row).min(left.rows - 1))), &panel);
                for (row, sums) in (top..left.rows).zip(&sums) {
                    let (out, sums) = (&mut out[row * stride + first..], bytemuck::cast_slice(sums));
                    // A loop of constant length is a few instructions.
                    if cols == width { add_to(&mut out[..width], sums) } else { add_to(&mut out[..cols], sums) }
                }
            }
        }
    }
}

/// The spare columns keep their values.
#[inline(always)]
fn pack(matrix: View<'_>, panel: &mut [f32], width: usize) {
    if matrix.transposed {
        for col in 0..matrix.cols.min(width) {
            panel.chunks_exact_mut(width).zip(matrix.line(col)).for_each(|(row, &value)| row[col] = value);
        }
    } else {
        for (row, values) in panel.chunks_exact_mut(width).zip(matrix.lines()) {
            match values.get(..width) {
                Some(values) => row.copy_from_slice(values),
                None => row[..values.len()].copy_from_slice(values),
            }
        }
    }
}

#[inline(always)]
fn tile<S: Simd>(simd: S, [a, b, c, d]: [&[f32]; ROWS], panel: &[[S::f32s; VECTORS]]) -> [[S::f32s; VECTORS]; ROWS] {
    let mut sums = [[simd.splat_f32s(0.0); VECTORS]; ROWS];
    for ((((right, &a), &b), &c), &d) in panel.iter().zip(a).zip(b).zip(c).zip(d) {
        for (sums, left) in sums.iter_mut().zip([a, b, c, d]) {
            for (sum, &right) in sums.iter_mut().zip(right) {
                *sum = simd.add_f32s(*sum, simd.mul_f32s(simd.splat_f32s(left), right));
            }
        }
    }
    sums
}
