//! What an answer is worth.

use std::ops::Range;

use mwp_number::Clock;

use super::{AnswerError, region::Region, unit::Unit};
use crate::{EvalError, Expr, ParseErrorKind, Rational, budget::Budget, formula::Formula};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Number(Number),
    Infinity {
        is_negative: bool,
    },
    Time(Clock),
    /// `3:4`. One such as `3:45` may as well be a time.
    Ratio(Vec<Formula>, Option<Clock>),
    /// `17B_{12}`
    InBase {
        digits: String,
        base: u32,
    },
    /// `3 (mod 11)`
    Residue(Number, Formula),
    /// Words, in lower case.
    Text(String),
    /// `(B) 12`: a letter, and what it stands for.
    Choice(String, Box<Self>),
    Equation(Box<Equation>),
    /// Differences that must be positive, each with whether it may be zero.
    Inequality(Vec<(Formula, bool)>),
    Region(Region),
    Group(Shape, Vec<Self>),
    /// Mathematics that is not understood, and so equals only the same signs in the same order.
    Verbatim(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// `1, 2`, in no order.
    List,
    Set,
    /// `1; 2`, in the order asked.
    Sequence,
    /// `7 R 3`
    Remainder,
    /// A tuple or an interval, by whether each bracket is square.
    Brackets(bool, bool),
    /// By rows.
    Matrix {
        columns: usize,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Equation {
    pub left: Value,
    pub right: Value,
    pub subject: Subject,
}

/// What the left side of an equation is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// `x`, `f(x)`, `(x, y)`: it only names the right side.
    Name,
    /// `x + y`: in a reply, it may be what was asked for.
    Quantity,
    Other,
}

/// A number or a formula, with what its writing says of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Number {
    pub amount: Amount,
    /// Its bytes in the text, without its unit.
    pub span: Range<usize>,
    /// The decimal place of the value that the last digit stands for, if it is one decimal number.
    pub places: Option<i32>,
    pub is_percent: bool,
    pub unit: Option<Unit>,
    pub also: Option<Box<Reading>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Amount {
    Exact(Rational),
    Formula(Box<Formula>),
}

/// A second way to read a number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reading {
    /// The letters of `B` or `ACF`, in lower case.
    Text(String),
    /// `5 m` as a product.
    Product(Number),
    /// `5m` as a measure, which it is beside another one.
    Measure(Number),
}

impl Reading {
    pub fn product(&self) -> Option<&Number> {
        if let Self::Product(product) = self { Some(product) } else { None }
    }
}

impl From<Formula> for Amount {
    fn from(formula: Formula) -> Self {
        formula.as_rational().cloned().map_or_else(|| Self::Formula(Box::new(formula)), Self::Exact)
    }
}

impl Amount {
    /// Evaluates text in the spelling of the expression parser. `written` quotes the original for an error.
    pub fn read(plain: &str, written: impl Fn() -> String) -> Result<Self, AnswerError> {
        if let Ok(integer) = plain.parse::<i64>() {
            return Ok(Self::Exact(integer.into()));
        }
        let too_large = AnswerError::TooLarge { limit: "the numbers of an answer may have 10,000 digits" };
        let expr = plain.parse::<Expr>().map_err(|error| match error.kind() {
            ParseErrorKind::NumberTooLarge | ParseErrorKind::TooManyDigits => too_large.clone(),
            _ => AnswerError::Unreadable { text: written() },
        })?;
        let amount = match expr.evaluate(&[]) {
            Err(EvalError::NotRational | EvalError::NotReal | EvalError::UnboundSymbol(_)) => {
                Formula::of(&expr, &mut Budget::new()).map(Self::from)
            }
            exact => exact.map(Self::Exact),
        };
        amount.map_err(|cause| match cause {
            EvalError::TooLarge | EvalError::TooMuchWork => too_large,
            cause => AnswerError::Undefined { text: written(), cause },
        })
    }

    pub fn exact(&self) -> Option<&Rational> {
        if let Self::Exact(value) = self { Some(value) } else { None }
    }

    pub fn formula(&self) -> Formula {
        match self {
            Self::Exact(value) => value.clone().into(),
            Self::Formula(formula) => (**formula).clone(),
        }
    }

    /// The value, or for an irrational one a float beside it.
    pub fn near(&self) -> Option<Rational> {
        match self {
            Self::Exact(value) => Some(value.clone()),
            Self::Formula(formula) => format!("{:e}", formula.near()?).parse().ok(),
        }
    }

    /// Whether no decimal spells the value out.
    pub fn never_ends(&self) -> bool {
        self.exact().is_none_or(|value| value.decimal_places().is_none())
    }
}

impl Number {
    pub fn new(amount: impl Into<Amount>, span: Range<usize>) -> Self {
        Self { amount: amount.into(), span, places: None, is_percent: false, unit: None, also: None }
    }

    /// Whether this is a decimal of at least `min_places` places that `other` rounds to.
    pub fn rounds(&self, other: &Self, min_places: u32) -> bool {
        let is_rounding = || {
            let places = self.places.filter(|&places| i64::from(places) >= i64::from(min_places))?;
            // Every small value rounds to zero, which so says nothing.
            let (rounded, precise) = (self.amount.exact().filter(|value| !value.is_zero())?, other.amount.near()?);
            let scale = Rational::from(10).checked_pow(&i64::from(places).into()).ok()?;
            let half = Rational::new(1, 2).ok()?;
            let steps = precise.abs().checked_mul(&scale).ok()?.checked_add(&half).ok()?.floor();
            Some(steps.checked_div(&scale).ok()? == rounded.abs() && rounded.is_negative() == precise.is_negative())
        };
        is_rounding() == Some(true)
    }

    /// The significant digits of a decimal.
    pub fn digits(&self) -> Option<i32> {
        let size = self.amount.exact()?.to_f64().abs();
        let power: i32 = format!("{size:e}").split_once('e').filter(|_| size > 0.0)?.1.parse().ok()?;
        self.places?.checked_add(power + 1)
    }

    /// Whether this is a float as a program prints it, and agrees with `other` in the 15 digits that a float is sure of.
    pub fn is_float_of(&self, other: &Self) -> bool {
        let agrees = || {
            let places = self.places.filter(|&places| places >= 3)?;
            let last_sure =
                i64::from(places) + 15 - i64::from(self.digits().filter(|digits| (15..=17).contains(digits))?);
            let error = self.amount.exact()?.checked_sub(&other.amount.near()?).ok()?.abs();
            let scale = Rational::from(10).checked_pow(&last_sure.into()).ok()?;
            Some(error.checked_mul(&scale).ok()? <= Rational::new(1, 2).ok()?)
        };
        agrees() == Some(true)
    }

    /// The number with its percent sign left unread.
    pub fn without_percent(&self) -> Self {
        match self.amount.exact().filter(|_| self.is_percent).and_then(|value| value.checked_mul(&100.into()).ok()) {
            Some(number) => {
                Self { amount: Amount::Exact(number), places: self.places.map(|places| places - 2), ..self.clone() }
            }
            None => self.clone(),
        }
    }
}

impl Value {
    /// The value without the name that `x = 6` gives it.
    pub fn unnamed(&self) -> &Self {
        match self {
            Self::Equation(equation) if equation.subject == Subject::Name => &equation.right,
            _ => self,
        }
    }

    pub fn as_number(&self) -> Option<&Number> {
        if let Self::Number(number) = self.unnamed() { Some(number) } else { None }
    }

    pub fn formula(&self) -> Option<Formula> {
        if let Self::Number(number) = self { Some(number.amount.formula()) } else { None }
    }

    pub fn as_time(&self) -> Option<&Clock> {
        if let Self::Time(time) | Self::Ratio(_, Some(time)) = self { Some(time) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Choice(text, _) => Some(text),
            Self::Number(Number { also: Some(also), .. }) if let Reading::Text(text) = &**also => Some(text),
            _ => None,
        }
    }

    /// The values that it holds.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Group(_, items) => items.iter().collect(),
            Self::Equation(equation) => vec![&equation.left, &equation.right],
            Self::Choice(_, value) => vec![value],
            _ => Vec::new(),
        }
    }

    /// Whether it is, or holds, words, a choice's letter or signs that were not understood.
    pub fn has_text(&self) -> bool {
        matches!(self, Self::Verbatim(_))
            || self.unnamed().as_text().is_some()
            || self.unnamed().parts().into_iter().any(Self::has_text)
    }
}
