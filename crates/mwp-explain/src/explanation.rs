use itertools::Itertools;
use mwp_normalize::{Expr, Op, Rational};
use mwp_text::{Answer, Reading, Style};

use crate::{
    Step,
    amount::{self, Amount, Form},
    arrange::arranged,
    chinese, english,
    story::{Story, is_hundred},
    unit::{Role, Unit},
    working::Working,
};

/// How one answer is reached and said.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The question, as it was typed.
    pub question: String,
    /// The equation over the quantities that the steps follow. It is equivalent to the one given.
    pub template: Expr,
    /// That equation with the problem's own numbers, as it wrote them: `2/8 + 3/8`.
    pub written: String,
    /// Each calculation once. There are none if the text states the answer.
    pub steps: Vec<Step>,
    /// The answer without its unit, but for a sign: `5/8`, `$12.50`, `25%`, 不够.
    pub display: String,
    /// The unit of a number, if it is known: `kites`, `km/h`, 千克.
    pub unit: Option<String>,
    /// The answer with its unit.
    pub amount: String,
    /// "She fills 6 bags.", or 答：还剩75页。 Where the question's grammar allows no safe sentence, it is the amount.
    pub sentence: String,
}

impl Explanation {
    /// Explains an answer, which is what the template's value stands for. `is_alone` says that the reading's question asks
    /// for nothing else.
    pub fn new(reading: &Reading, template: &Expr, answer: &Answer, is_alone: bool) -> Self {
        let story = Story::new(reading);
        Self::of(&story, arranged(&story, template), answer, is_alone)
    }

    /// Explains a bare calculation, in the order in which it is written.
    pub fn of_calculation(reading: &Reading, template: &Expr, answer: &Answer) -> Self {
        Self::of(&Story::new(reading), template.clone(), answer, false)
    }

    fn of(story: &Story, template: Expr, answer: &Answer, is_alone: bool) -> Self {
        let reading = story.words.0;
        let (mut display, mut unit, mut steps) = (amount::display(answer, reading), None, Vec::new());
        let mut amount = display.clone();
        let share =
            share_of(story, &template).filter(|share| story.amount(share).is_some_and(|it| it.form == Form::Percent));
        if let Some(mut working) = Working::new(story, share.as_ref().unwrap_or(&template)) {
            let last = working.answer();
            if answer.number().is_some() {
                let asked = asked(story, &template, &last.unit, is_alone);
                settle(story, &template, last, asked);
                (display, unit, amount) = (last.number(reading), last.unit_name(), last.with_unit(reading));
            } else if !matches!(answer, Answer::Words(_)) || last.form != Form::Plain {
                last.unit = Unit::default();
            }
            working.spread_units();
            steps = working.steps(story, answer.number().is_none().then_some(&display)).into_iter().unique().collect();
        }
        let (words, question) = (story.words, story.question.clone());
        let statement = match (answer, story.is_chinese) {
            _ if !is_alone => None,
            (Answer::Number(_), false) => english::sentence::statement(words, question.clone(), &amount, &display),
            (Answer::Number(_) | Answer::Time(_) | Answer::Ratio(..), true) => {
                chinese::statement(words, question.clone(), &amount, &display)
            }
            (Answer::Words(name), true) if name != "一样" => chinese::naming(words, question.clone(), name),
            _ => None,
        };
        let sentence = match statement {
            statement if story.is_chinese => format!("答：{}。", statement.as_ref().unwrap_or(&amount)),
            statement => statement.unwrap_or_else(|| amount.clone()),
        };
        let written = written(story, &template);
        Self {
            question: words.typed(words.skip(question.start, "and")..question.end),
            template,
            written,
            steps,
            display,
            unit,
            amount,
            sentence,
        }
    }
}

/// The share that an equation turns into a number of percent.
fn share_of(story: &Story, template: &Expr) -> Option<Expr> {
    let (op, share, hundred) = template.split()?;
    (op == Op::Mul && is_hundred(&hundred) && story.asks("percent percentage")).then_some(share)
}

fn asked(story: &Story, template: &Expr, worked: &Unit, is_alone: bool) -> Unit {
    let worked = if worked.role == Role::Amount { worked.clone() } else { Unit::default() };
    match (story.is_chinese, is_alone) {
        (true, _) if is_alone || story.asks("多少 几") => {
            chinese::asked(story.words, story.question.clone(), &worked, &story.nouns_in(template))
        }
        (false, true) => {
            english::question::unit(story.words, story.question.clone(), &worked, &story.nouns_in(template))
        }
        _ => Unit::of(worked.noun.filter(|noun| noun.measure.is_some() && worked.per.is_none())),
    }
}

/// Gives the last amount the unit and the form that the question asks for.
fn settle(story: &Story, template: &Expr, last: &mut Amount, asked: Unit) {
    let is_points = asked.noun.as_ref().is_some_and(|noun| noun.one == "%");
    let is_rate = story.asks("率")
        && !story.asks("效率 频率 功率 速率 汇率")
        && asked.noun.is_none()
        && last.value.abs() < 10.into();
    last.form = match story.words.0.style() {
        Style::Percent => Form::Percent,
        Style::Fraction => Form::Fraction,
        _ if is_rate => Form::Percent,
        _ if matches!(last.form, Form::Time | Form::Date | Form::Weekday) => Form::Plain,
        _ if last.form == Form::Percent && !is_points && asked.noun.is_some() => Form::Plain,
        _ if last.value.to_decimal().is_none() && last.form == Form::Plain && asked.noun.is_some() => Form::Mixed,
        _ => last.form,
    };
    let places = template
        .split()
        .filter(|it| it.0 == Op::Round && last.form == Form::Plain)
        .and_then(|it| it.2.as_number()?.to_i64());
    last.typed = match (places, last.value.to_decimal()) {
        _ if is_points && last.form != Form::Percent => {
            last.value.checked_div(&Rational::from(100)).ok().map(|value| {
                Amount { value, form: Form::Percent, unit: Unit::default(), typed: None }.number(story.words.0)
            })
        }
        // 2.50 to two places keeps its zero.
        (Some(places @ 1..=9), Some(decimal)) => {
            let (whole, decimals) = decimal.split_once('.').unwrap_or((&decimal, ""));
            Some(format!("{whole}.{decimals:0<0$}", places as usize))
        }
        _ => None,
    };
    last.unit = asked;
}

fn written(story: &Story, template: &Expr) -> String {
    let printed = template.to_string();
    let pieces = printed
        .chars()
        .chunk_by(char::is_ascii_alphanumeric)
        .into_iter()
        .map(|(_, run)| String::from_iter(run))
        .collect_vec();
    let spelt = |at: usize| {
        let index = pieces[at].strip_prefix('n')?.parse::<usize>().ok()?.checked_sub(1)?;
        let number = story.given.get(index)?.number(story.words.0);
        let beside = [at.wrapping_sub(1), at + 1].map(|it| pieces.get(it).map_or("", String::as_str));
        let is_unclear = number.contains('/') && beside.iter().any(|it| it.contains(['/', '^']))
            || number.starts_with('-') && at > 0;
        Some(if is_unclear { format!("({number})") } else { number })
    };
    (0..pieces.len()).map(|at| spelt(at).unwrap_or_else(|| pieces[at].clone())).collect()
}
