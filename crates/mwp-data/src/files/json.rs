//! JSON and JSON Lines.

use std::{collections::BTreeMap, ops::Range};

use itertools::Itertools;
use serde_json::value::RawValue;

use super::{
    Cause, Contents, LineCounter, MAX_FILE_BYTES,
    columns::{Columns, header_score},
    lines::{Lines, MAX_ROW_BYTES},
    record::{Fields, Record, too_long},
    table::HEADER_ROWS,
};
use crate::{Format, ReadOptions};

/// Each value costs memory, however short it is.
const MAX_VALUES: usize = 20_000_000;

/// Values stay as they were written, so that no number passes through a float.
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Which kind of JSON the text is, if any. `by_name` is what the file's name says.
pub fn detect(lines: &mut Lines, by_name: Option<Format>, options: &ReadOptions) -> Result<Option<Format>, Cause> {
    let is_problem =
        |line: &str| line.starts_with('{') && serde_json::from_str(line).is_ok_and(|object| has_text(&object, options));
    let first = lines.peek(1)?.trim();
    if is_problem(first) {
        return Ok(Some(Format::JsonLines));
    }
    // A problem may start with a bracket too, as in `[1] Ana has…`.
    let mut signs = first.chars().filter(|c| !c.is_whitespace());
    let is_json = matches!(
        (signs.next(), signs.next()),
        (Some('{'), None | Some('"' | '}' | '\'')) | (Some('['), None | Some('{' | '"' | ']'))
    );
    if is_json && (first.starts_with('[') || first.ends_with(['[', '{'])) {
        return Ok(Some(Format::Json));
    }
    // The first line may just be a bad row.
    let head = lines.peek(HEADER_ROWS)?;
    let is_object = |line: &str| line.starts_with('{') && serde_json::from_str::<Object>(line).is_ok();
    let has_lines = by_name == Some(Format::JsonLines) || head.trim().lines().skip(1).any(is_object);
    Ok(if has_lines { Some(Format::JsonLines) } else { is_json.then_some(Format::Json) })
}

pub fn read_lines(mut lines: Lines, options: &ReadOptions) -> Contents {
    let mut reader = ObjectReader::new(options);
    let records = std::iter::from_fn(move || lines.next().transpose())
        .filter_ok(|line| line.text.as_ref().is_none_or(|text| !text.trim().is_empty()))
        .map_ok(move |line| {
            let fields =
                line.text.ok_or_else(too_long).and_then(|text| reader.fields(text.trim().trim_end_matches(',')));
            Record::new(line.number, fields)
        });
    Contents::of(records)
}

/// Reads a list, objects one after another, or an object that holds the problems or their columns.
pub fn read_document(lines: Lines, options: &ReadOptions) -> Result<Contents, Cause> {
    let text = lines.read_all(MAX_FILE_BYTES)?;
    let syntax = |error| Cause::syntax("JSON", error);
    let mut spans: Vec<Range<usize>> = Vec::new();
    let values: Vec<&RawValue> =
        serde_json::Deserializer::from_str(&text).into_iter().take(MAX_VALUES + 1).try_collect().map_err(syntax)?;
    if values.len() + text.bytes().filter(|&byte| byte == b',').count() > MAX_VALUES {
        return Err(Cause::TooManyValues(MAX_VALUES));
    }
    if let [only] = values[..]
        && let Some(records) = by_columns(only, &text, options)
    {
        return Ok(Contents::of(records.into_iter().map(Ok)));
    }
    for &value in &values {
        let items = match value.get().as_bytes().first() {
            Some(b'[') => serde_json::from_str(value.get()).map_err(syntax)?,
            Some(b'{') if values.len() == 1 => wrapped_items(value, options)?,
            _ => vec![value],
        };
        spans.extend(items.iter().map(|item| {
            let start = offset(item, &text);
            start..start + item.get().len()
        }));
    }
    spans.sort_by_key(|span| span.start);
    let mut reader = ObjectReader::new(options);
    let mut counter = LineCounter::default();
    Ok(Contents::of(spans.into_iter().map(move |span| {
        let line = counter.line_at(&text, span.start);
        Ok(Record::new(line, if span.len() > MAX_ROW_BYTES { Err(too_long()) } else { reader.fields(&text[span]) }))
    })))
}

fn offset(value: &RawValue, document: &str) -> usize {
    value.get().as_ptr().addr() - document.as_ptr().addr()
}

/// The rows of a table that is stored by column, as data frames are: `{"text": […]}` or `{"text": {"0": …}}`.
fn by_columns(value: &RawValue, document: &str, options: &ReadOptions) -> Option<Vec<Record>> {
    let (names, values): (Vec<String>, Vec<&RawValue>) =
        serde_json::from_str::<Object>(value.get()).ok()?.into_iter().unzip();
    let columns = Columns::find(&names, &ReadOptions { no_header: false, ..options.clone() }).ok()?;
    let cells = values.into_iter().map(cells_by_row).collect_vec();
    let texts = cells[columns.text].as_ref()?;
    let is_text = |cell: &&RawValue| cell.get().starts_with(['"', 'n']);
    if texts.is_empty() || has_text(texts, options) || !texts.values().all(is_text) {
        return None;
    }
    let mut counter = LineCounter::default();
    let rows = texts.iter().sorted_by_key(|(_, text)| offset(text, document)).map(|(row, text)| {
        let fields = columns.fields(|column| match &cells[column] {
            None => Ok(String::new()),
            Some(cells) => {
                scalar(cells.get(row).ok_or_else(|| format!("{:?} has no value for this row", names[column]))?)
            }
        });
        Record::new(counter.line_at(document, offset(text, document)), fields)
    });
    Some(rows.collect())
}

fn cells_by_row(column: &RawValue) -> Option<Object<'_>> {
    match serde_json::from_str::<Vec<&RawValue>>(column.get()) {
        Ok(cells) => Some(cells.into_iter().enumerate().map(|(row, cell)| (row.to_string(), cell)).collect()),
        Err(_) => serde_json::from_str(column.get()).ok(),
    }
}

/// The problems in a file that is one object: its list of them, its values, or itself.
fn wrapped_items<'a>(value: &'a RawValue, options: &ReadOptions) -> Result<Vec<&'a RawValue>, Cause> {
    let object: Object = serde_json::from_str(value.get()).map_err(|error| Cause::syntax("JSON", error))?;
    let is_problem = |item: &RawValue| serde_json::from_str(item.get()).is_ok_and(|item| has_text(&item, options));
    let lists = object.iter().filter_map(|(name, list)| {
        let items: Vec<&RawValue> = serde_json::from_str(list.get()).ok()?;
        let is_named = header_score(std::slice::from_ref(name), options) > 0;
        (is_named || items.iter().any(|item| is_problem(item))).then_some(items)
    });
    let items = lists.concat();
    if !items.is_empty() {
        Ok(items)
    } else if has_text(&object, options) {
        Ok(vec![value])
    } else if object.values().any(|item| is_problem(item)) {
        Ok(object.into_values().collect())
    } else {
        Err(Cause::NoTextField(object.into_keys().collect()))
    }
}

fn has_text(object: &Object, options: &ReadOptions) -> bool {
    let names = object.iter().filter(|(_, value)| !value.get().starts_with(['[', '{'])).map(|(name, _)| name.clone());
    header_score(&names.collect_vec(), options) > 0
}

/// Picks the fields of objects, which mostly have the same names as the one before.
struct ObjectReader {
    options: ReadOptions,
    last: Option<(Vec<String>, Columns)>,
}

impl ObjectReader {
    fn new(options: &ReadOptions) -> Self {
        Self { options: ReadOptions { no_header: false, ..options.clone() }, last: None }
    }

    fn fields(&mut self, json: &str) -> Result<Fields, String> {
        if json.starts_with('"') {
            return serde_json::from_str(json).map(Fields::of_text).map_err(|error| invalid(&error));
        }
        let object: Object = serde_json::from_str(json).map_err(|error| invalid(&error))?;
        let (names, values): (Vec<String>, Vec<&RawValue>) = object.into_iter().unzip();
        let columns = match self.last.take() {
            Some((last, columns)) if last == names => columns,
            _ => Columns::find_in_object(&names, &self.options)?,
        };
        let fields = columns.fields(|column| scalar(values[column]));
        let fields = fields.and_then(|fields| match values[columns.text].get().as_bytes().first() {
            Some(b'"' | b'n') => Ok(fields),
            _ => Err("the problem's text is not a string".to_owned()),
        });
        self.last = Some((names, columns));
        fields
    }
}

/// A value as text. MAWPS wraps its equation and its answer in lists of one.
fn scalar(value: &RawValue) -> Result<String, String> {
    let value = serde_json::from_str::<[&RawValue; 1]>(value.get()).map_or(value, |[only]| only);
    match value.get() {
        "null" | "[]" => Ok(String::new()),
        json if json.starts_with('"') => serde_json::from_str(json).map_err(|error| invalid(&error)),
        json => Ok(json.to_owned()),
    }
}

fn invalid(error: &serde_json::Error) -> String {
    if error.is_data() {
        return "the row is not a JSON object".to_owned();
    }
    // The parser saw this row alone, so its line number would mislead.
    let message = error.to_string();
    format!("not valid JSON: {} at column {}", message.split(" at line ").next().unwrap_or(&message), error.column())
}
