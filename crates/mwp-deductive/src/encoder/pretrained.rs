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
const CONFIG: &str = "config.json";
const VOCABULARY: &str = "vocab.txt";
const WEIGHTS: &str = "model.safetensors";
/// The files of a pretrained encoder, the smallest first, and the most bytes that each may have.
pub const FILES: [(&str, u64); 3] =
    [(CONFIG, MAX_TEXT_BYTES), (VOCABULARY, MAX_TEXT_BYTES), (WEIGHTS, MAX_WEIGHT_BYTES)];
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
    let mut config = config(&folder.join(CONFIG))?;
    Error::require(settings.layers <= config.num_hidden_layers, "layers", "the pretrained model has fewer")?;
    if settings.layers > 0 {
        config.num_hidden_layers = settings.layers;
    }
    let path = &folder.join(VOCABULARY);
    let (all, counts) = (vocabulary(path)?, words.counts());
    let cuts = counts.iter().flat_map(|(word, &count)| pieces::cut(word, &all).into_iter().map(move |id| (id, count)));
    let used = cuts.into_grouping_map().sum();
    let (unknown, total) = (used.get(&Vocabulary::UNKNOWN).unwrap_or(&0), used.values().sum::<usize>());
    if 3 * unknown > total {
        let percent = 100 * unknown / total;
        return Err(unusable(
            path,
            format_args!("it lacks {percent}% of the problems' words; is it of their language?"),
        ));
    }
    let kept = keep(&all, settings.vocabulary, &used.into_keys().collect_vec());

    let path = &folder.join(WEIGHTS);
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

/// Checks one of an encoder's files, by its name there, so that an unusable encoder is known before its weights are fetched.
///
/// # Errors
/// If the file is damaged, or belongs to anything but an uncased BERT.
pub fn check_file(name: &str, path: &Path) -> Result<(), Error> {
    match name {
        CONFIG => config(path).map(drop),
        VOCABULARY => vocabulary(path).map(drop),
        _ => {
            let bytes = read_limited(path, MAX_WEIGHT_BYTES).map_err(Error::io(path))?;
            SafeTensors::deserialize(&bytes).map(drop).map_err(|error| unusable(path, error))
        }
    }
}

fn vocabulary(path: &Path) -> Result<Vocabulary, Error> {
    let text = read_text_limited(path, MAX_TEXT_BYTES).map_err(Error::io(path))?;
    let all = Vocabulary::from(text.lines().map(str::to_owned).collect_vec());
    if let Some(missing) =
        [pieces::UNKNOWN, pieces::START, pieces::END].iter().find(|it| all.id(it) == Vocabulary::UNKNOWN)
    {
        return Err(unusable(path, format_args!("it lacks {missing}")));
    }
    if all.words().iter().any(|piece| piece.starts_with(|c: char| c.is_ascii_uppercase())) {
        return Err(unusable(path, "it is a cased model's, and problems are read in lower case; take an uncased one"));
    }
    Ok(all)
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
fn keep(all: &Vocabulary, count: usize, used: &[usize]) -> BTreeSet<usize> {
    if count == 0 {
        return (1..all.size()).collect();
    }
    let plain = all.words().iter().zip(1..).filter(|(piece, _)| piece.is_ascii() && !piece.starts_with("[unused"));
    // With every letter and ending, a word that is not kept whole can still be cut.
    let is_part = |piece: &str| piece.len() == 1 || piece.starts_with("##") && piece.len() <= 5;
    let common = plain.enumerate().filter(|(rank, (piece, _))| *rank < count || is_part(piece)).map(|(_, (_, id))| id);
    let needed = used.iter().copied().chain([pieces::START, pieces::END].map(|it| all.id(it)));
    // A Chinese character cannot be cut, so a model of Chinese keeps them all.
    let is_chinese = |id: &usize| *id != Vocabulary::UNKNOWN && all.words()[id - 1].starts_with(|c| c >= '\u{2E80}');
    let reads_chinese = used.iter().any(is_chinese);
    common
        .chain(needed)
        .chain((1..all.size()).filter(|id| reads_chinese && is_chinese(id)))
        .filter(|&id| id != Vocabulary::UNKNOWN)
        .collect()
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

#[test]
fn pruning_keeps_every_chinese_character_for_chinese_problems_alone() {
    let all = Vocabulary::from(["[CLS]", "[SEP]", "a", "的", "米", "苹"].map(String::from).to_vec());
    assert_eq!([keep(&all, 1, &[all.id("米")]).len(), keep(&all, 1, &[all.id("a")]).len()], [6, 3]);
}
