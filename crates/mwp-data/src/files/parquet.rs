//! Apache Parquet, in which Hugging Face ships datasets.

use std::{iter, panic};

use bytes::Bytes;
use itertools::Itertools;
use parquet::{
    file::reader::{FileReader, SerializedFileReader},
    record::{Field, reader::RowIter},
};

use super::{
    Cause, Contents,
    lines::MAX_ROW_BYTES,
    record::too_long,
    table::{self, TableRow},
};
use crate::ReadOptions;

/// The most that one group of rows may unpack to.
const MAX_GROUP_BYTES: usize = 1 << 30;

pub fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Contents, Cause> {
    let file = guarded(|| SerializedFileReader::new(Bytes::from(bytes)))?;
    if file.metadata().row_groups().iter().any(|group| group.total_byte_size() > MAX_GROUP_BYTES as i64) {
        return Err(Cause::TooLarge { what: "an unpacked group of rows", limit: MAX_GROUP_BYTES });
    }
    let columns = file.metadata().file_metadata().schema().get_fields();
    let header = TableRow { line: 0, cells: columns.iter().map(|it| it.name().to_owned()).collect(), fault: None };
    let mut records = RowIter::from_file_into(Box::new(file));
    let rows = iter::from_fn(move || guarded(|| records.next().transpose()).transpose()).zip(1..).map(|(row, line)| {
        let cells = row?.get_column_iter().map(|(_, field)| text(field)).collect_vec();
        Ok(TableRow { line, fault: cells.iter().any(|cell| cell.len() > MAX_ROW_BYTES).then(too_long), cells })
    });
    table::read(iter::once(Ok(header)).chain(rows), None, &ReadOptions { no_header: false, ..options.clone() })
}

/// The decoder panics on some damage.
fn guarded<T>(decode: impl FnOnce() -> parquet::errors::Result<T>) -> Result<T, Cause> {
    let result = panic::catch_unwind(panic::AssertUnwindSafe(decode));
    result.map_err(|_| Cause::syntax("Parquet", "it is damaged"))?.map_err(|error| Cause::syntax("Parquet", error))
}

fn text(field: &Field) -> String {
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        // Older writers store text as plain bytes. Anything else, such as an image, is no cell.
        Field::Bytes(bytes) => bytes.as_utf8().unwrap_or_default().to_owned(),
        Field::Float(number) if number.is_nan() => String::new(),
        Field::Double(number) if number.is_nan() => String::new(),
        Field::Float(number) => number.to_string(),
        Field::Double(number) => number.to_string(),
        Field::ListInternal(list) => list.elements().iter().map(text).join("; "),
        Field::Group(group) => group.get_column_iter().map(|(_, field)| text(field)).join("; "),
        other => other.to_string(),
    }
}
