//! Stating the answer and asking for a given number instead.

use itertools::Itertools;

use super::{
    grammar::{is_among, mentions, phrase},
    story::{Fact, Story},
    told,
};
use crate::augment::origin::{Draft, Origin, short_decimal};

pub fn reversal(origin: &Origin, story: &Story, fact: &Fact) -> Option<Draft> {
    let equation = origin.solved_for(&fact.value)?;
    let (mut answer, mut unknown) = (story.asked.clone()?, fact.clause.clone());
    let is_money_story = origin.text().contains('$') && !story.mentions("cents cent");
    let is_rounded = story.mentions("least most about nearest full whole complete enough");
    let is_countable = origin.value().is_integer() && *origin.value() != 1.into();
    if is_rounded
        || !story.is_clear(&unknown.subject)
        || if answer.is_money() { !is_money_story } else { !is_countable }
    {
        return None;
    }
    let is_rate = mentions(&phrase(&[&unknown.subject, &unknown.rest]), "each every per");
    let is_comparison = mentions(&unknown.rest, "than");
    if is_rate && !fact.is_named {
        return None;
    }
    let is_added_to = story.statements.iter().any(|statement| mentions(statement, "more another"));
    if unknown.verb.is_state() && !is_rate && !story.is_static() && is_among(unknown.verb.plain, "have own")
        || unknown.subject == "there" && !is_rate && !story.is_static()
    {
        // Amounts change in this story, so both sentences must say when they hold.
        if fact.statement > 0 || is_comparison || mentions(&unknown.rest, "now left") {
            return None;
        }
        unknown.verb.auxiliary = if unknown.subject == "there" { "were" } else { "did" }.into();
        unknown.rest += " at first";
        if answer.verb.is_state()
            && answer.noun() == unknown.noun()
            && !mentions(&answer.rest, "now left each")
            && answer.rest.len() < 12
            && !answer.things.starts_with("more")
            && is_among(&answer.verb.auxiliary, "do does are")
        {
            answer.rest += " now";
        }
    } else if !is_comparison && (unknown.rest.is_empty() || is_added_to) && repeats_verb(story, fact) {
        return None;
    }
    if !is_comparison {
        unknown.things = unknown.things.trim_start_matches("more ").into();
    }
    if let Some(noun) = unknown
        .subject
        .strip_prefix("a ")
        .or(unknown.subject.strip_prefix("an "))
        .filter(|_| unknown.verb.plain != "cost")
    {
        unknown.subject = format!("the {noun}");
    }
    let vague = match (is_rate, unknown.is_money()) {
        (true, true) => "the same amount",
        (true, false) => "the same number of",
        (false, true) => "some money",
        (false, false) => "some",
    };
    let mut statements = story.statements.clone();
    let hidden = statements[fact.statement].split(' ').map(|word| {
        if word.trim_end_matches(['.', ',']) == fact.number {
            word.replacen(&fact.number, vague, 1)
        } else {
            word.into()
        }
    });
    statements[fact.statement] = hidden.collect_vec().join(" ");
    statements.push(answer.statement(&short_decimal(origin.value())?));
    Some(Draft { text: told(&statements, &unknown.question()), equation })
}

/// Whether the fact's verb occurs again in a way that a question about it could mean as well.
fn repeats_verb(story: &Story, fact: &Fact) -> bool {
    let verb = fact.clause.verb.stated();
    let uses = story.statements.iter().flat_map(|statement| statement.split(' ')).filter(|word| *word == verb).count();
    let is_distinct = |other: &&Fact| {
        let (a, b) = (&fact.clause, &other.clause);
        let is_other_subject =
            a.subject != b.subject && !mentions(&phrase(&[&a.subject, &b.subject]), "he she they we i you");
        let is_apart = other.statement != fact.statement;
        b.verb == a.verb && if is_apart { is_other_subject || a.noun() != b.noun() } else { a.subject != b.subject }
    };
    uses > 1 + story.facts.iter().filter(is_distinct).count()
}
