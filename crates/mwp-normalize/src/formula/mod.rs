//! Exact values beyond the rational functions that keys know: radicals, complex numbers, exponentials and logarithms.
//!
//! Every rule here is true wherever both of its sides are defined, so formulas that are found equal are equal. The
//! converse holds for rational functions and for sums of roots of numbers, but not for opaque terms.

mod atom;
mod function;
mod power;
mod sum;

use std::fmt;

use atom::{Atom, Nature};
pub use function::Function;
use sum::Sum;

use crate::{EvalError, Expr, Node, Op, Rational, Visit, budget::Budget};

type Result<T> = std::result::Result<T, EvalError>;

/// A quotient, not in lowest terms. Its divisor is 1 or has several terms.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Formula {
    above: Sum,
    below: Sum,
}

impl From<Rational> for Formula {
    fn from(number: Rational) -> Self {
        Sum::constant(number).into()
    }
}

impl From<Sum> for Formula {
    fn from(above: Sum) -> Self {
        Self { above, below: Sum::constant(Rational::ONE) }
    }
}

impl From<Atom> for Formula {
    fn from(atom: Atom) -> Self {
        Sum::term(Rational::ONE, vec![(atom, Rational::ONE)]).into()
    }
}

impl Formula {
    pub fn variable(name: &str) -> Self {
        Atom::leaf(name, Nature::Unknown, None).into()
    }

    pub fn pi() -> Self {
        Atom::leaf("π", Nature::Positive, Some(std::f64::consts::PI)).into()
    }

    pub fn e() -> Self {
        Atom::leaf("ℯ", Nature::Positive, Some(std::f64::consts::E)).into()
    }

    pub fn i() -> Self {
        Atom::imaginary().into()
    }

    pub fn of(expr: &Expr, budget: &mut Budget) -> Result<Self> {
        expr.fold(|visit| match visit {
            Visit::Leaf(Node::Number(number)) => Ok(number.clone().into()),
            Visit::Leaf(Node::Pi) => Ok(Self::pi()),
            Visit::Leaf(name) => Ok(Self::variable(&name.to_string())),
            Visit::Apply(op, left, right) => Self::apply(&left, op, &right, budget),
        })
    }

    pub fn apply(&self, op: Op, other: &Self, budget: &mut Budget) -> Result<Self> {
        if let (Some(left), Some(right)) = (self.as_rational(), other.as_rational()) {
            match budget.apply(op, left, right) {
                Err(EvalError::NotRational | EvalError::NotReal) => {}
                exact => return exact.map(Self::from),
            }
        }
        match op {
            Op::Add if self.below == other.below => {
                Self::quotient(self.above.clone().plus(&other.above, budget)?, self.below.clone(), budget)
            }
            Op::Add => {
                let (left, right) = (self.above.times(&other.below, budget)?, other.above.times(&self.below, budget)?);
                Self::quotient(left.plus(&right, budget)?, self.below.times(&other.below, budget)?, budget)
            }
            Op::Sub => self.apply(Op::Add, &other.negated(), budget),
            Op::Mul => {
                Self::quotient(self.above.times(&other.above, budget)?, self.below.times(&other.below, budget)?, budget)
            }
            Op::Div => {
                Self::quotient(self.above.times(&other.below, budget)?, self.below.times(&other.above, budget)?, budget)
            }
            Op::Pow => self.power(other, budget),
            Op::Root => self.power(&Self::from(Rational::ONE).apply(Op::Div, other, budget)?, budget),
            call => Ok(Atom::call(&call.to_string(), &[self, other], Nature::Unknown, None, budget)?.into()),
        }
    }

    fn quotient(above: Sum, below: Sum, budget: &mut Budget) -> Result<Self> {
        if below.is_zero() {
            return Err(EvalError::DivisionByZero);
        }
        if below.as_rational().is_some_and(Rational::is_one) || above.is_zero() {
            return Ok(above.into());
        }
        match below.inverse(budget)? {
            Some(inverse) => Ok(above.times(&inverse, budget)?.into()),
            None => Ok(above.multiple_of(&below, budget)?.map_or(Self { above, below }, Self::from)),
        }
    }

    #[must_use]
    pub fn negated(&self) -> Self {
        Self { above: self.above.negated(), below: self.below.clone() }
    }

    pub fn as_rational(&self) -> Option<&Rational> {
        self.as_sum()?.as_rational()
    }

    fn as_sum(&self) -> Option<&Sum> {
        self.below.as_rational().map(|_| &self.above)
    }

    pub fn is_constant(&self) -> bool {
        self.atoms().all(Atom::is_constant)
    }

    fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.above.atoms().chain(self.below.atoms())
    }

    /// The float near a real constant.
    pub fn near(&self) -> Option<f64> {
        Some(self.above.near()? / self.below.near()?).filter(|near| near.is_finite())
    }

    pub fn equals(&self, other: &Self, budget: &mut Budget) -> Result<bool> {
        let (mut left, mut right) = (self.above.times(&other.below, budget)?, other.above.times(&self.below, budget)?);
        if left == right {
            return Ok(true);
        }
        // Two numbers of one sign are equal if their squares are, which undoes a nested root.
        let are_close =
            left.near().zip(right.near()).is_some_and(|(a, b)| a.abs() > 1e-6 && (a / b - 1.0).abs() < 1e-9);
        for _ in 0..if are_close { 2 } else { 0 } {
            (left, right) = (left.times(&left, budget)?, right.times(&right, budget)?);
        }
        Ok(left == right)
    }

    /// The constant that this is the other times, if there is one.
    pub fn ratio_to(&self, other: &Self, budget: &mut Budget) -> Result<Option<Self>> {
        let (left, right) = (self.above.times(&other.below, budget)?, other.above.times(&self.below, budget)?);
        let Some(like) = right.first_variables() else { return Ok(None) };
        let (above, below) = (left.coefficient(&like), right.coefficient(&like));
        let is_multiple = !above.is_zero() && left.times(&below, budget)? == right.times(&above, budget)?;
        is_multiple.then(|| Self::quotient(above, below, budget)).transpose()
    }

    /// A formula with the same zeros that divides by no variable.
    pub fn without_divisors(&self, budget: &mut Budget) -> Result<Self> {
        Ok(self.above.times(&self.above.divisors(), budget)?.into())
    }
}

/// The text by which a formula is known inside an opaque term.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_sum() {
            Some(sum) => sum.fmt(f),
            None => write!(f, "({})/({})", self.above, self.below),
        }
    }
}
