//! The arithmetic of augmentation: what can be asked of a problem, and whether a variant holds up.

use std::ops::RangeInclusive;

use mwp_normalize::{Expr, Node, Op, Rational};

use super::random::Random;
use crate::{Language, Numbers, Problem, Quantity, Reader, Reading, Tokens, answers_match, bind};

/// Constants that stand for common knowledge. Any other, such as a 3, may be a step that the equation's author
/// worked out from the quantities, which would be wrong once one of those is unknown.
const UNIT_CONSTANTS: [&str; 6] = ["1", "3.14", "7", "12", "60", "100"];
const OTHER_CONSTANTS: [&str; 4] = ["2", "3", "4", "10"];
/// Longer equations tend to hold only for the very numbers of their problem.
const MAX_INVERTED_OPERATORS: usize = 5;

/// A variant before it is checked.
pub struct Draft {
    pub text: String,
    pub equation: Expr,
}

/// A problem that is sound enough to make variants of.
pub struct Origin {
    reading: Reading,
    template: Expr,
    value: Rational,
}

fn read(text: &str) -> Option<Reading> {
    Reader::new(Numbers::Words, Tokens::Characters).read(text).ok()
}

fn numbers(list: &[&str]) -> Vec<Rational> {
    list.iter().filter_map(|number| number.parse().ok()).collect()
}

impl Origin {
    pub fn of(problem: &Problem) -> Option<Self> {
        let (equation, reading) = (problem.equation()?, read(problem.text())?);
        let value = equation.evaluate(&[]).ok()?;
        let constants = [numbers(&UNIT_CONSTANTS), numbers(&OTHER_CONSTANTS)].concat();
        let template = bind(equation, &reading.operands(), &constants).ok()?.template().clone();
        let is_sound =
            template.operator_count() > 0 && problem.answer().is_none_or(|answer| answers_match(&value, answer));
        is_sound.then_some(Self { reading, template, value })
    }

    pub fn text(&self) -> &str {
        self.reading.text()
    }

    pub fn language(&self) -> Language {
        self.reading.language()
    }

    pub fn quantities(&self) -> &[Quantity] {
        self.reading.quantities()
    }

    pub fn value(&self) -> &Rational {
        &self.value
    }

    /// Another text for the same equation.
    pub fn retold(&self, text: String) -> Draft {
        Draft { text, equation: self.template.substitute(&self.reading.operands()) }
    }

    /// Another question about two of the numbers, unless the problem asks that already.
    pub fn asking(&self, text: String, a: &Rational, op: Op, b: &Rational) -> Option<Draft> {
        let is_new = op.apply(a, b).is_ok_and(|value| value != self.value && value > 0.into());
        is_new.then(|| Draft { text, equation: Expr::binary(op, Expr::number(a.clone()), Expr::number(b.clone())) })
    }

    /// A whole number that cannot be mistaken for one that matters.
    pub fn idle_number(&self, range: RangeInclusive<i64>, random: &mut Random) -> Option<Rational> {
        let mut taken = self.reading.operands();
        taken.extend(self.constants().chain([self.value.clone()]));
        random.pick(range.map(Rational::from).filter(|number| !taken.contains(number)))
    }

    /// The equation for the quantity worth `unknown`, over the answer and the other numbers.
    pub fn solved_for(&self, unknown: &Rational) -> Option<Expr> {
        let operands = self.reading.operands();
        let mut places = (0..operands.len()).filter(|&index| operands[index] == *unknown);
        let target = Node::Quantity(places.next().filter(|_| places.next().is_none())?);
        let is_used = |index| self.template.nodes().contains(&Node::Quantity(index));
        let is_plain = self.constants().all(|constant| numbers(&UNIT_CONSTANTS).contains(&constant))
            && (0..operands.len()).all(is_used)
            && self.template.operator_count() <= MAX_INVERTED_OPERATORS
            && self.quantities().iter().all(|quantity| quantity.written() == quantity.value());
        let is_new = !operands.contains(&self.value) && self.value > 0.into() && *unknown != 1.into();
        if !is_plain || !is_new || self.template.nodes().iter().filter(|node| **node == target).count() != 1 {
            return None;
        }
        let equation = invert(&self.template, &target, Expr::number(self.value.clone()))?.substitute(&operands);
        (equation.evaluate(&[]).ok()? == *unknown).then_some(equation)
    }

    /// The draft's answer, if it is a new problem whose equation binds.
    pub fn answer_to(&self, draft: &Draft) -> Option<Rational> {
        let constants: Vec<_> = self.constants().chain([1.into()]).collect();
        let reading = read(&draft.text).filter(|reading| reading.text() != self.text())?;
        bind(&draft.equation, &reading.operands(), &constants).ok()?;
        draft.equation.evaluate(&[]).ok()
    }

    fn constants(&self) -> impl Iterator<Item = Rational> {
        self.template.nodes().iter().filter_map(|node| if let Node::Number(n) = node { Some(n.clone()) } else { None })
    }
}

/// Solves `template = result` for a leaf that occurs once, by undoing the operators on its path.
fn invert(template: &Expr, target: &Node, mut result: Expr) -> Option<Expr> {
    let mut rest = template.clone();
    while let Some((op, left, right)) = rest.split() {
        let is_left = left.nodes().contains(target);
        let other;
        (rest, other) = if is_left { (left, right) } else { (right, left) };
        result = match (op, is_left) {
            (Op::Add, _) => Expr::binary(Op::Sub, result, other),
            (Op::Mul, _) => Expr::binary(Op::Div, result, other),
            (Op::Sub, true) => Expr::binary(Op::Add, result, other),
            (Op::Div, true) => Expr::binary(Op::Mul, result, other),
            (Op::Sub | Op::Div, false) => Expr::binary(op, other, result),
            _ => return None,
        };
    }
    Some(result)
}

/// A number as a person would give it in a problem: with at most two decimals.
pub fn short_decimal(value: &Rational) -> Option<String> {
    value.to_decimal().filter(|decimal| decimal.split_once('.').is_none_or(|(_, decimals)| decimals.len() <= 2))
}
