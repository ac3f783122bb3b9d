//! An equation as a list of calculations, each with its operands.

use mwp_normalize::{Expr, Op, Rational, Visit};

use crate::{
    Step,
    amount::{Amount, Form},
    constants,
    phrase::{self, Division, Texts},
    story::Story,
    unit::{Role, Unit},
};

struct Calculation {
    op: Op,
    /// Places among the amounts.
    operands: [usize; 2],
    result: usize,
}

pub struct Working {
    /// One for each node of the equation, so the last is the answer.
    amounts: Vec<Amount>,
    calculations: Vec<Calculation>,
}

impl Working {
    pub fn new(story: &Story, expr: &Expr) -> Option<Self> {
        let (mut amounts, mut calculations) = (Vec::<Amount>::new(), Vec::new());
        let done = expr.fold(|visit: Visit<'_, usize>| {
            let amount = match visit {
                Visit::Leaf(leaf) => story.leaf(leaf),
                Visit::Apply(op, left, right) => {
                    calculations.push(Calculation { op, operands: [left, right], result: amounts.len() });
                    story.result(op, &amounts[left], &amounts[right])
                }
            };
            amounts.push(amount.ok_or(())?);
            Ok::<_, ()>(amounts.len() - 1)
        });
        done.ok().map(|_| Self { amounts, calculations })
    }

    pub fn answer(&mut self) -> &mut Amount {
        self.amounts.last_mut().expect("an equation has a node")
    }

    /// Gives the terms of a sum, which can only be alike, the unit of the whole. Things may be counted together that
    /// are not alike, so for them the text must have left the noun out.
    pub fn spread_units(&mut self) {
        for &Calculation { op, operands, result } in self.calculations.iter().rev() {
            let whole = self.amounts[result].clone();
            let has_constant = operands.iter().any(|&it| self.amounts[it].unit.role == Role::Constant);
            for (at, operand) in operands.into_iter().enumerate() {
                let is_alike = matches!(op, Op::Add | Op::Sub) && !has_constant || op == Op::Round && at == 0;
                let own = &mut self.amounts[operand];
                if own.unit.role == Role::Constant
                    && own.value.is_one()
                    && whole.form == Form::Percent
                    && matches!(op, Op::Add | Op::Sub)
                {
                    own.form = Form::Percent;
                }
                if op == Op::Round && at == 0 && own.form == Form::Plain && own.value.to_decimal().is_none() {
                    own.typed = Some(format!("{:.4}…", (own.value.to_f64() * 1e4).trunc() / 1e4));
                }
                let Some(noun) =
                    whole.unit.noun.as_ref().filter(|it| is_alike && whole.unit.role == Role::Amount && it.one != "%")
                else {
                    continue;
                };
                let is_open = own.unit.role == Role::Amount
                    && noun.measure.is_some()
                    && matches!(own.form, Form::Plain | Form::Fraction | Form::Mixed);
                if own.unit.noun.is_none() && (is_open || own.unit.role == Role::Implied) {
                    own.unit = Unit { per: own.unit.per.take(), ..Unit::of(Some(noun.clone())) };
                }
            }
        }
    }

    /// Conversions of the text's own numbers come first. The last step ends on `shown`, unless that is `None`.
    pub fn steps(&self, story: &Story, shown: Option<&str>) -> Vec<Step> {
        let is_result = |place: usize| self.calculations.binary_search_by_key(&place, |it| it.result).is_ok();
        let converts = |it: &Calculation| {
            let [left, right] = it.operands;
            !is_result(left)
                && !is_result(right)
                && story.conversion(it.op, &self.amounts[left], &self.amounts[right]).is_some()
        };
        let (first, rest): (Vec<_>, Vec<_>) = self.calculations.iter().partition(|it| converts(it));
        let ending = |it: &Calculation| shown.filter(|_| it.result + 1 == self.amounts.len());
        first.into_iter().chain(rest).map(|it| self.step(story, it, ending(it))).collect()
    }

    fn step(&self, story: &Story, calculation: &Calculation, shown: Option<&str>) -> Step {
        let (&Calculation { op, operands, result }, reading) = (calculation, story.words.0);
        let ([left, right], result) = (operands.map(|it| &self.amounts[it]), &self.amounts[result]);
        let texts = |write: &dyn Fn(&Amount) -> String| Texts {
            left: write(left),
            right: write(right),
            result: match shown {
                // A name says whose the number is.
                Some(name) if matches!(op, Op::Min | Op::Max) => format!("{}: {name}", write(result)),
                Some(shown) => shown.to_owned(),
                None => write(result),
            },
            order: left.value.cmp(&right.value),
        };
        let division = matches!(op, Op::DivDown | Op::DivUp | Op::Rem).then(|| {
            let part = |op: Op| op.apply(&left.value, &right.value).unwrap_or(Rational::ZERO);
            let remainder = Amount { value: part(Op::Rem), typed: None, ..left.clone() };
            let thing = result.unit.noun.as_ref().map(|noun| noun.one.clone());
            Division { quotient: part(Op::DivDown).to_string(), remainder: remainder.number(reading), thing }
        });
        let is_even = op != Op::Rem && Op::Rem.apply(&left.value, &right.value).is_ok_and(|it| it.is_zero());
        let said = if division.is_some() && is_even { Op::Div } else { op };
        let explained = phrase::explained(
            said,
            &texts(&|it| it.with_unit(reading)),
            division.filter(|_| !is_even),
            story.is_chinese,
        );
        let explained = match constants::meaning(story, op, left, right, self.terms(operands[0])) {
            Some(meaning) if story.is_chinese => format!("{explained}（{meaning}）"),
            Some(meaning) => format!("{explained} ({meaning})"),
            None => explained,
        };
        let (bare, unit) = (phrase::bare(op, &texts(&|it| it.number(reading))), result.unit_name());
        Step {
            left: left.value.clone(),
            op,
            right: right.value.clone(),
            result: result.value.clone(),
            unit,
            bare,
            explained,
        }
    }

    /// How many numbers are added up to make an amount.
    fn terms(&self, place: usize) -> usize {
        let (mut open, mut count) = (vec![place], 0);
        while let Some(place) = open.pop() {
            match self.calculations.binary_search_by_key(&place, |it| it.result).map(|at| &self.calculations[at]) {
                Ok(Calculation { op: Op::Add, operands, .. }) => open.extend(operands),
                _ => count += 1,
            }
        }
        count
    }
}
