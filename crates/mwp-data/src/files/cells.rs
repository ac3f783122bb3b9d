//! Splitting lines into cells.
//!
//! The `csv` crate reads an unclosed quote as one cell that runs to the end of the file, which loses rows without a
//! word and takes unbounded memory. Here it costs one row, and is reported.

use std::collections::VecDeque;

use super::{
    Cause,
    lines::{Line, Lines, MAX_ROW_BYTES},
    record::too_long,
    table::TableRow,
};

/// The most cells of one row that may span lines. Without a limit, each line could search the whole file anew.
const MAX_LONG_CELLS: usize = 64;

/// The rows of a delimited file.
pub(super) struct CellRows {
    lines: Lines,
    delimiter: char,
    /// Lines that were read in search of a closing quote, and are rows of their own after all.
    returned: VecDeque<Line>,
}

impl CellRows {
    pub fn new(lines: Lines, delimiter: char) -> Self {
        Self { lines, delimiter, returned: VecDeque::new() }
    }

    fn next_line(&mut self) -> Result<Option<Line>, Cause> {
        self.returned.pop_front().map_or_else(|| self.lines.next(), |line| Ok(Some(line)))
    }

    fn next_row(&mut self) -> Result<Option<TableRow>, Cause> {
        let Some(Line { number: line, text }) = self.next_line()? else { return Ok(None) };
        let Some(first) = text else { return Ok(Some(TableRow { line, cells: Vec::new(), fault: Some(too_long()) })) };
        let mut row = Splitter::new(self.delimiter);
        let mut state = row.feed(&first);
        let (mut following, mut bytes) = (Vec::new(), first.len());
        while state == State::Open && row.long_cells < MAX_LONG_CELLS && bytes <= MAX_ROW_BYTES {
            let Some(next) = self.next_line()? else { break };
            state = next.text.as_ref().map_or(State::Broken, |text| row.feed(text));
            bytes += next.text.as_ref().map_or(0, String::len) + 1;
            following.push(next);
        }
        if state == State::Complete {
            return Ok(Some(TableRow { line, cells: row.cells, fault: None }));
        }
        following.into_iter().rev().for_each(|line| self.returned.push_front(line));
        let fault =
            Some(format!("a cell opens a quote and never closes it, within the limit of {} MiB", MAX_ROW_BYTES >> 20));
        Ok(Some(TableRow { line, cells: first.split(self.delimiter).map(str::to_owned).collect(), fault }))
    }
}

impl Iterator for CellRows {
    type Item = Result<TableRow, Cause>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row().transpose()
    }
}

/// The cells of a line on its own.
pub fn split(line: &str, delimiter: char) -> Vec<String> {
    let mut row = Splitter::new(delimiter);
    if row.feed(line) == State::Complete { row.cells } else { line.split(delimiter).map(str::to_owned).collect() }
}

#[derive(PartialEq)]
enum State {
    Complete,
    /// A quoted cell goes on in the next line.
    Open,
    /// The quote that an earlier line opened does not end with its cell.
    Broken,
}

struct Splitter {
    delimiter: char,
    cells: Vec<String>,
    open: Option<String>,
    long_cells: usize,
}

impl Splitter {
    fn new(delimiter: char) -> Self {
        Self { delimiter, cells: Vec::new(), open: None, long_cells: 0 }
    }

    fn feed(&mut self, line: &str) -> State {
        let mut rest = Some(line);
        while let Some(text) = rest {
            let (earlier, inside) = match self.open.take() {
                Some(earlier) => (Some(earlier), Some(text)),
                None => (None, text.trim_start_matches(' ').strip_prefix('"')),
            };
            if let Some(inside) = inside {
                let end = closing_quote(inside);
                let continued = earlier.is_some();
                let cell = earlier.unwrap_or_default() + &inside[..end.unwrap_or(inside.len())].replace("\"\"", "\"");
                let Some(end) = end else {
                    self.open = Some(cell + "\n");
                    self.long_cells += usize::from(!continued);
                    return State::Open;
                };
                let after = inside[end + 1..].trim_start_matches(' ');
                if after.is_empty() || after.starts_with(self.delimiter) {
                    self.cells.push(cell);
                    rest = after.strip_prefix(self.delimiter);
                    continue;
                } else if continued {
                    return State::Broken;
                }
            }
            // Unquoted, or starting with a quotation as in `"Go!" said Ana`.
            let (cell, after) =
                text.split_once(self.delimiter).map_or((text, None), |(cell, after)| (cell, Some(after)));
            self.cells.push(cell.to_owned());
            rest = after;
        }
        State::Complete
    }
}

/// The first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut at = text.find('"')?;
    while text[at + 1..].starts_with('"') {
        at += 2 + text[at + 2..].find('"')?;
    }
    Some(at)
}
