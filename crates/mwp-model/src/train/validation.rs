//! The problems that a run sets aside when it is given none to validate on.

use mwp_data::{Problem, Splitter};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

const MAX_HELD_OUT: usize = 1_000;
/// With fewer problems, luck would choose the epoch.
const MIN_TO_CHOOSE: usize = 30;

/// How they are drawn. A checkpoint records it, since a run must go on with the problems that it began with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Draw {
    /// Each problem on its own, as in a checkpoint that names no way.
    #[default]
    Shuffled,
    TwinsTogether,
}

pub(super) struct Parts {
    pub problems: Vec<Problem>,
    pub validation: Vec<Problem>,
    /// Whether the validation problems choose the epoch. If not, the last is kept.
    pub chooses: bool,
}

impl Draw {
    /// Holds out a tenth. Problems that are too few or too alike for that serve as both.
    pub(super) fn split(self, all: &[Problem], seed: u64) -> Parts {
        let count = (all.len() / 10).min(MAX_HELD_OUT);
        let parts = match self {
            _ if count == 0 => None,
            Self::Shuffled => {
                let mut problems = all.to_vec();
                problems.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
                let validation = problems.split_off(all.len() - count);
                Some((problems, validation))
            }
            Self::TwinsTogether => {
                let split = Splitter::new(seed).hold_out(all, count as f64 / all.len() as f64).ok();
                split.filter(|split| split.test.len() <= 2 * count).map(|split| (split.train, split.test))
            }
        };
        match parts {
            Some((problems, validation)) => Parts { problems, chooses: validation.len() >= MIN_TO_CHOOSE, validation },
            None => Parts { problems: all.to_vec(), validation: all.to_vec(), chooses: true },
        }
    }
}
