//! What a story's question asks for, and how a `?` line says so.

use itertools::Itertools;
use mwp_normalize::{Expr, Node, Op, Rational, Visit};
use mwp_text::{Form, Refusal};

use super::{
    formula::{formula, letter},
    numbers::{self, Declaration, Letters, Values},
};

const FORMS: [(&str, Form); 4] =
    [("ratio ", Form::Ratio), ("time ", Form::Time), ("weekday ", Form::Weekday), ("date ", Form::Date)];

#[derive(Debug, Clone)]
pub struct Question {
    pub line: usize,
    /// Its place in the story, from 1.
    pub number: usize,
    /// Ways to all its answers, from different facts. A refusal has one, which is empty.
    pub ways: Vec<Vec<Sought>>,
    pub refusal: Option<Refusal>,
    pub text: String,
}

/// One of a question's answers.
#[derive(Debug, Clone)]
pub struct Sought {
    /// The letter asked for, if it has one.
    pub unknown: Option<usize>,
    pub equation: Expr,
    pub form: Form,
    /// What a choice is among, each with its amount.
    pub options: Vec<(String, Expr)>,
}

impl Sought {
    pub fn number(unknown: Option<usize>, equation: Expr) -> Self {
        let form = if equation.operators().last().is_some_and(Op::is_comparison) { Form::Truth } else { Form::Number };
        Self { unknown, equation, form, options: Vec::new() }
    }

    /// `None` if there are fewer than two options.
    pub fn choice(op: Op, options: Vec<(String, Expr)>) -> Option<Self> {
        let equation = options.iter().map(|(_, amount)| amount.clone()).reduce(|a, b| Expr::binary(op, a, b))?;
        (options.len() > 1).then_some(Self { unknown: None, equation, form: Form::Tie, options })
    }

    /// Every step is positive, and a number that has no declaration of its own is whole if it comes from a division.
    pub fn has_sensible_steps(&self, values: &Values, signed: bool) -> bool {
        let answer = self.equation.fold(|visit| match visit {
            Visit::Leaf(Node::Quantity(letter)) => values.all().get(*letter).cloned().ok_or(()),
            Visit::Leaf(leaf) => leaf.as_number().cloned().ok_or(()),
            Visit::Apply(op, left, right) => {
                let is_sensible = |value: &Rational| {
                    signed
                        || op.is_comparison()
                        || numbers::is_positive(value)
                        || op == Op::Rem && self.form == Form::Truth
                };
                op.apply(&left, &right).ok().filter(is_sensible).ok_or(())
            }
        });
        let has = |op| self.equation.operators().contains(&op);
        let may_be_broken = match self.form {
            Form::Number => self.unknown.is_some() || !has(Op::Div) || has(Op::Round),
            Form::Time | Form::Weekday | Form::Date => false,
            _ => true,
        };
        answer.is_ok_and(|answer| may_be_broken || answer.is_integer())
    }

    pub fn letters(all: &[Self]) -> (Letters, Letters) {
        let used = all.iter().flat_map(|sought| Letters::of_equation(&sought.equation).iter());
        (Letters::of(used), Letters::of(all.iter().filter_map(|sought| sought.unknown)))
    }
}

pub fn parse(text: &str, line: usize, number: usize, declarations: &[Declaration]) -> Result<Question, String> {
    let (head, text) = text.split_once(':').ok_or("expected `? EQUATION: question`")?;
    let refusal = Refusal::named(head.trim());
    let parts: Vec<_> =
        head.split(';').filter(|_| refusal.is_none()).map(|part| ways(part.trim(), declarations)).try_collect()?;
    let ways = if parts.is_empty() { vec![Vec::new()] } else { parts.into_iter().multi_cartesian_product().collect() };
    Ok(Question { line, number, ways, refusal, text: text.into() })
}

fn ways(head: &str, declarations: &[Declaration]) -> Result<Vec<Sought>, String> {
    let choices = [("most ", Op::Max), ("least ", Op::Min)];
    if let Some((options, op)) = choices.iter().find_map(|&(word, op)| Some((head.strip_prefix(word)?, op))) {
        let option = |text: &str| {
            let (name, amount) = text.split_once('=').ok_or("expected `NAME = FORMULA`")?;
            Ok::<_, String>((name.trim().to_owned(), formula(amount, declarations)?))
        };
        let choice = Sought::choice(op, listed(options).map(option).try_collect()?);
        return Ok(vec![choice.ok_or("a choice needs two options")?]);
    }
    let marked = FORMS.iter().find_map(|(word, form)| Some((head.strip_prefix(word)?, form)));
    let head = marked.map_or(head, |(rest, _)| rest);
    let formulas = |text| listed(text).map(|part| formula(part, declarations)).try_collect();
    let (unknown, equations): (_, Vec<_>) = match (head.split_once('='), numbers::letter(head.trim())) {
        (Some((name, text)), _) => (Some(letter(name.trim())?), formulas(text)?),
        (None, Some(letter)) => (Some(letter), vec![definition(letter, declarations)?]),
        (None, None) => (None, formulas(head)?),
    };
    let sought = equations.into_iter().map(|equation| Sought::number(unknown, equation));
    Ok(sought.map(|it| Sought { form: marked.map_or(it.form.clone(), |(_, form)| form.clone()), ..it }).collect())
}

/// The parts between the commas that no bracket holds.
fn listed(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    })
}

fn definition(wanted: usize, declarations: &[Declaration]) -> Result<Expr, String> {
    let formula = declarations.iter().find_map(|declaration| match declaration {
        Declaration::Derived { letter, formula, .. } if *letter == wanted => Some(formula.clone()),
        _ => None,
    });
    formula.ok_or_else(|| format!("`{}` has no formula", numbers::name(wanted)))
}
