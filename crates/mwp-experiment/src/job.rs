//! One model to make and measure: a run on one fold with one seed.

use std::{fs, path::PathBuf};

use mwp_data::{AtomicFile, Scoring, write_atomically};

use crate::{
    Error,
    checksum::Checksums,
    definition::Definition,
    files::create_folder,
    places::MODELS,
    record::{Measures, Record},
};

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

impl Job {
    /// Where the job trains and logs.
    pub fn folder(&self) -> PathBuf {
        self.out.join(MODELS).join(&self.id)
    }

    pub fn create_folders(&self) -> Result<(), Error> {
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
    pub fn finish(&self, measures: Measures) -> Result<Record, Error> {
        let (definition, checksums, scoring) = (self.definition.clone(), self.checksums.to_store(), Some(self.scoring));
        self.store(Record { definition, checksums, scoring, measures })
    }

    fn store(&self, record: Record) -> Result<Record, Error> {
        write_atomically(self.result("json"), serde_json::to_string(&record)? + "\n")?;
        Ok(record)
    }

    /// Gives a record that lacks checksums those of today, so that a later change is noticed.
    pub fn stamp(&self) -> Result<(), Error> {
        let checksums = self.checksums.to_store();
        if !checksums.is_empty()
            && let Some(mut record) = self.record().filter(|record| record.checksums.is_empty())
        {
            record.checksums = checksums;
            self.store(record)?;
        }
        Ok(())
    }

    /// Whether it can serve another job: results may have been copied without their models.
    pub fn is_usable(&self) -> bool {
        self.model().exists() && self.record().is_some()
    }
}
