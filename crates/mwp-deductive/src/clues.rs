//! What the sizes of numbers say: people set problems whose results are positive and tidy.

/// The id for numbers that training hides, so that the model cannot lean on them alone.
const HIDDEN: usize = 0;
const SHAPES: usize = 6;
pub const MEMBER_CLUES: usize = 1 + SHAPES;
pub const PAIR_CLUES: usize = 1 + 3 + 4 * SHAPES;

fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() <= 1e-11 * value.abs()
}

/// Whether a number has at most two decimal places.
pub fn is_tidy(value: f64) -> bool {
    is_whole(value * 100.0)
}

fn shape(value: f64) -> usize {
    match value {
        _ if value <= 0.0 || !value.is_finite() => 0,
        _ if is_whole(value) => 1,
        _ => 2 + 2 * usize::from(value < 1.0) + usize::from(is_tidy(value)),
    }
}

/// An id below [`MEMBER_CLUES`].
pub fn of_member(value: Option<f64>) -> usize {
    value.map_or(HIDDEN, |value| 1 + shape(value))
}

/// Ids below [`PAIR_CLUES`]: which number is larger, and the shapes of their results.
pub fn of_pair(values: Option<(f64, f64)>) -> [usize; 5] {
    let Some((a, b)) = values else { return [HIDDEN; 5] };
    let result = |index: usize, value: f64| 4 + index * SHAPES + shape(value);
    [
        1 + usize::from(a >= b) + usize::from(a > b),
        result(0, a + b),
        result(1, a * b),
        result(2, a / b),
        result(3, b / a),
    ]
}
