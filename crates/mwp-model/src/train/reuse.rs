//! Taking the weights that a recipe freezes from a trained model.

use mwp_layers::Weight;
use serde_json::Value;

use crate::{Error, ModelFile, Recipe, Vocabulary};

/// Sets the frozen ones among the `weights` of the model in `file` to those of `trained`.
pub(super) fn reuse(trained: &ModelFile, recipe: &Recipe, file: &ModelFile, weights: &[Weight]) -> Result<(), Error> {
    let refuse = |reason: String| Error::CannotReuse { reason };
    if trained.architecture() != file.architecture() {
        return Err(refuse(format!("it is a `{}`, not a `{}`", trained.architecture(), file.architecture())));
    }
    // Rows of weights stand for words and tokens, so equal shapes are not enough.
    if vocabularies(trained) != vocabularies(file) {
        return Err(refuse("its vocabularies differ; train on the same data, read in the same way".into()));
    }
    let frozen: Vec<_> = weights.iter().filter(|weight| recipe.rate_of(weight.name()) == 0.0).collect();
    if frozen.is_empty() {
        return Err(refuse("the recipe freezes no weight; set `groups.NAME.learning_rate` to 0".into()));
    }
    frozen.into_iter().try_for_each(|weight| {
        let values = trained.weight(weight.name()).ok_or_else(|| refuse(format!("it has no `{}`", weight.name())))?;
        weight.set(values).map_err(|error| refuse(error.to_string()))
    })
}

fn vocabularies(file: &ModelFile) -> (&Value, Option<&[String]>) {
    (&file.header.tables, file.header.significance.as_ref().map(Vocabulary::words))
}
