//! Reads a file of answer pairs row by row.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use serde_json::value::RawValue;

use super::MAX_PAIR_BYTES;
use crate::outcome::Failure;

/// One stray quotation mark can make a whole table a single row, so its size bounds the memory.
const MAX_TABLE_BYTES: u64 = 1 << 30;

pub struct Row {
    pub line: u64,
    pub id: Option<String>,
    /// The given and the expected text, or what is wrong with this row.
    pub pair: Result<(String, String), Failure>,
}

/// An error in place of a row ends the file.
type Rows<'a> = Box<dyn Iterator<Item = Result<Row, Failure>> + 'a>;

pub fn read<'a>(path: &Path, given: &'a str, expected: &'a str) -> Result<Rows<'a>, Failure> {
    if path == "-" {
        return Ok(json_lines(io::stdin().lock(), given, expected));
    }
    let file = File::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let delimiter = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "csv" => b',',
        Some(extension) if extension == "tsv" => b'\t',
        _ => return Ok(json_lines(BufReader::new(file), given, expected)),
    };
    if file.metadata()?.len() > MAX_TABLE_BYTES {
        return Err("a table may have 1 GiB: use JSON Lines for more".into());
    }
    table(file, delimiter, given, expected)
}

fn json_lines<'a>(mut input: impl BufRead + 'a, given: &'a str, expected: &'a str) -> Rows<'a> {
    let mut line = 0;
    Box::new(std::iter::from_fn(move || {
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
    }))
}

fn json_row(line: u64, bytes: &[u8], given: &str, expected: &str) -> Row {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Ok(fields) = serde_json::from_slice::<HashMap<String, &RawValue>>(bytes) else {
        return Row { line, id: None, pair: Err("not a JSON object in UTF-8".into()) };
    };
    // A number keeps the digits that it was written with.
    let text = |name: &str| -> Result<String, Failure> {
        let raw = fields.get(name).ok_or_else(|| format!("there is no field {name:?}"))?.get();
        match raw.as_bytes() {
            [b'-' | b'0'..=b'9', ..] => Ok(raw.to_owned()),
            b"null" => Ok(String::new()),
            _ => serde_json::from_str(raw).map_err(|_| format!("the field {name:?} is no text or number").into()),
        }
    };
    let id = text("id").ok().filter(|id| !id.is_empty());
    Row { line, id, pair: text(given).and_then(|given| Ok((given, text(expected)?))) }
}

fn table(file: File, delimiter: u8, given: &str, expected: &str) -> Result<Rows<'static>, Failure> {
    let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(file);
    let header = reader.headers()?.clone();
    let column = |name: &str| {
        let position = header.iter().position(|title| title.trim().eq_ignore_ascii_case(name));
        position.ok_or_else(|| format!("the table has no column {name:?}"))
    };
    let (id, given, expected) = (column("id").ok(), column(given)?, column(expected)?);
    Ok(Box::new(reader.into_byte_records().map(move |record| {
        let record = record?;
        let cell = |column: usize| -> Result<String, Failure> {
            // An unquoted "1,200" would shift the cells after it.
            if record.len() != header.len() {
                return Err(format!("the row has {} cells, and the header {}", record.len(), header.len()).into());
            }
            Ok(str::from_utf8(&record[column]).map_err(|_| "the row is not in UTF-8")?.to_owned())
        };
        Ok(Row {
            line: record.position().map_or(0, csv::Position::line),
            id: id.and_then(|id| cell(id).ok()),
            pair: cell(given).and_then(|given| Ok((given, cell(expected)?))),
        })
    })))
}
