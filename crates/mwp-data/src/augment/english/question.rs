//! Other questions about the same story.

use itertools::Itertools;
use mwp_normalize::Op;

use super::{
    QUALIFIERS,
    grammar::{Clause, is_among, is_name, mentions, phrase},
    story::{Fact, Story},
    told,
};
use crate::augment::origin::{Draft, Origin};

/// The total and the differences of two facts that differ in just one part.
pub fn questions(origin: &Origin, story: &Story, a: &Fact, b: &Fact) -> Vec<Draft> {
    let (more, fewer) = if a.value > b.value { (a, b) } else { (b, a) };
    let asked = [("more", more, fewer), ("fewer", fewer, more), ("", a, b)];
    let draft = |(degree, first, second): (&str, &Fact, &Fact)| {
        let question = comparison(story, degree, &first.clause, &second.clause)?.question();
        // Later events would change the amounts, or add to them.
        let is_kept = |statement: &&String| !mentions(statement, &a.clause.verb.stated()) && !a.clause.verb.is_state();
        let later = story.statements[b.statement + 1..].iter().take_while(is_kept);
        let statements = story.statements[..=b.statement].iter().chain(later).cloned().collect_vec();
        let op = if degree.is_empty() { Op::Add } else { Op::Sub };
        let (left, right) = if degree.is_empty() { (a, b) } else { (more, fewer) };
        origin.asking(told(&statements, &question), &left.value, op, &right.value)
    };
    let is_count = |fact: &Fact| {
        let Clause { subject, things, rest, .. } = &fact.clause;
        fact.is_named
            && !mentions(&phrase(&[subject, things, rest]), QUALIFIERS)
            && !fact.clause.is_money()
            && story.is_clear(subject)
    };
    let verb = a.clause.verb.stated();
    let is_repeated = |(index, statement): (usize, &String)| {
        index != a.statement && index != b.statement && mentions(statement, &verb)
    };
    let is_only_pair =
        story.facts.iter().filter(|fact| fact.statement == a.statement || fact.statement == b.statement).count() == 2;
    let is_repeated = story.statements[..b.statement].iter().enumerate().any(is_repeated)
        || !is_only_pair && a.clause.things == b.clause.things && a.clause.subject == b.clause.subject;
    if b.statement > a.statement + 1 || is_repeated || !is_count(a) || !is_count(b) {
        return Vec::new();
    }
    asked.into_iter().filter_map(draft).collect()
}

/// Asks how many `degree` (more or fewer) there are in `a` than in `b`, or without a degree for their total.
fn comparison(story: &Story, degree: &str, a: &Clause, b: &Clause) -> Option<Clause> {
    if a.verb != b.verb || a.particle != b.particle {
        return None;
    }
    let is_total = degree.is_empty();
    let is_pronoun = |clause: &Clause| is_among(&clause.subject, "he she") && story.is_clear(&clause.subject);
    let same_subject =
        a.subject == b.subject || is_pronoun(a) && is_name(&b.subject) || is_pronoun(b) && is_name(&a.subject);
    let is_part = a.things.contains(&b.things) || b.things.contains(&a.things);
    let mut asked = Clause { things: phrase(&[degree, &a.things]), ..a.clone() };
    if !same_subject && a.things == b.things && is_name(&a.subject) && is_name(&b.subject) {
        asked.rest = if is_total { "together".into() } else { format!("than {}", b.subject) };
        if is_total {
            asked.subject = format!("{} and {}", a.subject, b.subject);
            asked.verb.auxiliary = asked.verb.auxiliary.replace("does", "do");
        }
    } else if same_subject && !is_part && (a.rest == b.rest || a.rest.is_empty() || b.rest.is_empty()) {
        let is_measure = |clause: &Clause| {
            mentions(&clause.things, "of dollars cents hours minutes feet inches pounds ounces miles days weeks years")
        };
        (!is_measure(a) && !is_measure(b)).then_some(())?;
        asked.things = phrase(&[degree, &a.things, if is_total { "and" } else { "than" }, &b.things]);
        asked.rest = if is_total { "in all".into() } else { String::new() };
    } else if same_subject
        && a.things == b.things
        && a.rest != b.rest
        && !a.rest.is_empty()
        && !b.rest.is_empty()
        && !a.verb.is_state()
    {
        asked.rest = phrase(&[&a.rest, if is_total { "and" } else { "than" }, &b.rest]);
    } else {
        return None;
    }
    Some(asked)
}
