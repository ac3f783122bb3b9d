//! Answers that are not one number, as datasets and teachers write them.

use itertools::Itertools;
use mwp_normalize::Expr;
use mwp_text::{Answer, Kind, Numbers, Quantity, Reader, Tokens};

use super::answer::{self, DecimalMark};

const TRUTHS: [(bool, &str); 2] =
    [(true, "yes true 够 能 是 对 可以"), (false, "no false 不够 不能 否 不是 不对 不可以")];
const TIES: [&str; 5] = ["equal", "the same", "neither", "一样", "相等"];
const ASKS_FOR_DATE: &str =
    "date|when |what day|which day|first day|last day|birthday|日期|几月|几日|几号|哪天|哪一天|什么时";
const MAX_NAME_BYTES: usize = 60;

/// Reads a row's answer. Words count as one only if the `text` names them, so that a remark is never a label.
pub fn parse(written: &str, text: &str, mark: DecimalMark, equation: Option<&Expr>) -> Result<Answer, String> {
    let one = |part: &str| {
        answer::parse(part, mark, equation).map(Answer::Number).or_else(|cause| other(part, text).ok_or(cause))
    };
    let parts = written.split([';', '；']).map(str::trim).filter(|part| !part.is_empty());
    match parts.clone().count() {
        ..2 => one(written.trim_end_matches([';', '；'])),
        _ => parts.map(one).try_collect().map(Answer::Several),
    }
}

fn other(written: &str, text: &str) -> Option<Answer> {
    let bare = written.split(" (").next()?.trim().trim_end_matches(['.', '。']).replace('：', ":");
    let lower = bare.to_lowercase();
    if let Some((truth, _)) = TRUTHS.iter().find(|(_, words)| words.split(' ').contains(&lower.as_str())) {
        return Some(Answer::Truth(*truth));
    }
    if let Some(parts) = with_remainder(&lower) {
        return Some(parts);
    }
    let Ok(terms) = lower.replace(' ', "").parse();
    if matches!(terms, Answer::Time(_)) || matches!(terms, Answer::Ratio(..)) && !lower.contains(":0") {
        return Some(terms);
    }
    // The words after it make the reader take it as a time or a weekday.
    let found =
        Reader::new(Numbers::School, Tokens::Characters).quantities(&format!("{bare} (what day, time)")).ok()?;
    let is_named = bare.len() <= MAX_NAME_BYTES
        && bare.starts_with(char::is_alphabetic)
        && (text.to_lowercase().contains(lower.trim_start_matches("the "))
            || TIES.iter().any(|tie| lower.contains(tie)));
    let is_alone = |it: &&Quantity| bare.match_indices(char::is_numeric).all(|(at, _)| it.span().contains(&at));
    match found.iter().filter(is_alone).map(|it| (it.kind(), it.value())).exactly_one().ok() {
        Some((Kind::Time, minutes)) => Some(Answer::Time(minutes.to_i64()?.rem_euclid(24 * 60) as u32)),
        // Elsewhere a date is what a spreadsheet has made of a fraction.
        Some((Kind::Date, _)) if !ASKS_FOR_DATE.split('|').any(|words| text.to_lowercase().contains(words)) => None,
        Some((Kind::Weekday | Kind::Date, _)) => Some(Answer::Words(bare)),
        Some((Kind::Ordinal, place)) => Some(Answer::Number(place.clone())),
        _ => is_named.then_some(Answer::Words(bare)),
    }
}

/// `7 r 2`, `7……2`.
fn with_remainder(lower: &str) -> Option<Answer> {
    let (quotient, remainder) =
        ["remainder", "r", "……", "......", "余"].iter().find_map(|sign| lower.split_once(sign))?;
    let whole = |digits: &str| digits.trim().parse::<u32>().ok().map(|number| Answer::from(i64::from(number)));
    Some(Answer::Several(vec![whole(quotient)?, whole(remainder)?]))
}
