//! A story, and which of its facts are told for a question.

use itertools::Itertools;
use mwp_normalize::{Node, Rational};
use mwp_text::{Answer, Form, Numbers, Reader, Tokens};
use rand::{RngExt, seq::SliceRandom};

use super::{
    Random, StoryError, chinese,
    moments::Clock,
    numbers::{self, Declaration, Letters, Values},
    people, pick, prose,
    question::{Question, Sought},
    template::{Lists, Role, Words},
};
use crate::Problem;

/// How often a story's irrelevant facts are considered.
const DISTRACTED: f64 = 0.45;
const SMALL_TALK: f64 = 0.14;
/// How often numbers are drawn before a story's conditions are taken to be impossible.
const DRAWS: usize = 5_000;
const TRIES: usize = 6;
const NO_NUMBERS: &str = "no numbers were found that keep every step positive and every count whole";

#[derive(Debug, Clone)]
pub struct Story {
    pub name: String,
    pub file: String,
    pub line: usize,
    pub weight: usize,
    /// Whether the facts with numbers make sense in any order.
    pub shuffled: bool,
    /// Whether numbers and steps may be negative.
    pub signed: bool,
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

/// A question, with one way to its answers.
#[derive(Debug, Clone, Copy)]
pub struct Task<'a> {
    story: &'a Story,
    question: &'a Question,
    sought: &'a [Sought],
}

impl Task<'_> {
    pub fn weight(&self) -> f64 {
        self.story.weight as f64 / self.question.ways.len() as f64
    }

    pub fn steps(&self) -> usize {
        self.sought.iter().map(|sought| sought.equation.operator_count()).sum()
    }

    pub fn tell(&self, lists: &Lists, position: u64, random: &mut Random) -> Result<Problem, StoryError> {
        let id = format!("{}.{}-{position}", self.story.name, self.question.number);
        // Numbers that are hard to find may take a second try, with other facts told.
        let told = (0..TRIES).map(|_| self.tell_as(id.clone(), lists, DRAWS, random));
        let told = told.find_or_last(|told| told.as_ref().err().is_none_or(|reason| reason != NO_NUMBERS));
        told.unwrap_or_else(|| Err(NO_NUMBERS.into())).map_err(|reason| self.error(&reason))
    }

    pub fn error(&self, reason: &str) -> StoryError {
        let Self { story, question, .. } = self;
        StoryError {
            file: story.file.clone(),
            line: question.line,
            reason: format!("story `{}`: {reason}", story.name),
        }
    }

    /// Gives up if so many `draws` find no fitting numbers.
    pub fn tell_as(&self, id: String, lists: &Lists, draws: usize, random: &mut Random) -> Result<Problem, String> {
        let Self { story, question, sought } = *self;
        let words = Words::cast(&story.roles, lists, random)?;
        let asking = words.expand(&question.text, random)?;
        let (used, unknown) = Sought::letters(sought);
        let needed = if question.refusal.is_some() { Letters::of(0..26) } else { used };
        let mut facts = story.choose_facts(needed, unknown, &asking, &words, random)?;
        let is_chinese = chinese::is_chinese(&asking);
        let text = if is_chinese {
            Story::add_lead_in(&mut facts, &asking, &words, random)?;
            chinese::join(&facts, &asking, random)
        } else {
            Story::add_small_talk(&mut facts, &asking, &words, random)?;
            prose::join(facts, &asking, random)
        };

        let stated = Letters::of_text(&text).without(unknown);
        if let Some(letter) = used.without(stated).iter().next() {
            return Err(format!("no fact states `{}`", numbers::name(letter)));
        }
        let values = story.draw_numbers(sought, stated, draws, random)?;
        let (clock, operands) = clock_for(&text, stated, &values, random);

        // A name that is an answer must stand in the text as it is.
        let is_free = sought.iter().all(|sought| sought.options.is_empty());
        let alike =
            lists.get(if is_chinese { "zh-alike" } else { "alike" }).filter(|_| is_free).map_or(&[][..], Vec::as_slice);
        let (text, people) = if is_chinese {
            let (text, people) = chinese::name(&prose::reword(text, alike, random), lists, is_free, random);
            (chinese::finish(&text, &values, unknown, clock, random)?, people)
        } else {
            let (text, people) = people::name(&values.fill(&text, unknown, clock, random)?, lists, is_free, random);
            let text = prose::polish(&prose::reword(text, alike, random));
            (if is_free { prose::roughen(text, random) } else { text }, people)
        };

        let mut answers = Vec::new();
        for sought in sought {
            let value = sought.equation.evaluate(values.all()).map_err(|error| error.to_string())?;
            if let Some(letter) = sought.unknown.filter(|&letter| values.all()[letter] != value) {
                return Err(format!("the equation does not give `{}`", numbers::name(letter)));
            }
            let winners =
                sought.options.iter().filter(|(_, amount)| amount.evaluate(values.all()).as_ref() == Ok(&value));
            answers.push(match (winners.exactly_one(), &sought.form) {
                (Ok((name, _)), _) => Answer::Words(people::with_names(&words.expand(name, random)?, &people)),
                (_, Form::Number) => Answer::Number(value),
                (_, form) => {
                    let reading =
                        Reader::new(Numbers::School, Tokens::Characters).read(&text).map_err(|it| it.to_string())?;
                    form.answer(&value, &reading).map_err(|refusal| refusal.to_string())?
                }
            });
        }
        let problem =
            Problem::new(id, text).with_equations(sought.iter().map(|it| it.equation.substitute(&operands)).collect());
        Ok(match question.refusal {
            Some(refusal) => problem.with_refusal(refusal),
            None => problem.with_label(Answer::of_parts(answers)),
        })
    }
}

/// A way to write the times, and the values as a reader will then find them, who cannot tell that a bare 3:15 is in the afternoon.
fn clock_for(text: &str, stated: Letters, values: &Values, random: &mut Random) -> (Clock, Vec<Rational>) {
    let letters =
        stated.iter().filter(|&letter| text.contains(&format!("{{{}:time}}", numbers::name(letter)))).collect_vec();
    let times = letters.iter().filter_map(|&letter| values.all()[letter].to_i64()).collect_vec();
    let (clock, mut operands) = (Clock::draw(&times, random), values.all().to_vec());
    for (&letter, time) in letters.iter().zip(&times) {
        operands[letter] = (time - clock.lost_minutes(&times)).into();
    }
    (clock, operands)
}

impl Story {
    pub fn tasks(&self) -> impl Iterator<Item = Task<'_>> {
        (self.questions.iter())
            .flat_map(move |question| question.ways.iter().map(move |sought| Task { story: self, question, sought }))
    }

    fn choose_facts(
        &self,
        used: Letters,
        unknown: Letters,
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
            let distracts = distracted && !letters.meets(unknown);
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

    /// Chinese textbooks set the scene first. A year or a time in that would change a story of dates, ages or clocks.
    fn add_lead_in(facts: &mut Vec<String>, asking: &str, words: &Words, random: &mut Random) -> Result<(), String> {
        let is_timeless = |text: &str| !text.contains(['年', '岁', '时', '点', ':']);
        if !facts.is_empty()
            && is_timeless(asking)
            && facts.iter().all(|it| is_timeless(it))
            && random.random_bool(SMALL_TALK)
        {
            let has_person = facts[0].trim_start().starts_with('P') && random.random_bool(0.6);
            facts.splice(0..0, words.any_of(if has_person { "zh-about" } else { "zh-lead-in" }, random)?);
        }
        Ok(())
    }

    fn draw_numbers(
        &self,
        sought: &[Sought],
        stated: Letters,
        draws: usize,
        random: &mut Random,
    ) -> Result<Values, String> {
        let constants: Vec<_> = sought.iter().flat_map(|it| it.equation.nodes()).filter_map(Node::as_number).collect();
        // Equal numbers make it ambiguous which one an equation means, but real problems do have them.
        let distinct_until = if random.random_bool(0.9) { draws / 10 } else { 0 };
        for draw in 0..draws {
            let Some(values) = Values::draw(&self.numbers, stated, self.signed, random) else { continue };
            if (draw >= distinct_until || values.are_distinct(stated, &constants))
                && sought.iter().all(|sought| sought.has_sensible_steps(&values, self.signed))
            {
                return Ok(values);
            }
        }
        Err(NO_NUMBERS.into())
    }
}
