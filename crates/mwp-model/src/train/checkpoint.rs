//! All that a run needs to go on as if it had not stopped. Randomness needs no state: it follows from the step.

use std::path::Path;

use mwp_layers::{Optimizer, Weight, WeightError};
use serde::{Deserialize, Serialize};

use super::{EpochMetrics, validation::Draw};
use crate::{
    Error, Recipe, Storage,
    file::{arrays::Arrays, container},
};

const KIND: &str = "checkpoint";
const BEST: &str = "best";
const MOMENTS: [&str; 2] = ["first", "second"];

/// What must not change when a run is resumed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub recipe: String,
    pub seed: u64,
    /// Checksums: of texts and equations, of whole problems, and of the model to start from.
    pub data: u32,
    pub labelled_data: Option<u32>,
    pub start: Option<u32>,
    #[serde(default)]
    pub draw: Draw,
}

impl Identity {
    /// That of the run in a checkpoint.
    pub fn read(path: &Path) -> Result<Self, Error> {
        container::read::<Progress>(KIND, path).map(|(progress, _)| progress.identity)
    }

    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        // A run may be given more epochs.
        let recipe = |identity: &Self| {
            let mut recipe: Recipe = identity.recipe.parse().ok()?;
            recipe.epochs = 1;
            Some(recipe)
        };
        let checks = [
            (recipe(self) != recipe(other), "another recipe or other settings"),
            (self.seed != other.seed, "another seed"),
            (self.data != other.data, "other data"),
            (self.labelled_data.is_some_and(|own| Some(own) != other.labelled_data), "other data"),
            (self.start != other.start, "another model to start from"),
        ];
        checks.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub identity: Identity,
    pub history: Vec<EpochMetrics>,
    /// The model file of the best epoch.
    #[serde(skip)]
    pub best: Vec<u8>,
}

impl Progress {
    pub fn save(&self, path: &Path, weights: &[Weight], optimizers: &[Optimizer]) -> Result<(), Error> {
        let mut arrays = Arrays::default();
        for weight in weights {
            arrays.put_weight(weight.name(), &weight.values(), Storage::F32);
        }
        for optimizer in optimizers {
            for (moment, values) in MOMENTS.iter().zip(optimizer.moments()) {
                arrays.put_weight(&format!("{}:{moment}", optimizer.weight().name()), &values, Storage::F32);
            }
        }
        arrays.put_bytes(BEST, self.best.clone());
        container::write(path, &container::encode(KIND, self, &arrays))
    }

    pub fn restore(&mut self, path: &Path, weights: &[Weight], optimizers: &mut [Optimizer]) -> Result<(), Error> {
        let (saved, arrays): (Self, _) = container::read(KIND, path)?;
        let find = |name: String| arrays.weight(&name).ok_or(WeightError::Missing { name });
        for weight in weights {
            weight.set(find(weight.name().to_owned())?)?;
        }
        for optimizer in optimizers {
            let [first, second] = MOMENTS.map(|moment| find(format!("{}:{moment}", optimizer.weight().name())));
            optimizer.set_moments([first?, second?])?;
        }
        (self.history, self.best) = (saved.history, arrays.bytes(BEST).unwrap_or_default().to_vec());
        Ok(())
    }
}
