//! Seeded splits and folds.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Problem, origin_id, twin_key};

/// Divides problems by a seed. The same problems and seed give the same parts on every machine and in every release.
///
/// ```
/// use mwp_data::{Problem, Splitter};
///
/// let problems: Vec<_> = ('a'..='j').map(|name| Problem::new(name, format!("Double {name}."))).collect();
/// let split = Splitter::new(1).hold_out(&problems, 0.2)?;
/// assert_eq!((split.train.len(), split.test.len()), (8, 2));
/// # Ok::<(), mwp_data::SplitError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Splitter {
    seed: u64,
    twins_together: bool,
}

/// Problems in two parts, each in its original order.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// The problems that are not held out.
    pub train: Vec<Problem>,
    /// The problems that are held out.
    pub test: Vec<Problem>,
}

/// Why problems cannot be divided as asked.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SplitError {
    /// The share is not strictly between 0 and 1.
    #[error("the share to hold out must be above 0 and below 1, not {0}")]
    Share(f64),
    /// Fewer than two folds were asked for.
    #[error("there must be at least 2 folds, not {0}")]
    Folds(usize),
    /// A part would be empty.
    #[error("too few distinct problems ({found}, with twins counted once) to fill {parts} parts")]
    #[non_exhaustive]
    TooFew {
        /// The problems, with each group of twins that stays together counted once.
        found: usize,
        /// The parts asked for.
        parts: usize,
    },
}

impl Splitter {
    /// Keeps [twins](twin_key), and the variants of one [origin](origin_id), in one part, so that none leaks from
    /// training into testing.
    pub fn new(seed: u64) -> Self {
        Self { seed, twins_together: true }
    }

    /// With `false`, each problem is placed on its own, as in the papers.
    #[must_use]
    pub fn twins_together(self, twins_together: bool) -> Self {
        Self { twins_together, ..self }
    }

    /// Holds out about `share` of the problems, leaving neither part empty.
    ///
    /// # Errors
    ///
    /// If `share` is not between 0 and 1, or there are not two problems to separate.
    pub fn hold_out(&self, problems: &[Problem], share: f64) -> Result<Split, SplitError> {
        if !(share > 0.0 && share < 1.0) {
            return Err(SplitError::Share(share));
        }
        let groups = self.shuffled_groups(problems, 2)?;
        let wanted = ((problems.len() as f64 * share).round() as usize).clamp(1, problems.len() - 1);
        let mut held = vec![false; problems.len()];
        let mut count = 0;
        for group in &groups {
            if count + group.len() <= wanted {
                count += group.len();
                group.iter().for_each(|&index| held[index] = true);
            }
        }
        if count == 0 {
            groups.iter().min_by_key(|group| group.len()).into_iter().flatten().for_each(|&index| held[index] = true);
        }
        Ok(Split::by(problems, |index| held[index]))
    }

    /// The splits of a cross-validation: every problem is tested in exactly one.
    ///
    /// # Errors
    ///
    /// If `count` is below 2, or there are too few problems to fill the folds.
    pub fn folds<'a>(
        &self,
        problems: &'a [Problem],
        count: usize,
    ) -> Result<impl Iterator<Item = Split> + use<'a>, SplitError> {
        let folds = self.fold_numbers(problems, count)?;
        Ok((0..count).map(move |fold| Split::by(problems, |index| folds[index] == fold)))
    }

    pub(crate) fn fold_numbers(&self, problems: &[Problem], count: usize) -> Result<Vec<usize>, SplitError> {
        if count < 2 {
            return Err(SplitError::Folds(count));
        }
        let mut groups = self.shuffled_groups(problems, count)?;
        // With the largest groups placed first, the single problems even the folds out.
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let mut sizes = vec![0; count];
        let mut folds = vec![0; problems.len()];
        for group in groups {
            let smallest = (0..count).min_by_key(|&fold| sizes[fold]).unwrap_or(0);
            sizes[smallest] += group.len();
            group.into_iter().for_each(|index| folds[index] = smallest);
        }
        Ok(folds)
    }

    fn shuffled_groups(&self, problems: &[Problem], parts: usize) -> Result<Vec<Vec<usize>>, SplitError> {
        let groups =
            if self.twins_together { families(problems) } else { (0..problems.len()).map(|i| vec![i]).collect() };
        if groups.len() < parts {
            return Err(SplitError::TooFew { found: groups.len(), parts });
        }
        // ChaCha's stream is fixed for good, which `rand`'s shuffle is not.
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut random = ChaCha8Rng::from_seed(seed);
        let mut drawn: Vec<_> = groups.into_iter().map(|group| (random.next_u64(), group)).collect();
        drawn.sort();
        Ok(drawn.into_iter().map(|(_, group)| group).collect())
    }
}

impl Split {
    fn by(problems: &[Problem], is_held_out: impl Fn(usize) -> bool) -> Self {
        let part =
            |held| (0..problems.len()).filter(|&i| is_held_out(i) == held).map(|i| problems[i].clone()).collect();
        Self { train: part(false), test: part(true) }
    }
}

/// The indices of each group that twins and shared origins link, in order of first appearance.
fn families(problems: &[Problem]) -> Vec<Vec<usize>> {
    // Joined files repeat ids, so an id links problems only if some variant was made of it.
    let varied: HashSet<&str> =
        problems.iter().filter(|it| origin_id(it.id()) != it.id()).map(|it| origin_id(it.id())).collect();
    let by_origin = (0..problems.len()).into_group_map_by(|&index| origin_id(problems[index].id()));
    let kin = by_origin.into_iter().filter_map(|(origin, group)| varied.contains(origin).then_some(group));

    // Each problem points to an earlier one of its family, and the first to itself.
    let mut earlier: Vec<usize> = (0..problems.len()).collect();
    let first = |earlier: &mut [usize], mut index: usize| {
        while earlier[index] != index {
            earlier[index] = earlier[earlier[index]];
            index = earlier[index];
        }
        index
    };
    for (a, b) in twin_groups(problems).into_iter().chain(kin).flat_map(|group| group.into_iter().tuple_windows()) {
        let (a, b) = (first(&mut earlier, a), first(&mut earlier, b));
        earlier[a.max(b)] = a.min(b);
    }
    (0..problems.len()).into_group_map_by(|&index| first(&mut earlier, index)).into_values().sorted().collect()
}

/// The indices of each group of twins, in order of first appearance.
pub(crate) fn twin_groups(problems: &[Problem]) -> Vec<Vec<usize>> {
    let mut positions = HashMap::new();
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, problem) in problems.iter().enumerate() {
        let position = *positions.entry(twin_key(problem.text())).or_insert(groups.len());
        if position == groups.len() {
            groups.push(Vec::new());
        }
        groups[position].push(index);
    }
    groups
}
