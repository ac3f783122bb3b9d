//! Where an experiment's inputs and results lie.

use std::path::PathBuf;

use mwp_data::Source;

use crate::Error;

/// The folder, in an experiment's own, of all that is too large to keep under version control.
pub const MODELS: &str = "models";
pub const PLOTS: &str = "plots";
pub const TABLES: &str = "tables.json";
/// The files in a job's folder that hold its data, where the commands cannot read that as it is named.
pub const COPIES: [&str; 3] = ["train.jsonl", "valid.jsonl", "test.jsonl"];

pub struct Places {
    /// What the file's paths are relative to.
    pub base: PathBuf,
    pub out: PathBuf,
    pub page: PathBuf,
}

impl Places {
    pub fn sources<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<Vec<Source>, Error> {
        names.into_iter().map(|name| self.source(name)).collect()
    }

    /// A DATA argument, from any working folder.
    pub fn source(&self, name: &str) -> Result<Source, Error> {
        Ok(match name.parse::<Source>()? {
            source if source.dataset().is_some() => source,
            _ => Source::file(self.base.join(name)),
        })
    }

    /// A recipe's name or path, from any working folder.
    pub fn recipe(&self, name: &str) -> String {
        if mwp::recipe(name).is_some() { name.to_owned() } else { self.base.join(name).display().to_string() }
    }
}
