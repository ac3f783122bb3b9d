//! Math-EN's ensemble, and a second rule for it.

use std::mem::discriminant;

use itertools::Itertools;
use mwp_data::{Reader, Reading};
use mwp_model::{Architecture, Candidate, Catalog, Error, Failure, ModelFile, Prediction, Search, Solver};
use serde::{Deserialize, Serialize};

use crate::members::{Members, file_of, probability};

/// The architecture of what [`combine`] makes.
pub const ENSEMBLE: Architecture = Architecture::new("ensemble", load);

/// How an ensemble chooses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rule {
    /// Math-EN's: the equation with the highest generation probability wins.
    Max,
    /// Equivalent equations pool their probability, across members and beams.
    Sum,
}

#[derive(Serialize, Deserialize)]
struct Settings {
    rule: Rule,
}

/// One model made of several. It has its first member's calibration until you fit another.
///
/// # Errors
/// If there are no members, or they are nested too deeply.
pub fn combine(members: Vec<ModelFile>, rule: Rule) -> Result<ModelFile, Error> {
    let mut file = file_of(ENSEMBLE.name(), &Settings { rule }, members)?;
    file.set_calibration(file.members()[0].calibration());
    Ok(file)
}

pub(crate) struct Ensemble {
    pub members: Members,
    pub rule: Rule,
}

fn load(file: &ModelFile, catalog: &Catalog) -> Result<Box<dyn Solver>, Error> {
    Ok(Box::new(Ensemble { members: Members::load(file, catalog)?, rule: file.settings::<Settings>()?.rule }))
}

impl Solver for Ensemble {
    fn reader(&self) -> &Reader {
        &self.members.reader
    }

    fn predict(&self, readings: &[Reading], search: &Search) -> Vec<Prediction> {
        self.members.predict(readings, search).into_iter().map(|predictions| choose(self.rule, predictions)).collect()
    }
}

fn choose(rule: Rule, predictions: Vec<Prediction>) -> Prediction {
    let voters = predictions.len();
    let (candidates, failures): (Vec<_>, Vec<_>) = predictions.into_iter().partition_result();
    let votes = candidates
        .into_iter()
        .enumerate()
        .flat_map(|(voter, all): (_, Vec<_>)| all.into_iter().map(move |it| (voter, it)));
    // The likeliest spelling of each function, with the function's probability, and with that by each member.
    let mut functions: Vec<(Candidate, f32, Vec<f32>)> = Vec::new();
    for (voter, candidate) in votes.sorted_by(|a, b| probability(&b.1).total_cmp(&probability(&a.1))) {
        let is_same = |other: &Candidate| {
            other.answer() == candidate.answer()
                && discriminant(other.form()) == discriminant(candidate.form())
                && other.template().key().ok().zip(candidate.template().key().ok()).is_none_or(|(a, b)| a == b)
        };
        let (own, known) = (probability(&candidate), functions.iter().position(|(other, ..)| is_same(other)));
        if known.is_none() {
            functions.push((candidate, 0.0, vec![0.0; voters]));
        }
        let at = known.unwrap_or(functions.len() - 1);
        let (_, total, by_member) = &mut functions[at];
        *total = if rule == Rule::Sum { *total + own / voters as f32 } else { total.max(own) };
        by_member[voter] += own;
    }
    if functions.is_empty() {
        return Err(failures.into_iter().next().unwrap_or(Failure::NoCandidate));
    }
    functions.sort_by(|a, b| b.1.total_cmp(&a.1));
    let ranked = functions.into_iter().map(|(candidate, total, by_member)| {
        candidate.with_log_probability(total.ln()).with_agreement(by_member.into_iter().fold(1.0, f32::min))
    });
    Ok(ranked.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranking(rule: Rule) -> Vec<(String, f32)> {
        let member = |outputs: &[(&str, f32)]| {
            let candidate =
                |text: &str| Candidate::new(text.parse().unwrap(), &[9.into(), 2.into(), 2.into()]).unwrap();
            Ok(outputs.iter().map(|&(text, p)| candidate(text).with_log_probability(p.ln())).collect())
        };
        let predictions = vec![
            member(&[("n1 * n2", 0.6), ("n1 - n2 - n3", 0.4)]),
            member(&[("n1 - (n2 + n3)", 0.5), ("n1 - n3 - n2", 0.3), ("n1 * n3", 0.2)]),
            Err(Failure::IllFormed),
            Err(Failure::IllFormed),
        ];
        let ranked = choose(rule, predictions).unwrap();
        ranked.iter().map(|it| (it.template().to_string(), (probability(it) * 100.0).round())).collect()
    }

    #[test]
    fn the_surest_member_wins_under_max_and_agreement_under_sum() {
        let listed = |rows: [(&str, f32); 3]| rows.map(|(text, percent)| (text.to_owned(), percent));
        assert_eq!(ranking(Rule::Max), listed([("n1 * n2", 60.0), ("n1 - (n2 + n3)", 50.0), ("n1 * n3", 20.0)]));
        assert_eq!(ranking(Rule::Sum), listed([("n1 - (n2 + n3)", 30.0), ("n1 * n2", 15.0), ("n1 * n3", 5.0)]));
    }
}
