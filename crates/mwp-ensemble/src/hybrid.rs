//! Retrieval where a training problem is similar enough, and another model elsewhere.

use itertools::Itertools;
use mwp_data::{Problem, Reader, Reading};
use mwp_model::{
    Architecture, Calibration, Catalog, Error, ModelFile, Prediction, Search, Solver, is_right, predict_texts,
};
use serde::{Deserialize, Serialize};

use crate::{
    RETRIEVAL,
    members::{Members, file_of, probability},
};

/// The architecture of what [`hybrid`] makes.
pub const HYBRID: Architecture = Architecture::new("hybrid", load);
/// Above every similarity.
const NEVER: f32 = 2.0;
/// The slopes that are tried are this many steps of a tenth.
pub(crate) const SLOPE_STEPS: u8 = 15;

/// Retrieval answers where its similarity reaches `threshold`, plus `slope` times the other model's probability.
#[derive(Serialize, Deserialize)]
struct Settings {
    threshold: f32,
    #[serde(default)]
    slope: f32,
    /// The share of the validation problems that retrieval answers.
    retrieved: Option<f32>,
}

/// T-RNN's hybrid, which prefers retrieval from the similarity on at which that answers the most validation problems
/// rightly.
///
/// # Errors
/// If `retrieval` is of another architecture, a model cannot be loaded, or there are no validation problems.
pub fn hybrid(
    retrieval: ModelFile,
    model: ModelFile,
    validation: &[Problem],
    catalog: &Catalog,
) -> Result<ModelFile, Error> {
    fit(retrieval, model, validation, catalog, 0)
}

/// A hybrid that asks for more similarity the surer the model is, by a line fitted to the validation problems.
///
/// # Errors
/// As [`hybrid`].
pub fn hybrid_by_confidence(
    retrieval: ModelFile,
    model: ModelFile,
    validation: &[Problem],
    catalog: &Catalog,
) -> Result<ModelFile, Error> {
    fit(retrieval, model, validation, catalog, SLOPE_STEPS)
}

/// The share of its validation problems that a hybrid answers by retrieval, if its file says.
pub fn retrieved_share(file: &ModelFile) -> Option<f32> {
    file.settings::<Settings>().ok().filter(|_| file.architecture() == HYBRID.name())?.retrieved
}

fn fit(
    retrieval: ModelFile,
    model: ModelFile,
    validation: &[Problem],
    catalog: &Catalog,
    slope_steps: u8,
) -> Result<ModelFile, Error> {
    Error::require(retrieval.architecture() == RETRIEVAL.name(), "members", "a hybrid needs a retrieval model")?;
    let settings = choose_line([&*catalog.load(&retrieval)?, &*catalog.load(&model)?], validation, slope_steps)?;
    let mut file = file_of(HYBRID.name(), &settings, vec![retrieval, model])?;
    file.set_calibration(Calibration::fit(&*catalog.load(&file)?, validation));
    Ok(file)
}

/// The hybrid of a retrieval and another solver, in that order.
pub(crate) fn of_solvers(
    solvers: Vec<Box<dyn Solver>>,
    validation: &[Problem],
    slope_steps: u8,
) -> Result<Box<dyn Solver>, Error> {
    let [retrieval, model] = &solvers[..] else { return Err(Error::setting("members", "a hybrid has two")) };
    let settings = choose_line([&**retrieval, &**model], validation, slope_steps)?;
    Ok(Box::new(Hybrid { members: Members::new(solvers)?, settings }))
}

fn choose_line(solvers: [&dyn Solver; 2], validation: &[Problem], slope_steps: u8) -> Result<Settings, Error> {
    Error::require(!validation.is_empty(), "valid", "a hybrid needs problems to choose its threshold on")?;
    let [retrieved, modelled] = solvers.map(|solver| {
        let results = predict_texts(solver, validation.iter().map(Problem::text), &Search::default());
        results.into_iter().zip(validation).map(|((_, prediction), problem)| {
            let best = prediction.iter().flatten().next();
            best.map_or((0.0, false), |best| (probability(best), is_right(best.answer(), problem)))
        })
    });
    let cases = retrieved.zip(modelled).map(|(retrieved, modelled)| Case {
        similarity: retrieved.0,
        probability: modelled.0,
        gain: i32::from(retrieved.1) - i32::from(modelled.1),
    });
    Ok(best_line(&cases.collect_vec(), slope_steps))
}

/// A validation problem, and the right answers that retrieving it gains: 1, 0 or −1.
struct Case {
    similarity: f32,
    probability: f32,
    gain: i32,
}

fn margin(similarity: f32, probability: f32, slope: f32) -> f32 {
    similarity - slope * probability
}

/// The flattest and highest line with the greatest sum of the gains on or above it.
fn best_line(cases: &[Case], slope_steps: u8) -> Settings {
    let (mut best, mut most) = (Settings { threshold: NEVER, slope: 0.0, retrieved: Some(0.0) }, 0);
    for slope in (0..=slope_steps).map(|step| f32::from(step) / 10.0) {
        let margins = cases.iter().map(|case| (margin(case.similarity, case.probability, slope), case.gain));
        let margins = margins.sorted_by(|a, b| b.0.total_cmp(&a.0)).collect_vec();
        let (mut total, mut count) = (0, 0);
        for equals in margins.chunk_by(|a, b| a.0 == b.0) {
            total += equals.iter().map(|(_, gain)| gain).sum::<i32>();
            count += equals.len();
            if total > most {
                let retrieved = Some(count as f32 / cases.len() as f32);
                (best, most) = (Settings { threshold: equals[0].0, slope, retrieved }, total);
            }
        }
    }
    best
}

struct Hybrid {
    members: Members,
    settings: Settings,
}

fn load(file: &ModelFile, catalog: &Catalog) -> Result<Box<dyn Solver>, Error> {
    Error::require(file.members().len() == 2, "members", "a hybrid has two")?;
    Ok(Box::new(Hybrid { members: Members::load(file, catalog)?, settings: file.settings()? }))
}

impl Solver for Hybrid {
    fn reader(&self) -> &Reader {
        &self.members.reader
    }

    fn predict(&self, readings: &[Reading], search: &Search) -> Vec<Prediction> {
        let Settings { threshold, slope, .. } = self.settings;
        let pairs = self.members.predict(readings, search).into_iter().flatten().tuples();
        let choose = |(retrieved, modelled): (Prediction, Prediction)| {
            let own = modelled.iter().flatten().next().map_or(0.0, probability);
            let is_close =
                retrieved.iter().flatten().any(|nearest| margin(probability(nearest), own, slope) >= threshold);
            if is_close { retrieved } else { modelled }
        };
        pairs.map(choose).collect()
    }

    fn diagnose(&self, _: &Problem, reading: &Reading, prediction: &Prediction) -> Vec<(&'static str, bool)> {
        let retrieved = self.members.predict_by(0, std::slice::from_ref(reading), &Search::default());
        vec![("retrieved", prediction.is_ok() && retrieved.contains(prediction))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(cases: &[(f32, f32, i32)], slope_steps: u8) -> (f32, f32, Option<f32>) {
        let cases = cases.iter().map(|&(similarity, probability, gain)| Case { similarity, probability, gain });
        let Settings { threshold, slope, retrieved } = best_line(&cases.collect_vec(), slope_steps);
        (threshold, slope, retrieved)
    }

    #[test]
    fn the_threshold_stops_where_retrieval_stops_paying() {
        let gains = [(0.5, -1), (0.9, 1), (0.8, -1), (0.7, 1), (0.6, 1), (0.55, 0), (0.5, 1), (0.1, 0)];
        assert_eq!(line(&gains.map(|(similarity, gain)| (similarity, 1.0, gain)), 0), (0.6, 0.0, Some(0.5)));
    }

    #[test]
    fn a_slope_retrieves_where_the_model_is_unsure_though_no_threshold_would() {
        let cases = [(0.75, 1.0, -1), (0.5, 0.0, 1)];
        assert_eq!(line(&cases, 0), (NEVER, 0.0, Some(0.0)));
        assert_eq!(line(&cases, SLOPE_STEPS), (0.5, 0.3, Some(0.5)));
    }
}
