//! Text that is a delimited table, a worksheet or a list of problems, and telling them apart.

use itertools::Itertools;

use super::{
    Cause, Contents,
    cells::{CellRows, Splitter},
    lines::Lines,
    record::{Fields, Record, too_long},
    table::{self, HEADER_ROWS},
    worksheet,
};
use crate::{Format, ReadOptions};

const DELIMITERS: [char; 5] = ['\t', ',', ';', '|', '，'];

enum Layout {
    Table(char),
    List,
    Worksheet(worksheet::Kind),
}

/// Reads a table or a list. `format` is what the user or the file's name says.
pub fn read(mut lines: Lines, format: Option<Format>, options: &ReadOptions) -> Result<Contents, Cause> {
    // Excel's own way to name the delimiter.
    let declared = lines.peek(1)?.strip_prefix("sep=").and_then(|rest| rest.trim_end_matches('\n').parse().ok());
    let layout = match declared {
        Some(delimiter) => lines.next().map(|_| Layout::Table(delimiter))?,
        None => layout(lines.peek(HEADER_ROWS)?, format, options)?,
    };
    match layout {
        Layout::Table(delimiter) => table::read(CellRows::new(lines, delimiter), Some(delimiter), options),
        Layout::List => Ok(read_list(lines)),
        Layout::Worksheet(kind) => Ok(worksheet::read(lines, kind)),
    }
}

/// Reads one problem a line.
pub fn read_list(mut lines: Lines) -> Contents {
    let mut splitter = Splitter::new('\n');
    let records = std::iter::from_fn(move || lines.next().transpose())
        .filter_ok(|line| line.text.as_ref().is_none_or(|text| !text.trim().is_empty()))
        .map_ok(move |line| {
            // A spreadsheet that saves one column puts quotes around the lines with commas.
            let text = line.text.map(|text| {
                if text.trim().ends_with('"') { splitter.split(text.trim()).concat() } else { text.trim().into() }
            });
            Record::new(line.number, text.map(Fields::of_text).ok_or_else(too_long))
        });
    Contents::of(records)
}

fn layout(head: &str, format: Option<Format>, options: &ReadOptions) -> Result<Layout, Cause> {
    let is_table = matches!(format, Some(Format::Csv | Format::Tsv));
    let delimiters = if options.format == Some(Format::Tsv) { &DELIMITERS[..1] } else { &DELIMITERS[..] };
    let lines = head.lines().filter(|line| !line.trim().is_empty()).collect_vec();
    let rows = |mut splitter: Splitter| lines.iter().map(|line| splitter.split(line)).collect_vec();
    let tables = delimiters.iter().map(|&delimiter| (delimiter, rows(Splitter::new(delimiter)))).collect_vec();
    let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.trim().is_empty()).count();

    let headers = tables.iter().filter_map(|(delimiter, rows)| {
        let (at, score) = table::find_header(rows.iter().map(Vec::as_slice), options)?;
        // In a list, a lone "Problem" below the first line is a heading, and the lines above it are problems.
        let is_first = at == 0 && !lines[0].contains(char::is_numeric);
        let is_header = is_table || is_first || score > 1 || (*delimiter == '\t' && filled(&rows[at]) > 1);
        is_header.then_some((*delimiter, (score, rows[at].len())))
    });
    let header = headers.rev().max_by_key(|&(_, rank)| rank).filter(|_| !options.no_header);
    let names_columns = options.no_header || options.text_column.is_some();
    // A worksheet's title may be "Word problems", which is also a column's name.
    if !is_table
        && !names_columns
        && header.is_none_or(|(_, (_, width))| width == 1)
        && let Some(kind) = worksheet::detect(head)
    {
        return Ok(Layout::Worksheet(kind));
    }
    if let Some((delimiter, (_, width))) = header {
        // With one column there is nothing to split, but quoted cells may still span lines.
        return Ok(Layout::Table(if width == 1 { '\n' } else { delimiter }));
    }

    // No header: commas and semicolons are punctuation unless the file is said to be a table. Tabs never are.
    let candidates = if is_table || names_columns { &tables[..tables.len().min(4)] } else { &tables[..1] };
    let split_rows = |rows: &[Vec<String>]| rows.iter().filter(|cells| filled(cells) > 1).count();
    let most_split = candidates.iter().rev().max_by_key(|(_, rows)| split_rows(rows));
    Ok(match most_split {
        Some((delimiter, rows)) if 2 * split_rows(rows) > rows.len() => Layout::Table(*delimiter),
        _ if names_columns || is_table => Layout::Table('\n'),
        _ => Layout::List,
    })
}
