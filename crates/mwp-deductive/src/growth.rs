//! Starts a school model from the weights of an earlier one, so that it need not learn to read again.

use itertools::Itertools;
use mwp_model::{Error, ModelFile, Preparation, Vocabulary, layers::Values};

use crate::{
    Settings, encoder,
    step::{SCHOOL_ACTIONS, arithmetic_action},
    tables::Tables,
};

/// How much less likely a new action is at first than the one of plain arithmetic that it resembles, in nats.
const HANDICAP: f32 = 4.0;

pub fn inherit(
    ancestor: &ModelFile,
    settings: &Settings,
    tables: &Tables,
    preparation: &mut Preparation<'_>,
) -> Result<(), Error> {
    let (old_settings, old): (Settings, Tables) = (ancestor.settings()?, ancestor.tables()?);
    Error::require(settings.school, "school", "only a model with it can grow from another")?;
    let gains_actions = !old_settings.school;
    let constant = |value| old.constants.iter().position(|known| known == value).map(|at| at + 1);
    let options = (0..2 * SCHOOL_ACTIONS).map(|option| 2 * arithmetic_action(option / 2) + option % 2).collect_vec();
    for name in ancestor.weight_names() {
        let Some(values) = ancestor.weight(name) else { continue };
        let values = match (name, &tables.encoder, &old.encoder) {
            ("reasoner.fixed.weight", ..) => {
                if gains_actions {
                    let conversions = [None].into_iter().chain(tables.conversions.iter().map(constant));
                    preparation.start_from("reasoner.school.conversions.weight", rows(&values, conversions));
                }
                rows(&values, [Some(0)].into_iter().chain(tables.constants.iter().map(constant)))
            }
            ("reasoner.school.conversions.weight", ..) => {
                let row = |value| Some(old.conversions.iter().position(|known| known == value).map_or(0, |at| at + 1));
                rows(&values, [Some(0)].into_iter().chain(tables.conversions.iter().map(row)))
            }
            ("reasoner.output.weight", ..) if gains_actions => rows(&values, options.iter().copied().map(Some)),
            ("reasoner.output.bias", ..) if gains_actions => {
                let biases =
                    options.iter().enumerate().map(|(new, &old)| values.data()[old] - HANDICAP * f32::from(new != old));
                Values::new(biases.collect(), options.len())
            }
            ("bert.embeddings.kinds.weight", ..) => rows(&values, (0..mwp_text::Kind::SCHOOL_COUNT).map(Some)),
            // The pieces differ, and their vectors come from the pretrained model.
            ("bert.embeddings.word_embeddings.weight", ..) => continue,
            (
                "bilstm.embedding.weight",
                encoder::Tables::Bilstm { features, .. },
                encoder::Tables::Bilstm { features: old, .. },
            ) => {
                let known =
                    features.words().iter().map(|word| Some(old.id(word)).filter(|&id| id != Vocabulary::UNKNOWN));
                rows(&values, [Some(Vocabulary::UNKNOWN)].into_iter().chain(known))
            }
            _ => Values::new(values.data().to_vec(), values.shape()[1]),
        };
        preparation.start_from(name, values);
    }
    Ok(())
}

/// These rows of a matrix, with zeros for any that it lacks.
fn rows(values: &Values, rows: impl Iterator<Item = Option<usize>>) -> Values {
    let width = values.shape()[1];
    let zeros = vec![0.0; width];
    let rows = rows.flat_map(|row| row.and_then(|row| values.data().chunks(width).nth(row)).unwrap_or(&zeros));
    Values::new(rows.copied().collect(), width)
}
