//! Spelling: plurals, articles and numbers.

use mwp_normalize::Rational;
use mwp_text::singular;

/// The words after a 1, with the first plural among the next three in the singular.
pub fn with_singular(text: &str) -> String {
    let words =
        text.split_inclusive([' ', '.', ',', '?']).take(4).map(|word| word.trim_end_matches([' ', '.', ',', '?']));
    let found = words.into_iter().find_map(|word| Some((word, singular(word)?)));
    found.map_or_else(|| text.to_owned(), |(word, singular)| text.replacen(word, &singular, 1))
}

/// Whether the article before a word is "an".
pub fn takes_an(word: &str) -> bool {
    let word = word.trim_start_matches('$');
    let digits = word.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| word.starts_with(prefix));
    ["11", "18"].contains(&digits)
        || starts(&["a", "e", "i", "o", "u", "8", "hour"]) && !starts(&["uni", "use", "one", "eu"])
}

/// A decimal if there is one, else a fraction.
pub fn digits(value: &Rational, commas: bool) -> String {
    let Some(mut text) = value.to_decimal() else { return fraction(value, false) };
    let mut end = text.find('.').unwrap_or(text.len());
    while commas && end > 3 + usize::from(value.is_negative()) {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

pub fn dollars(value: &Rational, commas: bool) -> String {
    let text = digits(value, commas);
    let lacks_a_zero = text.split_once('.').is_some_and(|(_, cents)| cents.len() == 1);
    format!("${text}{}", if lacks_a_zero { "0" } else { "" })
}

/// "3/4", "2 1/2" or, in words, "three quarters".
pub fn fraction(value: &Rational, in_words: bool) -> String {
    const PARTS: [&str; 9] = ["half", "third", "quarter", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    let Some((top, bottom)) = value.numerator().to_i64().zip(value.denominator().to_i64()) else {
        return value.to_string();
    };
    match (top, bottom, number_in_words(&value.numerator())) {
        (_, 1, _) => top.to_string(),
        _ if top > bottom => format!("{} {}/{bottom}", top / bottom, top % bottom),
        (1, 2, _) if in_words => "half".into(),
        (_, 3..=10, Some(count)) if in_words => {
            format!("{count} {}{}", PARTS[bottom as usize - 2], if top > 1 { "s" } else { "" })
        }
        _ => format!("{top}/{bottom}"),
    }
}

/// The words for a whole number from 1 to 999.
pub fn number_in_words(value: &Rational) -> Option<String> {
    const SMALL: &str = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
        sixteen seventeen eighteen nineteen";
    const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
    let small = |number: usize| SMALL.split(' ').nth(number.checked_sub(1)?);
    let number = usize::try_from(value.to_i64()?).ok()?;
    if number < 20 {
        return small(number).map(str::to_owned);
    }
    if let Some(hundreds) = small(number / 100).filter(|_| number < 1_000) {
        let rest = number_in_words(&(number as i64 % 100).into()).map(|rest| format!(" {rest}"));
        return Some(format!("{hundreds} hundred{}", rest.unwrap_or_default()));
    }
    let tens = TENS.get(number / 10 - 2)?;
    Some(small(number % 10).map_or_else(|| (*tens).to_owned(), |units| format!("{tens}-{units}")))
}

pub fn with_twice(text: &str) -> String {
    text.replace(" 2 times as ", " twice as ").replace(" two times as ", " twice as ")
}

/// People write digits beside a sign, a currency or an abbreviated unit.
pub fn may_be_words(before: &str, after: &str) -> bool {
    let unit = after.split([' ', '.', ',', '?']).nth(1).unwrap_or_default();
    !["g", "kg", "m", "cm", "mm", "km", "ml", "mL", "L", "l", "oz", "lb", "ft"].contains(&unit)
        && !after.starts_with(|c: char| c.is_alphabetic() || "°:/%¢".contains(c))
        && ![":", "/", "Rs ", "Rs. "].iter().any(|sign| before.ends_with(sign))
}
