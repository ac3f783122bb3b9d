//! The integer sums of one tile, with AVX2 or VNNI.

use std::{
    arch::x86_64::{__m256i, __m512i},
    hint::black_box,
};

use bytemuck::cast;
use pulp::x86::V3;

pub const TILE_ROWS: usize = 6;
pub const WIDTH: usize = 32;

pulp::simd_type! {
    /// With these, the compiler fuses a product and its sum into one instruction, which doubles the rate.
    pub struct Vnni {
        avx512f: "avx512f",
        avx512bw: "avx512bw",
        avx512vl: "avx512vl",
        avx512vnni: "avx512vnni",
    }
}

/// Instructions that give the same sums.
pub trait Kernel: Copy {
    fn run(self, work: impl FnOnce());
    fn sums<'a>(self, left: impl Tile<'a>, right: &[[i32; WIDTH]]) -> [[i32; WIDTH]; TILE_ROWS];
}

/// The pairs of a tile's rows at each depth. As references they are broadcast straight from memory.
pub trait Tile<'a>: Iterator<Item = [&'a i32; TILE_ROWS]> + Clone {}
impl<'a, T: Iterator<Item = [&'a i32; TILE_ROWS]> + Clone> Tile<'a> for T {}

impl Kernel for V3 {
    #[inline(always)]
    fn run(self, work: impl FnOnce()) {
        self.vectorize(work);
    }

    #[inline(always)]
    fn sums<'a>(self, left: impl Tile<'a>, right: &[[i32; WIDTH]]) -> [[i32; WIDTH]; TILE_ROWS] {
        let mut halves = [[[self.avx._mm256_setzero_si256(); 2]; 2]; TILE_ROWS];
        // The registers hold half a tile, and would spill if the compiler unrolled this loop.
        for half in (0..black_box(2)).map(|half| half % 2) {
            let mut sums = [[self.avx._mm256_setzero_si256(); 2]; TILE_ROWS];
            for (left, right) in left.clone().zip(right) {
                let right: [__m256i; 2] = cast(right.as_chunks::<{ WIDTH / 2 }>().0[half]);
                for (sums, &pair) in sums.iter_mut().zip(left) {
                    let pair = self.avx._mm256_set1_epi32(pair);
                    for (sum, right) in sums.iter_mut().zip(right) {
                        *sum = self.avx2._mm256_add_epi32(*sum, self.avx2._mm256_madd_epi16(pair, right));
                    }
                }
            }
            halves.iter_mut().zip(sums).for_each(|(halves, sums)| halves[half] = sums);
        }
        cast(halves)
    }
}

impl Kernel for Vnni {
    #[inline(always)]
    fn run(self, work: impl FnOnce()) {
        self.vectorize(work);
    }

    #[inline(always)]
    fn sums<'a>(self, left: impl Tile<'a>, right: &[[i32; WIDTH]]) -> [[i32; WIDTH]; TILE_ROWS] {
        let mut sums = [[self.avx512f._mm512_setzero_si512(); 2]; TILE_ROWS];
        for (left, &right) in left.zip(right) {
            let right: [__m512i; 2] = cast(right);
            for (sums, &pair) in sums.iter_mut().zip(left) {
                let pair = self.avx512f._mm512_set1_epi32(pair);
                for (sum, right) in sums.iter_mut().zip(right) {
                    *sum = self.avx512f._mm512_add_epi32(*sum, self.avx512bw._mm512_madd_epi16(pair, right));
                }
            }
        }
        cast(sums)
    }
}
