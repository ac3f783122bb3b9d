//! Numbers written with digits. Each reader returns what it found and its length in bytes.

use super::{Kind, Numeral, fold};

/// What may stand between groups of three digits. Longer spellings come first.
const SEPARATORS: [&str; 11] = [",\\!", "{,}", "\\,", "\\ ", ",", "_", "'", "\u{a0}", "\u{2009}", "\u{202f}", " "];

/// Reads the number at the start of `text`, which is a digit, or a point and a digit.
pub fn read(text: &str) -> (Kind, usize) {
    if let Some((label, length)) = label(text) {
        return (Kind::Label(label), length);
    }
    let (mut plain, rest) = whole(text);
    let (decimals, rest) = match after(rest, '.') {
        Some(rest) if starts_with_digit(rest) || period(rest).is_some() => digits(rest),
        _ => (String::new(), rest),
    };
    if plain.is_empty() {
        plain.push('0');
    }
    if !decimals.is_empty() {
        plain = format!("{plain}.{decimals}");
    }
    let places = i32::try_from(decimals.len()).unwrap_or(i32::MAX);
    let (plain, places, rest) = if let Some((period, rest)) = period(rest).or_else(|| trailing_period(&decimals, rest))
    {
        (format!("({plain}+{period}/(10^{}-1)/10^{places})", period.len()), None, rest)
    } else if let Some((exponent, rest)) = exponent(rest) {
        let places = exponent.parse().ok().and_then(|exponent| places.checked_sub(exponent));
        (format!("({plain}*10^({exponent}))"), places, rest)
    } else {
        (plain, Some(places), rest)
    };
    (Kind::Number(Numeral { plain, places, spelled: false }), text.len() - rest.len())
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c| fold(c).is_ascii_digit())
}

/// Reads an exponent such as `²` or `⁻³`.
pub fn superscript(text: &str) -> Option<(String, usize)> {
    let plain = |c| "⁰¹²³⁴⁵⁶⁷⁸⁹⁻".chars().zip("0123456789-".chars()).find(|pair| pair.0 == c).map(|pair| pair.1);
    let rest = text.trim_start_matches(|c: char| !c.is_ascii() && plain(c).is_some());
    let length = text.len() - rest.len();
    (length > 0).then(|| (text[..length].chars().filter_map(plain).collect(), length))
}

/// The numerator and denominator of a character such as `½`.
pub fn vulgar_fraction(c: char) -> Option<(u8, u8)> {
    const FAMILIES: [(u8, &str); 8] =
        [(2, "½"), (3, "⅓⅔"), (4, "¼ ¾"), (5, "⅕⅖⅗⅘"), (6, "⅙   ⅚"), (7, "⅐"), (8, "⅛ ⅜ ⅝ ⅞"), (9, "⅑")];
    FAMILIES.iter().find_map(|&(denominator, signs)| {
        (1..).zip(signs.chars()).find(|&(_, sign)| sign == c && c != ' ').map(|(numerator, _)| (numerator, denominator))
    })
}

fn digits(text: &str) -> (String, &str) {
    let rest = text.trim_start_matches(|c| fold(c).is_ascii_digit());
    (text[..text.len() - rest.len()].chars().map(fold).collect(), rest)
}

fn after(text: &str, sign: char) -> Option<&str> {
    text.strip_prefix(|c| fold(c) == sign)
}

/// A time, a ratio or a version. An hour loses its leading zero.
fn label<'t>(text: &'t str) -> Option<(String, usize)> {
    let mut rest = text.trim_start_matches(|c| fold(c).is_ascii_digit());
    let part_after = |text: &'t str| {
        let mut signs = [(":", ':'), (" : ", ':'), ("：", ':'), (".", '.')].into_iter();
        signs.find_map(|(written, sign)| {
            Some((sign, text.strip_prefix(written).filter(|part| starts_with_digit(part))?))
        })
    };
    part_after(rest)?;
    let mut label = digits(text).0;
    while let Some((sign, part)) = part_after(rest) {
        let (part, next) = digits(part);
        label.push(sign);
        label.push_str(&part);
        rest = next;
    }
    (label.contains(':') || label.matches('.').count() > 1).then(|| {
        let padded = label.starts_with('0') && starts_with_digit(&label[1..]);
        (label.split_off(usize::from(padded)), text.len() - rest.len())
    })
}

/// The digits before the point, without their separators.
fn whole(text: &str) -> (String, &str) {
    let (mut whole, mut rest) = digits(text);
    if !(1..=3).contains(&whole.len()) || whole.starts_with('0') {
        return (whole, rest);
    }
    let Some(separator) = SEPARATORS.iter().find(|separator| rest.starts_with(**separator)) else {
        return (whole, rest);
    };
    // Indian grouping has pairs before the last three digits: 12,34,567.
    let (mut pairs, mut ahead) = (String::new(), rest);
    while let Some((group, next)) = ahead.strip_prefix(separator).map(digits) {
        // "3 100/101" is a mixed number, and "12 200-page books" are twelve books.
        let stands_apart = *separator == " "
            && (next.starts_with('/') && whole.len() == 1 && !group.starts_with('0')
                || next.strip_prefix('-').is_some_and(|word| word.starts_with(char::is_alphabetic)));
        match group.len() {
            2 if *separator == "," && whole.len() <= 2 => pairs.push_str(&group),
            3 if !stands_apart => {
                whole.extend(pairs.drain(..).chain(group.chars()));
                rest = next;
            }
            _ => break,
        }
        if pairs.len() > 12 {
            break;
        }
        ahead = next;
    }
    (whole, rest)
}

/// The digits that repeat for ever.
fn period(text: &str) -> Option<(String, &str)> {
    let (period, rest) = digits(["\\overline{", "\\bar{"].iter().find_map(|bar| text.strip_prefix(bar))?);
    Some((period, rest.strip_prefix('}')?)).filter(|(period, _)| !period.is_empty())
}

/// The digits that are seen to repeat before an ellipsis: `0.666...`, `0.2727…`.
fn trailing_period<'t>(decimals: &str, text: &'t str) -> Option<(String, &'t str)> {
    let rest = ["...", "…", "\\ldots", "\\dots"].iter().find_map(|dots| text.strip_prefix(dots))?;
    let mut periods = (1..=decimals.len().min(16)).map(|length| &decimals[decimals.len() - length..]);
    let period = periods.find(|period| decimals.ends_with(&period.repeat(if period.len() == 1 { 3 } else { 2 })))?;
    Some((period.to_owned(), rest))
}

fn exponent(text: &str) -> Option<(String, &str)> {
    let text = text.strip_prefix(['e', 'E'])?;
    let (sign, text) = match after(text, '-') {
        Some(text) => ("-", text),
        None => ("", after(text, '+').unwrap_or(text)),
    };
    let (exponent, rest) = digits(text);
    (!exponent.is_empty()).then(|| (format!("{sign}{exponent}"), rest))
}
