//! Which English words are quantities, and the words that go on from digits: `2.4 million`, `4 percent`.

use crate::Rational;

use super::{
    Found, Step,
    number_words::{MEASURES, ORDINALS, below_hundred, cardinal, expect, named_part, next, place, scale, small},
    over, plus, ratio, times,
};
use crate::{
    Kind, Numbers,
    folded::{Folded, is_among, is_letter},
};

const DETERMINERS: &str = "the a an this that which each every any no some another his her my your our their its";
/// Words that cannot be the thing counted.
const FUNCTION_WORDS: &str = "and or but so if than then that which who of in on at to for from with by as is are was \
    were has have had did does do will would can could the a an he she it they we i you";

pub fn read(text: &Folded, start: usize) -> Step {
    let (word, end) = text.word_after(start);
    let found = match word.as_str() {
        _ if text.at(end).is_ascii_digit() => None,
        "half" => half(text, start, end),
        "a" | "an" => article(text, start, end).or_else(|| and_a_half(text, &Found::plain(start..end, 1.into()))),
        "time" => and_a_half(text, &Found::plain(start..start, 1.into())),
        "quarter" | "dozen" | "hundred" | "thousand" => bare(text, start, end, &word),
        _ => multiple(text, start, end, &word).or_else(|| number(text, start)),
    };
    match found {
        Some(found) => Step::Quantity(percent(text, found)),
        None => Step::Skip(end),
    }
}

/// The number words that a text starts with, whatever they count.
pub fn spelled(text: &Folded) -> Option<Found> {
    let (word, end) = text.word_after(0);
    match word.as_str() {
        "a" | "an" => article(text, 0, end),
        "half" => half(text, 0, end).filter(|found| found.end > end),
        "hundred" | "thousand" => without_article(text, 0, end),
        _ => {
            let first = below_hundred(text, 0)?;
            with_fraction(text, 0, first).or_else(|| Some(whole_number(text, 0, first)))
        }
    }
}

pub fn after_digits(text: &Folded, found: Found, numbers: Numbers) -> Found {
    let in_words = || parts(text, &found, false).or_else(|| and_parts(text, &found));
    let found = (numbers == Numbers::Words).then(in_words).flatten().unwrap_or(found);
    percent(text, abbreviated(text, &found).unwrap_or_else(|| scaled(text, found)))
}

/// The longer reading from a first group on: `two million and six`, or `two million and a half`.
fn whole_number(text: &Folded, start: usize, first: (i64, usize)) -> Found {
    let read = |(value, end): (i64, usize)| scaled(text, Found::plain(start..end, value.into()));
    std::cmp::max_by_key(read(first), read(cardinal(text, first)), |found| found.end)
}

/// `two thirds`, `two and a half`, `two point five`.
fn with_fraction(text: &Folded, start: usize, first: (i64, usize)) -> Option<Found> {
    let (value, end) = cardinal(text, first);
    let whole = Found::plain(start..end, value.into());
    let longer = parts(text, &whole, false).or_else(|| and_parts(text, &whole)).or_else(|| point(text, &whole))?;
    Some(part_of_scale(text, longer))
}

/// `hundred and twenty`.
fn without_article(text: &Folded, start: usize, end: usize) -> Option<Found> {
    article(text, start, start).filter(|found| found.end > end && expect(text, end, "and").is_some())
}

fn number(text: &Folded, start: usize) -> Option<Found> {
    let first = below_hundred(text, start)?;
    if let Some(longer) = with_fraction(text, start, first) {
        return Some(longer);
    }
    let (value, end) = cardinal(text, first);
    // `twenty-first` is an ordinal, but `twenty second graders` and `a thirty second break` hold quantities.
    let (word, word_end) = next(text, end);
    let is_ordinal = value >= 20
        && value % 10 == 0
        && place(&word, ORDINALS).is_some_and(|place| place < 9)
        && (text.at(end) == '-' && word != "second" || is_among(&text.word_before(start).0, "the his her their"))
        && !next(text, word_end).0.starts_with("grader");
    let found = whole_number(text, start, first);
    (!is_ordinal && (found.value != 1.into() || !is_pronoun(text, start, end))).then_some(found)
}

/// Whether this `one` stands for a noun or is part of an idiom.
fn is_pronoun(text: &Folded, start: usize, end: usize) -> bool {
    let (before, before_start) = text.word_before(start);
    let (after, after_end) = text.word_after(end);
    let opens_story = before.is_empty()
        && (is_among(&after, "day morning afternoon evening night weekend")
            || text.at(text.skip_spaces(after_end)) == ',' && is_among(&after, "week month year"))
        && !is_among(&text.word_after(after_end).0, "is has of equals");
    if opens_story
        || after == "another"
        || text.starts(end, "-way -time -sided -on-")
        || before == "at" && after == "point"
        || is_among(&before, "the this which each any no some another other")
        || text.eat(end, " by one").is_some()
        || before == "by" && text.word_before(before_start).0 == "one"
    {
        return true;
    }
    let is_verb =
        after.ends_with('s') && !after.ends_with("ss") && after != "bus" || is_among(&after, "cost took weighed");
    let counts_nothing = after.is_empty() && text.at(end) != '-' || is_verb || is_among(&after, FUNCTION_WORDS);
    let earlier = std::iter::successors(Some((before, before_start)), |(_, start)| Some(text.word_before(*start)));
    let phrase_start = earlier.take(3).map(|(word, _)| word).find(|word| {
        word.is_empty()
            || is_among(word, DETERMINERS)
            || is_among(word, FUNCTION_WORDS)
            || word.ends_with("ed") && word != "red"
    });
    counts_nothing && after != "of" && phrase_start.is_some_and(|word| is_among(&word, DETERMINERS))
}

/// `two point five`.
fn point(text: &Folded, whole: &Found) -> Option<Found> {
    let mut end = expect(text, whole.end, "point")?;
    let mut digits = String::new();
    while let (word, word_end) = next(text, end)
        && let Some(digit @ 0..=9) = small(&word)
        && digits.len() < 20
    {
        digits += &digit.to_string();
        end = word_end;
    }
    let value = format!("{}.{digits}", whole.value).parse().ok().filter(|_| !digits.is_empty())?;
    Some(whole.extended(end, value, Kind::Decimal))
}

/// `two thirds`, but not `two fifth graders`, `a third friend` or the coins in `three quarters`.
fn parts(text: &Folded, count: &Found, after_whole: bool) -> Option<Found> {
    let (word, end, denominator) = named_part(text, count.end)?;
    let after = next(text, end).0;
    let is_hyphenated = text.at(count.end) == '-';
    let is_one = count.value == 1.into();
    let is_article = is_one && text.at(count.start) == 'a';
    let is_share = is_among(&after, "of as the that more less off full") || is_among(&after, MEASURES);
    let is_fraction = match word.as_str() {
        _ if count.kind != Kind::Decimal || after.starts_with("grade") => false,
        "half" => is_one && (is_article || after_whole || is_hyphenated || !is_among(&after, "dollar dozen")),
        "halves" => is_hyphenated,
        "quarter" | "quarters" => {
            let is_part = is_share && after != "more" && after != "less" || scale(&after).is_some();
            let is_mixed = after_whole && !after.is_empty() && !is_among(&after, FUNCTION_WORDS);
            count.value < 4.into() && (is_part || is_hyphenated || is_mixed)
        }
        _ if word.ends_with('s') => true,
        _ if is_article => after_whole || is_share || after.is_empty() || is_among(&after, "are were to and in on for"),
        _ => is_one || after == "of" && count.value < denominator.into(),
    };
    Some(count.extended(end, over(&count.value, &denominator.into()).filter(|_| is_fraction)?, Kind::Fraction))
}

/// `two and a half`, `3 and three quarters`.
fn and_parts(text: &Folded, whole: &Found) -> Option<Found> {
    if let Some(found) = and_a_half(text, whole) {
        return Some(found);
    }
    let from = expect(text, whole.end, "and").filter(|_| whole.value.is_integer())?;
    let (count, end) = expect(text, from, "a an").map(|end| (1, end)).or_else(|| below_hundred(text, from))?;
    let part = parts(text, &Found::plain(from + 1..end, count.into()), true)?;
    // In `he spent $5 and a third of the rest` the fraction stands alone.
    let rest = expect(text, part.end, "of");
    let stands_alone = rest.is_some_and(|end| expect(text, end, "a an").is_none());
    Some(whole.extended(part.end, plus(&whole.value, &part.value).filter(|_| !stands_alone)?, Kind::Fraction))
}

/// `an hour and a half`, `2 miles and a half`, but not `2 cups and a half cup of oil`.
fn and_a_half(text: &Folded, whole: &Found) -> Option<Found> {
    let is_unit = |word: &str| is_among(word, MEASURES) || is_among(word, "day week month year time lap");
    let (unit, unit_end) = text.word_after(whole.end);
    let end = text.eat(unit_end, " and a half").filter(|_| is_unit(unit.trim_end_matches('s')))?;
    let after = next(text, end).0;
    let stands_alone = is_letter(text.at(end)) || text.at(end) == '-' || is_unit(&after) || scale(&after).is_some();
    let value = plus(&whole.value, &ratio(1, 2)?).filter(|_| whole.value.is_integer() && !stands_alone)?;
    Some(whole.extended(end, value, Kind::Fraction))
}

/// Multiplies by the scales that follow: `2.4 million`, `3 hundred thousand`, `three dozen`, `a dozen and a half`.
fn scaled(text: &Folded, mut found: Found) -> Found {
    let mut last_scale = 1;
    while let (word, end) = next(text, more_dozen(text, found.end))
        && let Some(scale) = scale(&word).filter(|&scale| scale > last_scale)
        && let Some(value) = times(&found.value, &scale.into())
    {
        let half_end = text.eat(end, " and a half");
        let half = Rational::from(if half_end.is_some() { scale / 2 } else { 0 });
        found = found.extended(half_end.unwrap_or(end), plus(&value, &half).unwrap_or(value), Kind::Decimal);
        last_scale = scale;
    }
    found
}

/// Skips the `more` of `2 more dozen`.
fn more_dozen(text: &Folded, end: usize) -> usize {
    expect(text, end, "more").filter(|&more| expect(text, more, "dozen").is_some()).unwrap_or(end)
}

/// `$5k`, `$2bn`. Without the currency sign, `5k` is a race and `2m` a length.
fn abbreviated(text: &Folded, found: &Found) -> Option<Found> {
    let end = text.run(found.end, is_letter);
    let scale: i64 = match text.string(found.end..end).as_str() {
        "k" => 1_000,
        "m" | "mn" => 1_000_000,
        "b" | "bn" => 1_000_000_000,
        _ => return None,
    };
    let is_money = "$£€¥".contains(text.before(text.run_back(found.start, |c| c == ' '), 1));
    Some(found.extended(end, times(&found.value, &scale.into()).filter(|_| is_money)?, Kind::Decimal))
}

fn percent(text: &Folded, found: Found) -> Found {
    let sign = text.skip_spaces(found.end);
    let in_words =
        || expect(text, found.end, "percent pct").or_else(|| expect(text, expect(text, found.end, "per")?, "cent"));
    let (end, whole) = match text.at(sign) {
        '%' => (Some(sign + 1), 100),
        '\\' if text.at(sign + 1) == '%' => (Some(sign + 2), 100),
        '‰' => (Some(sign + 1), 1000),
        _ => (in_words(), 100),
    };
    match end.zip(over(&found.value, &whole.into())) {
        Some((end, value)) => found.extended(end, value, Kind::Percent),
        None => found,
    }
}

/// `a hundred and forty`, `a dozen`, `a third of`, `a quarter of a million`.
fn article(text: &Folded, start: usize, end: usize) -> Option<Found> {
    if scale(&next(text, end).0).is_some() {
        return Some(whole_number(text, start, (1, end)));
    }
    parts(text, &Found::plain(start..end, 1.into()), false).map(|part| part_of_scale(text, part))
}

/// `half a dozen`, `a quarter million`.
fn part_of_scale(text: &Folded, part: Found) -> Found {
    let from = expect(text, part.end, "of").unwrap_or(part.end);
    let from = expect(text, from, "a").unwrap_or(part.end);
    let whole = scaled(text, part.extended(from, part.value.clone(), part.kind));
    if whole.end > from { whole } else { part }
}

fn half(text: &Folded, start: usize, end: usize) -> Option<Found> {
    let names_a_part = is_among(&text.word_before(start).0, "first second other last latter each either top bottom");
    let is_compound = is_among(&next(text, end).0, "time brother brothers sister sisters dollars");
    (!names_a_part && !is_compound).then_some(part_of_scale(text, Found::new(start..end, ratio(1, 2)?, Kind::Fraction)))
}

/// A word that has lost its `a`: `another dozen eggs`, `the hundred guests`, `quarter of the cake`.
fn bare(text: &Folded, start: usize, end: usize, word: &str) -> Option<Found> {
    let before = text.word_before(start).0;
    if word == "quarter" {
        let is_share = next(text, end).0 == "of" && !is_among(&before, DETERMINERS) && !is_among(&before, ORDINALS);
        return ratio(1, 4).filter(|_| is_share && before != "last").map(|v| Found::new(start..end, v, Kind::Fraction));
    }
    let is_count = is_among(&before, "another the those these first last") && text.before(start, 1) == ' ';
    let is_vague = is_among(&before, "few several many per");
    if is_count { article(text, start, start) } else { without_article(text, start, end).filter(|_| !is_vague) }
}

fn multiple(text: &Folded, start: usize, end: usize, word: &str) -> Option<Found> {
    let value = match word {
        "twice" | "double" | "doubles" | "doubled" | "doubling" => 2.into(),
        "thrice" | "triple" | "triples" | "tripled" | "tripling" | "treble" | "trebled" => 3.into(),
        "quadruple" | "quadruples" | "quadrupled" | "quadrupling" => 4.into(),
        "halve" | "halved" | "halving" => ratio(1, 2)?,
        _ => small(word.strip_suffix("fold")?)?.into(),
    };
    // `a double room`, `3 double cheeseburgers` and `double-decker` multiply nothing.
    let (before, before_start) = text.word_before(start);
    let is_counted = is_among(&before, "a an the each")
        || small(&before).is_some_and(|count| count < 20)
        || before.is_empty() && text.before(before_start, 1).is_ascii_digit();
    let is_name = word != "twice" && !word.ends_with("fold") && (is_counted || text.at(end) == '-');
    (!is_name).then(|| Found::new(start..end, value, Kind::Multiple))
}
