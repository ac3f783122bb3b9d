//! The unit that an English question asks for.

use std::ops::Range;

use mwp_number::units::Dimension;

use super::{AUXILIARIES, is_function_word, nouns};
use crate::{
    unit::{Noun, Unit},
    words::Words,
};

/// What asks for a measure, and the measures that may answer it.
const MEASURED: [(&str, Wanted); 8] = [
    ("area", Wanted::Power(2)),
    ("volume capacity", Wanted::Power(3)),
    (
        "far farther further tall taller high higher wide wider deep deeper length width height depth perimeter distance radius diameter circumference",
        Wanted::Power(1),
    ),
    ("heavy heavier lighter weigh weighs weight mass", Wanted::Mass),
    ("time", Wanted::Time),
    (
        "money cost costs pay paid spend spent price change earn earned save saved profit bill owe worth charge",
        Wanted::Money,
    ),
    ("long longer shorter", Wanted::Power(1)),
    ("long longer", Wanted::Time),
];

#[derive(Clone, Copy)]
enum Wanted {
    Power(u32),
    Mass,
    Time,
    Money,
}

/// Where "how many" or the like stands.
pub fn asking(words: Words, mut question: Range<usize>) -> Option<usize> {
    question.find(|&at| words.at(at) == "how")
}

/// The things that "how many" counts, and the end of their phrase.
pub fn counted(words: Words, start: usize) -> Option<(Noun, usize)> {
    let start = words.skip_all(start, nouns::FILLERS);
    let start =
        if words.is(start, "of") && words.is(start + 1, "the his her their those these") { start + 2 } else { start };
    let start = if words.is(start + 1, "'s") { start + 2 } else { start };
    // "How many 73 cm pieces"
    let sized = words.quantity(words.skip(start, "$")).map(|_| words.skip(words.skip(start, "$") + 1, "-"));
    let start = sized.map_or(start, |after| nouns::measure(words, after).map_or(after, |it| it.1));
    let (mut noun, end) = nouns::noun(words, start).or_else(|| {
        // "How many fish does", "How many times did"
        let end = (start..start + 3)
            .find(|&at| is_function_word(words.at(at)))
            .filter(|&end| end > start && words.is(end, AUXILIARIES))?;
        Some((Noun::fixed(&words.typed(start..end), None), end))
    })?;
    let is_name = |at: usize| at > end + 1 && words.typed(at..at + 1).starts_with(char::is_uppercase);
    let Some(last) = (end + 1..end + 4)
        .find(|&at| is_function_word(words.at(at)) || is_name(at))
        .filter(|&last| last > end + 1 && words.is(end, "of"))
    else {
        return Some((noun, end));
    };
    if noun.measure.is_none() && words.is(last, AUXILIARIES) {
        let of = words.typed(end..last);
        (noun.one, noun.many) = (format!("{} {of}", noun.one), format!("{} {of}", noun.many));
    }
    Some((noun, if words.is(last, AUXILIARIES) { last } else { end }))
}

/// `worked` is the unit that the working arrives at, and `known` those of the quantities that it uses.
pub fn unit(words: Words, question: Range<usize>, worked: &Unit, known: &[Noun]) -> Unit {
    let has = |list| words.has(question.clone(), list);
    let how = asking(words, question.clone());
    let named = match how {
        Some(how) if words.is(how + 1, "many") => counted(words, how + 2),
        _ => (question.clone().rfind(|&at| words.is(at, "what find calculate")).unwrap_or(question.start)
            ..question.end)
            .find(|&at| words.is(at, "number amount") && words.is(at + 1, "of") && !words.is(at + 2, "money each"))
            .and_then(|at| counted(words, at + 2)),
    };
    if let Some((noun, end)) = named {
        let same = known.iter().find(|it| it.currency.is_some() && it.is(&noun)).cloned();
        let per = nouns::per(words, end).filter(|per| per.measure.is_some() && noun.measure.is_some());
        return Unit { per, ..Unit::of(same.or(Some(noun))) };
    }
    if has("percent percentage") {
        return Unit::of(Some(Noun::fixed("%", None)));
    }
    if has("fraction ratio probability") {
        return Unit::default();
    }
    if has("old older younger age ages") && !known.iter().any(|it| it.is_time() && it.head != "year") {
        let old = if has("older younger") { "" } else { " old" };
        return Unit::of(Some(Noun { many: format!("years{old}"), ..Noun::fixed(&format!("year{old}"), None) }));
    }
    if has("angle temperature") && words.has(0..words.len(), "° degrees") {
        return Unit::of(Some(Noun { many: "degrees".into(), ..Noun::fixed("degree", None) }));
    }
    // "…, in metres?"
    let stated =
        (question.start..words.len()).filter(|&at| words.is(at, "in")).find_map(|at| nouns::measure(words, at + 1));
    if let Some((noun, end)) = stated.filter(|(noun, end)| noun.one != words.at(end - 1) || noun.one == noun.many) {
        return Unit { per: nouns::per(words, end), ..Unit::of(Some(noun)) };
    }
    let is_count = how.is_some_and(|how| words.is(how + 1, "many"));
    if has("speed fast rate") {
        return if worked.per.is_some() { worked.clone() } else { Unit::default() };
    }
    let wanted: Vec<_> = MEASURED.iter().filter(|(list, _)| has(list) && !is_count).map(|it| it.1).collect();
    let fitting = |noun: &Noun| wanted.iter().find_map(|wanted| wanted.answered_by(noun));
    if let Some(noun) = worked.noun.as_ref().filter(|noun| wanted.is_empty() || fitting(noun).as_ref() == Some(noun)) {
        return Unit::of(Some(noun.clone()));
    }
    let candidates: Vec<_> = match wanted[..] {
        [] if is_count => known.iter().filter(|it| it.measure.is_none()).cloned().collect(),
        [] if how.is_some() => known.iter().filter(|it| it.measure.is_some() && !it.is_time()).cloned().collect(),
        _ => known.iter().filter_map(fitting).collect(),
    };
    Unit::of(candidates.first().filter(|first| candidates.iter().all(|it| it.is(first))).cloned())
}

impl Wanted {
    /// The answer's unit, if the working is in this one.
    fn answered_by(self, noun: &Noun) -> Option<Noun> {
        let fits = match self {
            Self::Power(power) if noun.power() == Some(1) => return noun.raised(power),
            Self::Power(power) => {
                noun.power() == Some(power) || power == 3 && noun.measures(Dimension::CustomaryLiquid)
            }
            Self::Mass => noun.measures(Dimension::Mass) || noun.measures(Dimension::CustomaryMass),
            Self::Time => noun.is_time(),
            Self::Money => {
                noun.measures(Dimension::Money) && !["penny", "nickel", "dime", "quarter"].contains(&&*noun.head)
            }
        };
        fits.then(|| noun.clone())
    }
}
