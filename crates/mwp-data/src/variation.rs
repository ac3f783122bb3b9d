//! The kinds of variant, and their ids.

use std::{fmt, str::FromStr};

use itertools::Itertools;

/// A way to turn a problem into another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variation {
    /// States the answer and asks for one of the given numbers.
    Reversal,
    /// Tells the same facts in another order.
    Reordering,
    /// Adds a fact whose number plays no part.
    Distractor,
    /// Asks for the total or difference of two like facts instead.
    Question,
    /// Takes the answer away: a needed fact goes or turns vague, the question goes or is about something else, or the
    /// facts contradict each other. The variant is labelled with a [`Refusal`](crate::Refusal).
    Unanswerable,
}

impl Variation {
    /// Every variation that gives a problem with an answer.
    pub const ALL: &[Self] = &[Self::Reversal, Self::Reordering, Self::Distractor, Self::Question];
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Reversal => "reversal",
            Self::Reordering => "reordering",
            Self::Distractor => "distractor",
            Self::Question => "question",
            Self::Unanswerable => "unanswerable",
        })
    }
}

impl FromStr for Variation {
    type Err = UnknownVariation;

    fn from_str(name: &str) -> Result<Self, UnknownVariation> {
        Self::ALL
            .iter()
            .copied()
            .chain([Self::Unanswerable])
            .find(|known| known.to_string() == name)
            .ok_or_else(|| UnknownVariation(name.into()))
    }
}

/// A name that is no [`Variation`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{:?} is no variation; choose from {}, unanswerable", .0, Variation::ALL.iter().join(", "))]
pub struct UnknownVariation(String);

/// The id of the problem that a variant was first made from. Any other id comes back as it is.
///
/// ```
/// assert_eq!(mwp_data::origin_id("17~reversal2~distractor1"), "17");
/// assert_eq!(mwp_data::origin_id("week~3"), "week~3");
/// ```
pub fn origin_id(mut id: &str) -> &str {
    while let Some((origin, suffix)) = id.rsplit_once('~')
        && suffix.trim_end_matches(|c: char| c.is_ascii_digit()).parse::<Variation>().is_ok()
    {
        id = origin;
    }
    id
}
