//! Whether a trained model knows the words of the problems that it is to be tuned on.

use std::collections::HashSet;

use itertools::Itertools;
use mwp_data::{Language, Problem};
use serde_json::Value;

use crate::{Error, ModelFile};

/// Tables with fewer words hold no vocabulary.
const MIN_VOCABULARY: usize = 10;

/// Refuses data of which a tenth or more is in a language whose words the model lacks.
pub fn check(model: &ModelFile, problems: &[Problem]) -> Result<(), Error> {
    // Every architecture keeps its vocabulary as strings somewhere in its tables.
    let mut known = HashSet::new();
    collect_words(&model.header.tables, &mut known);
    if known.len() < MIN_VOCABULARY {
        return Ok(());
    }
    let by_language = problems.iter().map(Problem::text).into_group_map_by(|text| Language::of(text));
    for (language, name, least_percent) in [
        (Language::English, "the Latin script", 25),
        (Language::Chinese, "Chinese", 50),
        (Language::Other, "other scripts", 25),
    ] {
        let Some(texts) = by_language.get(&language).filter(|texts| 10 * texts.len() >= problems.len()) else {
            continue;
        };
        let tally = texts.iter().flat_map(|text| words(text)).counts_by(|word| known.contains(&word));
        let percent = (100 * tally.get(&true).unwrap_or(&0)).checked_div(tally.values().sum()).unwrap_or(100);
        if percent < least_percent {
            return Err(Error::CannotRead { language: name, percent });
        }
    }
    Ok(())
}

fn collect_words(tables: &Value, known: &mut HashSet<String>) {
    match tables {
        Value::String(text) => known.extend(words(text)),
        Value::Array(items) => items.iter().for_each(|item| collect_words(item, known)),
        Value::Object(fields) => fields.values().for_each(|field| collect_words(field, known)),
        _ => {}
    }
}

/// Runs of letters in lower case. Each Chinese character is a word.
fn words(text: &str) -> Vec<String> {
    let joins = |c: char| c.is_alphabetic() && c < '\u{2E80}';
    let characters = text.to_lowercase().chars().collect_vec();
    let runs = characters.chunk_by(|&a, &b| joins(a) && joins(b));
    runs.filter(|run| run[0].is_alphabetic()).map(|run| run.iter().collect()).collect()
}
