//! Products of floats with 8-bit matrices, made in integers.
//!
//! Each row of floats is rounded to 128 steps between its own least and greatest value, so its result does not depend on
//! the other rows. With seven bits no instruction saturates, so the result has the same bits on every processor too.
//!
//! ```
//! // Two outputs of three inputs: 0.5 × [2, 0, -2] and 1.0 × [1, 1, 1].
//! let matrix = mwp_int8::Matrix::new(&[2, 0, -2, 1, 1, 1], &[0.5, 1.0]).unwrap();
//! let mut out = [0.0; 2];
//! matrix.multiply([&[126.0, 3.0, 7.0][..]].into_iter(), &mut out, 2);
//! assert_eq!(out, [119.0, 136.0]);
//! ```

#![allow(unsafe_code, reason = "vector instructions are chosen at run time")]

#[cfg(target_arch = "aarch64")]
mod arm;
mod plain;
mod product;
#[cfg(test)]
mod tests;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use product::Product;

/// The outputs that a kernel makes at a time.
const WIDTH: usize = 16;
/// The most inputs whose sum fits an `i32`.
pub const MAX_INPUTS: usize = 1 << 16;

/// Four neighbouring inputs' weights, for each output of a panel. Dot-product instructions add four products to a lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Line([[i8; 4]; WIDTH]);

/// A `[outputs, inputs]` matrix, packed for products.
pub struct Matrix {
    /// Panels of `depth` lines, an even number, padded with zeros.
    lines: Vec<Line>,
    depth: usize,
    light: Vec<bool>,
    columns: Vec<Columns>,
    inputs: usize,
    outputs: usize,
    instructions: Instructions,
}

/// The scale of each output of a panel, and the sum of its weights.
#[derive(Clone, Copy, Default)]
struct Columns {
    scales: [f32; WIDTH],
    totals: [i32; WIDTH],
}

impl Matrix {
    /// Packs weights, given output by output, with a scale for each output.
    ///
    /// `None` if they do not fill the outputs evenly, or there are more than [`MAX_INPUTS`] to each.
    pub fn new(weights: &[i8], scales: &[f32]) -> Option<Self> {
        let (outputs, inputs) = (scales.len(), weights.len().checked_div(scales.len())?);
        if !(1..=MAX_INPUTS).contains(&inputs) || inputs * outputs != weights.len() {
            return None;
        }
        let depth = 2 * inputs.div_ceil(8);
        let mut columns = vec![Columns::default(); outputs.div_ceil(WIDTH)];
        let mut lines = Vec::with_capacity(columns.len() * depth);
        let mut light = Vec::with_capacity(columns.len() * depth / 2);
        for ((weights, scales), columns) in weights.chunks(WIDTH * inputs).zip(scales.chunks(WIDTH)).zip(&mut columns) {
            let start = lines.len();
            lines.resize(start + depth, Line::default());
            for (col, weights) in (0..WIDTH).zip(weights.chunks_exact(inputs)) {
                let (fours, rest) = weights.as_chunks();
                lines[start..].iter_mut().zip(fours).for_each(|(line, four)| line.0[col] = *four);
                if !rest.is_empty() {
                    lines[start + fours.len()].0[col][..rest.len()].copy_from_slice(rest);
                }
                // A short run's sum fits 16 bits, which vectorizes better.
                let total = |run: &[i8]| i32::from(run.iter().map(|&weight| i16::from(weight)).sum::<i16>());
                columns.totals[col] = weights.chunks(256).map(total).sum();
                columns.scales[col] = scales[col];
            }
            light.extend(lines[start..].as_chunks().0.iter().map(is_light));
        }
        Some(Self { lines, depth, light, columns, inputs, outputs, instructions: Instructions::best() })
    }

    /// Adds the outputs of each row of inputs to a row of `out`. Those are `stride` apart.
    ///
    /// # Panics
    /// If a row has the wrong length, or `out` is too short.
    pub fn multiply<'a>(&self, mut rows: impl ExactSizeIterator<Item = &'a [f32]>, out: &mut [f32], stride: usize) {
        self.instructions.run(Product { matrix: self, rows: &mut rows, out, stride });
    }
}

/// Whether two neighbouring weights of one line and the two at their place in the other always give products whose sum
/// fits 16 bits. Nearly all trained weights do, and AVX2 then widens half as many sums.
fn is_light([first, second]: &[Line; 2]) -> bool {
    let (first, second) = (first.0.as_flattened().as_chunks::<2>().0, second.0.as_flattened().as_chunks::<2>().0);
    let heaviest = first.iter().zip(second).fold(0, |heaviest, (&[a, b], &[c, d])| {
        let weights = [a, b, c, d].map(i16::from);
        // Twice the greater of the positive weights' sum and the negative ones'.
        heaviest.max(weights.iter().map(|weight| weight.abs()).sum::<i16>() + weights.iter().sum::<i16>().abs())
    });
    heaviest / 2 <= i16::MAX / 127
}

/// The name of the instructions that products use on this processor.
pub fn instructions() -> &'static str {
    Instructions::best().name
}

/// A kernel that this processor can run.
#[derive(Clone, Copy)]
struct Instructions {
    name: &'static str,
    multiply: unsafe fn(Product<'_, '_>),
}

impl Instructions {
    /// The best first.
    fn available() -> impl Iterator<Item = Self> {
        let kernels = [
            #[cfg(target_arch = "x86_64")]
            x86::avx512_vnni(),
            #[cfg(target_arch = "x86_64")]
            x86::avx_vnni(),
            #[cfg(target_arch = "x86_64")]
            x86::avx2(),
            #[cfg(target_arch = "aarch64")]
            arm::dot_product(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(wasm::SIMD),
            Some(plain::PLAIN),
        ];
        kernels.into_iter().flatten()
    }

    fn best() -> Self {
        Self::available().next().unwrap_or(plain::PLAIN)
    }

    fn run(self, product: Product<'_, '_>) {
        // SAFETY: each module hands out its kernel only where the processor has the instructions.
        unsafe { (self.multiply)(product) }
    }
}
