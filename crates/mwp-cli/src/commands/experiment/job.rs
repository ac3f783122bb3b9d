//! One model to make and measure: a run on one fold with one seed.

use std::{collections::BTreeMap, fs, path::PathBuf};

use mwp_data::{AtomicFile, Scoring, write_atomically};
use serde::{Deserialize, Serialize};

use super::{
    checksum::{Checksums, short_digest},
    files::create_folder,
    record::Record,
};
use crate::{commands::ensemble::Rule, input::InputFlags, outcome::Failure};

/// The folder, in an experiment's own, of all that is too large to keep under version control.
pub const MODELS: &str = "models";

pub struct Job {
    /// `DATA/RUN`, then `.foldN` if there are folds, and `.seedN` unless the seed is 1.
    pub id: String,
    pub data: String,
    pub run: String,
    pub fold: Option<u32>,
    pub definition: Definition,
    /// Of its data as that is now.
    pub checksums: Checksums,
    pub scoring: Scoring,
    /// The indices of the earlier jobs whose models it combines or reuses.
    pub needs: Vec<usize>,
    pub is_member: bool,
    pub out: PathBuf,
}

/// What decides a job's result. A result counts only while the experiment still asks for just this.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    #[serde(flatten)]
    pub model: Making,
    pub train: Vec<String>,
    pub valid: Vec<String>,
    pub test: Vec<String>,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "InputFlags::is_default")]
    pub reading: InputFlags,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Making {
    Trained {
        recipe: String,
        /// What the recipe holds, if it is a file.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        recipe_text: Option<String>,
        set: BTreeMap<String, String>,
        /// The name of the run whose weights it reuses, and the digest of its definition.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reuse: Option<(String, String)>,
    },
    Combined {
        rule: Rule,
        /// Each member's name and the digest of its definition.
        members: Vec<(String, String)>,
    },
}

impl Definition {
    pub fn digest(&self) -> String {
        short_digest(&serde_json::to_string(self).expect("a definition is plain data"))
    }

    /// The names of the data that the model learns from or is chosen on.
    pub fn seen(&self) -> impl Iterator<Item = &String> {
        self.train.iter().chain(&self.valid)
    }

    pub fn all_data(&self) -> impl Iterator<Item = &String> {
        self.seen().chain(&self.test)
    }
}

impl Job {
    /// Where the job trains and logs.
    pub fn folder(&self) -> PathBuf {
        self.out.join(MODELS).join(&self.id)
    }

    pub fn create_folders(&self) -> Result<(), Failure> {
        create_folder(&self.folder())?;
        create_folder(&self.out.join(&self.data))?;
        AtomicFile::remove_abandoned(self.out.join(&self.data));
        Ok(write_atomically(self.out.join(MODELS).join(".gitignore"), "*\n")?)
    }

    pub fn model(&self) -> PathBuf {
        self.folder().join("model.mwp")
    }

    /// A file among the results, such as `json` for the record.
    pub fn result(&self, extension: &str) -> PathBuf {
        self.out.join(format!("{}.{extension}", self.id))
    }

    /// The job's record, if it is finished as it is now defined, and on the data as that is now.
    pub fn record(&self) -> Option<Record> {
        let record: Record = serde_json::from_slice(&fs::read(self.result("json")).ok()?).ok()?;
        let is_current = record.definition == self.definition
            && !self.checksums.differ(&record.checksums, self.definition.all_data())
            && record.scoring.is_none_or(|scoring| scoring == self.scoring);
        is_current.then_some(record)
    }

    /// Marks the job finished, so it comes last.
    pub fn finish(&self, record: Record) -> Result<Record, Failure> {
        write_atomically(self.result("json"), serde_json::to_string(&record)? + "\n")?;
        Ok(record)
    }

    /// Gives a record that lacks checksums those of today, so that a later change is noticed.
    pub fn stamp(&self) -> Result<(), Failure> {
        let checksums = self.checksums.to_store();
        if !checksums.is_empty()
            && let Some(mut record) = self.record().filter(|record| record.checksums.is_empty())
        {
            record.checksums = checksums;
            self.finish(record)?;
        }
        Ok(())
    }

    /// Whether it can serve another job: results may have been copied without their models.
    pub fn is_usable(&self) -> bool {
        self.model().exists() && self.record().is_some()
    }
}
