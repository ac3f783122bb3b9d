//! A story, and which of its facts are told for a question.

use mwp_normalize::{Expr, Node};
use rand::{RngExt, seq::SliceRandom};

use super::{
    Random, StoryError, chinese,
    numbers::{self, Declaration, Letters, Values},
    people, pick, prose,
    template::{Lists, Role, Words},
};
use crate::Problem;

/// How often a story's irrelevant facts are considered.
const DISTRACTED: f64 = 0.45;
const SMALL_TALK: f64 = 0.14;
/// How often numbers are drawn before a story's conditions are taken to be impossible.
const DRAWS: usize = 5_000;

#[derive(Debug, Clone)]
pub struct Story {
    pub name: String,
    pub file: String,
    pub line: usize,
    pub weight: usize,
    /// Whether the facts with numbers make sense in any order.
    pub shuffled: bool,
    pub roles: Vec<Role>,
    pub numbers: Vec<Declaration>,
    pub facts: Vec<Fact>,
    pub questions: Vec<Question>,
}

#[derive(Debug, Clone)]
pub struct Fact {
    pub told: Told,
    pub text: String,
    /// Said in its place when the fact is left out.
    pub vague: Option<String>,
}

/// When a fact is told, besides when the equation needs it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Told {
    IfNeeded,
    Always,
    Sometimes,
    SometimesAnywhere,
}

#[derive(Debug, Clone)]
pub struct Question {
    pub line: usize,
    /// Its place in the story, from 1.
    pub number: usize,
    /// The letter asked for, if it has one.
    pub unknown: Option<usize>,
    /// Ways to the answer, from different facts.
    pub equations: Vec<Expr>,
    pub text: String,
}

/// A question, with one of its equations.
#[derive(Debug, Clone, Copy)]
pub struct Task<'a> {
    story: &'a Story,
    question: &'a Question,
    pub equation: &'a Expr,
}

impl Task<'_> {
    pub fn weight(&self) -> f64 {
        self.story.weight as f64 / self.question.equations.len() as f64
    }

    pub fn tell(&self, lists: &Lists, position: u64, random: &mut Random) -> Result<Problem, StoryError> {
        let Self { story, question, equation } = *self;
        let id = format!("{}.{}-{position}", story.name, question.number);
        story.compose(id, question, equation, lists, random).map_err(|reason| StoryError {
            file: story.file.clone(),
            line: question.line,
            reason: format!("story `{}`: {reason}", story.name),
        })
    }
}

impl Story {
    pub fn tasks(&self) -> impl Iterator<Item = Task<'_>> {
        (self.questions.iter()).flat_map(move |question| {
            question.equations.iter().map(move |equation| Task { story: self, question, equation })
        })
    }

    fn compose(
        &self,
        id: String,
        question: &Question,
        equation: &Expr,
        lists: &Lists,
        random: &mut Random,
    ) -> Result<Problem, String> {
        let words = Words::cast(&self.roles, lists, random)?;
        let asking = words.expand(&question.text, random)?;
        let used = Letters::of_equation(equation);
        let mut facts = self.choose_facts(used, question.unknown, &asking, &words, random)?;
        let is_chinese = chinese::is_chinese(&asking);
        let text = if is_chinese {
            chinese::join(&facts, &asking, random)
        } else {
            Self::add_small_talk(&mut facts, &asking, &words, random)?;
            prose::join(facts, &asking, random)
        };

        let stated = Letters::of_text(&text).without(Letters::of(question.unknown));
        if let Some(letter) = used.without(stated).iter().next() {
            return Err(format!("no fact states `{}`", numbers::name(letter)));
        }
        let values = self.draw_numbers(question, equation, stated, random)?;
        let answer = equation.evaluate(values.all()).map_err(|error| error.to_string())?;
        if let Some(letter) = question.unknown.filter(|&letter| values.all()[letter] != answer) {
            return Err(format!("the equation does not give `{}`", numbers::name(letter)));
        }
        let text = if is_chinese {
            chinese::finish(text, &values, question.unknown, lists, random)?
        } else {
            let text = people::name(&values.fill(&text, question.unknown, random)?, lists, random);
            let text = prose::reword(text, lists.get("alike").map_or(&[], Vec::as_slice), random);
            prose::roughen(prose::polish(&text), random)
        };
        Ok(Problem::new(id, text).with_equation(equation.substitute(values.all())).with_answer(answer))
    }

    fn choose_facts(
        &self,
        used: Letters,
        unknown: Option<usize>,
        asking: &str,
        words: &Words,
        random: &mut Random,
    ) -> Result<Vec<String>, String> {
        let needed = used.without(Letters::of_text(asking));
        let distracted = random.random_bool(DISTRACTED);
        let (mut facts, mut asides) = (Vec::new(), Vec::new());
        for fact in &self.facts {
            let text = words.expand(&fact.text, random)?;
            let letters = Letters::of_text(&text);
            let distracts = distracted && !letters.meets(Letters::of(unknown));
            match fact.told {
                Told::SometimesAnywhere => asides.extend(distracts.then_some(text)),
                Told::Always => facts.push(text),
                Told::Sometimes if distracts && random.random_bool(0.8) => facts.push(text),
                _ if letters.is_empty() || letters.meets(needed) => facts.push(text),
                _ => facts.extend(fact.vague.as_ref().map(|vague| words.expand(vague, random)).transpose()?),
            }
        }
        facts.retain(|fact| !fact.trim().is_empty());
        let opening = facts.iter().take_while(|fact| Letters::of_text(fact).is_empty()).count();
        if self.shuffled && random.random_bool(0.6) {
            facts[opening..].shuffle(random);
        }
        if let Some(aside) = pick(&asides, random) {
            let earliest = if self.shuffled && !prose::leans_back(aside) { opening } else { facts.len().min(1) };
            let is_free = |&at: &usize| at == 0 || !prose::leans_back(facts.get(at).map_or(asking, String::as_str));
            let places: Vec<_> = (earliest..=facts.len()).filter(is_free).collect();
            if let Some(&at) = pick(&places, random) {
                facts.insert(at, aside.clone());
            }
        }
        Ok(facts)
    }

    /// Now and then says something about the main character that has nothing to do with the story.
    fn add_small_talk(facts: &mut Vec<String>, asking: &str, words: &Words, random: &mut Random) -> Result<(), String> {
        let opens_with_person = facts.first().map_or(asking, String::as_str).trim_start().starts_with("P ");
        if opens_with_person && random.random_bool(SMALL_TALK) {
            let is_last = !facts.is_empty() && !prose::leans_back(asking) && random.random_bool(0.3);
            let remark = words.any_of(if is_last { "remark" } else { "opening" }, random)?;
            let at = if is_last { facts.len() } else { 0 };
            facts.splice(at..at, remark);
        }
        Ok(())
    }

    fn draw_numbers(
        &self,
        question: &Question,
        equation: &Expr,
        stated: Letters,
        random: &mut Random,
    ) -> Result<Values, String> {
        let constants: Vec<_> = (equation.nodes().iter())
            .filter_map(|node| if let Node::Number(value) = node { Some(value) } else { None })
            .collect();
        // Equal numbers make it ambiguous which one an equation means, but real problems do have them.
        let distinct_until = if random.random_bool(0.97) { DRAWS / 10 } else { 0 };
        for draw in 0..DRAWS {
            let Some(values) = Values::draw(&self.numbers, stated, random) else { continue };
            if values.read_well(stated)
                && (draw >= distinct_until || values.are_distinct(stated, &constants))
                && values.give_sensible_steps(equation, question.unknown.is_some())
            {
                return Ok(values);
            }
        }
        Err("no numbers were found that keep every step positive and every count whole".into())
    }
}
