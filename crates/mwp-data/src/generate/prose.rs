//! Joins facts and a question into running text.

use itertools::Itertools;
use rand::RngExt;

use super::{Random, english, pick};

/// A clause that starts with one of these cannot follow "if" or "and".
const CONNECTIVES: &[&str] = &[
    "after", "afterwards", "also", "and", "but", "finally", "however", "if", "later", "next", "so", "that", "then",
    "this", "when",
];

pub fn join(facts: Vec<String>, question: &str, random: &mut Random) -> String {
    let mut facts: Vec<_> = facts.iter().map(|fact| fact.trim().to_owned()).collect();
    let mut question = question.trim().to_owned();
    let is_open = (question.starts_with("how ") || question.starts_with("what ")) && !question.contains(" if ");

    if facts.len() > 1 && random.random_bool(0.25) {
        let at = random.random_range(1..facts.len());
        if facts[at - 1..=at].iter().all(|fact| is_plain(fact) && fact.contains('{') && !fact.contains(" and ")) {
            let second = facts.remove(at);
            facts[at - 1] += if random.random_bool(0.6) { " and " } else { ", and " };
            facts[at - 1] += &second;
        }
    }
    if is_open && facts.last().is_some_and(|fact| is_plain(fact) && fact.contains('{')) {
        // A question that comes first cannot refer back to anything.
        let can_lead = facts.len() == 1 && !question.split(' ').any(|word| ["it", "they", "them", "that"].contains(&word));
        let roll = random.random_range(0..100);
        if can_lead && roll < 25 {
            question = format!("{question} if {}", facts.remove(0));
        } else if roll >= 78 {
            question = format!("if {}, {question}", facts.remove(facts.len() - 1));
        }
    }
    let mut end = if question.ends_with(['.', '?']) { "" } else { "?" };
    if let Some(subject) = question.strip_prefix("what is the ").or_else(|| question.strip_prefix("what was the "))
        && random.random_bool(0.4)
    {
        let verb = pick(&["find", "find", "calculate", "work out", "determine"], random).unwrap_or(&"find");
        (question, end) = (format!("{verb} the {subject}"), ".");
    }
    facts.push(question + end);
    facts.join(". ")
}

fn is_plain(clause: &str) -> bool {
    !clause.contains([',', '.', ':', ';']) && !CONNECTIVES.contains(&clause.split(' ').next().unwrap_or_default())
}

/// Settles spaces, capitals, and "a" or "an".
pub fn polish(text: &str) -> String {
    let text = text.split_whitespace().join(" ").replace(" ,", ",").replace(" .", ".").replace(" ?", "?");
    let mut polished = String::with_capacity(text.len() + 4);
    let mut words = text.split(' ').peekable();
    while let Some(word) = words.next() {
        let word = if word == "a" && words.peek().is_some_and(|next| english::takes_an(next)) { "an" } else { word };
        let opens_sentence = polished.is_empty() || polished.ends_with(['.', '?', '!']);
        if !polished.is_empty() {
            polished.push(' ');
        }
        let mut letters = word.chars();
        if opens_sentence {
            polished.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        }
        polished.extend(letters);
    }
    polished
}

/// Types some problems as carelessly as people do.
pub fn roughen(mut text: String, random: &mut Random) -> String {
    if random.random_bool(0.12) {
        text = text.replace('$', "$ ");
    }
    if random.random_bool(0.08) {
        text.pop();
    }
    if random.random_bool(0.06) {
        text = text.replace(". How ", " how ").replace(", how ", " how ");
    } else if random.random_bool(0.04) {
        text = text.replace(". How ", ", how ").replace(". What ", ", what ");
    }
    if random.random_bool(0.04) {
        text = text.replace(". ", " . ").replace(", ", " , ").replace('?', " ?");
    }
    if random.random_bool(0.05) {
        text.make_ascii_lowercase();
    }
    text
}
