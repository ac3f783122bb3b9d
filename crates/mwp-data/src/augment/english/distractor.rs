//! Adding a fact whose number plays no part.

use std::ops::RangeInclusive;

use super::{
    LINKS, QUALIFIERS,
    grammar::{Clause, Verb, is_among, is_name, mentions},
    story::Story,
    told,
};
use crate::augment::{origin::Origin, random::Random};

const NAMES: &str = "Amara Bruno Carmen Dmitri Elena Farid Greta Hugo Imani Jonas Keiko Lucas Maya Nadia Omar Priya \
    Quinn Rosa Stefan Tara Umar Vera Wesley Yusuf Zoe";
const OBJECTS: &str = "stamps buttons postcards magnets ribbons badges candles spoons keys shells beads posters \
    kites whistles notebooks socks mugs feathers bookmarks puzzles";
/// Facts about a person, the range of their number `#`, and the words of a story that they could bear on.
const ASIDES: [(&str, RangeInclusive<i64>, &str); 6] = [
    ("is # years old", 8..=45, "old older age ages year years younger birthday"),
    ("lives # miles from the sea", 3..=90, "mile miles far distance kilometers"),
    ("slept for # hours last night", 6..=10, "hour hours minute minutes time long"),
    ("has # cousins", 2..=14, "cousin cousins people family friends share shares shared everyone each they"),
    ("is # inches tall", 45..=74, "inch inches tall taller feet foot height long"),
    ("lives in a house with # windows", 5..=24, "window windows house houses"),
];

pub fn distractors(origin: &Origin, story: &Story, random: &mut Random) -> Vec<String> {
    let people = story.facts.iter().filter(|fact| {
        is_name(&fact.clause.subject)
            && !fact.clause.subject.contains(' ')
            && fact.is_named
            && fact.clause.particle.is_empty()
    });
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

        let asides = ASIDES.iter().filter(|(_, _, clashes)| !story.mentions(clashes) && fact.statement == 0);
        if let Some((aside, range, _)) = random.pick(asides)
            && let Some(number) = origin.idle_number(range.clone(), random)
        {
            insert(0, format!("{} {}.", plain.subject, aside.replace('#', &number.to_string())));
        }
    }
    texts
}
