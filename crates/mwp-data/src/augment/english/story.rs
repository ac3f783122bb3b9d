//! An English problem as statements, the plain facts among them, and a question.

use itertools::Itertools;
use mwp_normalize::Rational;

use super::grammar::{Clause, Verb, capitalized, is_among, is_name, mentions};

pub struct Story {
    /// Whole sentences with their full stops. `If A, how many…?` gives the statement `A.`
    pub statements: Vec<String>,
    /// From `How` to the question mark.
    pub question: String,
    /// The question, if it is a plain one.
    pub asked: Option<Clause>,
    pub facts: Vec<Fact>,
}

/// A clause that states one number.
pub struct Fact {
    pub clause: Clause,
    pub value: Rational,
    /// The number as it is written, with any dollar sign.
    pub number: String,
    /// Which statement holds it.
    pub statement: usize,
    /// Whether the statement says nothing else.
    pub is_alone: bool,
    /// Whether the noun follows the number, unlike in `3 more` and `3 of her figs`.
    pub is_named: bool,
}

impl Story {
    pub fn parse(text: &str) -> Option<Self> {
        let mut statements = sentences(&tidied(text));
        let last = statements.pop()?;
        let question = match last.split_once(", how ") {
            Some((condition, question)) => {
                statements.push(capitalized(condition.strip_prefix("If ")?) + ".");
                format!("How {question}")
            }
            None => last,
        };
        let is_one_question = question.starts_with("How ") && !mentions(&question[4..], "how what");
        if !is_one_question || statements.is_empty() || statements.iter().any(|statement| !statement.ends_with('.')) {
            return None;
        }
        let words = question.trim_end_matches(['?', '.']).split(' ').collect_vec();
        let mut facts: Vec<Fact> = Vec::new();
        let mut numbers = 0;
        for (index, statement) in statements.iter().enumerate() {
            // `3 more` is clear only if every number so far is understood and counts the same thing.
            let kinds = facts.iter().map(|fact| fact.clause.things.trim_start_matches("more "));
            let topic = kinds.dedup().exactly_one().ok().filter(|_| facts.len() == numbers).unwrap_or_default();
            facts.extend(facts_in(index, statement, topic));
            numbers += statement.split(' ').filter(|word| word.contains(|c: char| c.is_ascii_digit())).count();
        }
        Some(Self { asked: Clause::from_question(&words), question: words.join(" ") + "?", statements, facts })
    }

    pub fn mentions(&self, list: &str) -> bool {
        self.statements.iter().chain([&self.question]).any(|sentence| mentions(sentence, list))
    }

    /// Whether every statement only says how things stand, so that nothing changes in the story.
    pub fn is_static(&self) -> bool {
        let is_state = |word: &str| is_among(word, "is are") || Verb::parse(word).is_some_and(|verb| verb.is_state());
        let is_event = |word: &str| {
            word.len() > 4 && word.ends_with("ed") || Verb::parse(word).is_some_and(|verb| !verb.is_state())
        };
        let stands = |statement: &String| statement.split(' ').any(is_state) && !statement.split(' ').any(is_event);
        self.statements.iter().all(stands) && !self.mentions("now left then after later by will would")
    }

    /// Whether a subject still says who is meant once it is moved to the end.
    pub fn is_clear(&self, subject: &str) -> bool {
        let words = self.statements.iter().flat_map(|statement| statement.split(|c: char| !c.is_alphabetic()));
        let people = words.filter(|word| is_name(word) && !is_among(word, "mr mrs ms")).unique().count();
        subject != "it" && (!is_among(subject, "he she") || people == 1 && !self.mentions(RELATIVES))
    }
}

const RELATIVES: &str = "mom mother dad father sister brother friend aunt uncle son daughter teacher neighbor cousin";

/// Undoes the spacing of pre-tokenized text.
fn tidied(text: &str) -> String {
    let text = text.split_whitespace().join(" ").replace("$ ", "$").replace(" - ", "-").replace('’', "'");
    [". ", ",", "?", "%", "'s ", "n't", "' "].iter().fold(text, |text, mark| text.replace(&format!(" {mark}"), mark))
}

fn sentences(text: &str) -> Vec<String> {
    let mut sentences: Vec<String> = Vec::new();
    let mut is_open = false;
    for word in text.split(' ') {
        match sentences.last_mut() {
            Some(sentence) if is_open || word.starts_with(char::is_lowercase) && word != "how" => {
                *sentence += &format!(" {word}")
            }
            _ => sentences.push(capitalized(word)),
        }
        is_open = !word.ends_with(['.', '?', '!']) || is_among(word, "mr. mrs. ms. dr. st. mt.");
    }
    sentences
}

fn facts_in(index: usize, statement: &str, topic: &str) -> Vec<Fact> {
    let spaced = statement.trim_end_matches('.').replace(", ", " , ");
    let words = spaced.split(' ').collect_vec();
    let words = words.strip_prefix(&["Later"]).unwrap_or(&words);
    let parts = words.split(|word| is_among(word, ", and but then")).filter(|part| !part.is_empty()).collect_vec();
    let mut facts: Vec<Fact> = Vec::new();
    for part in &parts {
        let continued = || facts.last()?.clause.with_object(part);
        // A part that is not understood may qualify the others: `Ana and Bo ate 5 figs`, `5 figs and 3 pears each`.
        let Some((clause, number, value)) = Clause::from_statement(part, topic).or_else(continued) else {
            return Vec::new();
        };
        let is_named = clause.is_money() || statement.contains(&format!("{number} {}", clause.things));
        facts.push(Fact {
            clause,
            value,
            number: number.into(),
            statement: index,
            is_alone: parts.len() == 1,
            is_named,
        });
    }
    let is_shared = facts.len() > 1 && mentions(statement, "each every per");
    if is_shared { Vec::new() } else { facts }
}
