//! Telling the same facts in another order.

use itertools::Itertools;

use super::{
    LINKS,
    grammar::{is_name, mentions, phrase, uncapitalized},
    story::{Fact, Story},
    told,
};

/// Swaps two facts of which neither leans on the other.
pub fn swaps(story: &Story) -> impl Iterator<Item = String> {
    story.facts.iter().tuple_windows().filter_map(|(a, b): (&Fact, &Fact)| {
        let mut statements = story.statements.clone();
        let next = statements.get(b.statement + 1).unwrap_or(&story.question);
        if a.statement == b.statement {
            let [first, second] = [a, b].map(|fact| phrase(&[&fact.number, &fact.clause.things]));
            let listed = format!(" {first} and {second}");
            let is_free = !mentions(&listed, LINKS) && !story.mentions("respectively former latter");
            let swapped = statements[a.statement].replacen(&listed, &format!(" {second} and {first}"), 1);
            (is_free && swapped != statements[a.statement]).then(|| statements[a.statement] = swapped)?;
        } else {
            let is_free = |fact: &Fact| fact.is_alone && fact.is_named && !mentions(&statements[fact.statement], LINKS);
            let is_timeless =
                a.clause.verb == b.clause.verb && a.clause.subject != b.clause.subject || story.is_static();
            let introduces = mentions(&a.clause.subject, "a an") || mentions(&b.clause.subject, "the");
            let is_pointed_at = mentions(next, "he she it him his her its that those them");
            if b.statement != a.statement + 1
                || !is_free(a)
                || !is_free(b)
                || !is_timeless
                || introduces
                || is_pointed_at
            {
                return None;
            }
            statements.swap(a.statement, b.statement);
        }
        Some(told(&statements, &story.question))
    })
}

/// `A. B. How many…?` as `A. How many… if B?`
pub fn question_first(story: &Story) -> Option<String> {
    let (last, earlier) = story.statements.split_last().filter(|(_, earlier)| !earlier.is_empty())?;
    let is_plain = !last.contains(", ")
        && !mentions(last, "if then later also when")
        && !mentions(&story.question, "if when after that those them");
    let condition = uncapitalized(last.trim_end_matches('.'))
        .filter(|_| is_plain && last.contains(|c: char| c.is_ascii_digit()))?;
    let is_understood =
        story.facts.iter().any(|fact| fact.statement == earlier.len()) || !is_name(condition.split(' ').next()?);
    is_understood.then(|| told(earlier, &format!("{} if {condition}?", story.question.trim_end_matches('?'))))
}
