//! Variants of English problems.

mod distractor;
mod grammar;
mod question;
mod reordering;
mod reversal;
mod story;

use itertools::Itertools;

use self::{
    distractor::distractors,
    question::questions,
    reordering::{question_first, swaps},
    reversal::reversal,
    story::Story,
};
use super::{
    Variation,
    origin::{Draft, Origin},
    random::Random,
};

/// Words that tie a sentence to the ones before it.
const LINKS: &str = "he she it they them him his her their its then also now later more other another rest remaining \
    left those these that same next again still first second third after";
/// Words that make a number a rate, a comparison or a part, rather than a plain count.
const QUALIFIERS: &str =
    "each every per a an more fewer less than other another extra additional remaining left total all";

pub fn drafts(origin: &Origin, variation: Variation, random: &mut Random) -> Vec<Draft> {
    let Some(story) = Story::parse(origin.text()) else { return Vec::new() };
    let retold = |texts: Vec<String>| texts.into_iter().map(|text| origin.retold(text)).collect();
    match variation {
        Variation::Unanswerable => Vec::new(),
        Variation::Reversal => story.facts.iter().filter_map(|fact| reversal(origin, &story, fact)).collect(),
        Variation::Reordering => retold(swaps(&story).chain(question_first(&story)).collect()),
        Variation::Distractor => retold(distractors(origin, &story, random)),
        Variation::Question => {
            story.facts.iter().tuple_combinations().flat_map(|(a, b)| questions(origin, &story, a, b)).collect()
        }
    }
}

fn told(statements: &[String], question: &str) -> String {
    format!("{} {question}", statements.join(" "))
}
