//! Tables, whether from delimited text or a workbook.

use std::convert::Infallible;

use itertools::Itertools;

use super::{
    Cause, Contents,
    answer::{self, DecimalMark},
    columns::{Columns, header_score},
    record::Record,
};
use crate::ReadOptions;

/// How many rows that are not empty are searched for the header.
pub const HEADER_ROWS: usize = 30;

pub struct TableRow {
    pub line: usize,
    pub cells: Vec<String>,
    pub fault: Option<String>,
}

impl TableRow {
    /// Whether the row is blank, or only a rule such as the one under a Markdown table's header.
    pub fn is_empty(&self) -> bool {
        let is_rule = |cell: &str| cell.contains("--") && cell.chars().all(|c| matches!(c, '-' | ':'));
        self.fault.is_none() && self.cells.iter().all(|cell| cell.trim().is_empty() || is_rule(cell.trim()))
    }
}

/// The position and score of the header. What stands above it is a title, which may be "Problems" itself.
pub fn find_header<'a>(rows: impl Iterator<Item = &'a [String]>, options: &ReadOptions) -> Option<(usize, usize)> {
    let mut best: Option<(usize, usize)> = None;
    for (at, cells) in rows.take(HEADER_ROWS).enumerate() {
        let names = cells.iter().filter(|cell| !cell.trim().is_empty() && !cell.contains(char::is_numeric)).count();
        match header_score(cells, options) {
            0 => {}
            1 if best.is_some_and(|(above, most)| names < most || (names == most && at > above + 1)) => {}
            1 => best = Some((at, names)),
            score => return Some((at, score)),
        }
    }
    best.map(|(at, _)| (at, 1))
}

/// Whether a table without a known header is one column of problems, and its first cell is one of them.
fn is_list(head: &[TableRow]) -> bool {
    let is_name = |cell: &str| cell.chars().count() <= 30 && !cell.contains(char::is_numeric);
    head.iter().all(|row| row.cells.len() <= 1) && !head[0].cells.first().is_some_and(|cell| is_name(cell))
}

/// Reads a table. `delimiter` is what separated its cells, if it was text.
pub fn read(
    rows: impl Iterator<Item = Result<TableRow, Cause>> + Send + 'static,
    delimiter: Option<char>,
    options: &ReadOptions,
) -> Result<Contents, Cause> {
    let mut rows = rows.filter_ok(|row| !row.is_empty());
    let mut head: Vec<TableRow> = rows.by_ref().take(HEADER_ROWS).try_collect()?;
    let Some(widest) = head.iter().rev().max_by_key(|row| row.cells.len()) else {
        return Ok(Contents::of(std::iter::empty()));
    };
    let found = find_header(head.iter().map(|row| &row.cells[..]), options).filter(|_| !options.no_header);
    let no_header = options.no_header || (found.is_none() && options.text_column.is_none() && is_list(&head));
    let header = match found {
        Some((at, _)) => head.drain(..=at).next_back().map(|row| row.cells).unwrap_or_default(),
        None if no_header => (1..=widest.cells.len().max(1)).map(|number| number.to_string()).collect(),
        // Finding the columns fails below, and names these.
        None => widest.cells.clone(),
    };
    let header: Vec<String> = header.iter().map(|name| name.trim().to_owned()).collect();
    let columns = Columns::find(&header, &ReadOptions { no_header, ..options.clone() })?;

    let answers = head.iter().filter_map(|row| row.cells.get(columns.answer?));
    let mark = match (answers.filter_map(|cell| answer::mark_shown_by(cell)).all_equal_value(), delimiter) {
        (_, None) => DecimalMark::Point,
        (Ok(DecimalMark::Comma), Some(',')) => DecimalMark::Unknown,
        (Ok(shown), _) => shown,
        (Err(None), Some(',' | '\t')) => DecimalMark::Point,
        _ => DecimalMark::Unknown,
    };

    let names = header.clone();
    let records = (head.into_iter().map(Ok).chain(rows))
        .filter_ok({
            // Joined files repeat their header.
            let names = header.clone();
            move |row| no_header || !row.cells.iter().map(|cell| cell.trim()).eq(&names)
        })
        .map_ok(move |row| record(row, &names, &columns, delimiter));
    Ok(Contents { header: (!no_header || header.len() > 1).then_some(header), mark, records: Box::new(records) })
}

fn record(row: TableRow, header: &[String], columns: &Columns, delimiter: Option<char>) -> Record {
    let TableRow { line, mut cells, mut fault } = row;
    let filled = cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1);
    match delimiter {
        Some(delimiter) if filled > header.len() => {
            let counts = format!("the row has {filled} cells and the header {}", header.len());
            fault.get_or_insert(format!("{counts}; put quotes around a cell that holds {delimiter:?}"));
        }
        _ => cells.truncate(header.len()),
    }
    let Ok(fields) = columns.fields(|column| Ok::<_, Infallible>(cells.get(column).cloned().unwrap_or_default()));
    Record { line, fields: fault.map_or(Ok(fields), Err), cells }
}
