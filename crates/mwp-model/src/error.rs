use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

/// Why a model could not be trained, saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{place}: {fault}")]
    File { place: String, fault: FileFault },
    #[error("bad recipe: {0}")]
    Recipe(String),
    #[error("bad setting `{key}`: {reason}")]
    Setting { key: String, reason: String },
    #[error("unknown architecture `{name}`; this build has {known}")]
    UnknownArchitecture { name: String, known: String },
    #[error("`{0}` is made from other models, not trained")]
    NotTrainable(String),
    #[error("the model's {part} cannot be read: {source}")]
    Contents { part: &'static str, source: serde_json::Error },
    #[error(transparent)]
    Weights(#[from] mwp_layers::WeightError),
    #[error(
        "none of the {total} training problems has an equation that the model can write over its quantities and constants"
    )]
    NothingToLearn { total: usize },
    #[error(
        "the model to start from cannot read these problems: it knows {percent}% of the words of those in {language}, \
         and fine-tuning adds none; start from a model of that language, or train a new one"
    )]
    CannotRead { language: &'static str, percent: usize },
    #[error("that model cannot be reused: {reason}")]
    CannotReuse { reason: String },
    #[error("the loss stopped being a number at step {step}; lower `learning_rate` or raise `warmup_steps`")]
    Diverged { step: usize },
    #[error("{} already holds a run; resume it, overwrite it or choose another folder", .0.display())]
    RunExists(PathBuf),
    #[error("another process is training in {}", .0.display())]
    RunBusy(PathBuf),
    #[error("the run in {} was started with {what}, so it cannot be resumed with these", path.display())]
    RunDiffers { path: PathBuf, what: &'static str },
}

/// What is wrong with a model file or checkpoint.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FileFault {
    #[error("not an mwp model file")]
    Foreign,
    #[error("the file is truncated or damaged ({0})")]
    Damaged(String),
    #[error("the file has format version {found}, and this mwp reads up to {supported}; use a newer mwp")]
    Newer { found: u32, supported: u32 },
    #[error("this is a {found}, not a {expected}")]
    Kind { found: String, expected: &'static str },
    #[error("the file is larger than the limit of {0} GiB")]
    TooLarge(u64),
    #[error("models are nested more than {0} deep")]
    TooDeep(usize),
}

impl Error {
    /// An error about one key of a recipe.
    pub fn setting(key: &str, reason: impl Display) -> Self {
        Self::Setting { key: key.to_owned(), reason: reason.to_string() }
    }

    /// Fails with [`Error::setting`] unless a condition holds.
    ///
    /// # Errors
    /// If it does not.
    pub fn require(holds: bool, key: &str, reason: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::setting(key, reason)) }
    }

    /// For `map_err`: adds the path to an I/O error.
    pub fn io(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}
