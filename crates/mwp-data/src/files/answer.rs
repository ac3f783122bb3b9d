//! Answers as datasets, teachers and spreadsheets write them.

use mwp_normalize::{Expr, Node, Rational};
use mwp_number::{is_date, plain_number};

use crate::{Numbers, Quantity, Reader, Tokens, answers_match};

/// What a file's numbers have before their decimals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    /// `2.5`
    Point,
    /// `2,5`
    Comma,
    /// Either may be meant, as in a table with semicolons.
    Unknown,
}

const CURRENCIES: [char; 7] = ['$', '€', '£', '¥', '￥', '₹', '¢'];
/// Words after a number that may be its unit, as in "How many tens?", or may change its value.
const PLACE_VALUES: [(&str, &str); 10] = [
    ("tens", "10"),
    ("hundreds", "100"),
    ("thousands", "1000"),
    ("millions", "1000000"),
    ("dozens", "12"),
    ("个十", "10"),
    ("个百", "100"),
    ("个千", "1000"),
    ("个万", "10000"),
    ("个十分之一", "0.1"),
];
/// Words after a number that are no unit.
const OPERATIONS: [&str; 5] = ["squared", "cubed", "doubled", "halved", "factorial"];

pub const DATE_ADVICE: &str =
    "it is a date, which is what a spreadsheet makes of `1/2` or `12-4`; format the column as text";

/// Reads a number with its sign, currency and unit, or a sum. The row's equation settles what `1,250` means, and
/// whether the word in `2 dozen` is a unit or a factor.
pub fn parse(written: &str, mark: DecimalMark, equation: Option<&Expr>) -> Result<Rational, String> {
    if is_date(written) {
        return Err(DATE_ADVICE.into());
    }
    let expected = equation.and_then(|equation| equation.evaluate(&[]).ok());
    if let Some(meant) = with_remark(written, mark, equation).or_else(|| with_place_value(written, expected.as_ref())) {
        return meant;
    }
    let plain = in_digits(written, mark, equation);
    let Some(quantity) = with_words(written) else { return plain };
    let mut meanings = [quantity.written(), quantity.value()].into_iter().chain(&plain);
    let meant = expected.and_then(|expected| meanings.find(|meaning| answers_match(&expected, meaning)));
    Ok(meant.unwrap_or(quantity.written()).clone())
}

/// Whether an answer is written as a percentage.
pub fn is_percent(written: &str) -> bool {
    let bare = written.trim_end_matches([')', '）', '.', '。', ' ']);
    bare.ends_with(['%', '％']) || bare.ends_with("percent") || bare.ends_with("per cent") || bare.starts_with("百分之")
}

/// The 12 of `12 (3x4)`, where the bracket holds its working. `3(1/4)` is a mixed number, and `9 (apples)` has a unit.
fn with_remark(written: &str, mark: DecimalMark, equation: Option<&Expr>) -> Option<Result<Rational, String>> {
    let (first, remark) = written.strip_suffix([')', '）'])?.split_once(['(', '（'])?;
    let first = first.trim();
    if !first.ends_with(|c: char| c.is_ascii_digit() || c == '%') || first.contains(['+', '*', '×', '÷', '^']) {
        return None;
    }
    let value = in_digits(first, mark, equation).ok()?;
    let working = over_numbers(remark.parse().ok()?).ok()?.evaluate(&[]).ok()?;
    let is_fraction = remark.contains('/') && remark.chars().all(|c| c.is_ascii_digit() || "()/ ".contains(c));
    if answers_match(&value, &working) {
        Some(Ok(value))
    } else {
        (!is_fraction).then(|| Err("the bracket is not the working of the number before it; write one number".into()))
    }
}

/// `7 tens`, which only the equation can settle.
fn with_place_value(written: &str, expected: Option<&Rational>) -> Option<Result<Rational, String>> {
    let lower = written.trim_end_matches(['.', '。']).to_lowercase();
    let (count, factor) = PLACE_VALUES.iter().find_map(|(word, factor)| Some((lower.strip_suffix(word)?, factor)))?;
    let count = Reader::default().quantities(count).ok()?.pop()?.value().clone();
    let total = count.checked_mul(&factor.parse().ok()?).ok()?;
    let doubt = format!("it may mean {count} or {}; write one number", total.to_decimal_or_fraction());
    Some([count, total].into_iter().find(|meaning| expected == Some(meaning)).ok_or(doubt))
}

/// The answer's only quantity, if words are a part of it: `seven`, `5 million`, `3 and a half`, `3个半`.
fn with_words(written: &str) -> Option<Quantity> {
    if !written.contains(char::is_alphabetic) {
        return None;
    }
    let text = written.replace(CURRENCIES, "");
    let text = text.trim();
    let [quantity]: [Quantity; 1] =
        Reader::new(Numbers::Words, Tokens::Characters).quantities(text).ok()?.try_into().ok()?;
    (quantity.span().start == 0 && text[quantity.span()].contains(char::is_alphabetic)).then_some(quantity)
}

fn in_digits(written: &str, mark: DecimalMark, equation: Option<&Expr>) -> Result<Rational, String> {
    let bare = without_units(written);
    if bare.strip_prefix('(').and_then(|rest| readings(rest.strip_suffix(')')?).0).is_some_and(|n| !n.is_negative()) {
        return Err("brackets may or may not mean a negative number; write a minus sign or leave them out".into());
    }
    let (point, comma) = readings(&bare);
    let value = || equation?.evaluate(&[]).ok();
    match (point, comma) {
        (Some(point), Some(comma)) if point != comma => match (value(), mark) {
            (Some(value), DecimalMark::Unknown) if answers_match(&value, &comma) => Ok(comma),
            (Some(value), DecimalMark::Unknown) if answers_match(&value, &point) => Ok(point),
            (_, DecimalMark::Comma) => Ok(comma),
            (_, DecimalMark::Unknown) if bare.contains(',') => {
                Err("the comma may mark decimals or thousands; pass --decimal comma or --decimal point".into())
            }
            _ => Ok(point),
        },
        (Some(only), _) | (_, Some(only)) => Ok(only),
        (None, None) => {
            let sum = bare.parse().ok().and_then(|sum| over_numbers(sum).ok()).ok_or("it is not a number")?;
            let result = sum.evaluate(&[]).map_err(|error| error.to_string())?;
            let is_number = |side: &str| side.trim().parse::<Rational>().is_ok();
            let is_range = bare.split_once(['-', '–', '－']).is_some_and(|(from, to)| is_number(from) && is_number(to));
            if is_range && value().as_ref() != Some(&result) {
                return Err("it may be a range or a subtraction; write one number".into());
            }
            Ok(result)
        }
    }
}

/// The mark that an answer proves its file to use, as `2,5` does and `2,500` does not.
pub fn mark_shown_by(written: &str) -> Option<DecimalMark> {
    let bare = without_units(written);
    match readings(&bare) {
        (Some(_), None) => Some(DecimalMark::Point),
        (None, Some(_)) => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// Takes `-$1,250.50` to `-1,250.50`, and `9 (apples)`, `9 apples` or `9个` to `9`.
fn without_units(written: &str) -> String {
    let text = written.trim().trim_start_matches(['\'', '=']).replace(CURRENCIES, "").replace('−', "-");
    let ends_number = |c: char| c.is_numeric() && !matches!(c, '²' | '³');
    let Some((last, digit)) = text.char_indices().rfind(|&(_, c)| ends_number(c)) else { return text };
    let unit = text[last + digit.len_utf8()..].trim_start_matches([')', '）']);
    let unit = unit.trim_start().strip_prefix(['%', '％']).unwrap_or(unit);
    let word = unit.trim_start().trim_start_matches(['(', '（', ' ']);
    // A question here is the end of a text that an unquoted comma cut in two.
    let is_unit = word.starts_with(|c: char| c.is_alphabetic() || c == '°')
        && !word.contains(['π', '?', '？'])
        && !matches!(word, "pi" | "k")
        && !OPERATIONS.contains(&word);
    let end = if is_unit || matches!(word, "." | "。") { text.len() - unit.len() } else { text.len() };
    text[..end].trim().to_owned()
}

/// A plain number or percentage, as it reads with a decimal point and as with a decimal comma.
fn readings(text: &str) -> (Option<Rational>, Option<Rational>) {
    let (text, whole) = text.strip_suffix('%').map_or((text, 1), |text| (text.trim_end(), 100));
    [false, true].map(|comma| plain_number(text, comma)?.checked_div(&whole.into()).ok()).into()
}

pub fn over_numbers(equation: Expr) -> Result<Expr, String> {
    match equation.nodes().iter().find(|node| !matches!(node, Node::Number(_) | Node::Pi | Node::Op(_))) {
        Some(name) => Err(format!("{name} is not a number")),
        None => Ok(equation),
    }
}
