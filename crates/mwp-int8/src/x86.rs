//! AVX2, and VNNI in its two widths.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::{
    Instructions, Line, WIDTH,
    product::{Kernel, Panel, Product},
};

pub fn avx2() -> Option<Instructions> {
    #[target_feature(enable = "avx2")]
    fn multiply(product: Product<'_, '_>) {
        // Two products of a step and a weight fit 16 bits, so `maddubs` does not saturate.
        let add = |sums, halves| _mm256_add_epi32(sums, _mm256_madd_epi16(halves, _mm256_set1_epi16(1)));
        product.run(Dot::<_, 4>(move |sums, steps: Pair, weights: Pair, is_light| {
            let (a, b) = (_mm256_maddubs_epi16(steps[0], weights[0]), _mm256_maddubs_epi16(steps[1], weights[1]));
            if is_light { add(sums, _mm256_add_epi16(a, b)) } else { add(add(sums, a), b) }
        }));
    }
    is_x86_feature_detected!("avx2").then_some(Instructions { name: "AVX2", multiply })
}

pub fn avx_vnni() -> Option<Instructions> {
    #[target_feature(enable = "avx2,avxvnni")]
    fn multiply(product: Product<'_, '_>) {
        product.run(Dot::<_, 5>(|sums, steps: Pair, weights: Pair, _| {
            _mm256_dpbusd_avx_epi32(_mm256_dpbusd_avx_epi32(sums, steps[0], weights[0]), steps[1], weights[1])
        }));
    }
    avx2().filter(|_| is_x86_feature_detected!("avxvnni")).and(Some(Instructions { name: "AVX-VNNI", multiply }))
}

pub fn avx512_vnni() -> Option<Instructions> {
    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni")]
    fn multiply(product: Product<'_, '_>) {
        product.run(Wide);
    }
    let is_there = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vnni");
    is_there.then_some(Instructions { name: "AVX-512 VNNI", multiply })
}

/// A whole line is one vector.
#[derive(Clone, Copy)]
struct Wide;

impl Kernel for Wide {
    type Step = u8;
    const ROWS: usize = 6;

    #[inline(always)]
    fn sums<const ROWS: usize>(self, tile: &[[[u8; 4]; ROWS]], panel: Panel<'_>) -> [[i32; WIDTH]; ROWS] {
        // Even and odd lines have sums of their own, so that no instruction waits for the one before it.
        let mut halves: [[__m512i; ROWS]; 2] = [[cast([0; WIDTH]); ROWS]; 2];
        for (steps, lines) in tile.as_chunks::<2>().0.iter().zip(panel.lines.as_chunks::<2>().0) {
            for ((sums, steps), line) in halves.iter_mut().zip(steps).zip(lines) {
                for (sum, &steps) in sums.iter_mut().zip(steps) {
                    // SAFETY: `self` exists only under AVX-512 with VNNI.
                    *sum = unsafe { _mm512_dpbusd_epi32(*sum, _mm512_set1_epi32(cast(steps)), cast(line.0)) };
                }
            }
        }
        let mut sums = [[0; WIDTH]; ROWS];
        for ((sums, even), odd) in sums.iter_mut().zip(halves[0]).zip(halves[1]) {
            // SAFETY: as above.
            *sums = cast(unsafe { _mm512_add_epi32(even, odd) });
        }
        sums
    }

    #[inline(always)]
    fn prefetch(self, lines: &[Line]) {
        prefetch(lines);
    }
}

/// A vector for each of two lines.
type Pair = [__m256i; 2];

/// With a function that adds two lines' products to eight sums, and is told whether the lines are light.
#[derive(Clone, Copy)]
struct Dot<F, const MOST_ROWS: usize>(F);

impl<F: Copy + Fn(__m256i, Pair, Pair, bool) -> __m256i, const MOST_ROWS: usize> Dot<F, MOST_ROWS> {
    #[inline(always)]
    fn add<const ROWS: usize>(
        self,
        sums: &mut [[__m256i; 2]; ROWS],
        steps: &[[[u8; 4]; ROWS]; 2],
        lines: &[Line; 2],
        is_light: bool,
    ) {
        let weights: [[__m256i; 2]; 2] = [cast(lines[0].0), cast(lines[1].0)];
        for (row, sums) in sums.iter_mut().enumerate() {
            // SAFETY: `self` exists only under AVX2.
            let steps = unsafe { [_mm256_set1_epi32(cast(steps[0][row])), _mm256_set1_epi32(cast(steps[1][row]))] };
            for (half, sum) in sums.iter_mut().enumerate() {
                *sum = self.0(*sum, steps, [weights[0][half], weights[1][half]], is_light);
            }
        }
    }
}

impl<F: Copy + Fn(__m256i, Pair, Pair, bool) -> __m256i, const MOST_ROWS: usize> Kernel for Dot<F, MOST_ROWS> {
    type Step = u8;
    const ROWS: usize = MOST_ROWS;

    #[inline(always)]
    fn sums<const ROWS: usize>(self, tile: &[[[u8; 4]; ROWS]], panel: Panel<'_>) -> [[i32; WIDTH]; ROWS] {
        let mut vectors = [cast([0; WIDTH]); ROWS];
        let mut pairs = tile.as_chunks().0.iter().zip(panel.lines.as_chunks().0).zip(panel.light);
        // A loop of its own for the light pairs keeps the compiler from merging the two cases.
        'pairs: loop {
            let (steps, lines) = loop {
                match pairs.next() {
                    Some(((steps, lines), true)) => self.add(&mut vectors, steps, lines, true),
                    Some((heavy, false)) => break heavy,
                    None => break 'pairs,
                }
            };
            self.add(&mut vectors, steps, lines, false);
        }
        let mut sums = [[0; WIDTH]; ROWS];
        sums.iter_mut().zip(vectors).for_each(|(sums, vectors)| *sums = cast(vectors));
        sums
    }

    #[inline(always)]
    fn prefetch(self, lines: &[Line]) {
        prefetch(lines);
    }
}

#[inline(always)]
fn prefetch(lines: &[Line]) {
    for line in lines {
        // SAFETY: every x86-64 processor has the instruction, and it reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(line).cast()) };
    }
}
