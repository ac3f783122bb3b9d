//! How a row of numbers goes on. A model sees no digits, so it has to be told.

use itertools::Itertools;
use mwp_normalize::{Op, Rational};

use crate::request::Words;

const ASKS: &str = "pattern|sequence|continue|next|series|missing|term|keep|规律|照这样|数列|依次|接着";

/// How each number of a row follows from those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pattern {
    /// 5, 9, 13
    SameStep,
    /// 3, 6, 12
    SameFactor,
    /// 2, 3, 5, 8
    GrowingStep,
}

impl Pattern {
    pub(crate) fn of(words: &Words, numbers: &[Rational]) -> Option<Self> {
        let changes = |row: &[Rational], op: Op| {
            row.iter()
                .tuple_windows()
                .map(|(before, after)| op.apply(after, before).unwrap_or(Rational::ZERO))
                .collect_vec()
        };
        let repeats = |row: &[Rational]| row.iter().tuple_windows().any(|(a, b)| a == b && !a.is_zero());
        let steps = words.has(ASKS).then(|| changes(numbers, Op::Sub))?;
        let found = [
            (Self::GrowingStep, repeats(&changes(&steps, Op::Sub))),
            (Self::SameStep, repeats(&steps)),
            (Self::SameFactor, repeats(&changes(numbers, Op::Div))),
        ];
        found.into_iter().find_map(|(pattern, holds)| holds.then_some(pattern))
    }
}
