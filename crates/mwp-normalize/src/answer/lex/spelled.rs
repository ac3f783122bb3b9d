//! Numbers written in words. Each reader returns the value as an operand, and its length in bytes.

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const PARTS: [(&str, u64); 15] = [
    ("half", 2),
    ("halve", 2),
    ("third", 3),
    ("fourth", 4),
    ("fifth", 5),
    ("sixth", 6),
    ("seventh", 7),
    ("eighth", 8),
    ("ninth", 9),
    ("tenth", 10),
    ("twelfth", 12),
    ("sixteenth", 16),
    ("twentieth", 20),
    ("hundredth", 100),
    ("thousandth", 1_000),
];
const SCALES: [(&str, u64); 3] = [("thousand", 1_000), ("million", 1_000_000), ("billion", 1_000_000_000)];

/// Reads "forty-two", "two thirds", "a half" or "one hundred and five".
pub fn english(text: &str) -> Option<(String, usize)> {
    // Every word of a text comes here, and its first two letters rule most out.
    let start = [text.as_bytes().first()?, text.as_bytes().get(1)?].map(u8::to_ascii_lowercase);
    if !matches!(
        &start,
        b"a " | b"a-" | b"ze" | b"on" | b"tw" | b"th" | b"fo" | b"fi" | b"si" | b"se" | b"ei" | b"ni" | b"te" | b"el"
    ) {
        return None;
    }
    let (first, rest) = word(text);
    if first.eq_ignore_ascii_case("a") {
        let (part, rest) = next_word(rest)?;
        return part.eq_ignore_ascii_case("half").then(|| ("(1/2)".to_owned(), text.len() - rest.len()));
    }
    let (mut total, mut group, mut rest) = (0, small(first)?, rest);
    let mut last_scale = u64::MAX;
    while let Some((mut next, mut after)) = next_word(rest) {
        let is_round = group % 100 == 0 && total + group > 0;
        if is_round && next.eq_ignore_ascii_case("and") {
            let Some(following) = next_word(after) else { break };
            (next, after) = following;
        }
        let scale = SCALES.iter().find(|(name, scale)| next.eq_ignore_ascii_case(name) && *scale < last_scale);
        match (small(next), scale) {
            (Some(n @ 1..), _) if is_round || n < 10 && group % 100 >= 20 && group % 10 == 0 => group += n,
            (_, Some(&(_, scale))) if group > 0 => (total, group, last_scale) = (total + group * scale, 0, scale),
            _ if next.eq_ignore_ascii_case("hundred") && (1..100).contains(&group) => group *= 100,
            _ => break,
        }
        rest = after;
    }
    let whole = total + group;
    Some(match next_word(rest).and_then(|(part, rest)| Some((denominator(part, whole)?, rest))) {
        Some((denominator, rest)) => (format!("({whole}/{denominator})"), text.len() - rest.len()),
        None => (whole.to_string(), text.len() - rest.len()),
    })
}

fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()))
}

fn next_word(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix([' ', '-']).map(word)
}

fn position(names: &[&str], word: &str) -> Option<u64> {
    (0..).zip(names).find(|(_, name)| word.eq_ignore_ascii_case(name)).map(|(index, _)| index)
}

fn small(word: &str) -> Option<u64> {
    position(&SMALL, word).or_else(|| position(&TENS, word).map(|index| 20 + 10 * index))
}

fn denominator(word: &str, numerator: u64) -> Option<u64> {
    // "Five quarters" are as often coins.
    let is_quarter = word.strip_suffix('s').unwrap_or(word).eq_ignore_ascii_case("quarter");
    if is_quarter && matches!(numerator, 1 | 3) { Some(4) } else { parts(word) }
}

/// How many of what a word names make a whole: 3 for "third" or "thirds".
pub fn parts(word: &str) -> Option<u64> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    PARTS.iter().find(|(name, _)| singular.eq_ignore_ascii_case(name)).map(|&(_, count)| count)
}

/// Reads 十二, 三点五, 三分之一 or 百分之二十.
pub fn chinese(text: &str) -> Option<(String, usize)> {
    let (first, rest) =
        if text.starts_with("百分之") { ("100".to_owned(), &text['百'.len_utf8()..]) } else { decimal(text)? };
    let Some(rest) = rest.strip_prefix("分之") else {
        return Some((first, text.len() - rest.len()));
    };
    let (numerator, rest) = decimal(rest).or_else(|| {
        let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len()));
        (!digits.is_empty()).then(|| (digits.trim_end_matches('.').to_owned(), rest))
    })?;
    Some((format!("({numerator}/{first})"), text.len() - rest.len()))
}

fn digit(c: char) -> Option<u64> {
    (0..).zip("零一二三四五六七八九".chars()).find(|pair| pair.1 == c).map(|pair| pair.0).or((c == '两').then_some(2))
}

fn decimal(text: &str) -> Option<(String, &str)> {
    let (whole, rest) = whole(text)?;
    let Some(after) = rest.strip_prefix('点').filter(|after| after.starts_with(|c| digit(c).is_some())) else {
        return Some((whole.to_string(), rest));
    };
    let decimals: String = after.chars().map_while(digit).map(|digit| digit.to_string()).collect();
    Some((format!("{whole}.{decimals}"), after.trim_start_matches(|c| digit(c).is_some())))
}

fn whole(text: &str) -> Option<(u64, &str)> {
    let (mut total, mut group, mut pending) = (0, 0, None);
    let (mut last_small, mut last_large) = (u64::MAX, u64::MAX);
    // The place of a last digit that names none: 一百五 is 150, and 一百零五 is 105.
    let mut place = 1;
    let mut rest = text;
    while let Some(c) = rest.chars().next().filter(|_| !rest.starts_with("千米") && !rest.starts_with("千克")) {
        let power = [('十', 10), ('百', 100), ('千', 1_000), ('万', 10_000), ('亿', 100_000_000)]
            .into_iter()
            .find_map(|(sign, power)| (sign == c).then_some(power));
        match (digit(c), power) {
            (Some(0), _) if pending.is_none() => place = 1,
            (Some(digit), _) if pending.is_none() => pending = Some(digit),
            (_, Some(power @ ..10_000)) if power < last_small && (pending.is_some() || power == 10) => {
                group += pending.take().unwrap_or(1) * power;
                (last_small, place) = (power, power / 10);
            }
            (_, Some(power @ 10_000..)) if power < last_large && (group > 0 || pending.is_some()) => {
                total += (group + pending.take().unwrap_or(0)) * power;
                (group, last_small, last_large, place) = (0, u64::MAX, power, power / 10);
            }
            _ => break,
        }
        rest = &rest[c.len_utf8()..];
    }
    (rest.len() < text.len()).then(|| (total + group + pending.unwrap_or(0) * place, rest))
}
