//! What a job's data holds, so that a result belongs to the contents and not to the names.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use mwp_data::{Source, sha256_of};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Stands for a named dataset whose files are those that the manifest pins.
const PUBLISHED: &str = "published";

/// For each name of data, a checksum of its bytes. Data that is not at hand has none.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Checksums(BTreeMap<String, String>);

/// Reads each source once, however many jobs name it.
#[derive(Default)]
pub struct Cache(HashMap<String, Option<String>>);

impl Cache {
    pub fn checksums<'a>(&mut self, sources: impl IntoIterator<Item = (&'a String, Source)>) -> Checksums {
        let known = sources.into_iter().filter_map(|(name, source)| {
            let key = source.dataset().map_or(name.as_str(), |dataset| dataset.name()).to_owned();
            Some((name.clone(), self.0.entry(key).or_insert_with(|| checksum(&source)).clone()?))
        });
        Checksums(known.collect())
    }
}

fn checksum(source: &Source) -> Option<String> {
    let found: Vec<String> = source.paths().iter().map(|path| sha256_of(path)).collect::<Option<_>>()?;
    match source.dataset() {
        _ if found.is_empty() => None,
        Some(dataset) if dataset.files().iter().map(|file| file.sha256()).eq(&found) => Some(PUBLISHED.to_owned()),
        _ => Some(short_digest(&found.concat())),
    }
}

pub fn short_digest(text: &str) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).join("")
}

impl Checksums {
    /// Those that a record must hold. Of a named dataset, it is taken that it was as published.
    pub fn to_store(&self) -> Self {
        Self(self.0.iter().filter(|(_, it)| *it != PUBLISHED).map(|(name, it)| (name.clone(), it.clone())).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any of these names now stands for other contents than were `stored`. A file without a stored checksum
    /// is taken on trust.
    pub fn differ<'a>(&self, stored: &Self, mut names: impl Iterator<Item = &'a String>) -> bool {
        let is_dataset = |name: &str| name.parse::<Source>().is_ok_and(|source| source.dataset().is_some());
        names.any(|name| {
            let then = stored.0.get(name).map(String::as_str).or(is_dataset(name).then_some(PUBLISHED));
            self.0.get(name).zip(then).is_some_and(|(now, then)| now != then)
        })
    }
}
