//! Joins facts and a question into running text.

use itertools::Itertools;
use rand::RngExt;

use super::{Random, chinese, english, pick, template::MAX_BYTES};

/// A clause that starts with one of these cannot follow "if" or "and".
const CONNECTIVES: &[&str] = &[
    "after",
    "afterwards",
    "also",
    "and",
    "but",
    "finally",
    "however",
    "if",
    "later",
    "next",
    "so",
    "that",
    "then",
    "this",
    "when",
    "first",
    "now",
    "soon",
];

/// A question with one of these words refers back to the facts, so it cannot come first.
const REFERRING: &[&str] = &["both", "each", "it", "its", "rest", "that", "their", "them", "then", "they", "this"];
/// After "how many things", these need no other word order in a command: "Find how many are left".
const UNINVERTED: &[&str] = &[" are in ", " are left", " are needed", " are on ", " remain", " were in ", " were left"];

pub fn join(facts: Vec<String>, question: &str, random: &mut Random) -> String {
    let mut facts: Vec<_> = facts.iter().map(|fact| fact.trim().to_owned()).collect();
    let mut question = question.trim().to_owned();
    let is_single = !question.trim_end_matches('?').contains(['?', '.']);
    let is_open =
        is_single && (question.starts_with("how ") || question.starts_with("what ")) && !question.contains(" if ");
    let can_lead = is_open && !facts.is_empty() && !question.split(' ').any(|word| REFERRING.contains(&word));

    if can_lead && random.random_bool(0.04) {
        return format!("{}? {}.", question.trim_end_matches('?'), facts.join(". "));
    }
    if facts.len() > 1 && random.random_bool(0.3) {
        let at = random.random_range(1..facts.len());
        if facts[at - 1..=at].iter().all(|fact| is_plain(fact) && fact.contains('{') && !fact.contains(" and ")) {
            let second = facts.remove(at);
            facts[at - 1] += if random.random_bool(0.6) { " and " } else { ", and " };
            facts[at - 1] += &second;
        }
    }
    if is_open && facts.last().is_some_and(|fact| is_plain(fact) && fact.contains('{')) {
        let roll = random.random_range(0..100);
        if can_lead && facts.len() <= 2 && facts.iter().all(|fact| is_plain(fact)) && roll < 10 {
            let link = pick(&["if", "if", "if", "given that"], random).unwrap_or(&"if");
            question = format!("{question} {link} {}", facts.drain(..).join(" and "));
        } else if roll < 18 && facts.len() > 1 {
            question = format!("{question} if {}", facts.remove(facts.len() - 1));
        } else if roll >= 82 {
            question = format!("if {}, {question}", facts.remove(facts.len() - 1));
        }
    }
    facts.push(ask(&question, random));
    facts.join(". ")
}

/// Ends a question, or turns it into a command.
fn ask(question: &str, random: &mut Random) -> String {
    if question.ends_with(['.', '?']) {
        return question.to_owned();
    }
    if question.contains('?') {
        return format!("{question}?");
    }
    let verb = pick(&["find", "find", "calculate", "work out", "determine"], random).unwrap_or(&"find");
    let is_uninverted = question.starts_with("how many ") && UNINVERTED.iter().any(|words| question.contains(words));
    match question.strip_prefix("what is the ").or_else(|| question.strip_prefix("what was the ")) {
        Some(subject) if random.random_bool(0.4) => format!("{verb} the {subject}."),
        None if is_uninverted && random.random_bool(0.12) => format!("{verb} {question}."),
        _ => format!("{question}?"),
    }
}

/// Replaces some phrases, wherever they occur. An entry is a phrase and its stand-ins, separated by slashes.
pub fn reword(mut text: String, entries: &[String], random: &mut Random) -> String {
    for (phrase, others) in entries.iter().filter_map(|entry| entry.split_once('/')) {
        if phrase.is_empty() || !text.contains(phrase) || !random.random_bool(0.2) {
            continue;
        }
        let others = others.split('/').collect_vec();
        let other = pick(&others, random).unwrap_or(&phrase);
        // Chinese has no spaces to show where a word ends.
        let is_spaced = !chinese::is_chinese(phrase);
        let is_in_word = |c: char| is_spaced && (c.is_alphanumeric() || c == '-');
        let stands_alone =
            |at: &usize| !text[..*at].ends_with(is_in_word) && !text[at + phrase.len()..].starts_with(is_in_word);
        let places = text.match_indices(phrase).map(|(at, _)| at).filter(stands_alone).collect_vec();
        if text.len() + places.len() * other.len() <= MAX_BYTES {
            places.iter().rev().for_each(|&at| text.replace_range(at..at + phrase.len(), other));
        }
    }
    text
}

/// Whether a clause leans on the one before it, so that nothing may come between them.
pub fn leans_back(clause: &str) -> bool {
    const OPENERS: [&str; 8] = ["it", "its", "of", "only", "that", "these", "they", "this"];
    let opener = clause.split_whitespace().next().unwrap_or_default();
    OPENERS.contains(&opener)
        || [" of them", " of it", " the rest", "the other", " that is", " is that"]
            .iter()
            .any(|words| clause.contains(words))
}

fn is_plain(clause: &str) -> bool {
    !clause.contains([',', '.', ':', ';']) && !CONNECTIVES.contains(&clause.split(' ').next().unwrap_or_default())
}

/// Settles spaces, capitals, and "a" or "an".
pub fn polish(text: &str) -> String {
    let text = text.split_whitespace().join(" ").replace(" ,", ",").replace(" .", ".").replace(" ?", "?");
    let text = text.replace("!.", "!").replace("?.", "?").replace("..", ".");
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
    if random.random_bool(0.08) {
        text = text.replace('$', "$ ");
    }
    if random.random_bool(0.06) {
        text.pop();
    }
    if random.random_bool(0.04) {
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
