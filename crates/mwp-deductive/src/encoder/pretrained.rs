//! Reads a BERT from a folder with `config.json`, `vocab.txt` and `model.safetensors`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    path::Path,
};

use half::{bf16, f16};
use itertools::Itertools;
use mwp_data::{read_limited, read_text_limited};
use mwp_model::{Error, Vocabulary, layers::Values};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};

use super::{bert::Config, pieces};
use crate::Settings;

/// Above BERT-large in single precision.
const MAX_WEIGHT_BYTES: u64 = 2 << 30;
const MAX_TEXT_BYTES: u64 = 16 << 20;
const WORDS: &str = "embeddings.word_embeddings.weight";
const SEGMENTS: &str = "embeddings.token_type_embeddings.weight";
/// The weights of the embeddings, and of a layer.
const COUNTS: [usize; 2] = [5, 16];

pub struct Pretrained {
    pub config: Config,
    pub pieces: Vocabulary,
    pub weights: BTreeMap<String, Values>,
}

fn unusable(path: &Path, reason: impl Display) -> Error {
    Error::setting("encoder", format_args!("{}: {reason}", path.display()))
}

/// Reads as many layers and pieces as the settings keep. The pieces of `words` are always kept.
pub fn read<'a>(folder: &Path, settings: &Settings, words: impl Iterator<Item = &'a str>) -> Result<Pretrained, Error> {
    let mut config = config(&folder.join("config.json"))?;
    Error::require(settings.layers <= config.num_hidden_layers, "layers", "the pretrained model has fewer")?;
    if settings.layers > 0 {
        config.num_hidden_layers = settings.layers;
    }
    let path = &folder.join("vocab.txt");
    let text = read_text_limited(path, MAX_TEXT_BYTES).map_err(Error::io(path))?;
    let all = Vocabulary::from(text.lines().map(str::to_owned).collect_vec());
    if let Some(missing) =
        [pieces::UNKNOWN, pieces::START, pieces::END].iter().find(|it| all.id(it) == Vocabulary::UNKNOWN)
    {
        return Err(unusable(path, format_args!("it lacks {missing}")));
    }
    let kept = keep(&all, settings.vocabulary, words);

    let path = &folder.join("model.safetensors");
    let mut weights = weights(path, config.num_hidden_layers)?;
    let word_rows = [all.id(pieces::UNKNOWN)].into_iter().chain(kept.iter().copied()).map(|id| id - 1).collect_vec();
    for (name, rows) in [(WORDS, word_rows), (SEGMENTS, vec![0])] {
        let picked = weights.get(name).and_then(|table| {
            let cols = table.shape()[1];
            let rows: Option<Vec<_>> = rows.iter().map(|row| table.data().get(row * cols..(row + 1) * cols)).collect();
            Some(Values::new(rows?.concat(), cols))
        });
        weights.insert(
            name.to_owned(),
            picked.ok_or_else(|| unusable(path, format_args!("`{name}` is missing or too short")))?,
        );
    }
    Ok(Pretrained { config, pieces: kept.iter().map(|id| all.words()[id - 1].clone()).collect_vec().into(), weights })
}

fn config(path: &Path) -> Result<Config, Error> {
    let text = read_text_limited(path, MAX_TEXT_BYTES).map_err(Error::io(path))?;
    let json: serde_json::Value = serde_json::from_str(&text).map_err(|it| unusable(path, it))?;
    for (key, needed) in [("model_type", "bert"), ("hidden_act", "gelu"), ("position_embedding_type", "absolute")] {
        if let Some(found) = json.get(key).filter(|found| *found != needed) {
            return Err(unusable(path, format_args!("its `{key}` is {found}, and only \"{needed}\" is supported")));
        }
    }
    serde_json::from_value(json).map_err(|error| unusable(path, error))
}

/// The ids of the pieces to keep. BERT's vocabularies list the commonest first.
fn keep<'a>(all: &Vocabulary, count: usize, words: impl Iterator<Item = &'a str>) -> BTreeSet<usize> {
    if count == 0 {
        return (1..all.size()).collect();
    }
    let plain = all.words().iter().zip(1..).filter(|(piece, _)| piece.is_ascii() && !piece.starts_with("[unused"));
    // With every letter and ending, a word that is not kept whole can still be cut.
    let is_part = |piece: &str| piece.len() == 1 || piece.starts_with("##") && piece.len() <= 5;
    let common = plain.enumerate().filter(|(rank, (piece, _))| *rank < count || is_part(piece)).map(|(_, (_, id))| id);
    let needed =
        words.unique().flat_map(|word| pieces::cut(word, all)).chain([pieces::START, pieces::END].map(|it| all.id(it)));
    common.chain(needed).filter(|&id| id != Vocabulary::UNKNOWN).collect()
}

fn weights(path: &Path, layers: usize) -> Result<BTreeMap<String, Values>, Error> {
    let bytes = read_limited(path, MAX_WEIGHT_BYTES).map_err(Error::io(path))?;
    let mut weights = BTreeMap::new();
    for (name, tensor) in SafeTensors::deserialize(&bytes).map_err(|error| unusable(path, error))?.iter() {
        let name = name.trim_start_matches("bert.").replace(".gamma", ".weight").replace(".beta", ".bias");
        let layer = name.strip_prefix("encoder.layer.").and_then(|rest| rest.split('.').next()?.parse::<usize>().ok());
        if layer.map_or(name.starts_with("embeddings.") && !name.ends_with("_ids"), |layer| layer < layers) {
            let values =
                floats(&tensor).ok_or_else(|| unusable(path, format_args!("`{name}` is no matrix of floats")))?;
            weights.insert(name, values);
        }
    }
    // A weight that is missing would otherwise start at random, unnoticed.
    let expected = layers.saturating_mul(COUNTS[1]).saturating_add(COUNTS[0]);
    if weights.len() != expected {
        return Err(unusable(path, format_args!("it has {} of a BERT's weights, not {expected}", weights.len())));
    }
    Ok(weights)
}

fn floats(tensor: &TensorView<'_>) -> Option<Values> {
    let (&[cols @ (1..)] | &[(1..), cols @ (1..)]) = tensor.shape() else { return None };
    let data = match tensor.dtype() {
        Dtype::F32 => tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect(),
        Dtype::F16 => tensor.data().as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes).to_f32()).collect(),
        Dtype::BF16 => tensor.data().as_chunks().0.iter().map(|&bytes| bf16::from_le_bytes(bytes).to_f32()).collect(),
        _ => return None,
    };
    Some(Values::new(data, cols))
}
