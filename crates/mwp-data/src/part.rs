//! The parts of a named dataset: its splits and folds.

use std::{collections::HashSet, fmt};

use itertools::Itertools;

use crate::{
    Dataset, LoadError, Problem, ReadOptions, Row, Splitter,
    files::{self, Cause},
};

pub(crate) const FOLDS: usize = 5;
/// Changing it would change which problems every published fold figure stands on.
pub(crate) const FOLD_SEED: u64 = 0;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Part {
    All,
    Split(String),
    Fold { number: usize, twin_safe: bool, test: bool },
}

impl Part {
    /// Reads what follows `name:`, such as `test` or `fold2:train`.
    pub fn parse(dataset: &Dataset, text: &str) -> Result<Self, Cause> {
        let text = text.to_ascii_lowercase();
        if dataset.splits.contains_key(&text) {
            return Ok(Self::Split(text));
        }
        itertools::iproduct!(0..FOLDS, [false, true], [false, true])
            .map(|(number, twin_safe, test)| Self::Fold { number, twin_safe, test })
            .find(|fold| fold.to_string()[1..] == text)
            .ok_or_else(|| Cause::UnknownSplit { splits: dataset.splits().map(|name| format!("{name}, ")).join("") })
    }

    pub fn rows(&self, dataset: &Dataset) -> Result<Vec<Row>, LoadError> {
        match *self {
            Self::All => read(dataset, &dataset.all),
            Self::Split(ref name) => {
                let split = &dataset.splits[name];
                let mut rows = read(dataset, &split.files)?;
                let (only, mut except) = (ids(dataset, &split.only)?, ids(dataset, &split.except)?);
                let other = split.outside.clone().map(|other| Self::Split(other).rows(dataset)).transpose()?;
                except.extend(other.iter().flatten().map(|row| row.id().to_owned()));
                let number = |id: &str| id.trim_start_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok();
                let is_drawn = |id| split.every.zip(number(id)).is_some_and(|(every, it)| it.is_multiple_of(every));
                let takes_all = split.only.is_empty() && split.every.is_none();
                let kept = rows
                    .iter()
                    .map(Row::id)
                    .map(|id| (takes_all || only.contains(id) || is_drawn(id)) && !except.contains(id));
                let mut kept = kept.collect_vec().into_iter();
                rows.retain(|_| kept.next() == Some(true));
                Ok(rows)
            }
            Self::Fold { number, twin_safe: false, test } if dataset.published_folds => {
                let files = dataset.all.iter().enumerate().filter(|(fold, _)| (*fold == number) == test);
                read(dataset, files.map(|(_, file)| file))
            }
            Self::Fold { number, twin_safe, test } => {
                let rows = read(dataset, &dataset.all)?;
                let texts = rows.iter().map(|row| Problem::new("", row.problem().map_or("", Problem::text)));
                let folds = Splitter::new(FOLD_SEED)
                    .twins_together(twin_safe)
                    .fold_numbers(&texts.collect_vec(), FOLDS)
                    .map_err(|error| Cause::Split(error).in_file(dataset.name()))?;
                Ok(rows.into_iter().zip(folds).filter(|(_, fold)| (*fold == number) == test).map(|(r, _)| r).collect())
            }
        }
    }
}

/// Prints what follows the dataset's name.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => Ok(()),
            Self::Split(name) => write!(f, ":{name}"),
            Self::Fold { number, twin_safe, test } => {
                write!(
                    f,
                    ":{}fold{number}:{}",
                    if *twin_safe { "safe-" } else { "" },
                    if *test { "test" } else { "train" }
                )
            }
        }
    }
}

fn read<'a>(dataset: &Dataset, files: impl IntoIterator<Item = &'a String>) -> Result<Vec<Row>, LoadError> {
    let folder = Dataset::folder().ok_or_else(|| Cause::NoDataFolder.in_file(dataset.name()))?;
    let mut rows = Vec::new();
    for file in files {
        let path = folder.join(file);
        if !path.exists() {
            return Err(Cause::NotFetched { name: dataset.name().to_owned(), path }.in_file(dataset.name()));
        }
        // Numbering runs on from file to file, so that problems without ids do not share one.
        match dataset.layout.filter(|_| file.starts_with(&format!("{}/", dataset.name()))) {
            Some(layout) => rows.extend(layout.read(&path, rows.len())?),
            None => rows
                .extend(files::open(Some(&path), &ReadOptions::default(), rows.len())?.collect::<Result<Vec<_>, _>>()?),
        }
    }
    Ok(rows)
}

fn ids(dataset: &Dataset, files: &[String]) -> Result<HashSet<String>, LoadError> {
    Ok(read(dataset, files)?.iter().map(|row| row.id().to_owned()).collect())
}
