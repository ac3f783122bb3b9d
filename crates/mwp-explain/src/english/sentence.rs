//! A question as the statement that answers it. Whatever these few patterns do not cover gets no sentence.

use std::ops::Range;

use itertools::Itertools;

use super::{AUXILIARIES, DETERMINERS, PREPOSITIONS, PRONOUNS, is_function_word, nouns, question, verbs};
use crate::words::Words;

/// What may follow an amount in a statement.
const ADVERBS: &str =
    "left now altogether together total then today yesterday away this last next each every per a that than";
const SIZES: &str = "long tall high wide deep thick";

/// `amount` is the answer with its unit, and `number` the same without.
pub fn statement(words: Words, question: Range<usize>, amount: &str, number: &str) -> Option<String> {
    let start = question.clone().find(|&at| words.is(at, "how what find calculate"))?;
    let end = (start..question.end)
        .find(|&at| words.is(at, "? . , ! ( if given assuming") && !words.is(at - 1, "mr mrs ms dr"))
        .unwrap_or(question.end);
    // Who "I" and "you" are changes with the speaker, and a second question needs its own answer.
    if words.has(start + 1..end, "i you we my your our me us how what not n't")
        || end == start
        || words.is(start.wrapping_sub(1), PREPOSITIONS)
    {
        return None;
    }
    let parts = match (words.at(start), words.at(start + 1)) {
        ("how", "many") => of_things(words, start + 2, end, amount, number)?,
        ("how", "much" | "far") => of_amount(words, start + 2, end, amount)?,
        ("how", "old") => of_subject(words, start + 2..end, amount)?,
        ("how", size) if words.is(start + 1, SIZES) => of_subject(words, start + 2..end, &format!("{amount} {size}"))?,
        ("what", "is" | "was" | "'s") => of_subject(words, start + 1..end, amount)?,
        ("find" | "calculate", "the") if !words.has(start..end, "and") => {
            vec![words.typed(start + 1..end), "is".into(), amount.into()]
        }
        _ => return None,
    };
    let sentence = parts.iter().filter(|part| !part.is_empty()).join(" ");
    let mut letters = sentence.trim_end_matches('.').chars();
    Some(letters.next()?.to_uppercase().chain(letters).chain(['.']).collect())
}

/// "is Tom now" becomes "Tom is 9 years old now".
fn of_subject(words: Words, range: Range<usize>, amount: &str) -> Option<Vec<String>> {
    // The amount says "in metres" itself.
    let in_unit = range.clone().find(|&at| words.is(at, "in") && nouns::measure(words, at + 1).is_some());
    let range = range.start..in_unit.unwrap_or(range.end);
    let end = range.end - usize::from(words.is(range.end - 1, "now today"));
    if words.has(range.clone(), "before after when because so")
        || words.is(range.start + 1, PRONOUNS) && end > range.start + 2
    {
        return None;
    }
    let has_verb = words.has(range.start + 1..end, AUXILIARIES.trim_end_matches(" 's"))
        || (range.start + 1..end).any(|at| words.at(at).ends_with("ing") && at == end - 1);
    let is_plain =
        words.is(range.start, "is was 's") && end > range.start + 1 && !has_verb && !words.is(end - 1, PREPOSITIONS);
    let verb = if words.is(range.start, "was") { "was" } else { "is" };
    is_plain.then(|| vec![words.typed(range.start + 1..end), verb.into(), amount.into(), words.typed(end..range.end)])
}

fn of_things(words: Words, start: usize, end: usize, amount: &str, number: &str) -> Option<Vec<String>> {
    let verb = question::counted(words, start).map_or_else(|| words.skip(start, "more"), |it| it.1);
    let own = words.typed(start..verb);
    let object = match amount.strip_prefix(number) {
        Some(unit) if own.is_empty() || own == "more" => format!("{number} {own}{unit}").replace("  ", " "),
        // The question's plural does not fit a 1.
        _ if number == "1" || !number.starts_with(|c: char| c.is_ascii_digit()) => return None,
        _ => format!("{number} {own}"),
    };
    with_object(words, verb, end, object.trim(), number != "1")
}

fn of_amount(words: Words, start: usize, end: usize, amount: &str) -> Option<Vec<String>> {
    let after = words.skip(start, "more less");
    let stuff = after + usize::from(!is_function_word(words.at(after)));
    let object = match (words.at(after), after > start) {
        (_, true) if stuff == after || words.is(after, "money time") => format!("{amount} {}", words.at(start)),
        (_, true) => return None,
        (noun, _) if stuff == after || noun == "money" || noun == "time" => amount.to_owned(),
        ("change" | "profit" | "interest" | "tax", _) => format!("{amount} in {}", words.at(after)),
        (noun, _) if noun.ends_with("er") && !words.is(after, "water butter paper batter pepper powder fertilizer") => {
            return None;
        }
        (noun, _) if amount.contains(' ') => format!("{amount} of {noun}"),
        _ => return None,
    };
    with_object(words, stuff, end, &object, false)
}

/// The statement, from the question's verb on. `is_plural` says that the object may be the subject of a plural verb.
fn with_object(words: Words, verb: usize, end: usize, object: &str, is_plural: bool) -> Option<Vec<String>> {
    let rest = |from: usize| {
        let is_whole = from >= end
            || (words.is(from, PREPOSITIONS) || words.is(from, ADVERBS)) && !words.is(end - 1, PREPOSITIONS);
        let is_stranded = (from..end).any(|at| {
            words.is(at, PREPOSITIONS)
                && (words.is(at + 1, PREPOSITIONS) || !words.is(at, "in") && words.is(at + 1, "total altogether now"))
                || words.is(at, "to") && at == from && verbs::is_plain(words.at(at + 1))
        });
        (is_whole && !is_stranded).then(|| words.typed(from..end.max(from)))
    };
    let be = if words.is(verb, "will") && words.is(verb + 1, "be") {
        verb + 2
    } else {
        verb + usize::from(words.is(verb, "are were is was"))
    };
    if be > verb && words.is(be, "there") {
        return Some(vec!["there".into(), words.typed(verb..be), object.into(), rest(be + 1).filter(|_| is_plural)?]);
    }
    let is_passive = be > verb && (words.is(be, "left still now in on at") || verbs::is_past(words.at(be)));
    let is_active = verbs::is_past(words.at(verb)) && !words.is(verb, AUXILIARIES) || words.is(verb, "remain");
    if is_passive || is_active {
        let agrees = is_plural != words.is(verb, "is was");
        return (agrees && !words.is(end - 1, PREPOSITIONS)).then(|| vec![object.into(), words.typed(verb..end)]);
    }
    let main =
        subject_end(words, verb + 1, end).filter(|_| words.is(verb, "do does did can could will would should must"))?;
    let plain = words.skip(main, "still now");
    let tense = match words.at(verb) {
        "do" => words.typed(main..plain + 1),
        "does" => format!("{} {}", words.typed(main..plain), verbs::third_person(words.at(plain))),
        "did" => format!("{} {}", words.typed(main..plain), verbs::past(words.at(plain))?),
        modal => format!("{modal} {}", words.typed(main..plain + 1)),
    };
    // "need to buy", "end up with"
    let mut after = plain + 1;
    if words.is(plain, "need want have") && words.is(after, "to") && verbs::is_plain(words.at(after + 1)) {
        after += 2;
    }
    after += usize::from(words.is(after, "him her them") && (after + 1 == end || words.is(after + 1, "to")));
    let ending =
        if words.is(plain, "take cost") && words.is(after, "to") { Some(words.typed(after..end)) } else { rest(after) };
    let subject = words.typed(verb + 1..main);
    Some(vec![subject, tense.trim().into(), words.typed(plain + 1..after), object.into(), ending?])
}

/// Where the verb stands that follows a subject.
fn subject_end(words: Words, start: usize, end: usize) -> Option<usize> {
    let is_verb = |at: usize| at < end && verbs::is_plain(words.at(words.skip(at, "still now")));
    if words.is(start, PRONOUNS) {
        return Some(words.skip(start + 1, "all each both")).filter(|&at| is_verb(at));
    }
    let first = start + 1 + usize::from(words.is(start, DETERMINERS) && !words.is(start, "each"));
    let verb = (first..end.min(start + 7)).find(|&at| is_verb(at) && !words.is(at - 1, "the a 's of his her their"))?;
    // In "the paint set cost" either word may be the verb.
    let is_clear = !is_verb(verb + 1) || words.is(verb, "still now") || words.is(verb + 1, "last");
    (is_clear && !words.has(start..verb, "to that who")).then_some(verb)
}
