//! Values that are not rational, by interval arithmetic.

use std::fmt;

use crate::{EvalError, Op, Rational, Value};

/// A real number between two floats. It prints at most 12 digits, and none that the bounds leave in doubt.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Approximation {
    low: f64,
    high: f64,
}

impl Value {
    fn bounds(&self) -> Result<Approximation, EvalError> {
        match self {
            Self::Exact(number) if number.is_zero() => Ok(Approximation { low: 0.0, high: 0.0 }),
            Self::Exact(number) => Approximation::around([number.to_f64()]),
            Self::Approximate(near) => Ok(*near),
        }
    }
}

pub(crate) fn apply(op: Op, left: &Value, right: &Value) -> Result<Value, EvalError> {
    let (a, b) = (left.bounds()?, right.bounds()?);
    let near = match op {
        Op::Root => {
            return apply(Op::Pow, left, &Value::Exact(right.exact().ok_or(EvalError::Imprecise)?.reciprocal()?));
        }
        Op::Min => a.corners(b, f64::min),
        Op::Max => a.corners(b, f64::max),
        Op::DivDown | Op::DivUp => {
            return agreed(op, &apply(Op::Div, left, right)?, &Value::Exact(Rational::ONE));
        }
        Op::Round | Op::AtLeast | Op::More => return agreed(op, left, right),
        Op::Rem | Op::Gcd | Op::Lcm | Op::Same => Err(EvalError::Imprecise),
        Op::Add => a.corners(b, |a, b| a + b),
        Op::Sub => a.corners(b, |a, b| a - b),
        Op::Mul => a.corners(b, |a, b| a * b),
        Op::Div if b.low == 0.0 && b.high == 0.0 => Err(EvalError::DivisionByZero),
        Op::Div if b.may_be_zero() => Err(EvalError::Imprecise),
        Op::Div => a.corners(b, |a, b| a / b),
        Op::Pow if a.low > 0.0 || a.low == 0.0 && b.low > 0.0 => a.corners(b, f64::powf),
        Op::Pow => {
            let is_odd = |integer: Rational| integer.residues(2).0 == 1;
            match right {
                // Rounding may have put a base that is zero on either side of it.
                _ if a.high >= 0.0 && b.low <= 0.0 => Err(EvalError::Imprecise),
                Value::Exact(exponent) if is_odd(exponent.denominator()) => {
                    let keeps_sign = is_odd(exponent.numerator());
                    let power = a.corners(b, |a, b| a.abs().powf(b).copysign(if keeps_sign { a } else { 1.0 }))?;
                    Ok(if a.high >= 0.0 { Approximation { low: power.low.min(0.0), ..power } } else { power })
                }
                Value::Exact(_) if a.high < 0.0 => Err(EvalError::NotReal),
                _ => Err(EvalError::Imprecise),
            }
        }
    };
    near.map(Value::Approximate)
}

/// The exact value of an operator that moves in steps, if it is the same wherever in their bounds the operands lie.
fn agreed(op: Op, left: &Value, right: &Value) -> Result<Value, EvalError> {
    let ends = |value: &Value| match value {
        Value::Exact(number) => [Some(number.clone()), Some(number.clone())],
        Value::Approximate(near) => [near.low, near.high].map(|end| format!("{end:e}").parse::<Rational>().ok()),
    };
    let ([Some(a), Some(b)], [Some(c), Some(d)]) = (ends(left), ends(right)) else { return Err(EvalError::Imprecise) };
    let value = op.apply(&a, &d)?;
    if op.apply(&b, &c)? == value { Ok(Value::Exact(value)) } else { Err(EvalError::Imprecise) }
}

impl Approximation {
    /// The float in the middle of the bounds.
    pub fn to_f64(self) -> f64 {
        self.low.midpoint(self.high)
    }

    pub(crate) fn may_be_zero(self) -> bool {
        self.low <= 0.0 && self.high >= 0.0
    }

    /// Bounds on values that have each been rounded once, or nearly so.
    pub(crate) fn around<const N: usize>(values: [f64; N]) -> Result<Self, EvalError> {
        let low = values.into_iter().fold(f64::INFINITY, f64::min).next_down();
        let high = values.into_iter().fold(f64::NEG_INFINITY, f64::max).next_up();
        let is_finite = values.into_iter().chain([low, high]).all(f64::is_finite);
        is_finite.then_some(Self { low, high }).ok_or(EvalError::Imprecise)
    }

    /// The bounds of an operation that is monotonic in each operand.
    fn corners(self, other: Self, op: impl Fn(f64, f64) -> f64) -> Result<Self, EvalError> {
        let Self { low, high } = self;
        Self::around([op(low, other.low), op(low, other.high), op(high, other.low), op(high, other.high)])
    }
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let round = |value: f64, digits: usize| format!("{value:.0$e}", digits - 1).parse().unwrap_or(value);
        let sure = (1..=12).rev().find(|&digits| round(self.low, digits) == round(self.high, digits));
        match sure.map(|digits| round(self.low, digits)) {
            Some(value) if value == 0.0 || (1e-6..1e12).contains(&value.abs()) => write!(f, "{value}"),
            Some(value) => write!(f, "{value:e}"),
            None => {
                let middle = if self.may_be_zero() { 0.0 } else { round(self.to_f64(), 2) };
                let reach = (self.high - middle).max(middle - self.low);
                write!(f, "{middle} ± {:.1e}", reach * 1.1)
            }
        }
    }
}
