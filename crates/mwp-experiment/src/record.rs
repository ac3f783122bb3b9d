//! What a finished job leaves: all that the tables need, in a few kilobytes.

use std::collections::BTreeMap;

use mwp::evaluation::{Share, Summary};
use mwp_data::Scoring;
use serde::{Deserialize, Serialize};

use crate::{checksum::Checksums, definition::Definition, figure::Figure};

#[derive(Serialize, Deserialize)]
pub struct Record {
    pub definition: Definition,
    #[serde(default, skip_serializing_if = "Checksums::is_empty")]
    pub checksums: Checksums,
    /// A record that names none was scored as the papers do, and counts under any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Scoring>,
    #[serde(flatten)]
    pub measures: Measures,
}

#[derive(Serialize, Deserialize)]
pub struct Measures {
    /// None for a model that is not trained in epochs.
    pub training: Option<Training>,
    /// A 1 for each test problem that was answered rightly, else a 0.
    pub verdicts: String,
    /// How many were right, and of how many.
    figures: BTreeMap<String, (usize, usize)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Training {
    pub epochs: usize,
    pub chosen_epoch: usize,
    /// On the clock, without validation.
    pub seconds: f64,
    pub threads: usize,
    pub device: String,
}

impl Measures {
    pub fn new(
        training: Option<Training>,
        verdicts: impl Iterator<Item = bool>,
        summary: &Summary,
        unconstrained: Option<&Summary>,
    ) -> Self {
        let total = summary.answers.total();
        let of_all = |count| Share::new(count, total);
        let mut figures = vec![
            (Figure::Answers, summary.answers),
            (Figure::Equations, summary.equations),
            (Figure::WithoutTwins, summary.without_twins),
        ];
        if let Some(unconstrained) = unconstrained {
            figures.push((Figure::Unconstrained, unconstrained.answers));
            let ill_formed = unconstrained.errors.get("ill_formed").copied().unwrap_or(0);
            figures.extend(of_all(ill_formed).map(|share| (Figure::IllFormed, share)));
        }
        figures.extend(summary.by_operators.iter().filter_map(|it| Some((Figure::Operators(it.key?), it.share))));
        figures.extend(summary.by_template.iter().filter_map(|it| Some((Figure::Template(it.key.clone()?), it.share))));
        for stage in &summary.stages {
            figures.push((Figure::Stage(stage.key.clone()), stage.share));
            // A stage that checks each number has no share of the problems.
            let passed = of_all(stage.share.correct()).filter(|_| stage.share.total() <= total);
            figures.extend(passed.map(|share| (Figure::Passed(stage.key.clone()), share)));
        }
        let counts = figures.iter().map(|(figure, share)| (figure.to_string(), (share.correct(), share.total())));
        let verdicts = verdicts.map(|is_right| if is_right { '1' } else { '0' }).collect();
        Self { training, verdicts, figures: counts.collect() }
    }

    /// The share is of no problems if the figure applies to none.
    pub fn share(&self, figure: &Figure) -> Share {
        self.figures
            .get(&figure.to_string())
            .and_then(|&(correct, total)| Share::new(correct, total))
            .unwrap_or_default()
    }
}
