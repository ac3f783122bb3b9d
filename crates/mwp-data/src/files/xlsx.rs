//! Excel workbooks.

use std::{
    collections::HashSet,
    io::{self, Cursor, Read},
};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};
use itertools::Itertools;
use mwp_normalize::{Expr, Rational};

use super::{
    Cause, Contents, MAX_FILE_BYTES,
    answer::over_numbers,
    record::NOT_CALCULATED,
    table::{self, HEADER_ROWS, TableRow},
};
use crate::ReadOptions;

/// The most that a workbook's parts may unpack to, and the most that a sheet's cells may hold.
const MAX_UNPACKED_BYTES: usize = MAX_FILE_BYTES;
const MAX_COLUMNS: usize = 16_384;
const MAX_SHEETS: usize = 256;
/// Excel's fraction formats go up to three digits.
const MAX_DENOMINATOR: i64 = 1_000;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Contents, Cause> {
    check_archive(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheet = choose_sheet(&mut workbook, options)?;
    table::read(rows(&mut workbook, &sheet, usize::MAX)?.into_iter().map(Ok), None, options)
}

/// Unpacks every part into nothing, since the sizes that an archive declares need not be true.
fn check_archive(bytes: &[u8]) -> Result<(), Cause> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("mimetype").is_some() || archive.index_for_name("word/document.xml").is_some() {
        return Err(Cause::Foreign("an OpenDocument or Word file"));
    }
    let mut left = MAX_UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left
            .checked_sub(size)
            .ok_or(Cause::TooLarge { what: "the unpacked workbook", limit: MAX_UNPACKED_BYTES })?;
    }
    Ok(())
}

/// The sheet that was asked for, else the only one with a header, else the first that is not empty.
fn choose_sheet(workbook: &mut Workbook, options: &ReadOptions) -> Result<String, Cause> {
    if let Some(name) = &options.sheet {
        let sheets = workbook.sheet_names();
        let found = sheets.iter().find(|sheet| sheet.trim().to_lowercase() == name.trim().to_lowercase()).cloned();
        return found.ok_or_else(|| Cause::NoSuchSheet { name: name.clone(), sheets });
    }
    let shown = (workbook.sheets_metadata().iter())
        .filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect_vec();
    if shown.len() > MAX_SHEETS {
        return Err(Cause::SeveralSheets(shown));
    }
    let (mut filled, mut with_problems) = (Vec::new(), Vec::new());
    for sheet in shown {
        let head = rows(workbook, &sheet, HEADER_ROWS)?;
        if !head.is_empty() {
            if options.no_header || table::find_header(head.iter().map(|row| &row.cells[..]), options).is_some() {
                with_problems.push(sheet.clone());
            }
            filled.push(sheet);
        }
    }
    if with_problems.len() > 1 {
        return Err(Cause::SeveralSheets(with_problems));
    }
    with_problems.into_iter().chain(filled).next().ok_or(Cause::NoProblems)
}

/// The first `limit` rows that are not empty. Read cell by cell: a range would allocate the gaps between them.
fn rows(workbook: &mut Workbook, sheet: &str, limit: usize) -> Result<Vec<TableRow>, Cause> {
    let percents = if limit == usize::MAX { percent_cells(workbook, sheet)? } else { HashSet::new() };
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut rows: Vec<TableRow> = Vec::new();
    let mut bytes = 0;
    while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
        let (line, column) = (cell.pos.0 as usize + 1, cell.pos.1 as usize);
        let text = match (&cell.value, cell.formula) {
            (DataRef::Empty, Some(formula)) => uncalculated(&formula),
            (DataRef::Float(share), _) if percents.contains(&cell.pos) => format!("{}%", number(share * 100.0)),
            (value, _) => text(value),
        };
        if text.trim().is_empty() || column >= MAX_COLUMNS {
            continue;
        }
        let mut row = match rows.pop_if(|row| row.line == line) {
            Some(row) => row,
            None if rows.len() == limit => break,
            None => TableRow { line, cells: Vec::new(), fault: None },
        };
        // Many cells can share one long string, or stand far apart.
        bytes += text.len() + (column + 1).saturating_sub(row.cells.len()) * size_of::<String>();
        if bytes > MAX_UNPACKED_BYTES {
            return Err(Cause::TooLarge { what: "the sheet", limit: MAX_UNPACKED_BYTES });
        }
        row.cells.resize(row.cells.len().max(column + 1), String::new());
        row.cells[column] = text;
        rows.push(row);
    }
    Ok(rows)
}

/// The places of the cells that are shown as percentages.
fn percent_cells(workbook: &mut Workbook, sheet: &str) -> Result<HashSet<(u32, u32)>, Cause> {
    let is_percent = |style: &Style| {
        // A sign that is quoted or escaped is only printed, and scales nothing.
        let is_scaled = |code: &str| code.replace("\\%", "").split('"').step_by(2).any(|part| part.contains('%'));
        style
            .number_format
            .as_ref()
            .is_some_and(|it| matches!(it.format_id, Some(9 | 10)) || is_scaled(&it.format_code))
    };
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (styles, mut places) = (reader.styles().iter().map(is_percent).collect_vec(), HashSet::new());
    if styles.contains(&true) {
        while let Some((row, column, style)) = reader.next_style_id().map_err(damaged)? {
            places.extend(styles[style].then_some((row, column)));
        }
    }
    Ok(places)
}

/// A formula over plain numbers is a label as it stands.
fn uncalculated(formula: &str) -> String {
    // A spreadsheet reads -2^2 and 2^3^2 in its own way.
    let is_plain = !formula.contains('^') && formula.parse::<Expr>().is_ok_and(|expr| over_numbers(expr).is_ok());
    if is_plain { format!("={formula}") } else { NOT_CALCULATED.to_owned() }
}

/// A stored float as its user knows it, to Excel's 15 digits: 0.30000000000000004 is 0.3, and 1.666666666666667 is 5/3.
fn number(value: f64) -> String {
    let shown = |value: f64| format!("{value:.14e}").parse().unwrap_or(value);
    let decimal = shown(value).to_string();
    let fraction = |denominator: i64| {
        let numerator = (value * denominator as f64).round();
        let is_same = (numerator / denominator as f64 - value).abs() <= 1e-14 * value.abs();
        is_same.then(|| Rational::new(numerator as i64, denominator).ok())?
    };
    // With fewer places, some fraction would fit by chance.
    let is_endless = decimal.split_once('.').is_some_and(|(_, decimals)| decimals.len() >= 10);
    is_endless.then(|| (2..=MAX_DENOMINATOR).find_map(fraction)).flatten().map_or(decimal, |it| it.to_string())
}

fn text(cell: &DataRef) -> String {
    match cell {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => text.replace("\r\n", "\n"),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.replace("\r\n", "\n"),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(value) => number(*value),
        DataRef::Bool(value) => value.to_string().to_uppercase(),
        DataRef::DateTime(time) if !(0.0..3e6).contains(&time.as_f64()) => "#VALUE!".to_owned(),
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        DataRef::Error(error) => error.to_string(),
    }
}

fn damaged(error: impl ToString) -> Cause {
    Cause::syntax("xlsx", error)
}
