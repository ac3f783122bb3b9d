//! Values as a calculator gives them: exact if they can be, and approximate if not.

use std::{f64::consts::PI, fmt};

use crate::{
    Approximation, EvalError, Expr, Node, NormalizeError, Rational, Visit, algebra::Atoms, approximation,
    budget::Budget, evaluate::leaf_value,
};

/// What [`Expr::calculate`] finds. It prints as `3/2`, or as `≈ 1.41421356237`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A rational number.
    Exact(Rational),
    /// A number that is not known to be rational.
    Approximate(Approximation),
}

impl Value {
    /// The number, if it is exact.
    pub fn exact(&self) -> Option<&Rational> {
        if let Self::Exact(number) = self { Some(number) } else { None }
    }

    /// The number as a float, which is infinite if it is beyond all floats.
    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Exact(number) => number.to_f64(),
            Self::Approximate(near) => near.to_f64(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(number) => number.fmt(f),
            Self::Approximate(near) => f.pad(&format!("≈ {near}")),
        }
    }
}

impl Expr {
    /// As [`Expr::evaluate`], but a value that is not rational is approximated, unless what made it so cancels.
    ///
    /// ```
    /// let calculate = |text: &str| text.parse::<mwp_normalize::Expr>().unwrap().calculate(&[3.into()]).unwrap();
    /// assert_eq!(calculate("n1 / 2").to_string(), "3/2");
    /// assert_eq!(calculate("pi * n1^2").to_string(), "≈ 28.2743338823");
    /// assert_eq!(calculate("pi * n1^2 / pi").to_string(), "9");
    /// ```
    ///
    /// # Errors
    /// If a step is undefined, past a limit or beyond floating point, or a symbol has no value.
    pub fn calculate(&self, quantities: &[Rational]) -> Result<Value, EvalError> {
        let value = self.step_by_step(quantities);
        if !matches!(value, Ok(Value::Approximate(_)) | Err(EvalError::Imprecise)) {
            return value;
        }
        match Atoms::default().reduce(&self.substitute(quantities), &mut Budget::new()) {
            Err(NormalizeError::Undefined(cause)) => Err(cause),
            // Only once every step is known to be defined may one of them cancel.
            Ok(function) => value.map(|near| function.fraction.as_constant().cloned().map_or(near, Value::Exact)),
            Err(_) => value,
        }
    }

    /// Steps are exact for as long as they can be.
    pub(crate) fn step_by_step(&self, quantities: &[Rational]) -> Result<Value, EvalError> {
        self.steps_within(quantities, &mut Budget::new())
    }

    pub(crate) fn steps_within(&self, quantities: &[Rational], budget: &mut Budget) -> Result<Value, EvalError> {
        self.fold(|visit| match visit {
            Visit::Leaf(Node::Pi) => Approximation::around([PI]).map(Value::Approximate),
            Visit::Leaf(leaf) => leaf_value(leaf, quantities).map(Value::Exact),
            Visit::Apply(op, left, right) => {
                let exact = match (&left, &right) {
                    (Value::Exact(left), Value::Exact(right)) => budget.apply(op, left, right),
                    _ => Err(EvalError::NotRational),
                };
                match exact {
                    Err(EvalError::NotRational) => approximation::apply(op, &left, &right),
                    exact => exact.map(Value::Exact),
                }
            }
        })
    }
}
