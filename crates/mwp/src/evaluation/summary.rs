//! The figures of a set of marks.

use std::{cmp::Reverse, collections::BTreeMap};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Mark, Share};

/// Where each band of confidence starts.
const BANDS: [f64; 5] = [0.0, 0.3, 0.5, 0.7, Summary::CONFIDENT];

/// Accuracy and its breakdowns. It serializes as `mwp eval --json` prints it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// Right answers, of all problems.
    #[serde(flatten)]
    pub answers: Share,
    /// Equations that are the same function as the label's, of all problems.
    pub equations: Share,
    /// Right answers, of the problems that have no twin in the model's training data.
    pub without_twins: Share,
    /// The share of all problems where the model wrote no expression over their numbers.
    pub ill_formed: f64,
    /// How many problems got no answer, by [error code](crate::SolveError::code).
    pub errors: BTreeMap<String, usize>,
    /// How many problems have no label to compare with. They count as wrong.
    pub unlabelled: usize,
    /// Right answers, of those with a confidence of [`Summary::CONFIDENT`] or more.
    pub confident: Share,
    /// Right answers, of the sure ones. Records from before this figure have none.
    #[serde(default)]
    pub sure: Option<Share>,
    /// Right answers by confidence, from low to high, without the empty bands.
    pub reliability: Vec<ConfidenceBand>,
    /// Right answers by the number of operators in the label. Problems without an equation come last.
    pub by_operators: Vec<Group<Option<usize>>>,
    /// Right answers by the label's canonical template, the commonest first.
    pub by_template: Vec<Group<Option<String>>>,
    /// The model's checks of its inner stages, on the problems whose equation it could write.
    pub stages: Vec<Group<String>>,
}

/// The problems that have something in common.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group<K> {
    /// What they have in common.
    pub key: K,
    /// How many of them were right.
    #[serde(flatten)]
    pub share: Share,
}

/// The answers of similar confidence. If confidence is calibrated, their accuracy is near its mean.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ConfidenceBand {
    /// The least confidence of the band.
    pub from: f64,
    /// Where the next band starts, or 1.
    pub to: f64,
    /// The mean confidence of its answers.
    pub mean_confidence: f64,
    /// How many of them were right.
    #[serde(flatten)]
    pub share: Share,
}

impl Summary {
    /// The confidence from which an answer counts as confident.
    pub const CONFIDENT: f64 = 0.9;

    /// Counts the marks.
    pub fn of(marks: &[Mark]) -> Self {
        let among = |keep: fn(&Mark) -> bool| marks.iter().filter(|mark| keep(mark)).map(Mark::is_right).collect();
        let errors = marks.iter().filter_map(|mark| mark.error.map(str::to_owned)).counts();
        let mut by_operators = groups(marks.iter().map(|mark| (mark.label_operators, mark.correct)));
        by_operators.sort_by_key(|group| group.key.is_none());
        let mut by_template =
            groups(marks.iter().map(|mark| (mark.label_template.as_ref().map(ToString::to_string), mark.correct)));
        by_template.sort_by_key(|group| (group.key.is_none(), Reverse(group.share.total())));
        Self {
            answers: among(|_| true),
            equations: marks.iter().map(|mark| mark.equation_correct).collect(),
            without_twins: among(|mark| !mark.twin),
            ill_formed: errors.get("ill_formed").map_or(0.0, |&count| count as f64 / marks.len() as f64),
            errors: errors.into_iter().collect(),
            unlabelled: marks.iter().filter(|mark| !mark.has_label).count(),
            confident: among(|mark| mark.confidence.is_some_and(|confidence| confidence >= Self::CONFIDENT)),
            sure: Some(among(|mark| mark.sure)),
            reliability: reliability(marks),
            by_operators,
            by_template,
            stages: groups(marks.iter().flat_map(|mark| &mark.stages).map(|&(name, right)| (name.to_owned(), right))),
        }
    }
}

/// In the order of their keys.
fn groups<K: Ord>(outcomes: impl Iterator<Item = (K, bool)>) -> Vec<Group<K>> {
    let mut groups: BTreeMap<K, Vec<bool>> = BTreeMap::new();
    for (key, right) in outcomes {
        groups.entry(key).or_default().push(right);
    }
    groups.into_iter().map(|(key, outcomes)| Group { key, share: outcomes.into_iter().collect() }).collect()
}

fn reliability(marks: &[Mark]) -> Vec<ConfidenceBand> {
    let answers = marks.iter().filter_map(|mark| Some((mark.confidence?, mark.correct)));
    let bands = answers.into_group_map_by(|&(confidence, _)| BANDS[1..].partition_point(|&from| from <= confidence));
    let band = |(index, answers): (usize, Vec<(f64, bool)>)| ConfidenceBand {
        from: BANDS[index],
        to: BANDS.get(index + 1).copied().unwrap_or(1.0),
        mean_confidence: answers.iter().map(|answer| answer.0).sum::<f64>() / answers.len() as f64,
        share: answers.iter().map(|answer| answer.1).collect(),
    };
    bands.into_iter().sorted_by_key(|(index, _)| *index).map(band).collect()
}
