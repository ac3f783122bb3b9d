//! A table's decimal commas, turned into the points that the checker reads. Every character keeps its place.

use itertools::Itertools;
use mwp_data::DecimalMark;
use mwp_number::plain_number;

#[derive(Debug, thiserror::Error)]
#[error("the comma of {0} may mark decimals or thousands; pass --decimal comma or --decimal point")]
pub struct Ambiguous(String);

pub fn with_points(cell: &str, mark: DecimalMark) -> Result<String, Ambiguous> {
    if mark == DecimalMark::Point {
        return Ok(cell.to_owned());
    }
    let characters = cell.chars().collect_vec();
    let is_numeric = |c: &char| c.is_ascii_digit() || matches!(c, '.' | ',');
    let runs = characters.chunk_by(|a, b| is_numeric(a) == is_numeric(b)).map(String::from_iter).collect_vec();
    // The spreadsheet wrote a cell that is one number with its unit. A reply has its own author's habits.
    let is_bare = runs.iter().filter(|run| run.contains(|c: char| c.is_ascii_digit())).count() == 1
        && cell.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(|c: char| c.is_ascii_digit());
    runs.into_iter().map(|run| number(run, mark, is_bare)).collect()
}

fn number(run: String, mark: DecimalMark, is_bare: bool) -> Result<String, Ambiguous> {
    let number = run.trim_end_matches(['.', ',']);
    let reads = |comma| number.starts_with(|c: char| c.is_ascii_digit()) && plain_number(number, comma).is_some();
    let is_swapped = match (reads(false), reads(true)) {
        (false, true) => is_bare || mark == DecimalMark::Comma,
        (true, true) if is_bare && mark == DecimalMark::Unknown && number.contains(',') => return Err(Ambiguous(run)),
        (true, true) => is_bare && mark == DecimalMark::Comma,
        _ => false,
    };
    let swap = |c| match c {
        '.' if is_swapped => ',',
        ',' if is_swapped => '.',
        c => c,
    };
    Ok(number.chars().map(swap).chain(run[number.len()..].chars()).collect())
}
