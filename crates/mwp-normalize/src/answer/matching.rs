//! Whether two values are the same answer. The recursion follows groups, whose depth is limited as they are read.

use mwp_number::{Clock, calendar::HALF_DAY};

use super::{
    Checker, Mismatch,
    region::Region,
    value::{Amount, Equation, Number, Reading, Shape, Subject, Value},
};
use crate::{Op, Rational, budget::Budget, formula::Formula};

/// The steps that looking at one pair costs, which bounds the matching of long lists.
const PAIR_STEPS: usize = 20;

pub struct Matching<'c> {
    pub rules: &'c Checker,
    pub budget: &'c mut Budget,
}

impl Matching<'_> {
    pub fn same(&mut self, given: &Value, expected: &Value) -> bool {
        use Value::*;
        if self.budget.spend(PAIR_STEPS).is_err() {
            return false;
        }
        match (given, expected) {
            (Equation(given), Equation(expected)) => self.equations(given, expected),
            (Equation(given), _) => given.subject != Subject::Other && self.same(&given.right, expected),
            (_, Equation(expected)) => expected.subject == Subject::Name && self.same(given, &expected.right),
            _ if given.as_text().is_some() && given.as_text() == expected.as_text() => true,
            (Choice(..), Choice(..)) => false,
            (Choice(_, given), _) => self.same(given, expected),
            (_, Choice(_, expected)) => self.same(given, expected),
            (Number(given) | Residue(given, _), Number(expected)) | (Number(given), Residue(expected, _)) => {
                self.numbers(given, expected).is_none()
            }
            (Residue(given, modulus), Residue(expected, other)) => {
                let difference = given.amount.formula().apply(Op::Sub, &expected.amount.formula(), self.budget);
                let turns = difference.and_then(|difference| difference.apply(Op::Div, modulus, self.budget));
                self.equal(modulus, other) && turns.is_ok_and(|it| it.as_rational().is_some_and(Rational::is_integer))
            }
            _ if let Some((given, expected)) = given.as_time().zip(expected.as_time()) => same_time(given, expected),
            (Time(given), Number(expected)) => {
                given.hour_alone.is_some_and(|hour| expected.amount.exact() == Some(&hour.into()))
            }
            (Ratio(given, _), Ratio(expected, _)) => self.proportional(given, expected),
            (Inequality(given), Inequality(expected)) => self.paired(given, expected, |this, given, expected| {
                let ratio = given.0.ratio_to(&expected.0, this.budget).ok().flatten();
                given.1 == expected.1 && ratio.and_then(|ratio| ratio.near()).is_some_and(|ratio| ratio > 0.0)
            }),
            (Region(_), _) | (_, Region(_)) => self::Region::of(given)
                .zip(self::Region::of(expected))
                .is_some_and(|(given, expected)| given.equals(&expected, self.budget)),
            (Group(shape, given), Group(other, expected))
                if given.len() > 1 && expected.len() > 1 || shape == other =>
            {
                self.groups((*shape, given), (*other, expected))
            }
            (Group(Shape::Set, one), _) if one.len() == 1 => self.same(&one[0], expected),
            (_, Group(Shape::Set, one)) if one.len() == 1 => self.same(given, &one[0]),
            (Group(Shape::List, choices), run) | (run, Group(Shape::List, choices)) => {
                let letters = choices.iter().map(|choice| choice.as_text().filter(|letter| letter.len() == 1));
                letters.collect::<Option<Vec<_>>>().is_some_and(|mut letters| {
                    letters.sort_unstable();
                    run.as_text() == Some(&letters.concat())
                })
            }
            (Infinity { .. } | InBase { .. } | Verbatim(_), _) => given == expected,
            _ => false,
        }
    }

    fn equal(&mut self, a: &Formula, b: &Formula) -> bool {
        a.equals(b, self.budget) == Ok(true)
    }

    fn equations(&mut self, given: &Equation, expected: &Equation) -> bool {
        let are_named = given.subject == Subject::Name && expected.subject == Subject::Name;
        let is_function = |it: &Equation| it.right.formula().is_some_and(|right| !right.is_constant());
        // `y = 2x` and `f(x) = 2x` give one function, but `x = 4` and `y = 4` are two lines.
        let is_y_or_call = |it: &Equation| it.left.as_text().is_none_or(|name| name == "y");
        let have_one_name = self.same(&given.left, &expected.left)
            || are_named
                && (given.left.as_text().is_none() || expected.left.as_text().is_none())
                && !is_function(given)
            || are_named && is_y_or_call(given) && is_y_or_call(expected);
        if have_one_name && self.same(&given.right, &expected.right) {
            return true;
        }
        // Where `x = 3` is expected, `2x + 1 = 7` may be only the question again.
        let is_solved = expected.subject == Subject::Name && !is_function(expected);
        let mut zero_form = |it: &Equation| {
            it.left
                .formula()?
                .apply(Op::Sub, &it.right.formula()?, self.budget)
                .ok()?
                .without_divisors(self.budget)
                .ok()
        };
        let Some((form, expected)) = zero_form(given).zip(zero_form(expected)) else { return false };
        let is_zero_form = given.right.as_number().and_then(|it| it.amount.exact()).is_some_and(Rational::is_zero);
        (!is_solved || is_zero_form) && matches!(form.ratio_to(&expected, self.budget), Ok(Some(_)))
    }

    fn proportional(&mut self, given: &[Formula], expected: &[Formula]) -> bool {
        let is_zero = |term: &Formula| term.as_rational().is_some_and(Rational::is_zero);
        let Some(at) = expected.iter().position(|term| !is_zero(term)) else { return given == expected };
        given.len() == expected.len()
            && !is_zero(&given[at])
            && given.iter().zip(expected).all(|(own, other)| {
                let crossed =
                    (own.apply(Op::Mul, &expected[at], self.budget), other.apply(Op::Mul, &given[at], self.budget));
                matches!(crossed, (Ok(left), Ok(right)) if self.equal(&left, &right))
            })
    }

    fn groups(&mut self, (shape, given): (Shape, &[Value]), (other, expected): (Shape, &[Value])) -> bool {
        use Shape::*;
        let is_tuple = |shape: Shape, items: &[Value]| match shape {
            Brackets(false, false) | Sequence => true,
            Brackets(true, true) => items.len() > 2,
            Matrix { columns } => columns == 1 || columns == items.len(),
            // `1, 2` is no interval.
            List => items.len() > 2 || has_names(items),
            Set | Remainder | Brackets(..) => false,
        };
        let is_ordered = match (shape, other) {
            (List, List) => has_names(given) != has_names(expected),
            (List | Set | Sequence, Set) | (Set | Sequence, List) => false,
            (List | Remainder, Sequence) | (Sequence, Remainder) => true,
            (Matrix { .. }, Matrix { .. }) if shape != other => return false,
            (_, List) if !has_names(expected) => return false,
            _ if shape == other || is_tuple(shape, given) && is_tuple(other, expected) => true,
            _ => return false,
        };
        if is_ordered {
            let (given, expected) = (by_name(given), by_name(expected));
            return given.len() == expected.len() && given.iter().zip(expected).all(|(a, b)| self.same(a, b));
        }
        self.paired(given, expected, Self::same)
    }

    /// Whether each item has a partner of its own.
    fn paired<T>(&mut self, given: &[T], expected: &[T], same: impl Fn(&mut Self, &T, &T) -> bool) -> bool {
        let mut free: Vec<&T> = expected.iter().collect();
        given.len() == expected.len()
            && given.iter().all(|item| {
                free.iter().position(|other| same(self, item, other)).map(|partner| free.swap_remove(partner)).is_some()
            })
    }

    /// How two numbers differ, if they do.
    pub fn numbers(&mut self, given: &Number, expected: &Number) -> Option<Mismatch> {
        let mismatch = self.measures(given, expected)?;
        let is_measure = |it: &Number| it.unit.is_some() || matches!(it.also.as_deref(), Some(Reading::Measure(_)));
        let other_reading = |it: &'_ Number, beside: &Number| match it.also.as_deref() {
            Some(Reading::Product(product)) if !is_measure(beside) => Some(product.clone()),
            Some(Reading::Measure(measure)) if beside.unit.is_some() => Some(measure.clone()),
            _ => None,
        };
        match (other_reading(given, expected), other_reading(expected, given)) {
            (Some(given), _) => self.measures(&given, expected),
            (_, Some(expected)) => self.measures(given, &expected),
            _ => Some(mismatch),
        }
    }

    fn measures(&mut self, given: &Number, expected: &Number) -> Option<Mismatch> {
        let ratio = given.unit.zip(expected.unit).map_or(Some(Rational::ONE), |(own, other)| other.in_terms_of(own));
        let as_written = self.amounts(given, expected);
        if ratio.as_ref().is_some_and(Rational::is_one) || self.rules.ignore_units && as_written.is_none() {
            return as_written;
        }
        let converted =
            ratio.and_then(|ratio| expected.amount.formula().apply(Op::Mul, &ratio.into(), self.budget).ok());
        match converted.map(|amount| Number::new(amount, 0..0)) {
            Some(expected) if self.agree(given, &expected) => None,
            _ => as_written.or(Some(Mismatch::Unit)),
        }
    }

    fn amounts(&mut self, given: &Number, expected: &Number) -> Option<Mismatch> {
        if self.agree(given, expected) {
            return None;
        }
        if given.is_percent != expected.is_percent && self.agree(&given.without_percent(), &expected.without_percent())
        {
            return (!self.rules.ignore_percent).then_some(Mismatch::Percent);
        }
        Some(if given.amount.exact().zip(expected.amount.exact()).is_some_and(|(a, b)| a.abs() == b.abs()) {
            Mismatch::Sign
        } else if given.rounds(expected, 0) || expected.rounds(given, 0) {
            Mismatch::Rounded
        } else {
            Mismatch::Value
        })
    }

    fn agree(&mut self, given: &Number, expected: &Number) -> bool {
        let is_equal = match (&given.amount, &expected.amount) {
            (Amount::Exact(given), Amount::Exact(expected)) => given == expected,
            (given, expected) => self.equal(&given.formula(), &expected.formula()),
        };
        is_equal
            || given.rounds(expected, 3) && given.digits() >= Some(3) && expected.amount.never_ends()
            || given.is_float_of(expected)
            || expected.is_float_of(given)
            || self.rules.places.is_some_and(|places| given.rounds(expected, places) || expected.rounds(given, places))
            || self.is_within_tolerance(given, expected) == Some(true)
    }

    fn is_within_tolerance(&self, given: &Number, expected: &Number) -> Option<bool> {
        let Checker { tolerance, relative_tolerance, .. } = self.rules;
        if tolerance.is_zero() && relative_tolerance.is_zero() {
            return None;
        }
        let (given, expected) = (given.amount.near()?, expected.amount.near()?);
        let allowed = relative_tolerance.checked_mul(&expected.abs()).ok()?.max(tolerance.clone());
        Some(given.checked_sub(&expected).ok()?.abs() <= allowed)
    }
}

/// `4:30` is `4:30 p.m.`, as a number is itself with a unit.
fn same_time(a: &Clock, b: &Clock) -> bool {
    let completes =
        |open: &Clock, full: &Clock| open.is_open && full.has_half && open.minutes + HALF_DAY == full.minutes;
    a.minutes == b.minutes || completes(a, b) || completes(b, a)
}

fn name(item: &Value) -> Option<&str> {
    if let Value::Equation(equation) = item { equation.left.as_text() } else { None }
}

/// Whether each item has a name of its own, as in `x = 1, y = 2`.
fn has_names(items: &[Value]) -> bool {
    let mut names: Vec<_> = items.iter().filter_map(name).collect();
    names.sort_unstable();
    names.dedup();
    names.len() == items.len()
}

/// `y = 2, x = 1` stands for `(1, 2)`.
fn by_name(items: &[Value]) -> Vec<&Value> {
    let mut sorted: Vec<&Value> = items.iter().collect();
    if has_names(items) && items.iter().all(|item| matches!(name(item), Some("x" | "y" | "z" | "a" | "b" | "c" | "d")))
    {
        sorted.sort_by_key(|item| name(item));
    }
    sorted
}
