//! The model file.

pub(crate) mod arrays;
pub(crate) mod container;

use std::path::Path;

use bytes::Bytes;
use itertools::Itertools;
use mwp_data::{Problem, Reader, twin_key};
use mwp_layers::Values;
use mwp_normalize::Rational;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use self::arrays::Arrays;
pub use self::arrays::Storage;
use crate::{Calibration, Error, FileFault, Guards, Vocabulary};

const KIND: &str = "model";
const TWINS: &str = "twins";
const MAX_NESTING: usize = 4;

/// All that is needed to load a model. `docs/model-file.md` describes the format.
#[derive(Debug, Clone)]
pub struct ModelFile {
    pub(crate) header: Header,
    arrays: Arrays,
    members: Vec<ModelFile>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    architecture: String,
    reader: Reader,
    pub constants: Vec<Rational>,
    canonical_version: u32,
    settings: Value,
    pub tables: Value,
    pub significance: Option<Vocabulary>,
    calibration: Calibration,
    #[serde(default, skip_serializing_if = "Guards::is_none")]
    guards: Guards,
    pub provenance: Provenance,
}

/// What a model was trained on, and how.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Provenance {
    /// The names of the training sets.
    pub data: Vec<String>,
    /// The number of problems learnt from.
    pub problems: usize,
    /// The recipe, as TOML.
    pub recipe: String,
    /// The seed.
    pub seed: u64,
    /// The epoch that was chosen, from 1.
    pub epoch: Option<usize>,
    /// That epoch's accuracy on the validation data.
    pub validation_accuracy: Option<f64>,
    /// A checksum of the problems, and of any model that the run started from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checksum: Option<u32>,
}

impl ModelFile {
    /// A file without weights or members yet.
    ///
    /// # Errors
    /// If the settings or tables cannot be written as JSON.
    pub fn new(
        architecture: &str,
        reader: Reader,
        settings: &impl Serialize,
        tables: &impl Serialize,
    ) -> Result<Self, Error> {
        let header = Header {
            architecture: architecture.to_owned(),
            reader,
            constants: Vec::new(),
            canonical_version: mwp_normalize::CANONICAL_VERSION,
            settings: serde_json::to_value(settings).map_err(|source| Error::Contents { part: "settings", source })?,
            tables: serde_json::to_value(tables).map_err(|source| Error::Contents { part: "tables", source })?,
            significance: None,
            calibration: Calibration::default(),
            guards: Guards::default(),
            provenance: Provenance::default(),
        };
        Ok(Self { header, arrays: Arrays::default(), members: Vec::new() })
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, or is foreign, damaged or of a newer format.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::assemble(container::read(KIND, path)?, 0)
            .map_err(|fault| Error::File { place: path.display().to_string(), fault })
    }

    /// Reads a file that is in memory.
    ///
    /// # Errors
    /// As [`ModelFile::read`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(&Bytes::copy_from_slice(bytes))
    }

    /// Reads a file that is part of the program, as by `include_bytes!`, without copying it.
    ///
    /// # Errors
    /// As [`ModelFile::read`].
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, Error> {
        Self::decode(&Bytes::from_static(bytes))
    }

    fn decode(bytes: &Bytes) -> Result<Self, Error> {
        let parts = container::decode(KIND, bytes);
        parts
            .and_then(|parts| Self::assemble(parts, 0))
            .map_err(|fault| Error::File { place: "model".to_owned(), fault })
    }

    fn assemble((header, mut arrays): (Header, Arrays), depth: usize) -> Result<Self, FileFault> {
        if depth > MAX_NESTING {
            return Err(FileFault::TooDeep(MAX_NESTING));
        }
        let stored = (0..).map_while(|index| arrays.0.remove(&member_name(index)));
        let members =
            stored.map(|array| Self::assemble(container::decode(KIND, &array.bytes)?, depth + 1)).try_collect()?;
        Ok(Self { header, arrays, members })
    }

    /// The file's bytes, which are the same whenever its contents are.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut arrays = std::borrow::Cow::Borrowed(&self.arrays);
        for (index, member) in self.members.iter().enumerate() {
            arrays.to_mut().put_bytes(&member_name(index), member.to_bytes());
        }
        container::encode(KIND, &self.header, &arrays)
    }

    /// Writes the file atomically.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        container::write(path.as_ref(), &self.to_bytes())
    }

    /// The name of the architecture.
    pub fn architecture(&self) -> &str {
        &self.header.architecture
    }

    /// How the model reads text.
    pub fn reader(&self) -> &Reader {
        &self.header.reader
    }

    /// The numbers that its equations may use besides the quantities.
    pub fn constants(&self) -> &[Rational] {
        &self.header.constants
    }

    /// What it was trained on.
    pub fn provenance(&self) -> &Provenance {
        &self.header.provenance
    }

    /// What turns its probabilities into confidences.
    pub fn calibration(&self) -> Calibration {
        self.header.calibration
    }

    /// Replaces the calibration.
    pub fn set_calibration(&mut self, calibration: Calibration) {
        self.header.calibration = calibration;
    }

    /// What a solver checks around it. Those of its members play no part.
    pub fn guards(&self) -> Guards {
        self.header.guards
    }

    /// Replaces the guards.
    pub fn set_guards(&mut self, guards: Guards) {
        self.header.guards = guards;
    }

    /// The architecture's settings.
    ///
    /// # Errors
    /// If they are not of this type.
    pub fn settings<S: DeserializeOwned>(&self) -> Result<S, Error> {
        S::deserialize(&self.header.settings).map_err(|source| Error::Contents { part: "settings", source })
    }

    /// The architecture's tables.
    ///
    /// # Errors
    /// If they are not of this type.
    pub fn tables<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(&self.header.tables).map_err(|source| Error::Contents { part: "tables", source })
    }

    /// The weight with a full name.
    pub fn weight(&self, name: &str) -> Option<Values> {
        self.arrays.weight(name)
    }

    /// The names of all weights.
    pub fn weight_names(&self) -> impl Iterator<Item = &str> {
        self.arrays.0.keys().map(String::as_str).filter(|name| *name != TWINS && !name.contains(':'))
    }

    /// Adds or replaces a weight.
    pub fn set_weight(&mut self, name: &str, values: &Values, storage: Storage) {
        self.arrays.put_weight(name, values, storage);
    }

    /// The models that this one is made of.
    pub fn members(&self) -> &[Self] {
        &self.members
    }

    /// Adds a member.
    ///
    /// # Errors
    /// If models would be nested more than four deep.
    pub fn add_member(&mut self, mut member: Self) -> Result<(), Error> {
        if member.depth() >= MAX_NESTING {
            return Err(Error::File { place: member.header.architecture, fault: FileFault::TooDeep(MAX_NESTING) });
        }
        // Members mostly share their training texts, so the hashes are kept once.
        self.add_twins(member.twins().iter().copied());
        member.arrays.put_bytes(TWINS, Vec::new());
        self.members.push(member);
        Ok(())
    }

    fn depth(&self) -> usize {
        self.members.iter().map(|member| member.depth() + 1).max().unwrap_or(0)
    }

    /// Whether the model or a member was trained, chosen or calibrated on a text that differs from this only in numbers and punctuation.
    pub fn has_training_twin(&self, text: &str) -> bool {
        self.twins().binary_search(&twin_hash(text)).is_ok() || self.members.iter().any(|m| m.has_training_twin(text))
    }

    /// Sorted hashes, from which no text can be recovered.
    fn twins(&self) -> &[[u8; 4]] {
        self.arrays.bytes(TWINS).unwrap_or_default().as_chunks().0
    }

    /// Notes problems for [`ModelFile::has_training_twin`], as training does.
    pub fn add_training_texts(&mut self, problems: &[Problem]) {
        self.add_twins(problems.iter().map(|problem| twin_hash(problem.text())));
    }

    /// Forgets the training texts but for the twins of these problems. Each takes four bytes of the file.
    pub fn keep_twins_of(&mut self, problems: &[Problem]) {
        let hashes = problems.iter().map(|problem| twin_hash(problem.text()));
        let kept = hashes.filter(|hash| self.twins().binary_search(hash).is_ok()).collect_vec();
        self.arrays.put_bytes(TWINS, Vec::new());
        self.add_twins(kept.into_iter());
    }

    /// A member on its own, which knows of the training texts of all.
    pub(crate) fn detach(&self, member: &Self) -> Self {
        let mut member = member.clone();
        member.add_twins(self.twins().iter().copied());
        member
    }

    /// Another model, which now records what this one was trained on.
    pub(crate) fn with_history_in(&self, mut heir: Self) -> Self {
        heir.add_twins(self.twins().iter().copied());
        let Provenance { data, problems, .. } = self.provenance().clone();
        (heir.header.provenance.data, heir.header.provenance.problems) = (data, problems);
        heir
    }

    fn add_twins(&mut self, new: impl Iterator<Item = [u8; 4]>) {
        let hashes = new.chain(self.twins().iter().copied()).sorted_unstable().dedup().flatten().collect();
        self.arrays.put_bytes(TWINS, hashes);
    }
}

fn twin_hash(text: &str) -> [u8; 4] {
    crc32fast::hash(twin_key(text).as_bytes()).to_be_bytes()
}

fn member_name(index: usize) -> String {
    format!("member:{index}")
}
