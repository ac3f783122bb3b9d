use std::{io, path::PathBuf};

/// Why an experiment, or one of its jobs, stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The experiment asks for something that cannot be done.
    #[error("{0}")]
    Invalid(String),
    /// One of its own files is missing or damaged.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A command failed.
    #[error("{cause}; see {}", log.display())]
    Command {
        /// Its last message, or its exit status.
        cause: String,
        /// All that it said.
        log: PathBuf,
    },
    /// Problems cannot be loaded.
    #[error(transparent)]
    Load(#[from] mwp_data::LoadError),
    /// They cannot be split.
    #[error(transparent)]
    Split(#[from] mwp_data::SplitError),
    /// A recipe cannot be found.
    #[error(transparent)]
    Recipe(#[from] mwp::RecipeError),
    /// A setting or a combination of models is wrong.
    #[error(transparent)]
    Model(#[from] mwp::model::Error),
    /// A command's output is not the JSON expected.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    /// Writing a file, or starting a command, failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<String> for Error {
    fn from(reason: String) -> Self {
        Self::Invalid(reason)
    }
}

impl From<&str> for Error {
    fn from(reason: &str) -> Self {
        Self::Invalid(reason.to_owned())
    }
}
