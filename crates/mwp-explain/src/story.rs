//! What a problem's words say of its numbers, in either language.

use std::ops::Range;

use itertools::Itertools;
use mwp_normalize::{Expr, Node, Op, Rational, Visit};
use mwp_number::units::Unit as Measure;
use mwp_text::{Kind, Language, Reading};

use crate::{
    amount::{Amount, Form},
    chinese, english,
    unit::{Noun, Role, Unit},
    words::Words,
};

pub struct Story<'r> {
    pub words: Words<'r>,
    pub question: Range<usize>,
    pub is_chinese: bool,
    /// One for each quantity.
    pub given: Vec<Amount>,
    /// The measures that the text names, and those that it implies.
    pub measures: Vec<Noun>,
}

/// A constant that turns an amount from one of two measures into the other.
pub struct Conversion<'s> {
    pub large: &'s Noun,
    pub small: &'s Noun,
}

impl<'r> Story<'r> {
    pub fn new(reading: &'r Reading) -> Self {
        let (words, is_chinese) = (Words(reading), reading.language() == Language::Chinese);
        let mut units = vec![Unit::default(); reading.quantities().len()];
        for (at, token) in reading.tokens().iter().enumerate() {
            if let Some(index) = token.quantity() {
                units[index] = if is_chinese { chinese::unit(words, at) } else { english::nouns::unit(words, at) };
            }
        }
        let named = |at: usize| match is_chinese {
            true => chinese::measure(words, at),
            false if words.is(at.wrapping_sub(1), "square sq cubic") => None,
            false => english::nouns::currency(words, at).or_else(|| Some(english::nouns::measure(words, at)?.0)),
        };
        let of_units =
            units.iter().flat_map(|unit| unit.noun.iter().chain(&unit.per)).filter(|it| it.measure.is_some());
        let mut measures = of_units.cloned().chain((0..words.len()).filter_map(named)).collect_vec();
        if !is_chinese && words.has(0..words.len(), "nickel nickels dime dimes quarters pennies") {
            measures.insert(0, english::nouns::money("cent", 1));
        }
        if reading.quantities().iter().any(|it| it.kind() == Kind::Time) {
            measures.extend(["minute", "hour"].into_iter().zip(["分钟", "小时"]).map(
                |(name, chinese)| match is_chinese {
                    true => Noun::fixed(chinese, Measure::named(name)),
                    false => Noun { many: format!("{name}s"), ..Noun::fixed(name, Measure::named(name)) },
                },
            ));
        }
        let raised =
            measures.iter().cartesian_product([2, 3]).filter_map(|(side, power)| side.raised(power)).collect_vec();
        measures.extend(raised);
        let given =
            reading.quantities().iter().zip(units).map(|(it, unit)| Amount::given(it, reading.text(), unit)).collect();
        Self { words, question: reading.question(), is_chinese, given, measures }
    }

    pub fn leaf(&self, node: &Node) -> Option<Amount> {
        match node {
            Node::Quantity(index) => self.given.get(*index).cloned(),
            node => node.as_number().map(Amount::constant),
        }
    }

    pub fn amount(&self, expr: &Expr) -> Option<Amount> {
        let amount = expr.fold(|visit| match visit {
            Visit::Leaf(leaf) => self.leaf(leaf).ok_or(()),
            Visit::Apply(op, left, right) => self.result(op, &left, &right).ok_or(()),
        });
        amount.ok()
    }

    pub fn result(&self, op: Op, left: &Amount, right: &Amount) -> Option<Amount> {
        let value = op.apply(&left.value, &right.value).ok()?;
        let unit = match (self.conversion(op, left, right), left.form, right.form) {
            (Some(Conversion { large, small }), ..) => {
                let source = if left.unit.role == Role::Constant { right } else { left };
                let is_own = |noun: &&Noun| noun.is(if op == Op::Mul { large } else { small });
                let noun =
                    source.unit.noun.as_ref().filter(is_own).map(|_| if op == Op::Mul { small } else { large }.clone());
                Unit { noun, ..source.unit.clone() }
            }
            (_, Form::Time, Form::Time) if op == Op::Sub => {
                Unit::of(self.measures.iter().find(|it| it.measure == Measure::named("minute")).cloned())
            }
            (_, Form::Date, Form::Date) if op == Op::Sub => Unit::of(Some(match self.is_chinese {
                true => Noun::fixed("天", Measure::named("day")),
                false => Noun { many: "days".into(), ..Noun::fixed("day", Measure::named("day")) },
            })),
            (_, Form::Time | Form::Date | Form::Weekday, _) | (_, _, Form::Time | Form::Date | Form::Weekday) => {
                Unit::default()
            }
            // Any other large constant changes the unit in a way that is not known.
            _ if [left, right].iter().any(|it| it.unit.role == Role::Constant && it.value >= 10.into())
                && op != Op::Round =>
            {
                Unit::default()
            }
            (.., Form::Plain) if op == Op::Pow => {
                Unit::of(right.value.to_i64().and_then(|it| left.unit.noun.as_ref()?.raised(it.try_into().ok()?)))
            }
            _ => Unit::after(op, &left.unit, &right.unit, &self.measures),
        };
        let form = match Amount::form_after(op, left, right, &value) {
            Form::Mixed if value.is_integer() => Form::Plain,
            form => form,
        };
        Some(Amount { form, value, unit, typed: None })
    }

    /// The conversion that a step is, if one operand is in a measure of the story and the other its factor.
    pub fn conversion(&self, op: Op, left: &Amount, right: &Amount) -> Option<Conversion<'_>> {
        let (source, factor) = match (op, left.unit.role) {
            (Op::Mul, Role::Constant) => (right, left),
            (Op::Mul | Op::Div | Op::DivDown | Op::DivUp, _) => (left, right),
            _ => return None,
        };
        let is_offered =
            self.words.0.conversions().iter().any(|it| *it.value() == factor.value) || factor.value >= 5.into();
        let factor = factor.value.to_i64().filter(|_| factor.unit.role == Role::Constant && is_offered)?;
        let pairs = || {
            self.measures
                .iter()
                .cartesian_product(&self.measures)
                .filter(|(large, small)| large.holds(small) == Some(factor))
        };
        let by = |own: Option<&Noun>, is_large: bool| {
            pairs().find(|(large, small)| own.is_some_and(|it| it.is(if is_large { large } else { small })))
        };
        let found =
            by(source.unit.noun.as_ref(), op == Op::Mul).or_else(|| by(source.unit.per.as_ref(), op != Op::Mul));
        found.map(|(large, small)| Conversion { large, small })
    }

    /// Whether the question has one of these words, which are in either language.
    pub fn asks(&self, list: &str) -> bool {
        self.has(self.question.clone(), list)
    }

    pub fn mentions(&self, list: &str) -> bool {
        self.has(0..self.words.len(), list)
    }

    fn has(&self, range: Range<usize>, list: &str) -> bool {
        let joined = if self.is_chinese { self.words.joined(range.clone()) } else { String::new() };
        self.words.has(range, list) || list.split(' ').any(|word| !word.is_ascii() && joined.contains(word))
    }

    /// The nouns of the quantities that an equation uses.
    pub fn nouns_in(&self, expr: &Expr) -> Vec<Noun> {
        let units = expr.nodes().iter().filter_map(|node| self.leaf(node)).map(|amount| amount.unit);
        let nouns = units.flat_map(|unit| unit.noun.into_iter().chain(unit.per.filter(Noun::is_time)));
        // A quotient counts something else than its operands do.
        let divides = expr.operators().any(|op| matches!(op, Op::Div | Op::DivDown | Op::DivUp));
        nouns.filter(|noun| noun.measure.is_some() || !divides).collect()
    }
}

pub fn is_hundred(expr: &Expr) -> bool {
    expr.as_number() == Some(&Rational::from(100))
}
