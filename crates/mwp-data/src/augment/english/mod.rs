//! Variants of English problems.

mod grammar;
mod story;

use itertools::Itertools;
use mwp_normalize::Op;

use self::{
    grammar::{Clause, Verb, is_among, is_name, mentions, phrase, uncapitalized},
    story::{Fact, Story},
};
use super::{
    Variation,
    origin::{Draft, Origin, short_decimal},
    random::Random,
};

const NAMES: &str = "Amara Bruno Carmen Dmitri Elena Farid Greta Hugo Imani Jonas Keiko Lucas Maya Nadia Omar Priya \
    Quinn Rosa Stefan Tara Umar Vera Wesley Yusuf Zoe";
const OBJECTS: &str = "stamps buttons postcards magnets ribbons badges candles spoons keys shells beads posters \
    kites whistles notebooks socks mugs feathers bookmarks puzzles";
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

fn reversal(origin: &Origin, story: &Story, fact: &Fact) -> Option<Draft> {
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
    } else if !is_comparison && unknown.rest.is_empty() && repeats_verb(story, fact) {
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
        let is_other_subject = a.subject != b.subject && !mentions(&phrase(&[&a.subject, &b.subject]), "he she they");
        other.statement != fact.statement && b.verb == a.verb && (is_other_subject || a.noun() != b.noun())
            || other.statement == fact.statement && b.verb == a.verb && a.subject != b.subject
    };
    uses > 1 + story.facts.iter().filter(is_distinct).count()
}

/// Swaps two facts of which neither leans on the other.
fn swaps(story: &Story) -> impl Iterator<Item = String> {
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
            let is_free = |fact: &Fact| fact.is_alone && !mentions(&statements[fact.statement], LINKS);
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
fn question_first(story: &Story) -> Option<String> {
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

fn distractors(origin: &Origin, story: &Story, random: &mut Random) -> Vec<String> {
    let people = story.facts.iter().filter(|fact| is_name(&fact.clause.subject) && !fact.clause.subject.contains(' '));
    let mut texts = Vec::new();
    for fact in people {
        let range = 2..=(2.0 * fact.value.to_f64()).clamp(12.0, 900.0) as i64;
        let Some(number) = origin.idle_number(range, random) else { continue };
        let plain = Clause { rest: String::new(), particle: String::new(), ..fact.clause.clone() };
        let mut insert = |at: usize, sentence: String| {
            let mut statements = story.statements.clone();
            statements.insert(at, sentence);
            texts.push(told(&statements, &story.question));
        };
        let unmentioned = |list: &'static str| {
            list.split_whitespace().filter(|word| !origin.text().contains(word.trim_end_matches('s')))
        };
        let next = story.statements.get(fact.statement + 1).unwrap_or(&story.question);
        let asked = story.asked.as_ref();

        // Somebody else's things of the same kind, where the question is about one person.
        let is_personal = asked.is_some_and(|asked| is_name(&asked.subject) || is_among(&asked.subject, "he she"))
            && !story.mentions("they their them friends everyone together share shares shared");
        let takes_from_nobody =
            is_among(plain.verb.plain, "have own make bake collect read score earn save walk run grow");
        if is_personal
            && takes_from_nobody
            && !mentions(&plain.things, QUALIFIERS)
            && let Some(name) = random.pick(unmentioned(NAMES))
        {
            let is_last_safe = asked.is_some_and(|asked| is_name(&asked.subject)) && !mentions(&story.question, LINKS);
            let last = is_last_safe.then_some(story.statements.len());
            let at = random.pick(last.into_iter().chain([fact.statement])).unwrap_or(0);
            insert(at, Clause { subject: name.into(), ..plain.clone() }.statement(&number.to_string()));
        }

        // The same person's things of another kind, where the question names the kind.
        let is_specific = asked.is_some_and(|asked| asked.noun() == plain.noun())
            && !mentions(
                &plain.things,
                "money dollars items things objects toys pieces gifts presents prizes supplies",
            );
        let is_pointed_at = mentions(next, "them they it those these each rest")
            || story.statements[fact.statement + 1..]
                .iter()
                .any(|later| later.contains(|c: char| c.is_ascii_digit()) && !later.contains(plain.noun()));
        if is_specific
            && !is_pointed_at
            && let Some(things) = random.pick(unmentioned(OBJECTS))
        {
            let keeps_verb = is_among(plain.verb.plain, "have buy find collect lose sell get receive");
            let verb = Verb { plain: if keeps_verb { plain.verb.plain } else { "have" }, ..plain.verb.clone() };
            let subject = if verb == plain.verb { format!("{} also", plain.subject) } else { plain.subject.clone() };
            insert(
                fact.statement + 1,
                Clause { subject, verb, things: things.into(), ..plain.clone() }.statement(&number.to_string()),
            );
        }

        if !story.mentions("old older age ages year years younger birthday")
            && let Some(age) = origin.idle_number(8..=45, random)
        {
            insert(fact.statement, format!("{} is {age} years old.", plain.subject));
        }
    }
    texts
}

/// The total and the differences of two facts that differ in just one part.
fn questions(origin: &Origin, story: &Story, a: &Fact, b: &Fact) -> Vec<Draft> {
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
        !mentions(&phrase(&[subject, things, rest]), QUALIFIERS) && !fact.clause.is_money() && story.is_clear(subject)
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
    let is_part = a.things.ends_with(&b.things) || b.things.ends_with(&a.things);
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
