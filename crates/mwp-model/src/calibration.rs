//! From a model's own probability to the chance that its answer is right.

use mwp_data::Problem;
use serde::{Deserialize, Serialize};

use crate::{Candidate, Search, Solver, file::storable, is_right, predict_texts};

/// Platt scaling: a line through the log-odds of the probability that a model gives its answer.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    slope: f64,
    intercept: f64,
}

impl Default for Calibration {
    /// Takes the model at its word.
    fn default() -> Self {
        Self { slope: 1.0, intercept: 0.0 }
    }
}

impl Calibration {
    /// Fits the line to a solver's answers on labelled problems.
    pub fn fit(solver: &dyn Solver, problems: &[Problem]) -> Self {
        let results = predict_texts(solver, problems.iter().map(Problem::text), &Search::default());
        let outcomes = results.iter().zip(problems).filter_map(|((_, prediction), problem)| {
            let (best, probability) = *answers(prediction.as_ref().ok()?).first()?;
            Some((log_odds(probability), is_right(best.answer(), problem)))
        });
        Self::regress(&outcomes.collect::<Vec<_>>())
    }

    /// The distinct answers among ranked candidates, each with its best candidate and the chance that it is right.
    pub fn confidences<'a>(&self, candidates: &'a [Candidate]) -> Vec<(&'a Candidate, f64)> {
        let mut answers = answers(candidates);
        let Some(((_, best), others)) = answers.split_first_mut() else { return answers };
        let confidence = self.apply(log_odds(*best));
        // The others share the doubt as they shared the model's.
        let doubt = (1.0 - *best).max(others.iter().map(|other| other.1).sum()).max(f64::MIN_POSITIVE);
        let mut ceiling = confidence;
        for (_, other) in others {
            ceiling = ceiling.min((1.0 - confidence) * *other / doubt);
            *other = ceiling;
        }
        *best = confidence;
        answers
    }

    fn apply(&self, log_odds: f64) -> f64 {
        1.0 / (1.0 + (-self.slope * log_odds - self.intercept).exp())
    }

    /// Logistic regression, pulled towards the default so that a handful of problems cannot decide it.
    fn regress(outcomes: &[(f64, bool)]) -> Self {
        const PULL: f64 = 1.0;
        let mut line = Self::default();
        // Newton's method with Böhning's bound on the curvature, which cannot overshoot.
        let curvature = |term: fn(f64) -> f64| outcomes.iter().map(|&(x, _)| term(x) / 4.0).sum::<f64>();
        let (xx, x1, ones) = (curvature(|x| x * x) + PULL, curvature(|x| x), curvature(|_| 1.0) + PULL);
        for _ in 0..500 {
            let (mut dslope, mut dintercept) = (PULL * (line.slope - 1.0), PULL * line.intercept);
            for &(x, right) in outcomes {
                let error = line.apply(x) - f64::from(right);
                dslope += error * x;
                dintercept += error;
            }
            line.slope -= (ones * dslope - x1 * dintercept) / (xx * ones - x1 * x1);
            line.intercept -= (xx * dintercept - x1 * dslope) / (xx * ones - x1 * x1);
        }
        Self { slope: storable(line.slope), intercept: storable(line.intercept) }
    }
}

/// Each distinct answer's best candidate, and the probability of all its candidates.
fn answers(candidates: &[Candidate]) -> Vec<(&Candidate, f64)> {
    let mut answers: Vec<(&Candidate, f64)> = Vec::new();
    for candidate in candidates {
        let known = candidate.log_probability().map(|log| f64::from(log).exp()).filter(|p| p.is_finite());
        let probability = known.unwrap_or(0.5 / candidates.len() as f64);
        match answers.iter_mut().find(|(seen, _)| seen.answer() == candidate.answer()) {
            Some((_, total)) => *total += probability,
            None => answers.push((candidate, probability)),
        }
    }
    answers
}

fn log_odds(probability: f64) -> f64 {
    // Past this, rounding in single precision would decide.
    let probability = probability.clamp(1e-5, 1.0 - 1e-5);
    (probability / (1.0 - probability)).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overconfident_model_is_brought_to_its_observed_rates() {
        let group = |x: f64, right: usize| (0..1000).map(move |index| (x, index < right));
        let line = Calibration::regress(&group(8.0, 900).chain(group(1.0, 300)).collect::<Vec<_>>());
        assert!((line.apply(8.0) - 0.9).abs() < 0.01 && (line.apply(1.0) - 0.3).abs() < 0.01, "{line:?}");
    }
}
