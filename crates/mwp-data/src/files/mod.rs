//! Files of problems. Each format's reader yields [`Record`]s of raw fields, and one path turns those into problems.

mod answer;
mod boxed;
mod cells;
mod columns;
mod equation;
mod error;
mod json;
mod label;
mod lines;
mod options;
#[cfg(feature = "parquet")]
mod parquet;
mod program;
mod published;
mod record;
mod row;
mod steps;
mod table;
mod text;
mod worksheet;
mod xlsx;
mod xml;

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
    sync::Arc,
};

pub use answer::DecimalMark;
pub(crate) use error::{Cause, printable};
pub use error::{Fault, FaultKind, LoadError, LoadErrorKind};
use flate2::read::MultiGzDecoder;
pub use options::{Format, ReadOptions, UnknownFormat};
pub use row::{Row, Rows};

use self::{
    lines::{Input, Lines},
    record::Record,
};

pub(crate) const STDIN: &str = "standard input";

/// The largest file in a format that must be read whole: JSON, XML, xlsx and Parquet.
const MAX_FILE_BYTES: usize = 256 << 20;
const GZIP: &[u8] = b"\x1F\x8B";

/// Files that people may take for lists of problems, by their first bytes.
const FOREIGN: [(&[u8], &str); 6] = [
    (b"\xFF\xFE\0\0", "UTF-32 text"),
    (b"\xD0\xCF\x11\xE0", "an old or password-protected Office file"),
    (b"%PDF", "a PDF file"),
    (b"{\\rtf", "rich text (RTF)"),
    (GZIP, "a gzip archive inside another"),
    (b"\x89PNG", "an image"),
];

/// What a format's reader finds in a file.
struct Contents {
    header: Option<Vec<String>>,
    mark: DecimalMark,
    records: Box<dyn Iterator<Item = Result<Record, Cause>> + Send>,
}

impl Contents {
    fn of(records: impl Iterator<Item = Result<Record, Cause>> + Send + 'static) -> Self {
        Self { header: None, mark: DecimalMark::Point, records: Box::new(records) }
    }
}

/// Opens a file, or standard input. Rows without ids are numbered from `rows_before + 1`.
pub(crate) fn open(path: Option<&Path>, options: &ReadOptions, rows_before: usize) -> Result<Rows, LoadError> {
    let name: Arc<str> = path.map_or(STDIN.into(), |path| path.to_string_lossy().into());
    let Contents { header, mark, records } = read(path, options).map_err(|cause| cause.in_file(&name))?;
    let mark = options.decimal_comma.map_or(mark, |comma| if comma { DecimalMark::Comma } else { DecimalMark::Point });
    let rows = records.zip(rows_before + 1..).map(move |(record, position)| match record {
        Ok(record) => Ok(record.into_row(&name, position, mark)),
        Err(cause) => Err(cause.in_file(&name)),
    });
    Ok(Rows::new(header, mark, rows))
}

fn read(path: Option<&Path>, options: &ReadOptions) -> Result<Contents, Cause> {
    let mut input: Input = match path.map(File::open) {
        None => Box::new(io::stdin()),
        Some(Err(error)) if error.kind() == io::ErrorKind::NotFound => return Err(Cause::NotFound),
        Some(file) => Box::new(file?),
    };
    let mut first = first_bytes(&mut input)?;
    if first.starts_with(GZIP) {
        input = Box::new(MultiGzDecoder::new(Cursor::new(first).chain(input)));
        first = first_bytes(&mut input)?;
    }
    if first.starts_with(b"PK\x03\x04") || options.format == Some(Format::Xlsx) {
        return xlsx::read(&whole(first, input)?, options);
    }
    if first.starts_with(b"PAR1") || options.format == Some(Format::Parquet) {
        #[cfg(feature = "parquet")]
        return parquet::read(whole(first, input)?, options);
        #[cfg(not(feature = "parquet"))]
        return Err(Cause::Foreign("a Parquet file, which needs the feature `parquet`"));
    }
    if let Some((_, kind)) = FOREIGN.iter().find(|(magic, _)| first.starts_with(magic)) {
        return Err(Cause::Foreign(kind));
    }

    // What a file holds counts for more than its name, and the user's word for more than either.
    let mut lines = Lines::new(first, input, options.encoding.as_deref())?;
    let by_name = path.and_then(Format::of_name);
    let format = match (options.format, by_name) {
        (Some(Format::Text), _) => return Ok(text::read_list(lines)),
        (Some(format), _) => Some(format),
        _ if xml::starts_like_xml(lines.peek(1)?) => Some(Format::Xml),
        (None, by_name) => json::detect(&mut lines, by_name, options)?.or(by_name),
    };
    match format {
        Some(Format::Json) => json::read_document(lines, options),
        Some(Format::JsonLines) => Ok(json::read_lines(lines, options)),
        Some(Format::Xml) => xml::read(lines, options),
        Some(Format::Xlsx | Format::Parquet) => text::read(lines, Some(Format::Csv), options),
        format => text::read(lines, format, options),
    }
}

/// Enough to tell a file's kind by.
fn first_bytes(input: &mut Input) -> io::Result<Vec<u8>> {
    let mut first = Vec::new();
    while lines::read_more(input, &mut first)? > 0 && first.len() < 4 {}
    Ok(first)
}

fn whole(mut bytes: Vec<u8>, rest: Input) -> Result<Vec<u8>, Cause> {
    rest.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Cause::TooLarge { what: "the file", limit: MAX_FILE_BYTES });
    }
    Ok(bytes)
}

/// Turns rising offsets into line numbers in one pass.
#[derive(Default)]
struct LineCounter {
    offset: usize,
    line_ends: usize,
}

impl LineCounter {
    fn line_at(&mut self, text: &str, offset: usize) -> usize {
        self.line_ends += text[self.offset..offset].matches('\n').count();
        self.offset = offset;
        self.line_ends + 1
    }
}
