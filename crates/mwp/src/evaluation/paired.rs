//! Two solvers on the same problems.

use serde::Serialize;

/// How two solvers differ. It is collected from pairs that say, for each problem, whether each was right.
///
/// ```
/// let paired: mwp::evaluation::Paired = [(true, false); 6].into_iter().chain([(true, true); 94]).collect();
/// assert!((paired.p_value - 1.0 / 32.0).abs() < 1e-12);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Paired {
    /// The number of problems that only the first got right.
    pub only_first: usize,
    /// The number that only the second got right.
    pub only_second: usize,
    /// McNemar's exact two-sided test: the chance of a split at least this uneven if both were equally good.
    pub p_value: f64,
}

impl FromIterator<(bool, bool)> for Paired {
    fn from_iter<I: IntoIterator<Item = (bool, bool)>>(pairs: I) -> Self {
        let (mut only_first, mut only_second) = (0, 0);
        for (first, second) in pairs {
            only_first += usize::from(first && !second);
            only_second += usize::from(second && !first);
        }
        Self { only_first, only_second, p_value: p_value(only_first, only_second) }
    }
}

fn p_value(a: usize, b: usize) -> f64 {
    let tosses = a + b;
    // In logarithms, since 2 to the -1075th is 0 in floating point.
    let mut log_chance = -(tosses as f64) * std::f64::consts::LN_2;
    let mut tail = log_chance.exp();
    for heads in 1..=a.min(b) {
        log_chance += ((tosses - heads + 1) as f64 / heads as f64).ln();
        tail += log_chance.exp();
    }
    (2.0 * tail).min(1.0)
}
