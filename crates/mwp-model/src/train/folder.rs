//! The files of a run.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use mwp_data::{AtomicFile, read_text_limited};

use super::{EpochMetrics, Existing};
use crate::{Error, ModelFile, Recipe, file::container::write};

const MODEL: &str = "model.mwp";
const BEST: &str = "best.mwp";
const CHECKPOINT: &str = "checkpoint.bin";
const RECIPE: &str = "recipe.toml";
/// Takes the place of the recipe where that file is the user's own.
const RECIPE_USED: &str = "recipe-used.toml";
const METRICS: &str = "metrics.jsonl";
const PLOT: &str = "progress.svg";
pub const FILES: [&str; 7] = [MODEL, BEST, CHECKPOINT, RECIPE, RECIPE_USED, METRICS, PLOT];
const MAX_RECIPE_BYTES: u64 = 1 << 20;

/// A run's folder, which one process holds at a time.
pub(crate) struct Folder {
    pub path: PathBuf,
    _lock: File,
}

impl Folder {
    pub fn open(path: &Path, existing: Existing) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(Error::io(path))?;
        let lock = File::create(path.join(".lock")).map_err(Error::io(path))?;
        // Some shared file systems have no locks; training goes on there without one.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::RunBusy(path.to_owned()));
        }
        if existing == Existing::Refuse && [MODEL, BEST, CHECKPOINT].iter().any(|name| path.join(name).exists()) {
            return Err(Error::RunExists(path.to_owned()));
        }
        AtomicFile::remove_abandoned(path);
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.path.join(CHECKPOINT)
    }

    pub fn model(&self) -> PathBuf {
        self.path.join(MODEL)
    }

    /// Removes an earlier run's progress, once the new one can start. Its model stays until the new one is finished.
    pub fn clear(&self) -> Result<(), Error> {
        [BEST, CHECKPOINT, METRICS, PLOT].into_iter().try_for_each(|name| self.remove(name))
    }

    /// Writes the recipe down, but never over one that a person wrote.
    pub fn note_recipe(&self, recipe: &Recipe, keep_file: bool) -> Result<(), Error> {
        let path = self.path.join(RECIPE);
        let is_as_printed = |text: String| text.parse::<Recipe>().is_ok_and(|earlier| earlier.to_string() == text);
        let is_ours =
            !keep_file && (!path.exists() || read_text_limited(&path, MAX_RECIPE_BYTES).is_ok_and(is_as_printed));
        self.remove(RECIPE_USED)?;
        write(&self.path.join(if is_ours { RECIPE } else { RECIPE_USED }), recipe.to_string().as_bytes())
    }

    pub fn report(&self, history: &[EpochMetrics], best: &[u8]) -> Result<(), Error> {
        let lines = history.iter().flat_map(serde_json::to_string).map(|line| line + "\n");
        write(&self.path.join(METRICS), lines.collect::<String>().as_bytes())?;
        #[cfg(feature = "plots")]
        write(&self.path.join(PLOT), super::plot::svg(history).map_err(Error::io(&self.path.join(PLOT)))?.as_bytes())?;
        write(&self.path.join(BEST), best)
    }

    pub fn finish(&self, model: &ModelFile) -> Result<(), Error> {
        model.write(self.model())?;
        self.remove(BEST)
    }

    fn remove(&self, name: &str) -> Result<(), Error> {
        let path = self.path.join(name);
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::io(&path)(error)),
            _ => Ok(()),
        }
    }
}
