//! Reads a file of answer pairs row by row.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use flate2::read::MultiGzDecoder;
use itertools::Itertools;
use mwp_data::{Format, ReadOptions, Source};
use serde_json::value::RawValue;

use super::{MAX_PAIR_BYTES, decimals::with_points};
use crate::{input::DecimalMark, outcome::Failure};

pub struct Row {
    pub line: usize,
    pub id: Option<String>,
    /// The given text and the acceptable answers, or what is wrong with this row.
    pub pair: Result<(String, Vec<String>), Failure>,
}

/// An error in place of a row ends the file.
type Rows<'a> = Box<dyn Iterator<Item = Result<Row, Failure>> + 'a>;

pub fn read<'a>(
    path: &Path,
    given: &'a str,
    expected: &'a str,
    mark: Option<DecimalMark>,
) -> Result<Rows<'a>, Failure> {
    if path == "-" {
        return json_lines(io::stdin().lock(), given, expected);
    }
    if matches!(Format::of_name(path), Some(Format::Csv | Format::Tsv | Format::Xlsx | Format::Parquet)) {
        return table(path, given, expected, mark);
    }
    let file = File::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
        return json_lines(BufReader::new(MultiGzDecoder::new(file)), given, expected);
    }
    json_lines(BufReader::new(file), given, expected)
}

fn json_lines<'a>(mut input: impl BufRead + 'a, given: &'a str, expected: &'a str) -> Result<Rows<'a>, Failure> {
    if let [b'[', ..] | [0xFE | 0xFF, ..] | [0, ..] | [_, 0, ..] = input.fill_buf()? {
        return Err(
            "pairs are read from JSON Lines in UTF-8, one object a line, or from .csv, .tsv, .xlsx or .parquet".into(),
        );
    }
    let mut line = 0;
    Ok(Box::new(std::iter::from_fn(move || {
        loop {
            let mut bytes = Vec::new();
            line += 1;
            match input.by_ref().take(MAX_PAIR_BYTES).read_until(b'\n', &mut bytes) {
                Ok(0) => return None,
                Ok(length) if length as u64 == MAX_PAIR_BYTES => {
                    return Some(Err(format!("line {line} is longer than 64 MiB").into()));
                }
                Ok(_) if bytes.trim_ascii().is_empty() => {}
                Ok(_) => return Some(Ok(json_row(line, &bytes, given, expected))),
                Err(error) => return Some(Err(format!("cannot read line {line}: {error}").into())),
            }
        }
    })))
}

fn json_row(line: usize, bytes: &[u8], given: &str, expected: &str) -> Row {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Ok(fields) = serde_json::from_slice::<HashMap<String, &RawValue>>(bytes) else {
        return Row { line, id: None, pair: Err("not a JSON object in UTF-8".into()) };
    };
    let field = |name: &str| field(&fields, name).ok_or_else(|| Failure::from(format!("there is no field {name:?}")));
    let one = |name: &str| text(field(name)?, name);
    let several = |name: &str| match serde_json::from_str::<Vec<&RawValue>>(field(name)?.get()) {
        Ok(items) => items.into_iter().map(|item| text(item, name)).collect(),
        Err(_) => Ok(vec![one(name)?]),
    };
    let id = one("id").ok().filter(|id| !id.is_empty());
    Row { line, id, pair: one(given).and_then(|given| Ok((given, several(expected)?))) }
}

/// The field of this very name, or else the one that its dotted parts lead to.
fn field<'r>(fields: &HashMap<String, &'r RawValue>, name: &str) -> Option<&'r RawValue> {
    let mut parts = name.split('.');
    let inside = |raw: &'r RawValue, part: &str| match serde_json::from_str::<Vec<&RawValue>>(raw.get()) {
        Ok(items) => items.get(part.parse::<usize>().ok()?).copied(),
        Err(_) => serde_json::from_str::<HashMap<String, &RawValue>>(raw.get()).ok()?.get(part).copied(),
    };
    fields.get(name).copied().or_else(|| {
        let outer = fields.get(parts.next()?)?;
        parts.try_fold(*outer, inside)
    })
}

/// A number keeps the digits that it was written with.
fn text(raw: &RawValue, name: &str) -> Result<String, Failure> {
    match raw.get().as_bytes() {
        [b'-' | b'0'..=b'9', ..] | b"true" | b"false" => Ok(raw.get().to_owned()),
        b"null" => Ok(String::new()),
        _ => serde_json::from_str(raw.get()).map_err(|_| format!("the field {name:?} is no text or number").into()),
    }
}

/// Borrows the reader of problem tables, for its encodings, delimiters and title rows. Only raw cells are used.
fn table(path: &Path, given: &str, expected: &str, mark: Option<DecimalMark>) -> Result<Rows<'static>, Failure> {
    let mut options = ReadOptions::default();
    // A problem's text must not be empty, and neither must an expected answer.
    options.text_column = Some(expected.to_owned());
    options.answer_column = Some(expected.to_owned());
    options.decimal_comma = mark.map(|mark| mark == DecimalMark::Comma);
    let rows = Source::file(path).with_options(options).stream()?;
    let header = rows.header().unwrap_or_default();
    let column = |name: &str| {
        let positions = header.iter().positions(|title| title.eq_ignore_ascii_case(name));
        positions.exactly_one().map_err(|_| format!("the table needs exactly one column named {name:?}"))
    };
    let (id, given, expected) = (column("id").ok(), column(given)?, column(expected)?);
    let mark = rows.decimal_mark();
    Ok(Box::new(rows.map(move |row| {
        let row = row?;
        let cell = |column: usize| row.cells().get(column).cloned().unwrap_or_default();
        let fault = row.faults().iter().find(|fault| fault.loses_row() && !cell(expected).trim().is_empty());
        let pair = || Ok((with_points(&cell(given), mark)?, vec![with_points(&cell(expected), mark)?]));
        let pair = fault.map_or_else(pair, |fault| Err(fault.message().into()));
        Ok(Row { line: row.line(), id: id.map(cell), pair })
    })))
}
