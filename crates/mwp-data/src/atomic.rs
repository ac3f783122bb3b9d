//! Files that appear whole or not at all.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".mwp-";
const DRAFT_SUFFIX: &str = ".part";

/// Replaces the file at `path` with `bytes`, so that a crash leaves either the old file or the new one.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// mwp_data::write_atomically(folder.path().join("notes.txt"), "all or nothing")?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// As [`AtomicFile::create`] and [`AtomicFile::commit`].
pub fn write_atomically(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes.as_ref())?;
    file.commit()
}

/// A buffered file that takes its name only on [`commit`](Self::commit). Dropped before that, it leaves nothing.
///
/// Every error names the path.
#[derive(Debug)]
pub struct AtomicFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl AtomicFile {
    /// Starts a file that will replace `path`, or the file that `path` links to, keeping its permissions.
    ///
    /// # Errors
    ///
    /// If the folder is missing or not writable, or if `path` is something other than a regular file.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let given = path.as_ref();
        let path = fs::canonicalize(given).unwrap_or_else(|_| given.to_owned());
        let draft = draft_beside(&path).map_err(|error| naming(given, &error))?;
        Ok(Self { draft: BufWriter::new(draft), path })
    }

    /// Puts the file on the disk under its name.
    ///
    /// # Errors
    ///
    /// If the disk is full or the old file cannot be replaced.
    pub fn commit(self) -> io::Result<()> {
        let draft = self.draft.into_inner().map_err(|error| naming(&self.path, error.error()))?;
        draft.as_file().sync_all().map_err(|error| naming(&self.path, &error))?;
        draft.persist(&self.path).map(drop).map_err(|failure| naming(&self.path, &failure.error))
    }

    /// Deletes the drafts that killed processes left in a folder. Those still being written stay, as do any that
    /// cannot be deleted.
    pub fn remove_abandoned(folder: impl AsRef<Path>) {
        let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(is_draft)
                && entry.file_type().is_ok_and(|kind| kind.is_file())
                && fs::File::options().write(true).open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
            {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes).map_err(|error| naming(&self.path, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush().map_err(|error| naming(&self.path, &error))
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened like any other new file, since a temporary one would be readable by its owner alone.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |at| fs::File::create_new(at))?;
    // The lock ends with the process, and so tells a live draft from an abandoned one. Without locks, all look live.
    let _ = draft.as_file().try_lock();
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
