//! A proportion and its uncertainty.

use std::{fmt, iter::Sum};

use serde::{Deserialize, Serialize};

/// The 97.5th percentile of the standard normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// So many right out of so many. It is collected from `bool`s, and shares of separate sets add up.
///
/// It serializes as `total`, `correct`, `accuracy` and `interval`; the last two are null for an empty set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Share {
    correct: usize,
    total: usize,
}

impl Share {
    /// A share, unless more are right than there are.
    pub fn new(correct: usize, total: usize) -> Option<Self> {
        (correct <= total).then_some(Self { correct, total })
    }

    /// How many were right.
    pub fn correct(&self) -> usize {
        self.correct
    }

    /// How many there were.
    pub fn total(&self) -> usize {
        self.total
    }

    /// The share from 0 to 1, unless the set is empty.
    pub fn accuracy(&self) -> Option<f64> {
        (self.total > 0).then(|| self.correct as f64 / self.total as f64)
    }

    /// Wilson's 95% score interval, unless the set is empty.
    pub fn interval(&self) -> Option<(f64, f64)> {
        let (p, n) = (self.accuracy()?, self.total as f64);
        let centre = (n * p + Z * Z / 2.0) / (n + Z * Z);
        let reach = Z * (n * p * (1.0 - p) + Z * Z / 4.0).sqrt() / (n + Z * Z);
        Some(((centre - reach).clamp(0.0, p), (centre + reach).clamp(p, 1.0)))
    }
}

impl FromIterator<bool> for Share {
    fn from_iter<I: IntoIterator<Item = bool>>(outcomes: I) -> Self {
        outcomes.into_iter().map(|right| Self { correct: right.into(), total: 1 }).sum()
    }
}

impl Sum for Share {
    fn sum<I: Iterator<Item = Self>>(shares: I) -> Self {
        shares.fold(Self::default(), |sum, share| Self {
            correct: sum.correct.saturating_add(share.correct),
            total: sum.total.saturating_add(share.total),
        })
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((accuracy, (low, high))) = self.accuracy().zip(self.interval()) else {
            return f.write_str("no problems");
        };
        let [accuracy, low, high] = [accuracy, low, high].map(|share| 100.0 * share);
        write!(f, "{accuracy:.1}% ({} of {}; 95% interval {low:.1} to {high:.1})", self.correct, self.total)
    }
}

#[derive(Serialize, Deserialize)]
struct Written {
    total: usize,
    correct: usize,
    #[serde(skip_deserializing)]
    accuracy: Option<f64>,
    #[serde(skip_deserializing)]
    interval: Option<(f64, f64)>,
}

impl From<Share> for Written {
    fn from(share: Share) -> Self {
        Self { total: share.total, correct: share.correct, accuracy: share.accuracy(), interval: share.interval() }
    }
}

impl TryFrom<Written> for Share {
    type Error = &'static str;

    fn try_from(Written { total, correct, .. }: Written) -> Result<Self, Self::Error> {
        Self::new(correct, total).ok_or("`correct` is more than `total`")
    }
}
