//! Splitting lines into cells.
//!
//! To a CSV parser an unclosed quote is one cell that runs on to the next quote, which would lose rows without a word.
//! So it is fed line by line, and such a quote costs one row and is reported.

use std::collections::VecDeque;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{
    Cause,
    lines::{Line, Lines, MAX_ROW_BYTES},
    record::too_long,
    table::TableRow,
};

/// The most cells in a row that spans lines. Without a limit, each line could search the whole file anew.
const MAX_LONG_CELLS: usize = 256;

/// The rows of a delimited file.
pub(super) struct CellRows {
    lines: Lines,
    splitter: Splitter,
    /// Lines that were read in search of a closing quote, and are rows of their own after all.
    returned: VecDeque<Line>,
}

impl CellRows {
    pub fn new(lines: Lines, delimiter: char) -> Self {
        Self { lines, splitter: Splitter::new(delimiter), returned: VecDeque::new() }
    }

    fn next_line(&mut self) -> Result<Option<Line>, Cause> {
        self.returned.pop_front().map_or_else(|| self.lines.next(), |line| Ok(Some(line)))
    }

    fn next_row(&mut self) -> Result<Option<TableRow>, Cause> {
        let Some(Line { number: line, text }) = self.next_line()? else { return Ok(None) };
        let Some(first) = text else { return Ok(Some(TableRow { line, cells: Vec::new(), fault: Some(too_long()) })) };
        let mut state = self.splitter.start(&first);
        let (mut following, mut bytes) = (Vec::new(), first.len());
        while state == State::Open && self.splitter.cells.len() < MAX_LONG_CELLS && bytes <= MAX_ROW_BYTES {
            let Some(next) = self.next_line()? else { break };
            state = next.text.as_ref().map_or(State::Broken, |text| self.splitter.go_on(text));
            bytes += next.text.as_ref().map_or(0, String::len) + 1;
            following.push(next);
        }
        if state == State::Complete {
            return Ok(Some(TableRow { line, cells: self.splitter.take(), fault: None }));
        }
        following.into_iter().rev().for_each(|line| self.returned.push_front(line));
        let fault =
            Some(format!("a cell opens a quote and never closes it, within the limit of {} MiB", MAX_ROW_BYTES >> 20));
        Ok(Some(TableRow { line, cells: first.split(self.splitter.delimiter).map(str::to_owned).collect(), fault }))
    }
}

impl Iterator for CellRows {
    type Item = Result<TableRow, Cause>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row().transpose()
    }
}

#[derive(PartialEq)]
enum State {
    Complete,
    /// A quoted cell goes on in the next line.
    Open,
    /// The quote that an earlier line opened does not end with its cell.
    Broken,
}

/// Stands in for a delimiter that is not one byte. A line never holds it.
const STAND_IN: char = '\u{1A}';

pub struct Splitter {
    delimiter: char,
    parser: Reader,
    cells: Vec<String>,
    open: Vec<u8>,
}

impl Splitter {
    /// With `\n` as the delimiter, a row is one cell.
    pub fn new(delimiter: char) -> Self {
        let byte = if delimiter.is_ascii() && delimiter != '\n' { delimiter } else { STAND_IN };
        Self {
            delimiter,
            parser: ReaderBuilder::new().delimiter(byte as u8).build(),
            cells: Vec::new(),
            open: Vec::new(),
        }
    }

    /// The cells of a line on its own.
    pub fn split(&mut self, line: &str) -> Vec<String> {
        if self.start(line) == State::Complete {
            self.take()
        } else {
            line.split(self.delimiter).map(str::to_owned).collect()
        }
    }

    fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.cells)
    }

    fn start(&mut self, line: &str) -> State {
        self.parser.reset();
        (self.cells, self.open) = Default::default();
        if line.is_empty() { State::Complete } else { self.feed(line, false) }
    }

    fn go_on(&mut self, line: &str) -> State {
        let unescaped = line.replace("\"\"", "");
        let after = unescaped.split_once('"').map_or("", |(_, after)| after.trim_start_matches(' '));
        if after.is_empty() || after.starts_with(self.delimiter) { self.feed(line, true) } else { State::Broken }
    }

    fn feed(&mut self, line: &str, is_open: bool) -> State {
        // People type a space between a delimiter and a quote.
        let (spaced, tight) = (format!("{} \"", self.delimiter), format!("{}\"", self.delimiter));
        let pieces = line.split_inclusive('"').zip([is_open, !is_open].into_iter().cycle());
        let line: String = pieces
            .map(|(piece, is_quoted)| if is_quoted { piece.to_owned() } else { piece.replace(&spaced, &tight) })
            .collect();
        let line = if self.delimiter.is_ascii() { line } else { line.replace(self.delimiter, "\u{1A}") } + "\n";
        let (mut input, mut output) = (line.as_bytes(), vec![0; line.len() + 1]);
        while !input.is_empty() {
            let (result, read, written) = self.parser.read_field(input, &mut output);
            self.open.extend(&output[..written]);
            input = &input[read..];
            if let ReadFieldResult::Field { record_end } = result {
                let cell =
                    String::from_utf8_lossy(&self.open).replace(STAND_IN, self.delimiter.encode_utf8(&mut [0; 4]));
                self.cells.push(cell);
                self.open.clear();
                if record_end {
                    return State::Complete;
                }
            }
        }
        State::Open
    }
}
