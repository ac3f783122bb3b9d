//! What stops a whole file from being read.

use std::{fmt, io, path::PathBuf, sync::Arc};

use itertools::Itertools;

use crate::{Dataset, SplitError};

/// Why a [`Source`](crate::Source) could not be read. The message names the file, the cause and what to do.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", printable(file))]
pub struct LoadError {
    file: String,
    cause: Cause,
}

/// The kinds of [`LoadError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// There is no such file, dataset or split.
    NotFound,
    /// The dataset has yet to be downloaded.
    NotFetched,
    /// The system could not read the file.
    Io,
    /// The file is past a limit.
    TooLarge,
    /// The encoding, format or columns cannot be told without other [`ReadOptions`](crate::ReadOptions).
    Ambiguous,
    /// The file is damaged, or holds something other than problems.
    Malformed,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("no such file or dataset; the datasets are {}", Dataset::all().iter().map(Dataset::name).join(", "))]
    NotFound,
    #[error(
        "no such split; there are {splits}and foldN:train, foldN:test, safe-foldN:train, safe-foldN:test for N from 0 to 4"
    )]
    UnknownSplit { splits: String },
    #[error("{} is missing; download it with `mwp data fetch {name}`", path.display())]
    NotFetched { name: String, path: PathBuf },
    #[error("there is no cache folder; set MWP_DATA to the folder for datasets")]
    NoDataFolder,
    #[error("{what} is larger than the limit of {} MiB; CSV and JSON Lines may have any length", limit >> 20)]
    TooLarge { what: &'static str, limit: usize },
    #[error("this is {0}; save the problems as xlsx, CSV, JSON or plain text")]
    Foreign(&'static str),
    #[error("the text is not UTF-8, UTF-16, GBK or Windows-1252; name its encoding with --encoding")]
    UndetectedEncoding,
    #[error("it is not a text file; for UTF-16 without a byte-order mark, pass --encoding utf-16le")]
    ZeroBytes,
    #[error("there is no encoding called {}; try utf-8, utf-16le, gbk, big5 or windows-1252", quoted(.0))]
    UnknownEncoding(String),
    #[error(
        "no column of problems among {}; name it with --text-column, or pass --no-header if the first row is a \
         problem, or --format text if each line is one",
        listed(.0)
    )]
    NoTextColumn(Vec<String>),
    #[error("no problem's text and no list of problems among the fields {}; name it with --text-column", listed(.0))]
    NoTextField(Vec<String>),
    #[error("the file has more values than the limit of {0}; CSV and JSON Lines may have any length")]
    TooManyValues(usize),
    #[error("its problems take more than the limit of {0} GiB of memory")]
    TooManyProblems(u64),
    #[error("no column is called {}; there are {}", quoted(name), listed(columns))]
    NoSuchColumn { name: String, columns: Vec<String> },
    #[error("both {} and {} could hold the {role}; choose one with --{role}-column", quoted(first), quoted(second))]
    TwoColumns { role: &'static str, first: String, second: String },
    #[error("the sheets {} all hold problems; choose one with --sheet", listed(.0))]
    SeveralSheets(Vec<String>),
    #[error("no sheet is called {}; there are {}", quoted(name), listed(sheets))]
    NoSuchSheet { name: String, sheets: Vec<String> },
    #[error("not valid {format}: {}", printable(detail))]
    Syntax { format: &'static str, detail: String },
    #[error("it holds no problems")]
    NoProblems,
    #[error("line {}: {}", .0.line(), .0.message())]
    Row(Fault),
    #[error("{0}")]
    Split(SplitError),
}

impl LoadError {
    /// What kind of error this is.
    pub fn kind(&self) -> LoadErrorKind {
        use Cause::*;
        match self.cause {
            Io(_) => LoadErrorKind::Io,
            NotFound | UnknownSplit { .. } | NoDataFolder => LoadErrorKind::NotFound,
            NotFetched { .. } => LoadErrorKind::NotFetched,
            TooLarge { .. } | TooManyValues(_) | TooManyProblems(_) => LoadErrorKind::TooLarge,
            UndetectedEncoding | UnknownEncoding(_) | SeveralSheets(_) | NoSuchSheet { .. } => LoadErrorKind::Ambiguous,
            NoTextColumn(_) | NoTextField(_) | NoSuchColumn { .. } | TwoColumns { .. } => LoadErrorKind::Ambiguous,
            Foreign(_) | ZeroBytes | Syntax { .. } | NoProblems | Row(_) | Split(_) => LoadErrorKind::Malformed,
        }
    }
}

impl From<Fault> for LoadError {
    fn from(fault: Fault) -> Self {
        Self { file: fault.file().to_owned(), cause: Cause::Row(fault) }
    }
}

impl Cause {
    pub fn in_file(self, file: &str) -> LoadError {
        LoadError { file: file.to_owned(), cause: self }
    }

    pub fn syntax(format: &'static str, detail: impl ToString) -> Self {
        Self::Syntax { format, detail: detail.to_string() }
    }
}

/// A file's own text, made safe for a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// The start of a file's own text, in quotes.
pub(super) fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(40).map_or(text.len(), |(at, _)| at);
    format!("\"{}{}\"", printable(&text[..end]), if end < text.len() { "…" } else { "" })
}

fn listed(names: &[String]) -> String {
    const SHOWN: usize = 12;
    let shown = names.iter().take(SHOWN).map(|name| quoted(name));
    shown.chain((names.len() > SHOWN).then(|| "…".to_owned())).join(", ")
}

/// Something wrong with one row. It prints with its file and line, and is safe for a terminal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub(super) file: Arc<str>,
    pub(super) line: usize,
    /// The row's own id, which finds it where a whole file is one line.
    pub(super) id: Option<String>,
    pub(super) kind: FaultKind,
    pub(super) message: String,
}

/// The part of a row that a [`Fault`] spoils.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The whole row: it holds no problem.
    Row,
    /// Some characters of the text.
    Text,
    /// The equation, which the problem lacks.
    Equation,
    /// The answer, which the problem lacks.
    Answer,
}

impl Fault {
    /// The file's name.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line on which the row starts, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What it spoils.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// Whether the row holds no problem because of it.
    pub fn loses_row(&self) -> bool {
        self.kind == FaultKind::Row
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: line {}", printable(&self.file), self.line)?;
        self.id.iter().try_for_each(|id| write!(f, " (id {})", quoted(id)))?;
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Fault {}
