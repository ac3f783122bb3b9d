//! Every way to make one model of several, under one name.

use itertools::Itertools;
use mwp_data::Problem;
use mwp_model::{Calibration, Catalog, Error, ModelFile, Solver};
use serde::{Deserialize, Serialize};

use crate::{
    ensemble::{Ensemble, Rule, combine},
    hybrid::{self, SLOPE_STEPS, hybrid, hybrid_by_confidence},
    members::Members,
    retrieval::RETRIEVAL,
};

/// An ensemble's rule, or a hybrid's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Combination {
    /// [`Rule::Max`]
    Max,
    /// [`Rule::Sum`]
    Sum,
    /// [`hybrid()`]
    Hybrid,
    /// [`hybrid_by_confidence`]
    HybridConfidence,
}

impl Combination {
    /// The name, as `mwp ensemble --rule` takes it.
    pub fn name(self) -> &'static str {
        ["max", "sum", "hybrid", "hybrid-confidence"][self as usize]
    }

    fn rule(self) -> Option<Rule> {
        match self {
            Self::Max => Some(Rule::Max),
            Self::Sum => Some(Rule::Sum),
            Self::Hybrid | Self::HybridConfidence => None,
        }
    }

    /// One model file of several, fitted to the validation problems if there are any.
    ///
    /// # Errors
    /// If the members do not suit the rule or cannot be loaded, or a hybrid has no validation problems.
    pub fn file(self, members: Vec<ModelFile>, validation: &[Problem], catalog: &Catalog) -> Result<ModelFile, Error> {
        let mut file;
        if let Some(rule) = self.rule() {
            file = combine(members, rule)?;
            let solver = catalog.load(&file)?;
            if !validation.is_empty() {
                file.set_calibration(Calibration::fit(&*solver, validation));
            }
        } else {
            let members = members.into_iter().sorted_by_key(|it| it.architecture() != RETRIEVAL.name());
            let (retrieval, model) =
                members.collect_tuple().ok_or_else(|| Error::setting("members", "a hybrid is made of two models"))?;
            file = if self == Self::Hybrid { hybrid } else { hybrid_by_confidence }(
                retrieval, model, validation, catalog,
            )?;
        }
        file.add_training_texts(validation);
        Ok(file)
    }

    /// The same of solvers that have no files. A hybrid's retrieval comes first.
    ///
    /// # Errors
    /// As [`Combination::file`].
    pub fn solver(self, members: Vec<Box<dyn Solver>>, validation: &[Problem]) -> Result<Box<dyn Solver>, Error> {
        match self.rule() {
            Some(rule) => Ok(Box::new(Ensemble { members: Members::new(members)?, rule })),
            None => hybrid::of_solvers(members, validation, if self == Self::Hybrid { 0 } else { SLOPE_STEPS }),
        }
    }
}
