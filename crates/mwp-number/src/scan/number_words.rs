//! The values of English number words.

use crate::folded::{Folded, is_among, is_letter};

/// Units in the singular, as they stand in `a quarter mile` and `500 ml bottles`.
pub const MEASURES: &str = "inch foot ft yard mile meter metre kilometer kilometre m cm mm km ounce oz pound lb gram g \
    kg mg kilogram ton cup teaspoon tablespoon pint quart gallon liter litre ml l acre hour minute dollar cent page piece";
pub const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

/// The value of a word below twenty, or of a ten.
pub fn small(word: &str) -> Option<i64> {
    Some(match word {
        "zero" => 0,
        "one" => 1,
        "two" => 2,
        "three" => 3,
        "four" => 4,
        "five" => 5,
        "six" => 6,
        "seven" => 7,
        "eight" => 8,
        "nine" => 9,
        "ten" => 10,
        "eleven" => 11,
        "twelve" => 12,
        "thirteen" => 13,
        "fourteen" => 14,
        "fifteen" => 15,
        "sixteen" => 16,
        "seventeen" => 17,
        "eighteen" => 18,
        "nineteen" => 19,
        "twenty" => 20,
        "thirty" => 30,
        "forty" | "fourty" => 40,
        "fifty" => 50,
        "sixty" => 60,
        "seventy" => 70,
        "eighty" => 80,
        "ninety" | "ninty" => 90,
        _ => return None,
    })
}

/// The bytes that reading number words at the start of a text may need, if it starts with any.
pub fn reach(text: &str) -> Option<usize> {
    let start = [text.as_bytes().first()?, text.as_bytes().get(1)?].map(u8::to_ascii_lowercase);
    if !matches!(
        &start,
        b"a "
            | b"a-"
            | b"ze"
            | b"on"
            | b"tw"
            | b"th"
            | b"fo"
            | b"fi"
            | b"si"
            | b"se"
            | b"ei"
            | b"ni"
            | b"te"
            | b"el"
            | b"hu"
            | b"ha"
    ) {
        return None;
    }
    let is_number = |word: &str| small(word).or_else(|| scale(word)).or_else(|| parts_named(word)).is_some();
    let (mut end, mut numbers, mut others) = (0, 0, 0);
    for piece in text.split_inclusive(|c: char| !c.is_ascii_alphabetic()).take(60) {
        let word = piece.trim_end_matches(|c: char| !c.is_ascii_alphabetic());
        let is_number = if word.contains(|c: char| c.is_ascii_uppercase()) {
            is_number(&word.to_ascii_lowercase())
        } else {
            is_number(word)
        };
        if numbers == 0 && !is_number && (end > 0 || word.len() > 1) {
            return None;
        }
        (end, numbers, others) =
            (end + piece.len(), numbers + usize::from(is_number), if is_number { 0 } else { others + 1 });
        // As many other words as in `two hours and a half`.
        if others > 3 {
            break;
        }
    }
    Some(end)
}

/// The next word of a number, past spaces or a hyphen.
pub fn next(text: &Folded, end: usize) -> (String, usize) {
    text.word_after(end + usize::from(text.at(end) == '-' && is_letter(text.at(end + 1))))
}

pub fn expect(text: &Folded, end: usize, words: &str) -> Option<usize> {
    let (word, end) = next(text, end);
    is_among(&word, words).then_some(end)
}

pub fn place(word: &str, list: &str) -> Option<i64> {
    // Most words are in no list, which is quicker to find out.
    is_among(word, list)
        .then_some(list)?
        .split_whitespace()
        .zip(0..)
        .find_map(|(listed, place)| (listed == word).then_some(place))
}

pub fn scale(word: &str) -> Option<i64> {
    match word {
        "dozen" | "dozens" => Some(12),
        "hundred" => Some(100),
        "million" | "millions" => Some(1_000_000),
        "thousand" => Some(1_000),
        "billion" => Some(1_000_000_000),
        "trillion" => Some(1_000_000_000_000),
        _ => None,
    }
}

pub fn below_hundred(text: &Folded, from: usize) -> Option<(i64, usize)> {
    let (word, end) = next(text, from);
    let tens = small(&word)?;
    if tens < 20 {
        return Some((tens, end));
    }
    let (word, unit_end) = next(text, end);
    // `twenty five-dollar bills` are twenty.
    let sizes_things = text.at(end) == ' ' && text.at(unit_end) == '-' && is_among(&next(text, unit_end).0, MEASURES);
    match small(&word) {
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

/// How many of what a word in lower case names make a whole: 3 for `third` or `thirds`.
pub fn parts_named(word: &str) -> Option<i64> {
    match word.strip_suffix('s').unwrap_or(word) {
        "half" | "halve" => Some(2),
        "quarter" => Some(4),
        "hundredth" => Some(100),
        "thousandth" => Some(1000),
        word if !word.ends_with("th") && word != "third" => None,
        word => place(word, ORDINALS).map(|place| place + 1).filter(|&denominator| denominator > 2),
    }
}

/// The last word of `thirds` or `twenty-fifths`, its end, and the denominator.
pub fn named_part(text: &Folded, from: usize) -> Option<(String, usize, i64)> {
    let (word, end) = next(text, from);
    let Some(tens) = small(&word).filter(|&tens| tens >= 20 && text.at(end) == '-') else {
        return parts_named(&word).map(|denominator| (word, end, denominator));
    };
    let (word, end) = next(text, end);
    let unit = place(word.trim_end_matches('s'), ORDINALS).filter(|&unit| unit < 9 && word != "second")?;
    Some((word, end, tens + 1 + unit))
}

fn starts_parts(text: &Folded, end: usize) -> bool {
    let word = next(text, end).0;
    parts_named(&word).is_some() && !word.starts_with("quarter")
}
