//! What an architecture implements.

use std::{collections::BTreeMap, path::PathBuf};

use mwp_layers::{Pass, Tensor, Values, Weights};
use mwp_normalize::{Expr, Rational};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Example, Input, ModelFile, Prediction, Search};

/// A neural architecture. The trainer, the model file and significant number identification come with it.
pub trait Model: Send + Sync + Sized + 'static {
    /// The `[model]` table of a recipe. Give it `#[serde(default, deny_unknown_fields)]`.
    type Settings: Serialize + DeserializeOwned;
    /// What is counted from the training data, such as vocabularies. It is stored in the model file.
    type Tables: Serialize + DeserializeOwned;
    /// An example as `loss` wants it.
    type Encoded: Send + Sync;

    /// Whether it also learns conversions, refusals and answers that are not one number, where the recipe's reading
    /// has them.
    const EVERY_KIND: bool = false;

    /// Makes the tables for a new model, and may give weights their first values.
    ///
    /// # Errors
    /// If the settings are unusable, or a file that they name is.
    fn prepare(settings: &Self::Settings, preparation: &mut Preparation<'_>) -> Result<Self::Tables, Error>;

    /// Builds the network. The same call serves training and loading.
    ///
    /// # Errors
    /// If the settings are unusable or the weights do not fit them.
    fn build(settings: Self::Settings, tables: Self::Tables, weights: &Weights<'_>) -> Result<Self, Error>;

    /// Encodes an example, or leaves it out of training if the model cannot write its equation.
    fn encode(&self, example: &Example) -> Option<Self::Encoded>;

    /// The sum of the losses of a batch, as a `[1, 1]` matrix. The batch is never empty.
    fn loss(&self, batch: &[&Self::Encoded], pass: &mut Pass) -> Tensor<2>;

    /// One prediction for each input, over that input's quantities. The batch is never empty.
    fn predict(&self, inputs: &[&Input], search: &Search) -> Vec<Prediction>;

    /// Named checks of inner stages, given the best predicted template, if any. See [`crate::Solver::diagnose`].
    fn diagnose(&self, _example: &Example, _predicted: Option<&Expr>) -> Vec<(&'static str, bool)> {
        Vec::new()
    }
}

/// Finds the file or folder behind a name in a recipe.
pub(crate) type Locator = dyn Fn(&str) -> Result<PathBuf, String> + Send + Sync;

/// What [`Model::prepare`] works from.
pub struct Preparation<'a> {
    pub(crate) examples: &'a [Example],
    pub(crate) constants: &'a [Rational],
    pub(crate) min_word_count: usize,
    pub(crate) seed: u64,
    pub(crate) locator: &'a Locator,
    pub(crate) ancestor: Option<&'a ModelFile>,
    pub(crate) first_values: BTreeMap<String, Values>,
}

impl<'a> Preparation<'a> {
    /// The training examples: one at least.
    pub fn examples(&self) -> &'a [Example] {
        self.examples
    }

    /// The numbers that equations may use besides the quantities.
    pub fn constants(&self) -> &'a [Rational] {
        self.constants
    }

    /// How often a word must occur to get a vector of its own: as the recipe says, or else by the size of the data.
    pub fn min_count(&self) -> usize {
        match self.examples.len() {
            _ if self.min_word_count > 0 => self.min_word_count,
            ..200 => 1,
            200..1_000 => 2,
            1_000..15_000 => 3,
            _ => 5,
        }
    }

    /// The run's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The folder of a pretrained model that the setting `key` names by path or hub id.
    ///
    /// # Errors
    /// If it cannot be found or fetched.
    pub fn locate(&self, key: &str, name: &str) -> Result<PathBuf, Error> {
        (self.locator)(name).map_err(|reason| Error::setting(key, reason))
    }

    /// The model that the run [grows from](crate::Training::growing_from). The run fails if nothing takes it.
    pub fn take_ancestor(&mut self) -> Option<&'a ModelFile> {
        self.ancestor.take()
    }

    /// Starts the weight with this full name from these values, not from random ones.
    pub fn start_from(&mut self, name: impl Into<String>, values: Values) {
        self.first_values.insert(name.into(), values);
    }
}
