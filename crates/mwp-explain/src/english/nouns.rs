//! The nouns that English numbers count.

use mwp_number::units::{Dimension, Unit as Measure};
use mwp_text::{Kind, plural, singular};

use super::{AUXILIARIES, DETERMINERS, PRONOUNS, is_function_word, verbs};
use crate::{
    unit::{Noun, Role, Unit},
    words::Words,
};

/// What may stand between a number and its noun, and is no part of the unit.
pub const FILLERS: &str =
    "more fewer less extra additional other total different full whole complete equal identical even";
const CLAUSE_ENDS: &str = ". ? ! , ; and but while";
const COINS: [(&str, i64); 6] =
    [("cent", 1), ("penny", 1), ("nickel", 5), ("dime", 10), ("quarter", 25), ("dollar", 100)];
const SIGNS: [(char, &str); 4] = [('$', "dollar"), ('£', "pound"), ('€', "euro"), ('₹', "rupee")];

fn inflected(one: &str, measure: Option<Measure>) -> Noun {
    Noun { many: plural(one), ..Noun::fixed(one, measure) }
}

pub fn money(name: &str, cents: i64) -> Noun {
    inflected(name, Some(Measure { dimension: Dimension::Money, size: cents }))
}

pub fn currency(words: Words, at: usize) -> Option<Noun> {
    let &(sign, name) = SIGNS.iter().find(|(sign, _)| words.at(at).chars().eq([*sign]))?;
    Some(Noun { currency: Some(sign), ..money(name, 100) })
}

/// The unit of measure that starts here, and its end.
pub fn measure(words: Words, at: usize) -> Option<(Noun, usize)> {
    if let Some(power) = ["square sq", "cubic"].iter().position(|prefix| words.is(at, prefix)) {
        let (side, end) = measure(words, words.skip(at + 1, ".")).filter(|_| !words.is(at + 1, "square sq cubic"))?;
        return Some((side.raised(power as u32 + 2)?, end));
    }
    let word = words.at(at);
    let name =
        singular(word).unwrap_or_else(|| word.strip_suffix('s').filter(|it| it.len() > 1).unwrap_or(word).to_owned());
    let is_counted = words.quantity(at.wrapping_sub(1)).is_some();
    let noun = match name.as_str() {
        "¢" => money("cent", 1),
        "c" if is_counted => money("cent", 1),
        "p" | "pence" if is_counted || name == "pence" => Noun::fixed("pence", money("", 1).measure),
        "euro" | "rupee" => money(&name, 100),
        "in" if is_counted && words.is(at + 1, ". , ? long wide tall by") => Noun::fixed("in.", Measure::named("inch")),
        "second" if word == name && !words.is(at.wrapping_sub(1), "a per each every one 1 -") => return None,
        "quarter" if word == name && !is_counted => return None,
        _ if let Some(&(name, cents)) = COINS.iter().find(|coin| coin.0 == name) => money(name, cents),
        _ if name.len() == 1 && !is_counted && !words.is(at.wrapping_sub(1), "/ - many in") => return None,
        _ if name.len() > 3 || matches!(&*name, "day" | "cup" | "ton") => {
            inflected(&name, Some(Measure::named(&name)?))
        }
        _ => Noun::fixed(&words.typed(at..at + 1), Some(Measure::named(&name)?)),
    };
    let raised =
        ["²", "³"].iter().position(|&mark| words.at(at + 1) == mark).and_then(|power| noun.raised(power as u32 + 2));
    Some(raised.map_or((noun, at + 1), |raised| (raised, at + 2)))
}

/// The plural noun, with a few words before it, that starts here, and its end.
pub fn things(words: Words, start: usize) -> Option<(Noun, usize)> {
    let is_part = |&at: &usize| {
        !is_function_word(words.at(at)) && words.quantity(at).is_none() || at > start && words.at(at) == "-"
    };
    let is_plural = |at: usize| {
        singular(words.at(at)).is_some() && !["us", "is"].iter().any(|it| words.at(at).ends_with(it))
            || words.at(at) == "cds"
    };
    let head = (start..start + 6).take_while(is_part).find(|&at| is_plural(at))?;
    // In "5 ate cookies" the 5 counts no cookies.
    if (start..head).any(|at| {
        verbs::is_past(words.at(at)) && !words.at(at).ends_with("ed")
            || words.is(at, "have like want need play prefer liked wanted played")
    }) {
        return None;
    }
    // "sports cards", "kids meals"
    let head = head + usize::from(words.is(head, "sports kids arts") && is_plural(head + 1));
    let (many, lower) = (words.typed(start..head + 1), singular(words.at(head)).unwrap_or_else(|| "cd".into()));
    let before = words.typed(start..head);
    let one = if before.is_empty() || before.ends_with('-') { before + &lower } else { format!("{before} {lower}") };
    Some((Noun { one, many, head: lower, measure: None, currency: None }, head + 1))
}

/// A measure, or the noun in the singular that ends the run of words here.
fn one_thing(words: Words, start: usize) -> Option<Noun> {
    let is_verb = |word: &str| {
        verbs::is_past(word) && !word.ends_with("ed") || word.ends_with('s') && !word.ends_with("ss") && word != "bus"
    };
    let is_part = |&at: &usize| {
        !is_function_word(words.at(at)) && !is_verb(words.at(at)) && (at == start || !verbs::is_past(words.at(at)))
    };
    let thing = || Some(inflected(words.at((start..start + 2).take_while(is_part).last()?), None));
    measure(words, start).map(|it| it.0).or_else(thing)
}

/// What a rate is for each of, by the words that start here: `per hour`, `in each box`.
pub fn per(words: Words, at: usize) -> Option<Noun> {
    let after = words.skip(at, "in on for to into at");
    if words.is(after, "per each every /") {
        return one_thing(words, after + 1);
    }
    // "at a yard sale" is no rate.
    let (noun, end) = measure(words, after + 1).filter(|_| words.is(after, "a an one"))?;
    (noun.is_time() && (after == at || words.is(at, "in")) || is_function_word(words.at(end))).then_some(noun)
}

/// The unit of the quantity at a position.
pub fn unit(words: Words, at: usize) -> Unit {
    let Some(quantity) = words.quantity(at) else { return Unit::default() };
    let after_times = words.skip(at + 1, "times");
    match quantity.kind() {
        Kind::Time | Kind::Date | Kind::Weekday | Kind::Ordinal => return Unit::default(),
        Kind::Percent => return Unit::with_role(Role::Share),
        kind if kind == Kind::Multiple
            || words.is(after_times, "as")
            || after_times > at + 1 && words.is(after_times, "the more that his her what") =>
        {
            let start = if words.is(after_times, "more") { after_times + 1 } else { after_times + 2 };
            let noun = words.is(start - 1, "many more").then(|| noun(words, start)).flatten();
            return Unit { noun: noun.map(|it| it.0), per: None, role: Role::Times };
        }
        _ => {}
    }
    let start = words.skip_all(words.skip(at + 1, "-"), FILLERS);
    if let Some(speed) = ["mph", "kph kmph"].iter().position(|names| words.is(start, names)) {
        let [far, hour] =
            [["mile", "kilometer"][speed], "hour"].map(|name| Some(inflected(name, Measure::named(name))));
        return Unit { noun: far, per: hour, role: Role::Amount };
    }
    let is_part = quantity.kind() == Kind::Fraction && *quantity.value() < 1.into();
    let found = match currency(words, at.wrapping_sub(1)) {
        Some(money) => Some((money, words.skip(start, "dollars"))),
        None if is_part => measure(words, words.skip(words.skip(start, "of"), "a an")),
        None if words.is(start, "of") && words.is(start + 1, DETERMINERS) => things(words, start + 2),
        None if quantity.value().is_one() && !words.at(start).ends_with("ly") => {
            one_thing(words, start).map(|noun| (noun, start + 1))
        }
        None => noun(words, start),
    };
    let clause = words.around(at, CLAUSE_ENDS);
    let Some((noun, end)) = found else {
        let is_understood =
            is_function_word(words.at(start)) && !words.has(at..clause.end, "than") && !words.is(start, "times");
        let role = if is_part {
            Role::Share
        } else if is_understood {
            Role::Implied
        } else {
            Role::Amount
        };
        return Unit { noun: None, per: holder(words, at, start).filter(|_| !is_part), role };
    };
    // `40 cm pieces`, `9-inch ribbons`
    let sized =
        things(words, end).map(|it| it.0).filter(|_| noun.measure.is_some() && singular(words.at(end - 1)).is_none());
    let end = if words.is(end, "of") && !is_function_word(words.at(end + 1)) { end + 2 } else { end };
    let per = sized.or_else(|| holder(words, at, end)).filter(|per| !per.is(&noun));
    Unit { noun: Some(noun), per, role: Role::Amount }
}

pub fn noun(words: Words, start: usize) -> Option<(Noun, usize)> {
    measure(words, start).or_else(|| things(words, start))
}

/// What has the quantity at `at`, each: `6 to each bag`, `bags of 6`, `each bag holds 6`, `3 bags at $2 each`.
fn holder(words: Words, at: usize, end: usize) -> Option<Noun> {
    let start = at - usize::from(currency(words, at.wrapping_sub(1)).is_some());
    let clause = words.around(at, CLAUSE_ENDS);
    let plural_at = |at: usize| things(words, at).map(|it| it.0).filter(|it| !it.many.contains(' '));
    let group = || plural_at(start.checked_sub(2)?).filter(|_| words.is(start - 1, "of"));
    let each = || {
        let is_each = words.is(end, "each apiece") || words.is(end, "in on") && words.is(end + 1, "each");
        (clause.start..start)
            .rev()
            .filter(|_| is_each)
            .find_map(|at| plural_at(at).filter(|_| words.quantity(at.wrapping_sub(1)).is_some()))
    };
    let subject = || {
        let each =
            (clause.start..start).rev().find(|&at| words.is(at, "each every") || words.quantity(at).is_some())?;
        one_thing(words, each + 1).filter(|_| {
            words.is(each, "each every") && !words.is(each + 1, AUXILIARIES) && !words.is(each + 1, PRONOUNS)
        })
    };
    per(words, end).or_else(group).or_else(each).or_else(subject)
}
