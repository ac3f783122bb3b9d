//! Rows written back as CSV, with columns added.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use crate::{Problem, Row};

/// Writes the rows of a [`Source`](crate::Source) as CSV, one by one, with columns such as the answer added.
///
/// A table keeps all its columns; any other input gets `id` and `text`. The file opens safely in a spreadsheet: it is
/// marked as UTF-8, a cell that would be a formula starts with an apostrophe, and one that would become a date, such
/// as `3/2`, starts with a space. Numbers, negative ones too, stay as they are.
///
/// ```
/// use mwp_data::{AtomicFile, CsvWriter, Source};
///
/// # let folder = tempfile::tempdir()?;
/// # let (input, output) = (folder.path().join("week1.csv"), folder.path().join("solved.csv"));
/// std::fs::write(&input, "Pupil,Question\nAna,Share 3 pies between 2.\n")?;
/// let rows = Source::file(input).stream()?;
/// let mut writer = CsvWriter::new(AtomicFile::create(&output)?, rows.header(), &["answer"])?;
/// for row in rows {
///     writer.write(&row?, &["3/2"])?;
/// }
/// writer.finish()?.commit()?;
/// assert!(std::fs::read_to_string(output)?.ends_with("Ana,Share 3 pies between 2., 3/2\r\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct CsvWriter<W: Write> {
    csv: csv::Writer<W>,
    /// The number of the table's own columns, if the input was a table.
    width: Option<usize>,
}

impl<W: Write> CsvWriter<W> {
    /// Writes the header. `header` is the input's own, from [`Rows::header`](crate::Rows::header). If it already
    /// has one of the `added` names, they all start with `mwp_`.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn new(mut out: W, header: Option<&[String]>, added: &[&str]) -> io::Result<Self> {
        out.write_all("\u{FEFF}".as_bytes())?;
        let csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
        let mut writer = Self { csv, width: header.map(<[String]>::len) };
        let own = header.map_or(vec!["id", "text"], |header| header.iter().map(String::as_str).collect());
        let mut added: Vec<String> = added.iter().map(|&name| name.to_owned()).collect();
        while added.iter().any(|name| own.iter().any(|taken| taken.eq_ignore_ascii_case(name))) {
            added.iter_mut().for_each(|name| name.insert_str(0, "mwp_"));
        }
        writer.record(own.into_iter().chain(added.iter().map(String::as_str)))?;
        Ok(writer)
    }

    /// Writes a row, bad or not, with a cell for each added column.
    ///
    /// # Errors
    ///
    /// If writing fails, or the number of `added` cells is not that of the added columns.
    pub fn write(&mut self, row: &Row, added: &[impl AsRef<str>]) -> io::Result<()> {
        let surplus;
        let own = match self.width {
            None => vec![row.id(), row.problem().map_or("", Problem::text)],
            Some(width) => {
                let mut own: Vec<&str> = row.cells().iter().map(String::as_str).collect();
                // A row with too many cells keeps them all, in its last column.
                if own.len() > width {
                    surplus = own.split_off(width.saturating_sub(1)).join(",");
                    own.push(&surplus);
                }
                own.resize(width, "");
                own
            }
        };
        self.record(own.into_iter().chain(added.iter().map(AsRef::as_ref)))
    }

    /// Writes what is still buffered, and gives the destination back.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(csv::IntoInnerError::into_error)
    }

    fn record<'a>(&mut self, cells: impl Iterator<Item = &'a str>) -> io::Result<()> {
        let cells: Vec<Cow<str>> = cells.map(inert).collect();
        self.csv.write_record(cells.iter().map(|cell| cell.as_bytes())).map_err(|error| match error.kind() {
            // Keeps a closed pipe recognizable.
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => io::Error::new(io::ErrorKind::InvalidInput, error),
        })
    }
}

/// The cell, changed so that a spreadsheet shows it and does not interpret it.
fn inert(cell: &str) -> Cow<'_, str> {
    const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    if (start.starts_with(FORMULA_SIGNS) || cell.starts_with(['\t', '\r'])) && !is_signed_number(cell) {
        format!("'{cell}").into()
    } else if would_be_date(cell) || would_be_time(cell) {
        format!(" {cell}").into()
    } else {
        cell.into()
    }
}

fn is_signed_number(cell: &str) -> bool {
    let number = cell.trim_matches(' ');
    number.ends_with(|c: char| c.is_ascii_digit() || c == '%')
        && number.strip_suffix('%').unwrap_or(number).replacen(',', ".", 1).parse::<f64>().is_ok()
}

/// Fractions, and equations such as `12 - 4` or `12 / 4 / 3`. A date that was written as one is left alone.
fn would_be_date(cell: &str) -> bool {
    let parts: Vec<&str> = cell.splitn(4, ['/', '-']).map(str::trim).collect();
    let all_digits = parts.iter().all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()));
    all_digits && !cell.starts_with(' ') && (parts.len() == 2 || (parts.len() == 3 && cell.contains(' ')))
}

/// A ratio such as `3:4`, which would be shown as 3:04.
fn would_be_time(cell: &str) -> bool {
    let terms = cell.split_once(':').and_then(|(first, second)| Some((first.parse::<u32>().ok()?, second)));
    terms
        .is_some_and(|(first, second)| second.parse::<u32>().is_ok_and(|it| first > 23 || it > 59 || second.len() != 2))
}
