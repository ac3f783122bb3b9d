//! An experiment as it is written. `docs/experiments.md` describes the keys.

use std::{collections::BTreeMap, path::Path};

use mwp_data::{ReadOptions, Scoring, read_text_limited};
use serde::Deserialize;
use toml::Value;

use crate::Error;
use crate::figure::Figure;
use mwp::ensemble::Combination;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Experiment {
    pub title: Option<String>,
    pub note: Option<String>,
    pub seeds: Option<Vec<u64>>,
    #[serde(default)]
    pub scoring: Scoring,
    #[serde(default)]
    pub set: toml::Table,
    pub data: BTreeMap<String, Data>,
    #[serde(rename = "run")]
    pub runs: Vec<Run>,
    #[serde(default, rename = "table")]
    pub tables: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Data {
    pub train: Names,
    #[serde(default)]
    pub valid: Names,
    pub test: Names,
    #[serde(default)]
    pub folds: Vec<u32>,
    #[serde(default)]
    pub set: toml::Table,
    #[serde(flatten)]
    pub reading: ReadOptions,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub name: Option<String>,
    #[serde(default)]
    pub data: Names,
    pub recipe: Option<String>,
    #[serde(default)]
    pub set: toml::Table,
    #[serde(default)]
    pub vary: BTreeMap<String, Vec<Value>>,
    pub reuse: Option<String>,
    #[serde(default)]
    pub members: Vec<String>,
    pub rule: Option<Combination>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub name: String,
    pub title: String,
    pub note: Option<String>,
    /// Whether the figures without twins and of the unconstrained beam stand beside each accuracy.
    #[serde(default)]
    pub details: bool,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    pub title: String,
    pub data: String,
    /// Whether the column gives the share of problems that a row's figure is about, and not the figure.
    #[serde(default)]
    pub proportion: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub title: String,
    /// One for all columns, or one for each. A row without any only quotes the paper.
    #[serde(default)]
    pub run: Names,
    /// The runs that it is compared with by a paired test, given as `run` is.
    #[serde(default)]
    pub against: Names,
    #[serde(default)]
    pub figure: Figure,
    /// Percentages, with `nan` where the paper has none.
    #[serde(default)]
    pub paper: Vec<f64>,
}

impl Table {
    /// The names of the data and the run behind each cell that has one.
    pub fn runs(&self) -> impl Iterator<Item = (&str, &str)> {
        let cells = itertools::iproduct!(&self.rows, self.columns.iter().enumerate());
        cells.flat_map(|(row, (index, column))| {
            [&row.run, &row.against]
                .into_iter()
                .filter_map(move |names| Some((column.data.as_str(), names.in_column(index)?)))
        })
    }
}

impl Row {
    pub fn run_in(&self, column: usize) -> Option<&str> {
        self.run.in_column(column)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
pub enum Names {
    One(String),
    Many(Vec<String>),
}

impl Names {
    /// One name serves all columns.
    pub fn in_column(&self, column: usize) -> Option<&str> {
        self.all().get(column).or(self.all().first()).map(String::as_str)
    }

    pub fn all(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Many(names) => names,
        }
    }
}

impl Default for Names {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl Experiment {
    pub fn read(path: &Path) -> Result<Self, Error> {
        toml::from_str(&read_text_limited(path, MAX_BYTES)?).map_err(|error| error.to_string().trim_end().into())
    }
}

/// Names become files, so they are held to what is safe there.
pub fn check_name(name: &str) -> Result<(), String> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    if is_plain && name.len() <= 120 && name.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return Ok(());
    }
    let name = name.escape_debug();
    Err(format!(
        "`{name}` cannot be a name: use up to 120 letters, digits, `-`, `_` and `.`, the first a letter or digit"
    ))
}
