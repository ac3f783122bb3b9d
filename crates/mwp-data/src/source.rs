//! Where problems come from.

use std::{fmt, path::PathBuf, str::FromStr};

use crate::{
    Dataset, DecimalMark, Fault, LoadError, Problem, ReadOptions, Rows,
    files::{self, Cause},
    part::Part,
};

/// The most that a source's problems may take in memory. A small packed file can hold far more.
const MAX_LOADED_GIB: u64 = 4;

/// A file, standard input, or a part of a public [`Dataset`].
///
/// It parses from `-` (standard input), a dataset's name with or without a split (`mawps`, `math23k:test`,
/// `mawps:fold2:train`), or else a path. A file's format and encoding are detected.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("week1.csv");
/// std::fs::write(&path, "Question;Answer\nAna has 3 pens and buys 4. How many has she now?;7\n")?;
/// let problems = mwp_data::Source::file(path).load()?;
/// assert_eq!(problems[0].answer(), Some(&7.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    origin: Origin,
    options: ReadOptions,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Origin {
    Stdin,
    File(PathBuf),
    Dataset(&'static Dataset, Part),
}

impl Source {
    /// The file at this path, even if it is named like a dataset.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { origin: Origin::File(path.into()), options: ReadOptions::default() }
    }

    /// Overrides what is detected. A named dataset ignores the options.
    #[must_use]
    pub fn with_options(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// The dataset, if the source names one.
    pub fn dataset(&self) -> Option<&'static Dataset> {
        match self.origin {
            Origin::Dataset(dataset, _) => Some(dataset),
            _ => None,
        }
    }

    /// Whether it is standard input.
    pub fn is_stdin(&self) -> bool {
        self.origin == Origin::Stdin
    }

    /// The files that it is read from: none for standard input, and all of a dataset's.
    pub fn paths(&self) -> Vec<PathBuf> {
        match &self.origin {
            Origin::Stdin => Vec::new(),
            Origin::File(path) => vec![path.clone()],
            Origin::Dataset(dataset, _) => {
                dataset.files().iter().filter_map(|file| Some(Dataset::folder()?.join(file.path()))).collect()
            }
        }
    }

    /// Whether it is a dataset, or a part of one that was split with no regard for twins.
    pub fn ignores_twins(&self) -> bool {
        matches!(&self.origin, Origin::Dataset(_, part) if !matches!(part, Part::Fold { twin_safe: true, .. }))
    }

    /// The training problems that go with a dataset's test or validation split, or with a test fold.
    pub fn training_split(&self) -> Option<Self> {
        let Origin::Dataset(dataset, part) = &self.origin else { return None };
        let part = match *part {
            Part::Split(ref name) if name != "train" => Part::parse(dataset, "train").ok()?,
            Part::Fold { number, twin_safe, test: true } => Part::Fold { number, twin_safe, test: false },
            _ => return None,
        };
        Some(Self { origin: Origin::Dataset(dataset, part), options: ReadOptions::default() })
    }

    /// The rows, one by one. JSON Lines, CSV, TSV and plain text take the same memory at any length.
    ///
    /// # Errors
    ///
    /// If the source cannot be opened, or its encoding, format or columns cannot be told.
    pub fn stream(&self) -> Result<Rows, LoadError> {
        match &self.origin {
            Origin::Stdin => files::open(None, &self.options, 0),
            Origin::File(path) => files::open(Some(path), &self.options, 0),
            Origin::Dataset(dataset, part) => {
                Ok(Rows::new(None, DecimalMark::Point, part.rows(dataset)?.into_iter().map(Ok)))
            }
        }
    }

    /// Every problem. One whose equation or answer is malformed comes without that label.
    ///
    /// # Errors
    ///
    /// As [`load_with`](Self::load_with), and if a row holds no problem: none is dropped unnoticed.
    pub fn load(&self) -> Result<Vec<Problem>, LoadError> {
        let mut lost = None;
        let problems = self.load_with(|fault| {
            if fault.loses_row() && lost.is_none() {
                lost = Some(fault.clone());
            }
        });
        lost.map_or(problems, |fault| Err(fault.into()))
    }

    /// Every problem, with each fault passed to `warn`. Rows that hold no problem are skipped.
    ///
    /// # Errors
    ///
    /// As [`stream`](Self::stream), and if reading fails, or there is no problem at all, or they take more than 4 GiB.
    pub fn load_with(&self, mut warn: impl FnMut(&Fault)) -> Result<Vec<Problem>, LoadError> {
        let name = if self.is_stdin() { files::STDIN.to_owned() } else { self.to_string() };
        let (mut problems, mut bytes) = (Vec::new(), 0);
        for row in self.stream()? {
            let row = row?;
            row.faults().iter().for_each(&mut warn);
            bytes += row.problem().map_or(0, memory_of) as u64;
            problems.extend(row.into_problem());
            if bytes > MAX_LOADED_GIB << 30 {
                return Err(Cause::TooManyProblems(MAX_LOADED_GIB).in_file(&name));
            }
        }
        if problems.is_empty() {
            return Err(Cause::NoProblems.in_file(&name));
        }
        Ok(problems)
    }
}

fn memory_of(problem: &Problem) -> usize {
    let equation: usize = problem.equations().iter().map(|equation| size_of_val(equation.nodes())).sum();
    size_of::<Problem>() + problem.id().len() + problem.text().len() + equation
}

impl FromStr for Source {
    type Err = LoadError;

    fn from_str(text: &str) -> Result<Self, LoadError> {
        let (name, part) = text.split_once(':').map_or((text, None), |(name, part)| (name, Some(part)));
        let origin = match (Dataset::named(name), part) {
            (Some(dataset), None) => Origin::Dataset(dataset, Part::All),
            (Some(dataset), Some(part)) => {
                Origin::Dataset(dataset, Part::parse(dataset, part).map_err(|cause| cause.in_file(text))?)
            }
            (None, _) if text == "-" => Origin::Stdin,
            (None, _) => Origin::File(text.into()),
        };
        Ok(Self { origin, options: ReadOptions::default() })
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Origin::Stdin => f.write_str("-"),
            Origin::File(path) => path.display().fmt(f),
            Origin::Dataset(dataset, part) => write!(f, "{}{part}", dataset.name()),
        }
    }
}
