//! What reading a file yields.

use std::fmt;

use crate::{DecimalMark, Fault, LoadError, Problem};

/// The rows of a [`Source`](crate::Source), in order. An error ends them; a bad row does not.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("week1.jsonl");
/// std::fs::write(&path, "{\"text\": \"Add 3 and 4.\"}\n{\"text\": oops}\n")?;
/// let rows = mwp_data::Source::file(path).stream()?.collect::<Result<Vec<_>, _>>()?;
/// assert!(rows[0].problem().is_some() && rows[1].problem().is_none());
/// assert_eq!(rows[1].faults()[0].line(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Rows {
    header: Option<Vec<String>>,
    mark: DecimalMark,
    rows: Box<dyn Iterator<Item = Result<Row, LoadError>> + Send>,
}

impl Rows {
    pub(crate) fn new(
        header: Option<Vec<String>>,
        mark: DecimalMark,
        rows: impl Iterator<Item = Result<Row, LoadError>> + Send + 'static,
    ) -> Self {
        Self { header, mark, rows: Box::new(rows) }
    }

    /// The names of the columns, if the file is a table.
    pub fn header(&self) -> Option<&[String]> {
        self.header.as_deref()
    }

    /// The decimal mark, as the options say or the first answers show.
    pub fn decimal_mark(&self) -> DecimalMark {
        self.mark
    }
}

impl Iterator for Rows {
    type Item = Result<Row, LoadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.rows.next();
        if !matches!(row, Some(Ok(_))) {
            self.rows = Box::new(std::iter::empty());
        }
        row
    }
}

impl fmt::Debug for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").field("header", &self.header).finish_non_exhaustive()
    }
}

/// One row of a file: a problem, a problem with faults in its labels, or only a fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    pub(super) id: String,
    pub(super) line: usize,
    pub(super) problem: Option<Problem>,
    pub(super) faults: Vec<Fault>,
    pub(super) cells: Vec<String>,
}

impl Row {
    /// The row's own id, or else its position among the rows, counted from 1.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The line on which it starts, or its row in a workbook, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The problem. If there is none, the first of the [`faults`](Self::faults) says why.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Takes the problem out.
    pub fn into_problem(self) -> Option<Problem> {
        self.problem
    }

    /// What is wrong with the row.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The cells as they were written, if the file is a table.
    pub fn cells(&self) -> &[String] {
        &self.cells
    }
}
