//! The table of operators.

use std::fmt;

use crate::{Chain, EvalError, Rational};

/// A binary operator. Those after [`Op::Pow`] are written as calls, such as `gcd(12, 18)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
    /// `^`
    Pow,
    /// `root(a, n)`: the `n`th root.
    Root,
    /// `floor(a / b)`
    DivDown,
    /// `ceil(a / b)`
    DivUp,
    /// `mod(a, b)`: what `floor(a / b)` leaves over.
    Rem,
    /// `round(a, places)`: halves go away from zero, and -2 places are hundreds.
    Round,
    /// `gcd(a, b)`
    Gcd,
    /// `lcm(a, b)`
    Lcm,
    /// `min(a, b)`
    Min,
    /// `max(a, b)`
    Max,
    /// `atleast(a, b)`: 1 if a ≥ b, else 0.
    AtLeast,
    /// `more(a, b)`: 1 if a > b, else 0.
    More,
    /// `same(a, b)`: 1 if a = b, else 0.
    Same,
}

/// How tightly a construct binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Sum,
    Product,
    Sign,
    Power,
    Leaf,
}

/// How an operator stands among its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Writing {
    /// `a + b`
    Between(Precedence),
    /// `gcd(a, b)`
    Call,
    /// `floor(a / b)`
    AroundQuotient,
}

type Value = fn(&Rational, &Rational) -> Result<Rational, EvalError>;

impl Op {
    /// Every operator.
    pub const ALL: &[Self] = {
        use Op::*;
        &[Add, Sub, Mul, Div, Pow, Root, DivDown, DivUp, Rem, Round, Gcd, Lcm, Min, Max, AtLeast, More, Same]
    };

    fn row(self) -> (&'static str, Writing, Value) {
        use Writing::{AroundQuotient, Between, Call};
        match self {
            Self::Add => ("+", Between(Precedence::Sum), Rational::checked_add),
            Self::Sub => ("-", Between(Precedence::Sum), Rational::checked_sub),
            Self::Mul => ("*", Between(Precedence::Product), Rational::checked_mul),
            Self::Div => ("/", Between(Precedence::Product), Rational::checked_div),
            Self::Pow => ("^", Between(Precedence::Power), Rational::checked_pow),
            Self::Root => ("root", Call, |a, degree| a.checked_pow(&degree.reciprocal()?)),
            Self::DivDown => ("floor", AroundQuotient, |a, b| Ok(a.checked_div(b)?.floor())),
            Self::DivUp => ("ceil", AroundQuotient, |a, b| Ok(-(-a).checked_div(b)?.floor())),
            Self::Rem => ("mod", Call, |a, b| a.checked_sub(&a.checked_div(b)?.floor().checked_mul(b)?)),
            Self::Round => ("round", Call, round),
            Self::Gcd => ("gcd", Call, Rational::gcd),
            Self::Lcm => ("lcm", Call, lcm),
            Self::Min => ("min", Call, |a, b| Ok(a.min(b).clone())),
            Self::Max => ("max", Call, |a, b| Ok(a.max(b).clone())),
            Self::AtLeast => ("atleast", Call, |a, b| Ok(i64::from(a >= b).into())),
            Self::More => ("more", Call, |a, b| Ok(i64::from(a > b).into())),
            Self::Same => ("same", Call, |a, b| Ok(i64::from(a == b).into())),
        }
    }

    /// Calculates `left op right`.
    ///
    /// # Errors
    /// If the result is undefined, not rational or too large.
    pub fn apply(self, left: &Rational, right: &Rational) -> Result<Rational, EvalError> {
        self.row().2(left, right)
    }

    /// The operator's sign or name.
    pub fn as_str(self) -> &'static str {
        self.row().0
    }

    /// Whether it is written as a call, and not between its operands.
    pub fn is_call(self) -> bool {
        !matches!(self.writing(), Writing::Between(_))
    }

    /// Whether its operands may change places.
    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::Same) || Chain::of(self).is_some_and(Chain::is_call)
    }

    /// Whether its value is 1 for yes and 0 for no.
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::AtLeast | Self::More | Self::Same)
    }

    /// The operator that is called by this name.
    pub fn called(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|op| op.is_call() && op.as_str().eq_ignore_ascii_case(name))
    }

    pub(crate) fn writing(self) -> Writing {
        self.row().1
    }

    pub(crate) fn precedence(self) -> Precedence {
        if let Writing::Between(precedence) = self.writing() { precedence } else { Precedence::Leaf }
    }
}

fn round(value: &Rational, places: &Rational) -> Result<Rational, EvalError> {
    let scale = Rational::from(10).checked_pow(places)?;
    let magnitude = value.abs().checked_mul(&scale)?.checked_add(&Rational::new(1, 2)?)?.floor().checked_div(&scale)?;
    Ok(if value.is_negative() { -magnitude } else { magnitude })
}

fn lcm(a: &Rational, b: &Rational) -> Result<Rational, EvalError> {
    if a.is_zero() { Ok(Rational::ZERO) } else { Ok(a.checked_div(&a.gcd(b)?)?.checked_mul(b)?.abs()) }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
