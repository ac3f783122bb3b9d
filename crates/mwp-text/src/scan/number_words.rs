//! The values of English number words.

use super::english::MEASURES;
use crate::folded::{Folded, is_among, is_letter};

pub const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
pub const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

/// The next word of a number, past spaces or a hyphen.
pub fn next(text: &Folded, end: usize) -> (String, usize) {
    text.word_after(end + usize::from(text.at(end) == '-' && is_letter(text.at(end + 1))))
}

pub fn expect(text: &Folded, end: usize, words: &str) -> Option<usize> {
    let (word, end) = next(text, end);
    is_among(&word, words).then_some(end)
}

pub fn place(word: &str, list: &str) -> Option<i64> {
    list.split_whitespace().zip(0..).find_map(|(listed, place)| (listed == word).then_some(place))
}

pub fn scale(word: &str) -> Option<i64> {
    match word {
        "dozen" | "dozens" => Some(12),
        "hundred" => Some(100),
        "millions" => Some(1_000_000),
        _ => place(word, "thousand million billion trillion").map(|place| 1000_i64.pow(place as u32 + 1)),
    }
}

pub fn below_hundred(text: &Folded, from: usize) -> Option<(i64, usize)> {
    let (word, end) = next(text, from);
    let word = match word.as_str() {
        "fourty" => "forty".into(),
        "ninty" => "ninety".into(),
        _ => word,
    };
    let Some(tens) = place(&word, TENS).map(|place| 10 * place + 20) else {
        return Some((place(&word, UNITS)?, end));
    };
    let (word, unit_end) = next(text, end);
    // `twenty five-dollar bills` are twenty.
    let sizes_things = text.at(end) == ' ' && text.at(unit_end) == '-' && is_among(&next(text, unit_end).0, MEASURES);
    match place(&word, UNITS) {
        Some(unit @ 1..=9) if !sizes_things => Some((tens + unit, unit_end)),
        _ => Some((tens, end)),
    }
}

/// `twenty-six hundred and ten`; `leading` is a count that has been read already, as the `a` of `a hundred`.
fn hundreds(text: &Folded, (count, end): (i64, usize)) -> (i64, usize) {
    let Some(end) = expect(text, end, "hundred") else { return (count, end) };
    match below_hundred(text, expect(text, end, "and").unwrap_or(end)) {
        Some((rest, end)) if expect(text, end, "hundred").is_none() && !starts_parts(text, end) => {
            (100 * count + rest, end)
        }
        _ => (100 * count, end),
    }
}

/// Reads on from a first group below a hundred, through ever smaller scales.
pub fn cardinal(text: &Folded, first: (i64, usize)) -> (i64, usize) {
    let (mut group, mut end) = hundreds(text, first);
    let (mut total, mut last_scale) = (0, i64::MAX);
    let large_scale = |end| {
        let (word, end) = next(text, end);
        scale(&word).filter(|&scale| scale >= 1000).map(|scale| (scale, end))
    };
    while let Some((scale, scale_end)) = large_scale(end) {
        (total, group, end, last_scale) = (total + group * scale, 0, scale_end, scale.min(last_scale));
        let has_comma = text.at(end) == ',';
        let from = if has_comma { end + 1 } else { expect(text, end, "and").unwrap_or(end) };
        let Some((rest, rest_end)) = below_hundred(text, from).map(|first| hundreds(text, first)) else { break };
        let next_scale = large_scale(rest_end).map(|(scale, _)| scale);
        if next_scale.unwrap_or(1) >= last_scale || has_comma && rest < 100 && next_scale.is_none() {
            break;
        }
        (group, end) = (rest, rest_end);
    }
    (total + group, end)
}

fn denominator(word: &str) -> Option<i64> {
    match word.strip_suffix('s').unwrap_or(word) {
        "half" | "halve" => Some(2),
        "quarter" => Some(4),
        "hundredth" => Some(100),
        "thousandth" => Some(1000),
        word => place(word, ORDINALS).map(|place| place + 1).filter(|&denominator| denominator > 2),
    }
}

/// The last word of `thirds` or `twenty-fifths`, its end, and the denominator.
pub fn named_part(text: &Folded, from: usize) -> Option<(String, usize, i64)> {
    let (word, end) = next(text, from);
    let Some(tens) = place(&word, TENS).filter(|_| text.at(end) == '-') else {
        return denominator(&word).map(|denominator| (word, end, denominator));
    };
    let (word, end) = next(text, end);
    let unit = place(word.trim_end_matches('s'), ORDINALS).filter(|&unit| unit < 9 && word != "second")?;
    Some((word, end, 10 * tens + 21 + unit))
}

fn starts_parts(text: &Folded, end: usize) -> bool {
    let word = next(text, end).0;
    denominator(&word).is_some() && !word.starts_with("quarter")
}
