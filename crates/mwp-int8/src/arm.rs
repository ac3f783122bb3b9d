//! NEON's dot product.

use std::arch::{aarch64::*, asm, is_aarch64_feature_detected};

use bytemuck::cast;

use crate::{
    Instructions, WIDTH,
    product::{Kernel, Panel, Product},
};

pub fn dot_product() -> Option<Instructions> {
    #[target_feature(enable = "dotprod")]
    fn multiply(product: Product<'_, '_>) {
        product.run(DotProduct);
    }
    is_aarch64_feature_detected!("dotprod").then_some(Instructions { name: "NEON dot product", multiply })
}

/// `vdotq_s32`, which is not yet stable.
#[inline]
#[target_feature(enable = "dotprod")]
fn dot(mut sums: int32x4_t, steps: int32x4_t, weights: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction reads and writes only these registers.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums, in(vreg) steps, in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

#[derive(Clone, Copy)]
struct DotProduct;

impl Kernel for DotProduct {
    type Step = u8;
    const ROWS: usize = 6;

    #[inline(always)]
    fn sums<const ROWS: usize>(self, tile: &[[[u8; 4]; ROWS]], panel: Panel<'_>) -> [[i32; WIDTH]; ROWS] {
        let mut sums: [[int32x4_t; 4]; ROWS] = [cast([0; WIDTH]); ROWS];
        for (steps, line) in tile.iter().zip(panel.lines) {
            let weights: [int8x16_t; 4] = cast(line.0);
            for (sums, &steps) in sums.iter_mut().zip(steps) {
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    // SAFETY: `self` exists only where there is a dot product.
                    *sum = unsafe { dot(*sum, vdupq_n_s32(cast(steps)), weights) };
                }
            }
        }
        sums.map(cast)
    }
}
