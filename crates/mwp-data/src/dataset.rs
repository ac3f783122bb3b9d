//! The manifest of public datasets.

use std::{
    collections::BTreeMap,
    env,
    fs::File,
    io::{BufRead, BufReader},
    path::PathBuf,
    sync::LazyLock,
};

use etcetera::BaseStrategy;
use serde::Deserialize;
use sha2::{Digest, Sha256};

static DATASETS: LazyLock<Vec<Dataset>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Manifest {
        dataset: Vec<Dataset>,
    }
    toml::from_str::<Manifest>(include_str!("../datasets.toml")).expect("the built-in manifest is valid").dataset
});

/// A public dataset that can be fetched, and loaded by name through a [`Source`](crate::Source).
///
/// ```
/// let svamp = mwp_data::Dataset::named("svamp").unwrap();
/// assert_eq!(svamp.splits().collect::<Vec<_>>(), ["test", "train"]);
/// ```
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dataset {
    name: String,
    description: String,
    credit: String,
    licence: String,
    pub(crate) all: Vec<String>,
    pub(crate) layout: Option<Layout>,
    #[serde(default)]
    pub(crate) published_folds: bool,
    #[serde(default)]
    pub(crate) splits: BTreeMap<String, NamedSplit>,
    #[serde(rename = "file")]
    files: Vec<DatasetFile>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NamedSplit {
    pub files: Vec<String>,
    #[serde(default)]
    pub only: Vec<String>,
    pub every: Option<u64>,
    #[serde(default)]
    pub except: Vec<String>,
    pub outside: Option<String>,
}

/// One published file of a [`Dataset`].
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DatasetFile {
    path: String,
    origin: String,
    bytes: u64,
    sha256: String,
}

impl Dataset {
    /// Every dataset of the manifest.
    pub fn all() -> &'static [Self] {
        &DATASETS
    }

    /// The dataset of this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|dataset| dataset.name.eq_ignore_ascii_case(name))
    }

    /// The folder that holds the datasets: `$MWP_DATA`, else `mwp/data` in the user's cache folder, if there is one.
    pub fn folder() -> Option<PathBuf> {
        match env::var_os("MWP_DATA") {
            Some(folder) if !folder.is_empty() => Some(folder.into()),
            _ => Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("mwp").join("data")),
        }
    }

    /// The name, such as `math23k`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds, in a few words.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Who made it.
    pub fn credit(&self) -> &str {
        &self.credit
    }

    /// The terms of use.
    pub fn licence(&self) -> &str {
        &self.licence
    }

    /// The names of the published splits. Every dataset also has five folds.
    pub fn splits(&self) -> impl Iterator<Item = &str> {
        self.splits.keys().map(String::as_str)
    }

    /// The published files.
    pub fn files(&self) -> &[DatasetFile] {
        &self.files
    }
}

impl DatasetFile {
    /// Its place under [`Dataset::folder`].
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its GitHub repository, commit and path, as `owner/name/commit/path`.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Its size.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Its SHA-256, in lower-case hexadecimal.
    pub fn sha256(&self) -> &str {
        &self.sha256
    }
}

/// The SHA-256 of a regular file, as [`DatasetFile::sha256`] spells it, if the file can be read.
pub fn sha256_of(path: &std::path::Path) -> Option<String> {
    let mut file = BufReader::new(path.is_file().then(|| File::open(path))?.ok()?);
    let mut hash = Sha256::new();
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        hash.update(bytes);
        let count = bytes.len();
        file.consume(count);
    }
    Some(hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    Asdiv,
    CcfBdci,
    Cm17k,
    Dmath,
    Gsm8kAug,
    Mathcamps,
    Tinygsm,
    Umwp,
}
