//! Tells problems about a [`World`], in wordings from the lists `compose-…` of the story files.

use itertools::Itertools;
use mwp_normalize::{Expr, Node, Op};
use mwp_text::Language;
use rand::{RngExt, SeedableRng, seq::SliceRandom};

use super::{
    CONSTANTS, Random,
    numbers::{self, Declaration, Letters},
    parse, pick,
    question::{Question, Sought},
    story::{Fact, Story, Told},
    template::{Lists, Role},
    world::{AXES, Clause, Goal, WHAT, WHEN, WHO, World},
};
use crate::Problem;

const MAX_STEPS: usize = 8;
/// A world whose numbers are hard to find is given up for another.
const DRAWS: usize = 150;
/// The letter of a goal that is told, so that one of the facts' numbers can be asked for.
const TOLD: usize = 22;
/// Goals that cannot be told in that way.
const ONLY_ASKED: [&str; 7] = ["most", "least", "needed", "filled", "over", "each", "dearer"];

/// Up to three problems with the same names, things and wordings, the last first. The second has another question
/// than the first, and the third one relation reversed.
pub fn contrasting_set(language: Language, lists: &Lists, position: u64, random: &mut Random) -> Vec<Problem> {
    let [world, words, first, second] = random.random::<[u64; 4]>().map(Random::seed_from_u64);
    let variants = [(false, &first), (false, &second), (true, &first)].into_iter().filter_map(|(flipped, asking)| {
        let world = World::draw(flipped, &mut world.clone());
        let mut random = words.clone();
        let story = Teller::new(language, lists, &world, &mut random)?.story(&mut asking.clone(), &mut random)?;
        story.tasks().next()?.tell_as(String::new(), lists, DRAWS, &mut random).ok()
    });
    let set = variants.unique_by(|problem| problem.label().cloned()).zip(position..).map(|(problem, at)| {
        let named = Problem::new(format!("composed.{position}-{at}"), problem.text());
        problem
            .label()
            .cloned()
            .into_iter()
            .fold(named.with_equations(problem.equations().to_vec()), Problem::with_label)
    });
    set.collect_vec().into_iter().rev().collect()
}

struct Teller<'a> {
    /// Of the lists' names.
    prefix: &'static str,
    lists: &'a Lists,
    world: &'a World,
    /// The verb, its auxiliary and its infinitive; the list of its things, and a word for all of them.
    scene: [&'a str; 5],
}

impl<'a> Teller<'a> {
    fn new(language: Language, lists: &'a Lists, world: &'a World, random: &mut Random) -> Option<Self> {
        let prefix = if language == Language::Chinese { "zh-compose" } else { "compose" };
        let is_priced = world.goals.iter().any(|goal| goal.clause.relation == "bill");
        let kind = if is_priced {
            "bought"
        } else if world.is_held {
            "held"
        } else {
            "done"
        };
        let scene = pick(lists.get(&format!("{prefix}-scenes-{kind}"))?, random)?.split('/').collect_array()?;
        Some(Self { prefix, lists, world, scene })
    }

    fn story(&self, asking: &mut Random, random: &mut Random) -> Option<Story> {
        let world = self.world;
        let goal = pick(&world.goals, asking)?;
        let mut facts = world.facts.iter().chain(goal.facts.iter().filter(|it| it.relation == "price")).collect_vec();
        if random.random_bool(0.55) {
            facts.shuffle(random);
        }
        facts.extend(world.events.iter().chain(goal.facts.iter().filter(|it| it.relation != "price")));
        let mut numbers = self.numbers()?;
        let (sought, question, last) = match self.hidden(goal, &facts, asking) {
            Some((fact, letter)) => {
                numbers.push(Declaration::Derived { letter: TOLD, formula: goal.value.clone(), whole: false });
                let told = self.word("tell", &Clause { letters: vec![TOLD], ..goal.clause.clone() }, asking)?;
                let ask = if fact.letters[0] == letter { "ask" } else { "ask-second" };
                (Sought::number(Some(letter), solved(&goal.value, letter)?), self.word(ask, fact, asking)?, Some(told))
            }
            None => (self.sought(goal)?, self.word("ask", &goal.clause, asking)?, None),
        };
        if !(1..=MAX_STEPS).contains(&sought.equation.operator_count()) {
            return None;
        }
        let is_unsaid = |fact: &Clause| fact.relation == "price" || fact.relation == "given" && world.events.is_empty();
        facts.retain(|fact| !(is_unsaid(fact) && sought.unknown == Some(fact.letters[0])));
        let texts = self.tell(&facts, sought.unknown, random)?.into_iter().chain(last);
        Some(Story {
            name: String::new(),
            file: String::new(),
            line: 0,
            weight: 1,
            shuffled: false,
            signed: false,
            roles: self.roles()?,
            numbers,
            facts: texts.map(|text| Fact { told: Told::Always, text, vague: None }).collect(),
            questions: vec![Question { line: 0, number: 1, ways: vec![vec![sought]], refusal: None, text: question }],
        })
    }

    /// A number of the facts to ask for, in place of the goal.
    fn hidden<'f>(&self, goal: &Goal, facts: &[&'f Clause], random: &mut Random) -> Option<(&'f Clause, usize)> {
        let used = Letters::of_equation(&goal.value);
        let may_be_asked = ["given", "groups", "gain", "loss", "give", "take", "price", "gain-groups", "loss-each"];
        // "How many did she get?" must mean one event.
        let is_event = |fact: &Clause| self.world.events.iter().any(|event| event.letters == fact.letters);
        let is_gain = |fact: &Clause| fact.relation.starts_with("gain") || fact.relation == "take";
        let is_clear = |fact: &Clause| {
            !is_event(fact) || self.world.events.iter().filter(|it| is_gain(it) == is_gain(fact)).count() == 1
        };
        let open = facts.iter().filter(|fact| may_be_asked.contains(&fact.relation) && is_clear(fact));
        let open = open.flat_map(|&fact| fact.letters.iter().map(move |&letter| (fact, letter)));
        let open = open.filter(|&(_, letter)| used.has(letter)).collect_vec();
        pick(&open, random).copied().filter(|_| !ONLY_ASKED.contains(&goal.clause.relation) && random.random_bool(0.35))
    }

    fn sought(&self, goal: &Goal) -> Option<Sought> {
        let Some((axis, others)) = goal.clause.others.as_ref().filter(|_| !goal.options.is_empty()) else {
            return Some(Sought::number(None, goal.value.clone()));
        };
        let names = [&goal.clause.place[*axis]].into_iter().chain(others).map(|&value| self.name(*axis, value));
        let op = if goal.clause.relation == "most" { Op::Max } else { Op::Min };
        Sought::choice(op, names.zip(goal.options.iter().cloned()).collect()).filter(|_| *axis != WHEN)
    }

    fn numbers(&self) -> Option<Vec<Declaration>> {
        let drawn = self.world.pools.iter().enumerate().map(|(letter, &list)| {
            let pools = self.lists.get(list)?.iter().map(|entry| parse::pool(entry).ok()).collect::<Option<_>>()?;
            (letter < TOLD - 1).then(|| Declaration::Drawn { letters: vec![letter], pools })
        });
        let counts = self
            .world
            .counts
            .iter()
            .map(|count| Some(Declaration::Derived { letter: TOLD - 1, formula: count.clone(), whole: true }));
        drawn.chain(counts).collect()
    }

    fn roles(&self) -> Option<Vec<Role>> {
        let role = |groups: Vec<Vec<String>>, list: &str| Some(Role { groups, entries: self.lists.get(list)?.clone() });
        let fields = if self.is_chinese() { &["unit", "what"][..] } else { &["what"] };
        let things = (0..3).map(|at| fields.iter().map(|field| format!("{field}{at}")).collect()).collect();
        let own = |name: &str| format!("{}-{name}", self.prefix);
        Some(vec![
            role(things, self.scene[3])?,
            role(vec![(0..3).map(|at| format!("when{at}")).collect()], &own("times"))?,
            role(vec![vec!["box".into()]], &own("boxes"))?,
        ])
    }

    /// Two plain amounts in a row may share a sentence.
    fn tell(&self, facts: &[&Clause], unknown: Option<usize>, random: &mut Random) -> Option<Vec<String>> {
        let (mut texts, mut rest) = (Vec::new(), facts);
        while let [first, others @ ..] = rest {
            let is_plain = |fact: &Clause| fact.relation == "given" && unknown != Some(fact.letters[0]);
            let second = others.first().filter(|second| is_plain(first) && is_plain(second) && random.random_bool(0.6));
            let joined = second.and_then(|second| {
                let axis = (0..3).filter(|&axis| first.place[axis] != second.place[axis]).exactly_one().ok()?;
                let (others, letters) =
                    (Some((axis, vec![second.place[axis]])), vec![first.letters[0], second.letters[0]]);
                Some(Clause { relation: "both", place: first.place, others, letters })
            });
            rest = &others[usize::from(joined.is_some())..];
            texts.push(self.word("tell", joined.as_ref().unwrap_or(first), random)?);
        }
        Some(texts)
    }

    fn is_chinese(&self) -> bool {
        self.prefix.starts_with("zh")
    }

    fn name(&self, axis: usize, value: usize) -> String {
        match axis {
            WHO => ["P", "Q", "R"][value].to_owned(),
            WHAT if !self.is_chinese() => format!("{{what{value}}}s"),
            _ => format!("{{{}{value}}}", AXES[axis]),
        }
    }

    /// One of a clause's wordings, with its `@` marks filled in. `stories/en/compose.txt` explains them.
    fn word(&self, mood: &str, clause: &Clause, random: &mut Random) -> Option<String> {
        let Clause { relation, place, others, letters } = clause;
        let general = format!("{}-{mood}-{relation}", self.prefix);
        let special = others.as_ref().and_then(|(axis, _)| self.lists.get(&format!("{general}-{}", AXES[*axis])));
        let wording = pick(special.or(self.lists.get(&general))?, random)?;
        let names = others
            .iter()
            .flat_map(|(axis, values)| [&place[*axis]].into_iter().chain(values).map(|&it| self.name(*axis, it)));
        let names = names.collect_vec();
        let [comma, and, or] = if self.is_chinese() { ["、", "和", "还是"] } else { [", ", " and ", " or "] };
        let list = |last| {
            names.split_last().map(|(end, start)| format!("{}{last}{end}", start.join(comma))).unwrap_or_default()
        };
        let list_of =
            |name: &str, wanted: bool| if wanted { format!("{{{}-{name}}}", self.prefix) } else { String::new() };
        let letter = |at: usize| letters.get(at).map(|&letter| numbers::name(letter).to_string()).unwrap_or_default();
        let has_events = !self.world.events.is_empty();
        let other_thing =
            others.as_ref().filter(|(axis, _)| *axis == WHAT).map_or(place[WHAT], |(_, values)| values[0]);
        let marks = [
            ("@S", self.name(WHO, place[WHO])),
            ("@T", format!("{{what{}}}", place[WHAT])),
            ("@U", format!("{{unit{}}}", place[WHAT])),
            ("@X", format!("{{unit{other_thing}}}")),
            ("@W", if self.world.axes.contains(&WHEN) { self.name(WHEN, place[WHEN]) } else { String::new() }),
            ("@B", names.get(1).cloned().unwrap_or_default()),
            ("@L", list(and)),
            ("@O", list(or)),
            ("@V", self.scene[0].to_owned()),
            ("@A", self.scene[1].to_owned()),
            ("@D", self.scene[1].replace("does", "do")),
            ("@I", self.scene[2].to_owned()),
            ("@H", self.scene[4].to_owned()),
            ("@E", list_of("now", has_events)),
            ("@F", list_of("first", has_events)),
            ("@n", letter(0)),
            ("@m", letter(1)),
        ];
        Some(marks.iter().fold(wording.clone(), |text, (mark, words)| text.replace(mark, words)))
    }
}

/// The equation for a letter, once the goal's value is told.
fn solved(goal: &Expr, letter: usize) -> Option<Expr> {
    let unknown = Node::Quantity(letter);
    let nodes = goal.nodes().iter().map(|node| if *node == unknown { "x".parse().ok() } else { Some(node.clone()) });
    let side = Expr::from_postfix(nodes.collect::<Option<Vec<_>>>()?).ok()?;
    let equation: Expr = format!("{side} = {}", Expr::quantity(TOLD)).parse().ok()?;
    let is_once = goal.nodes().iter().filter(|node| **node == unknown).count() == 1;
    if is_once { Some(equation) } else { equation.canonical().ok()?.spell_out(&CONSTANTS.map(Into::into)) }
}
