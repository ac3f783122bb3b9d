//! Functions that vectorize, unlike those of the C library. Each is within about 2e-7 of the true value.

use std::f32::consts::{FRAC_1_SQRT_2, LOG2_E};

#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Adding this leaves the nearest integer in the low bits of the mantissa.
    const ROUND: f32 = 1.5 * (1 << 23) as f32;
    // ln 2 in two parts, the first of them exact in a product.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    // The lower bound also keeps later products out of the slow subnormal range.
    let x = x.clamp(-50.0, 80.0);
    let shifted = x * LOG2_E + ROUND;
    let n = shifted - ROUND;
    let r = x - n * LN_2[0] - n * LN_2[1];
    let series =
        1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0))))));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

#[inline(always)]
pub fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

#[inline(always)]
pub fn tanh(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}

/// The standard normal distribution function, by Abramowitz and Stegun's formula 7.1.28. Rounding leaves it within 1e-6.
#[inline(always)]
pub fn gaussian_cdf(x: f32) -> f32 {
    // The bound keeps the quotient out of the slow subnormal range.
    let z = if x.abs() < 8.0 { x.abs() } else { 8.0 } * FRAC_1_SQRT_2;
    let tail = 0.009_270_527 + z * (0.000_152_014_3 + z * (0.000_276_567_2 + z * 0.000_043_063_8));
    let series = 1.0 + z * (0.070_523_08 + z * (0.042_282_01 + z * tail));
    let fourth = (series * series) * (series * series);
    0.5 + (0.5 - 0.5 / ((fourth * fourth) * (fourth * fourth))).copysign(x)
}

#[inline(always)]
pub fn gaussian_density(x: f32) -> f32 {
    0.398_942_3 * exp(-0.5 * x * x)
}

/// Sums run in this many lanes on every processor, so that their rounding is the same on all.
const LANES: usize = 16;

#[inline(always)]
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

#[inline(always)]
pub fn sum(values: &[f32]) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for chunk in chunks {
        add_to(&mut sums, chunk);
    }
    sums.iter().chain(rest).sum()
}

#[inline(always)]
pub fn add_to(total: &mut [f32], values: &[f32]) {
    for (total, value) in total.iter_mut().zip(values) {
        *total += value;
    }
}

/// The greatest value that is a number.
#[inline(always)]
fn greatest(values: &[f32]) -> f32 {
    // One instruction, which `f32::max` is not.
    let greater = |most: f32, &value: &f32| if value > most { value } else { most };
    let (chunks, rest) = values.as_chunks::<8>();
    let mut lanes = [f32::NEG_INFINITY; 8];
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, value)| *lane = greater(*lane, value));
    }
    lanes.iter().chain(rest).fold(f32::NEG_INFINITY, greater)
}

/// Turns the first `seen(row)` scores of each row, times `scale`, into probabilities, and the others into zeros.
#[inline(always)]
pub fn softmax_rows(scores: &mut [f32], width: usize, scale: f32, seen: impl Fn(usize) -> usize) {
    for (row, scores) in scores.chunks_exact_mut(width).enumerate() {
        let most = greatest(&scores[..seen(row)]);
        scores.iter_mut().for_each(|score| *score -= most);
    }
    // One long loop vectorizes better than one for each short row.
    for score in scores.iter_mut() {
        *score = exp(*score * scale);
    }
    for (row, scores) in scores.chunks_exact_mut(width).enumerate() {
        let (seen, hidden) = scores.split_at_mut(seen(row));
        let share = sum(seen).recip();
        seen.iter_mut().for_each(|score| *score *= share);
        hidden.fill(0.0);
    }
}

/// Turns scores into probabilities, and returns the logarithm of what they were divided by.
#[inline(always)]
pub fn softmax(scores: &mut [f32]) -> f32 {
    let max = greatest(scores);
    for score in scores.iter_mut() {
        *score = exp(*score - max);
    }
    let total = sum(scores);
    let scale = 1.0 / total;
    for score in scores.iter_mut() {
        *score *= scale;
    }
    max + total.ln()
}

/// The logarithm of the sum of the exponentials: what turns a score into a log-probability when subtracted.
pub fn log_sum_exp(scores: &[f32]) -> f32 {
    super::vectorized!(softmax(&mut scores.to_vec()))
}
