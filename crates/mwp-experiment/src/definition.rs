//! What a job is asked to do, as its record stores it.

use std::collections::BTreeMap;

use mwp::ensemble::Combination;
use mwp_data::ReadOptions;
use serde::{Deserialize, Serialize};

use crate::checksum::short_digest;

/// What decides a job's result. A result counts only while the experiment still asks for just this.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Definition {
    #[serde(flatten)]
    pub model: Making,
    pub train: Vec<String>,
    pub valid: Vec<String>,
    pub test: Vec<String>,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub reading: ReadOptions,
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
        rule: Combination,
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

pub fn is_default(options: &ReadOptions) -> bool {
    *options == ReadOptions::default()
}
