//! Telling a minus sign from a hyphen, a range and a subtraction.

use super::Found;
use crate::{
    Kind, Numbers,
    folded::{Folded, is_among, is_han},
};

/// Takes in the sign before a quantity, if one stands at or after `free_from`, or a `below zero` after it.
pub fn signed(text: &Folded, found: Found, free_from: usize, numbers: Numbers) -> Found {
    let in_words =
        || sign_word(text, found.start).filter(|_| numbers == Numbers::Words && found.kind != Kind::Multiple);
    match minus(text, found.start).or_else(in_words).filter(|&start| start >= free_from) {
        Some(start) => Found { start, value: -found.value, ..found },
        None => match below_zero(text, found.end).filter(|_| numbers == Numbers::Words) {
            Some(end) => Found { end, value: -found.value, ..found },
            None => found,
        },
    }
}

fn below_zero(text: &Folded, end: usize) -> Option<usize> {
    let unit_end = [" degrees", " degree", "°c", "°f", "°"].into_iter().find_map(|unit| text.eat(end, unit));
    text.eat(unit_end.unwrap_or(end), " below zero")
}

fn minus(text: &Folded, number: usize) -> Option<usize> {
    let currency = usize::from("$£€¥".contains(text.before(number, 1)));
    let sign = number.checked_sub(1 + currency).filter(|&sign| text.at(sign) == '-')?;
    let before = text.before(sign, 1);
    let ends_operand = |c: char| c.is_numeric() || ")]%°℃℉□○△".contains(c);
    let is_sign = match before {
        _ if text.at(number).is_alphabetic() => false,
        ' ' => !ends_operand(text.before(text.run_back(sign, |c| c == ' '), 1)),
        _ if "是为到至和与".contains(before) => true,
        // `3倍-5` subtracts, and `3米-5米` is a range.
        _ if is_han(before) => {
            !"倍数积商差".contains(before) && !(2..=3).any(|distance| text.before(sign, distance).is_ascii_digit())
        }
        _ => !before.is_alphabetic() && !ends_operand(before) && before != '-',
    };
    is_sign.then_some(sign)
}

fn sign_word(text: &Folded, number: usize) -> Option<usize> {
    if text.ends(number, "零下") {
        return Some(number - 2);
    }
    // In a league table 负 is "lost".
    if text.ends(number, "负") && !text.near(number, "胜") {
        return Some(number - 1);
    }
    let (word, start) = text.word_before(number);
    let is_sign = word == "negative"
        || word == "minus" && is_among(&text.word_before(start).0, "is was are were to of at from by and reached");
    is_sign.then_some(start)
}
