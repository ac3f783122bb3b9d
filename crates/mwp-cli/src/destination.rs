//! Where a command writes. A [`Destination`] comes only from its [`Inputs`], so no output can replace one of them.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use mwp_data::{AtomicFile, Source};
use same_file::Handle;

use crate::outcome::Failure;

#[derive(Debug, thiserror::Error)]
pub enum Clash {
    #[error("the output would overwrite {0}, which this command reads; write to another file")]
    Input(String),
    #[error("a folder is needed here, and `-` is standard output; write ./- for a folder of that name")]
    Folder,
}

/// The files that a command reads.
#[derive(Default)]
pub struct Inputs {
    paths: Vec<PathBuf>,
    has_stdin: bool,
}

impl Inputs {
    pub fn data<'a>(mut self, sources: impl IntoIterator<Item = &'a Source>) -> Self {
        for source in sources {
            self.has_stdin |= source.is_stdin();
            self.paths.extend(source.paths());
        }
        self
    }

    pub fn files(mut self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.paths.extend(paths.into_iter().map(Into::into));
        self
    }

    /// The file at `path`, or standard output for `-` or no path.
    pub fn destination(&self, path: Option<&Path>) -> Result<Destination, Clash> {
        match path.filter(|&path| path != "-") {
            Some(path) => self.spare([path]).map(|()| Destination::File(path.to_owned())),
            // The shell may append to an input, which would then never end.
            None => self.spare_open(Handle::stdout().ok().filter(is_file)).map(|()| Destination::Stdout),
        }
    }

    /// Refuses if writing in a folder would replace an input. `names` are relative to the folder.
    pub fn spare_in(&self, folder: &Path, names: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Clash> {
        require_folder(folder)?;
        self.spare(names.into_iter().map(|name| folder.join(name)))
    }

    fn spare(&self, outputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Clash> {
        outputs.into_iter().try_for_each(|output| self.spare_open(open(output.as_ref())))
    }

    fn spare_open(&self, output: Option<Handle>) -> Result<(), Clash> {
        if output.is_none() {
            return Ok(());
        }
        match self.paths.iter().find(|path| open(path) == output) {
            Some(path) => Err(Clash::Input(path.display().to_string())),
            None if self.has_stdin && Handle::stdin().ok() == output => Err(Clash::Input("standard input".into())),
            None => Ok(()),
        }
    }
}

/// Refuses `-` where the output is a folder.
pub fn require_folder(path: &Path) -> Result<(), Clash> {
    if path == "-" { Err(Clash::Folder) } else { Ok(()) }
}

/// Only regular files can be lost, and opening a pipe would disturb it.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn is_file(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
}

pub enum Destination {
    Stdout,
    File(PathBuf),
}

impl Destination {
    /// Lets `fill` write. A file appears only if that succeeds.
    pub fn write<T>(&self, fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Failure>) -> Result<T, Failure> {
        let Self::File(path) = self else { return fill(&mut io::stdout()) };
        let mut file = AtomicFile::create(path)?;
        let result = fill(&mut file)?;
        file.commit()?;
        Ok(result)
    }
}
