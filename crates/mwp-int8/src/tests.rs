use super::*;

fn product(weights: &[i8], scales: &[f32], inputs: &[f32], instructions: Instructions) -> Vec<f32> {
    let matrix = Matrix { instructions, ..Matrix::new(weights, scales).unwrap() };
    let rows = inputs.chunks_exact(matrix.inputs);
    let mut out = vec![1.0; rows.len() * (scales.len() + 1)];
    matrix.multiply(rows, &mut out, scales.len() + 1);
    out
}

#[test]
fn every_kernel_gives_the_bits_of_the_definition_at_every_edge() {
    let noise = |at: usize| (at as u32).wrapping_pow(2).wrapping_mul(2_654_435_761).cast_signed();
    for (rows, inputs, outputs) in [(1, 1, 1), (2, 9, 16), (3, 300, 33), (4, 7, 5), (5, 130, 64), (199, 515, 37)] {
        let weights: Vec<_> =
            (1..=outputs * inputs).map(|at| (noise(at) >> (24 + at % inputs / 16 % 2)) as i8).collect();
        let scales: Vec<_> = (1..=outputs).map(|at| at as f32 / 900.0).collect();
        let values: Vec<_> =
            (0..rows * inputs).map(|at| noise(at + 7) as f32 / (1 + at / inputs).pow(4) as f32).collect();
        let mut expected = Vec::new();
        for row in values.chunks(inputs) {
            let (least, greatest) = row.iter().fold((0f32, 0f32), |ends, &it| (ends.0.min(it), ends.1.max(it)));
            let size = (greatest - least) / 126.0;
            let step = |value: &f32| (value * size.recip()).round_ties_even() as i32;
            for (weights, scale) in weights.chunks(inputs).zip(&scales) {
                let sum: i32 = row.iter().zip(weights).map(|(value, &weight)| step(value) * i32::from(weight)).sum();
                expected.push(1.0 + sum as f32 * scale * size);
            }
            expected.push(1.0);
        }
        for kernel in Instructions::available() {
            assert_eq!(product(&weights, &scales, &values, kernel), expected, "{}", kernel.name);
        }
    }
}

#[test]
fn the_largest_sums_neither_saturate_nor_overflow() {
    for kernel in Instructions::available() {
        for (weight, value) in [(-128, 126.0), (-128, -126.0), (127, 126.0)] {
            let found = product(&vec![weight; MAX_INPUTS], &[1.0], &vec![value; MAX_INPUTS], kernel)[0];
            assert_eq!(found, f32::from(weight) * value * MAX_INPUTS as f32, "{}", kernel.name);
        }
        // Both ends round outwards, to the steps 0 and 127.
        let found = product(&[-128; 3], &[1.0], &[124.500_01, 124.500_01, -1.5], kernel)[0];
        assert!((found + 128.0 * 248.0).abs() < 130.0, "{}: {found}", kernel.name);
    }
    assert!(Matrix::new(&vec![0; MAX_INPUTS + 1], &[1.0]).is_none());
}

#[test]
fn zeros_stay_zeros_and_what_is_not_a_number_is_passed_on() {
    for kernel in Instructions::available() {
        let found = product(&[1, 2], &[1.0], &[0.0, 0.0, 1.0, f32::NAN, f32::INFINITY, 1.0], kernel);
        assert!(found[0] == 1.0 && found[2].is_nan() && !found[4].is_finite(), "{}", kernel.name);
    }
}

/// An emulator's run names the kernel that it is there to test.
#[test]
fn the_best_kernel_is_the_expected_one() {
    let best = Instructions::available().next().unwrap().name;
    assert_eq!(instructions(), std::env::var("MWP_INT8_EXPECTED").as_deref().unwrap_or(best));
}
