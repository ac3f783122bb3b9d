//! New labelled problems made from old ones.

mod chinese;
mod english;
mod origin;
mod random;
mod spoil;
mod stranger;

use itertools::Itertools;

use self::{origin::Origin, random::Random};
use crate::{Language, Problem, Variation};

/// Makes variants of labelled problems, in English and Chinese.
///
/// It works by rules of grammar and leaves alone what they do not cover, so many problems have no variant. Every
/// variant's equation has exactly its answer as value, and [binds](crate::bind) with 1 and the constants that the
/// original needs.
///
/// ```
/// use mwp_data::{Augmenter, Problem, Variation};
///
/// let text = "Ana had 9 figs. She ate 4 of them. How many figs does she have left?";
/// let problem = Problem::new("7", text).with_equation("9 - 4".parse()?);
/// let variant = &Augmenter::new(1).with_variations([Variation::Reversal]).variants(&problem)[0];
/// assert_eq!(
///     variant.text(),
///     "Ana had some figs. She ate 4 of them. She has 5 figs left. How many figs did Ana have at first?"
/// );
/// assert_eq!(variant.equation().unwrap().to_string(), "5 + 4");
/// assert_eq!((variant.id(), mwp_data::origin_id(variant.id())), ("7~reversal1", "7"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Augmenter {
    seed: u64,
    variations: Vec<Variation>,
    limit: usize,
}

impl Augmenter {
    /// Makes up to two variants of each kind.
    pub fn new(seed: u64) -> Self {
        Self { seed, variations: Variation::ALL.to_vec(), limit: 2 }
    }

    /// Makes only these kinds.
    #[must_use]
    pub fn with_variations(self, variations: impl IntoIterator<Item = Variation>) -> Self {
        Self { variations: variations.into_iter().unique().collect(), ..self }
    }

    /// Makes up to `limit` variants of each kind for each problem.
    #[must_use]
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// The variants of a problem, which depend on nothing but it and the settings. There are none if it has no
    /// equation, or one that misses its answer or does not bind.
    pub fn variants(&self, problem: &Problem) -> Vec<Problem> {
        let origin =
            self.variations.iter().any(|it| Variation::ALL.contains(it)).then(|| Origin::of(problem)).flatten();
        let mut variants = Vec::new();
        for &variation in &self.variations {
            let mut random = Random::new(self.seed, &format!("{variation} {}", problem.text()));
            if variation == Variation::Unanswerable {
                variants.extend(spoil::variants(problem, self.limit, &mut random));
                continue;
            }
            let Some(origin) = &origin else { continue };
            let drafts = match origin.language() {
                Language::English => english::drafts(origin, variation, &mut random),
                Language::Chinese => chinese::drafts(origin, variation, &mut random),
                _ => Vec::new(),
            };
            let drafts = random.shuffled(drafts).into_iter().unique_by(|draft| draft.text.clone());
            let sound = drafts.filter_map(|draft| Some((origin.answer_to(&draft)?, draft)));
            for ((answer, draft), number) in sound.take(self.limit).zip(1..) {
                let id = format!("{}~{variation}{number}", problem.id());
                variants.push(Problem::new(id, draft.text).with_equation(draft.equation).with_answer(answer));
            }
        }
        variants
    }
}
