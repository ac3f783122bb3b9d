//! WebAssembly's SIMD. A module cannot choose at run time, so this is compiled in with the target feature `simd128`.

use std::arch::wasm32::*;

use bytemuck::cast;

use crate::{
    Instructions, WIDTH,
    product::{Kernel, Panel},
};

pub const SIMD: Instructions = Instructions { name: "WebAssembly SIMD", multiply: |product| product.run(Simd) };

#[derive(Clone, Copy)]
struct Simd;

impl Kernel for Simd {
    type Step = i16;
    const ROWS: usize = 4;

    #[inline(always)]
    fn sums<const ROWS: usize>(self, tile: &[[[i16; 4]; ROWS]], panel: Panel<'_>) -> [[i32; WIDTH]; ROWS] {
        let mut sums = [[i32x4_splat(0); 4]; ROWS];
        // Engines on x86 have fewer than sixteen registers to give, so four outputs go at a time.
        for quarter in 0..4 {
            // Each output's sum is in two neighbouring lanes.
            let mut halves = [[i32x4_splat(0); 2]; ROWS];
            for (steps, line) in tile.iter().zip(panel.lines) {
                let bytes: v128 = cast(line.0.as_chunks::<4>().0[quarter]);
                let weights = [i16x8_extend_low_i8x16(bytes), i16x8_extend_high_i8x16(bytes)];
                for (halves, &steps) in halves.iter_mut().zip(steps) {
                    let steps = i64x2_splat(cast(steps));
                    for (half, weights) in halves.iter_mut().zip(weights) {
                        *half = i32x4_add(*half, i32x4_dot_i16x8(steps, weights));
                    }
                }
            }
            for (sums, [a, b]) in sums.iter_mut().zip(halves) {
                sums[quarter] = i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b));
            }
        }
        sums.map(cast)
    }
}
