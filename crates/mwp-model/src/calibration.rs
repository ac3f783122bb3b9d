//! From a model's own probability to the chance that its answer is right.

use std::array;

use mwp_data::Problem;
use mwp_normalize::Node;
use mwp_text::{Reading, Token};
use serde::{Deserialize, Serialize};

use crate::{Proposal, Search, Solver, ask::verdicts};

const SIGNS: usize = 6;
const TERMS: usize = 2 + SIGNS;
/// With fewer problems, only the line is fitted.
const MIN_FOR_SIGNS: usize = 500;

/// Logistic regression on the log-odds of the probability that a model gives its answer, which alone is Platt scaling,
/// and with school reading on other signs of a wrong answer too.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    slope: f64,
    intercept: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    signs: Option<[f64; SIGNS]>,
}

impl Default for Calibration {
    /// Takes the model at its word.
    fn default() -> Self {
        Self { slope: 1.0, intercept: 0.0, signs: None }
    }
}

impl Calibration {
    /// Fits it to a solver's answers on labelled problems. An answer to one that has none counts as wrong.
    pub fn fit(solver: &dyn Solver, problems: &[Problem]) -> Self {
        let verdicts = verdicts(solver, problems, &Search::default());
        let has_signs =
            verdicts.len() >= MIN_FOR_SIGNS && verdicts.iter().flat_map(|it| &it.0).all(|it| it.reading.is_school());
        let outcomes = verdicts.iter().filter_map(|(parts, is_right)| {
            let [asked] = &parts[..] else { return None };
            let mut terms = terms(asked.proposals().ok()?.first()?, &asked.reading);
            terms[if has_signs { TERMS } else { 2 }..].fill(0.0);
            Some((terms, *is_right))
        });
        let [slope, intercept, signs @ ..] = regress(&outcomes.collect::<Vec<_>>()).map(storable);
        Self { slope, intercept, signs: has_signs.then_some(signs) }
    }

    /// For each of a question's ranked answers, the chance that it is right.
    pub fn confidences(&self, proposals: &[Proposal<'_>], reading: &Reading) -> Vec<f64> {
        let Some((best, others)) = proposals.split_first() else { return Vec::new() };
        let weights = [self.slope, self.intercept].into_iter().chain(self.signs.into_iter().flatten());
        let confidence = chance(weights, &terms(best, reading));
        // The others share the doubt as they shared the model's.
        let doubt = (1.0 - best.probability).max(others.iter().map(|it| it.probability).sum()).max(f64::MIN_POSITIVE);
        let shares = others.iter().scan(confidence, |ceiling, other| {
            *ceiling = ceiling.min((1.0 - confidence) * other.probability / doubt);
            Some(*ceiling)
        });
        [confidence].into_iter().chain(shares).collect()
    }
}

/// The log-odds, 1, and the signs. Model files hold their weights in this order.
fn terms(proposal: &Proposal<'_>, reading: &Reading) -> [f64; TERMS] {
    let template = proposal.candidate.template();
    let quantities = reading.tokens().iter().filter_map(Token::quantity);
    let unused = quantities.filter(|&index| !template.nodes().contains(&Node::Quantity(index))).count();
    let number = proposal.answer.number();
    [
        log_odds(proposal.probability),
        1.0,
        log_odds(proposal.agreement),
        unused.min(3) as f64,
        template.operator_count() as f64 - 2.0,
        f64::from(number.is_some_and(|number| !number.is_integer())),
        f64::from(number.is_some_and(|number| number.to_decimal().is_none_or(|decimal| decimal.len() > 7))),
        (reading.tokens().len() as f64 / 40.0).ln(),
    ]
}

fn chance(weights: impl IntoIterator<Item = f64>, terms: &[f64; TERMS]) -> f64 {
    1.0 / (1.0 + (-weights.into_iter().zip(terms).map(|(weight, term)| weight * term).sum::<f64>()).exp())
}

fn log_odds(probability: f64) -> f64 {
    // Past this, rounding in single precision would decide.
    let probability = probability.clamp(1e-5, 1.0 - 1e-5);
    (probability / (1.0 - probability)).ln()
}

/// The weights, pulled towards the default so that a handful of problems cannot decide them.
fn regress(outcomes: &[([f64; TERMS], bool)]) -> [f64; TERMS] {
    const PULL: f64 = 1.0;
    let default: [f64; TERMS] = array::from_fn(|term| f64::from(term == 0));
    // Newton's method with Böhning's bound on the curvature, which cannot overshoot.
    let bound =
        |a: usize, b: usize| outcomes.iter().map(|(x, _)| x[a] * x[b] / 4.0).sum::<f64>() + PULL * f64::from(a == b);
    let curvature = array::from_fn(|a| array::from_fn(|b| bound(a, b)));
    let mut weights = default;
    for _ in 0..500 {
        let mut slopes: [f64; TERMS] = array::from_fn(|term| PULL * (weights[term] - default[term]));
        for (terms, is_right) in outcomes {
            let error = chance(weights, terms) - f64::from(*is_right);
            slopes.iter_mut().zip(terms).for_each(|(slope, term)| *slope += error * term);
        }
        weights.iter_mut().zip(solve(curvature, slopes)).for_each(|(weight, change)| *weight -= change);
    }
    weights
}

/// Gauss-Jordan elimination, which needs no pivoting as the matrix is positive definite.
fn solve(mut matrix: [[f64; TERMS]; TERMS], mut sides: [f64; TERMS]) -> [f64; TERMS] {
    for pivot in 0..TERMS {
        for row in (0..TERMS).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = array::from_fn(|column| matrix[row][column] - factor * matrix[pivot][column]);
            sides[row] -= factor * sides[pivot];
        }
    }
    array::from_fn(|row| sides[row] / matrix[row][row])
}

/// Rounds a number so that it comes back from JSON unchanged, as one of 17 digits may not.
pub(crate) fn storable(number: f64) -> f64 {
    (number * 1e8).round() / 1e8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overconfident_model_is_brought_to_its_observed_rates() {
        let case = |log_odds: f64, unused: f64| [log_odds, 1.0, 0.0, unused, 0.0, 0.0, 0.0, 0.0];
        let groups = [(case(8.0, 0.0), 900), (case(1.0, 0.0), 300), (case(8.0, 2.0), 500)];
        let outcomes = groups.iter().flat_map(|&(terms, right)| (0..1000).map(move |index| (terms, index < right)));
        let weights = regress(&outcomes.collect::<Vec<_>>());
        for (terms, right) in groups {
            assert!((chance(weights, &terms) - f64::from(right) / 1000.0).abs() < 0.01, "{weights:?}");
        }
    }
}
