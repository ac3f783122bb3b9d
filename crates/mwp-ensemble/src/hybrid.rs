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

#[derive(Serialize, Deserialize)]
struct Settings {
    threshold: f32,
}

/// A model that prefers retrieval from the similarity on at which that answers the most validation problems rightly.
///
/// # Errors
/// If `retrieval` is of another architecture, a model cannot be loaded, or there are no validation problems.
pub fn hybrid(
    retrieval: ModelFile,
    model: ModelFile,
    validation: &[Problem],
    catalog: &Catalog,
) -> Result<ModelFile, Error> {
    Error::require(retrieval.architecture() == RETRIEVAL.name(), "members", "a hybrid needs a retrieval model")?;
    Error::require(!validation.is_empty(), "valid", "a hybrid needs problems to choose its threshold on")?;
    let outcomes = |file: &ModelFile| -> Result<Vec<(f32, bool)>, Error> {
        let results = predict_texts(&*catalog.load(file)?, validation.iter().map(Problem::text), &Search::default());
        let outcomes = results.iter().zip(validation).map(|((_, prediction), problem)| {
            let best = prediction.iter().flatten().next();
            best.map_or((0.0, false), |best| (probability(best), is_right(best.answer(), problem)))
        });
        Ok(outcomes.collect())
    };
    let pairs = outcomes(&retrieval)?.into_iter().zip(outcomes(&model)?);
    let gains =
        pairs.map(|((similarity, retrieved), (_, modelled))| (similarity, i32::from(retrieved) - i32::from(modelled)));
    let mut file =
        file_of(HYBRID.name(), &Settings { threshold: best_threshold(gains.collect()) }, vec![retrieval, model])?;
    file.set_calibration(Calibration::fit(&*catalog.load(&file)?, validation));
    Ok(file)
}

/// The highest threshold with the greatest sum of the gains at or above it.
fn best_threshold(mut gains: Vec<(f32, i32)>) -> f32 {
    gains.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut best, mut total) = ((NEVER, 0), 0);
    for equals in gains.chunk_by(|a, b| a.0 == b.0) {
        total += equals.iter().map(|(_, gain)| gain).sum::<i32>();
        if total > best.1 {
            best = (equals[0].0, total);
        }
    }
    best.0
}

struct Hybrid {
    members: Members,
    threshold: f32,
}

fn load(file: &ModelFile, catalog: &Catalog) -> Result<Box<dyn Solver>, Error> {
    Error::require(file.members().len() == 2, "members", "a hybrid has two")?;
    Ok(Box::new(Hybrid { members: Members::load(file, catalog)?, threshold: file.settings::<Settings>()?.threshold }))
}

impl Solver for Hybrid {
    fn reader(&self) -> &Reader {
        &self.members.reader
    }

    fn predict(&self, readings: &[Reading], search: &Search) -> Vec<Prediction> {
        let pairs = self.members.predict(readings, search).into_iter().flatten().tuples();
        let choose = |(retrieved, modelled): (Prediction, Prediction)| {
            let is_close = retrieved.iter().flatten().any(|nearest| probability(nearest) >= self.threshold);
            if is_close { retrieved } else { modelled }
        };
        pairs.map(choose).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_threshold_stops_where_retrieval_stops_paying() {
        assert_eq!(best_threshold(vec![(0.5, -1), (0.9, 1), (0.8, -1), (0.7, 1), (0.6, 1), (0.55, 0), (0.5, 1)]), 0.6);
        assert_eq!(best_threshold(vec![(0.9, 1), (0.9, -1), (0.3, -1)]), NEVER);
    }
}
