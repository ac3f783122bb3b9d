//! Answers as datasets, teachers and spreadsheets write them.

use mwp_normalize::{Expr, Op, Rational};

use super::equation::over_numbers;
use crate::{Numbers, Quantity, Reader, Tokens, answers_match};

/// What a file's numbers have before their decimals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
    /// Either may be meant, as in a table with semicolons.
    Unknown,
}

const CURRENCIES: [char; 7] = ['$', '€', '£', '¥', '￥', '₹', '¢'];
const SPACES: [char; 5] = [' ', '\u{A0}', '\u{202F}', '\u{2009}', '\''];
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Reads a number with its sign, currency and unit, or a sum. The row's equation settles what `1,250` means, and
/// whether the word in `2 dozen` is a unit or a factor.
pub fn parse(written: &str, mark: DecimalMark, equation: Option<&Expr>) -> Result<Rational, String> {
    if is_date(written) {
        return Err("it is a date, which is what a spreadsheet makes of a fraction; format the column as text".into());
    }
    let plain = in_digits(written, mark, equation);
    let Some(quantity) = with_words(written) else { return plain };
    let expected = equation.and_then(|equation| equation.evaluate(&[]).ok());
    let mut meanings = [quantity.written(), quantity.value()].into_iter().chain(&plain);
    let meant = expected.and_then(|expected| meanings.find(|meaning| answers_match(&expected, meaning)));
    Ok(meant.unwrap_or(quantity.written()).clone())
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
    if bare
        .strip_prefix('(')
        .and_then(|rest| number(rest.strip_suffix(')')?, '.', ','))
        .is_some_and(|n| !n.is_negative())
    {
        return Err("brackets may or may not mean a negative number; write a minus sign or leave them out".into());
    }
    let (point, comma) = (number(&bare, '.', ','), number(&bare, ',', '.'));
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
            sum.evaluate(&[]).map_err(|error| error.to_string())
        }
    }
}

/// The mark that an answer proves its file to use, as `2,5` does and `2,500` does not.
pub fn mark_shown_by(written: &str) -> Option<DecimalMark> {
    let bare = without_units(written);
    match (number(&bare, '.', ','), number(&bare, ',', '.')) {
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
        && !matches!(word, "pi" | "k");
    let end = if is_unit || matches!(word, "." | "。") { text.len() - unit.len() } else { text.len() };
    text[..end].trim().to_owned()
}

/// Reads a plain number whose digits may be grouped in threes, by `group` or by spaces, and may have an exponent.
fn number(text: &str, point: char, group: char) -> Option<Rational> {
    let (text, percent) = text.strip_suffix('%').map_or((text, false), |text| (text.trim_end(), true));
    let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - if percent { 2 } else { 0 };
    let (sign, text) = text.strip_prefix('-').map_or(("", text.strip_prefix('+').unwrap_or(text)), |text| ("-", text));
    let (whole, decimals) = text.split_once(point).unwrap_or((text, ""));
    let groups: Vec<&str> = whole.split(|c| c == group || SPACES.contains(&c)).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat() + decimals;
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) || (groups.len() > 1 && !is_grouped) {
        return None;
    }
    let value: Rational = format!("{sign}0{}.{decimals}0", groups.concat()).parse().ok()?;
    let scale = Op::Pow.apply(&10.into(), &i64::from(exponent).into()).ok()?;
    value.checked_mul(&scale).ok()
}

/// Knows `2-Jan`, `Jan-02`, `1月2日`, `2024-01-02` and `1/2/2024`.
fn is_date(written: &str) -> bool {
    let lower = written.to_lowercase();
    let day = lower.split([' ', 't']).next().unwrap_or("");
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_year = |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let numeric = ['-', '/', '.'].iter().any(|&separator| match day.split(separator).collect::<Vec<_>>()[..] {
        [first, middle, last] if [first, middle, last].into_iter().all(is_digits) && middle.len() <= 2 => {
            (is_year(first) && last.len() <= 2)
                || (first.len() <= 2 && (is_year(last) || (separator != '-' && last.len() == 2)))
        }
        _ => false,
    });
    let named = lower.split(['-', ' ', '.']).any(|part| MONTHS.contains(&part));
    numeric || named || (lower.contains('月') && lower.ends_with('日'))
}
