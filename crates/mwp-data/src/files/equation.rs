//! Equations as datasets and teachers write them.

use mwp_normalize::Expr;
use mwp_number::is_date;

use super::answer::{self, DecimalMark, over_numbers};
use crate::answers_match;

/// `12/4/24` is a date unless the row's `answer` is its value.
pub fn parse(written: &str, mark: DecimalMark, answer: &str) -> Result<Expr, String> {
    if is_date(written) {
        let value = written.parse::<Expr>().ok().and_then(|calculation| calculation.evaluate(&[]).ok());
        if value.is_none() || is_date(answer) || value != answer::parse(answer, mark, None).ok() {
            return Err(answer::DATE_ADVICE.to_owned());
        }
    }
    // A spreadsheet keeps a cell as text if it starts with an apostrophe, and computes it if it starts with "=".
    let written = written.trim_start_matches(['\'', '=']).trim_end_matches(['=', '＝', '?', '？', ' ']);
    let written = if mark == DecimalMark::Comma { written.replace(',', ".") } else { written.to_owned() };
    // A colon between digits may be a time of day. Anywhere else it is a ratio or a division.
    let written = written.replace("):", ")/").replace(":(", "/(").replace(" : ", " / ");
    if written.as_bytes().windows(2).any(|pair| pair[0] == b')' && pair[1].is_ascii_digit()) {
        return Err("an operator is missing after a bracket".to_owned());
    }
    if let Some(worked) = without_result(&written, mark)? {
        return Ok(worked);
    }
    over_numbers(written.parse::<Expr>().map_err(|error| error.to_string())?)
}

/// The calculation in `7+2=9`, `7+2=9 (apples)` or `x=7+2=9`.
fn without_result(written: &str, mark: DecimalMark) -> Result<Option<Expr>, String> {
    let Some((left, result)) = written.rsplit_once(['=', '＝']) else { return Ok(None) };
    let Some(calculation) = left.parse().ok().and_then(|left| over_numbers(left).ok()) else { return Ok(None) };
    if has_remainder(result) {
        return Err("a division with a remainder has no single value".to_owned());
    }
    let Ok(result) = answer::parse(result.trim(), mark, Some(&calculation)) else { return Ok(None) };
    let agrees = calculation.evaluate(&[]).is_ok_and(|value| answers_match(&value, &result));
    // A wrong sum is for the audit to find, but `x=3=4` and `12=3x` are no worked sums at all.
    let is_plain = !left.contains(['=', '＝']) && !written.contains(char::is_alphabetic);
    Ok((agrees || is_plain).then_some(calculation))
}

fn has_remainder(result: &str) -> bool {
    let after = result.trim().trim_start_matches(|c: char| c.is_ascii_digit());
    let remainder = ["r", "R", "……", "......", "...", "余"].iter().find_map(|sign| after.trim().strip_prefix(sign));
    after.len() < result.trim().len()
        && remainder.is_some_and(|rest| rest.trim().starts_with(|c: char| c.is_ascii_digit()))
}
