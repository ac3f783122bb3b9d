//! Tells a story in Chinese: its punctuation, names and numerals.

use itertools::Itertools;
use mwp_normalize::Rational;
use rand::RngExt;

use super::{
    Random, english,
    moments::Clock,
    numbers::{Letters, Values},
    people, pick,
    template::Lists,
};
use crate::{Language, Numbers, Reader, Tokens};

const STOPS: [char; 6] = ['，', '。', '？', '！', '：', '；'];
/// Measure words that 一些 stands in for, together with their number.
const CLASSIFIERS: &str = "个只本支枝张条件辆棵朵名位根颗头枚";

/// Markup and units are in Latin letters, so those do not count.
pub fn is_chinese(text: &str) -> bool {
    !text.is_ascii() && Language::of(&text.replace(|c: char| c.is_ascii(), "")) == Language::Chinese
}

pub fn join(facts: &[String], question: &str, random: &mut Random) -> String {
    let mut text = String::new();
    for (position, fact) in (1..).zip(facts) {
        text += fact.trim();
        if !text.trim_end_matches('”').ends_with(STOPS) {
            let ends_sentence = random.random_bool(if position == facts.len() { 0.5 } else { 0.2 });
            text.push(if ends_sentence { '。' } else { '，' });
        }
    }
    let question = question.trim();
    if question.ends_with(STOPS) || question.contains("？（") {
        return text + question;
    }
    let may_be_led = !facts.is_empty() && !question.contains('，') && random.random_bool(0.15);
    let lead = pick(&["请问", "那么", "问", "问：", "算一算，"], random).filter(|_| may_be_led);
    text + lead.unwrap_or(&"") + question + "？"
}

/// Puts numbers into a joined text, and "some" for the unknown.
pub fn finish(
    text: &str,
    values: &Values,
    unknown: Letters,
    clock: Clock,
    random: &mut Random,
) -> Result<String, String> {
    let text = text.replace(char::is_whitespace, "");
    let in_words = *pick(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.5, 1.0], random).unwrap_or(&0.0);
    let plain = fill(&text, values, unknown, clock, None, random)?;
    let worded = fill(&text, values, unknown, clock, Some(in_words), random)?;
    // Whether a numeral is a quantity depends on the words around it, so the reader has the last word.
    let reader = Reader::new(Numbers::School, Tokens::Characters);
    let operands = |text: &str| reader.read(text).ok().map(|reading| reading.operands());
    let reads_alike = worded == plain || operands(&worded) == operands(&plain);
    Ok(roughen(if reads_alike { worded } else { plain }, random))
}

/// As [`people::name`].
pub fn name<'a>(text: &str, lists: &'a Lists, may_speak: bool, random: &mut Random) -> (String, Vec<&'a str>) {
    let mut people = people::cast([("zh-woman", "她"), ("zh-man", "他")], lists, random);
    if may_speak && random.random_bool(0.12) && !text.contains(['我', '他', '她']) {
        people[0] = ("我", "我");
    }
    let (main, pronoun) = people[0];
    let mut named = String::new();
    for (_, run) in &text.chars().chunk_by(char::is_ascii_alphabetic) {
        match run.collect::<String>().as_str() {
            "P" => named += main,
            "Q" => named += people[1].0,
            "R" => named += people[2].0,
            "HE" | "HIM" => named += pronoun,
            "HIS" => named.extend([pronoun, "的"]),
            other => named += other,
        }
    }
    (named, people.iter().map(|person| person.0).collect())
}

/// `in_words` is the chance of a whole number in characters; without it every number is in digits.
fn fill(
    text: &str,
    values: &Values,
    unknown: Letters,
    clock: Clock,
    in_words: Option<f64>,
    random: &mut Random,
) -> Result<String, String> {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (letter, slot, rest) = values.slot(piece)?;
        if unknown.has(letter) {
            let counted = rest.strip_prefix(|c| CLASSIFIERS.contains(c));
            filled.extend(counted.map_or(["若干", rest], |counted| ["一些", counted]));
            continue;
        }
        let value = &values.all()[letter];
        let times = |factor: i64| value.checked_mul(&factor.into()).map_err(|error| error.to_string());
        let (digits, words, more_often) = if let Some((_, kind)) = slot.split_once(':') {
            (clock.in_chinese(kind, value, random)?, None, 0.0)
        } else if slot.ends_with('%') {
            let percent = times(100)?;
            (english::digits(&percent, false) + "%", numeral(&percent).map(|words| format!("百分之{words}")), 0.0)
        } else if slot.ends_with('/') {
            let is_half = times(2)? == 1.into() && filled.ends_with(['的', '了']) && rest.starts_with(STOPS);
            let digits = format!("{}/{}", value.numerator(), value.denominator());
            if is_half { (digits, Some("一半".into()), 0.7) } else { (digits, fraction(value), 0.1) }
        } else if rest.starts_with(['折', '成']) && *value < 1.into() {
            let tenths = english::digits(&times(10)?, false);
            let words = tenths.chars().filter_map(|c| digit(c.to_digit(10)?.into())).collect();
            (tenths, Some(words), 0.8)
        } else {
            let words = if *value == 2.into() { Some("两".into()) } else { numeral(value) };
            let is_beside_sign =
                rest.starts_with(|c: char| c.is_ascii() || "：°".contains(c)) || filled.ends_with([':', '：']);
            (english::digits(value, false), words.filter(|_| !is_beside_sign), 0.0)
        };
        let words = words.filter(|_| in_words.is_some_and(|chance| random.random_bool(chance.max(more_often))));
        filled.extend([&words.unwrap_or(digits), rest]);
    }
    Ok(filled)
}

fn digit(value: i64) -> Option<char> {
    "零一二三四五六七八九".chars().nth(value.try_into().ok()?)
}

/// The characters for a whole number below 100.
fn numeral(value: &Rational) -> Option<String> {
    let number = value.to_i64().filter(|number| (1..100).contains(number))?;
    let (tens, ones) = (number / 10, number % 10);
    let parts = [digit(tens).filter(|_| tens > 1), (tens > 0).then_some('十'), digit(ones).filter(|_| ones > 0)];
    Some(parts.into_iter().flatten().collect())
}

fn fraction(value: &Rational) -> Option<String> {
    Some(format!("{}分之{}", numeral(&value.denominator())?, numeral(&value.numerator())?))
}

/// Types some problems as carelessly as people do.
fn roughen(mut text: String, random: &mut Random) -> String {
    if random.random_bool(0.08) {
        text.pop();
    }
    if random.random_bool(0.06) {
        text = text.replace(['，', '。'], ",").replace('？', "?");
    }
    text
}
