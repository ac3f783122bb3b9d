//! BERT, from a checkpoint's folder and raw text, against Hugging Face's implementation.

use std::{env, fs, path::PathBuf};

use itertools::Itertools;
use mwp_data::Reader;
use mwp_model::layers::{Device, values};

use super::*;

/// A line that `tests/bert_reference.py` wrote.
#[derive(Deserialize)]
struct Reference {
    text: String,
    ids: Vec<usize>,
    /// `[tokens, width]`
    states: Vec<f32>,
}

/// `MWP_BERT` may name another folder that the script wrote.
#[test]
fn bert_gives_the_pieces_and_outputs_of_hugging_face() {
    let tiny = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/tiny-bert");
    let folder = PathBuf::from(env::var_os("MWP_BERT").unwrap_or(tiny.into()));
    let lines = fs::read_to_string(folder.join("reference.jsonl")).unwrap();
    let references: Vec<Reference> = lines.lines().map(serde_json::from_str).try_collect().unwrap();

    let found = pretrained::read(&folder, &Settings::default(), std::iter::empty()).unwrap();
    let weights = Weights::pretrained(|name| found.weights.get(name).cloned(), 1, &Device::flex());
    let network = Network::Bert(Bert::new(&weights, found.config.clone(), found.pieces.clone(), false).unwrap());
    let encoder = Encoder { network, echoes: None };
    let read = |it: &Reference| encoder.read(&Input::new(&Reader::default().read(&it.text).unwrap()).unwrap());
    let texts = references.iter().map(read).collect_vec();
    for (text, reference) in texts.iter().zip(&references) {
        // Our ids count from 1, and 0 stands for the unknown piece.
        let own = |ids: &Vec<usize>| ids[0].checked_sub(1).unwrap_or(found.pieces.id(pieces::UNKNOWN) - 1);
        assert_eq!(text.tokens.iter().map(own).collect_vec(), reference.ids, "{}", reference.text);
    }

    let states = values(encoder.forward(&texts.iter().collect_vec(), &mut Pass::inference()).tokens);
    let expected = references.iter().flat_map(|reference| &reference.states);
    let difference = states.iter().zip_eq(expected).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap();
    println!("the largest difference among {} outputs is {difference:.1e}", states.len());
    assert!(difference < 1e-4);
}
