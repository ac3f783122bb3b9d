//! What an answer is worth.

use super::AnswerError;
use crate::{EvalError, Expr, ParseErrorKind, Rational};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Exact(Rational),
    /// An expression with `pi`, an inexact root or a letter, and the float nearest to it if it has a value.
    Symbolic(Expr, Option<Rational>),
    /// A time or a ratio, which equals only itself.
    Label(String),
}

impl Value {
    /// Evaluates text in the spelling of the expression parser. `written` quotes the original for an error.
    pub fn read(plain: &str, written: impl Fn() -> String) -> Result<Self, AnswerError> {
        let too_large = AnswerError::TooLarge { limit: "the numbers of an answer may have 10,000 digits" };
        let expr = plain.parse::<Expr>().map_err(|error| match error.kind() {
            ParseErrorKind::NumberTooLarge | ParseErrorKind::TooManyDigits => too_large.clone(),
            _ => AnswerError::Unreadable { text: written() },
        })?;
        match expr.step_by_step(&[]) {
            Ok(crate::Value::Exact(value)) => Ok(Self::Exact(value)),
            Ok(near) => Ok(Self::Symbolic(expr, near.to_f64().to_string().parse().ok())),
            Err(EvalError::Imprecise | EvalError::UnboundSymbol(_)) => Ok(Self::Symbolic(expr, None)),
            Err(EvalError::TooLarge | EvalError::TooMuchWork) => Err(too_large),
            Err(cause) => Err(AnswerError::Undefined { text: written(), cause }),
        }
    }

    pub fn exact(&self) -> Option<&Rational> {
        if let Self::Exact(value) = self { Some(value) } else { None }
    }

    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Symbolic(left, _), Self::Symbolic(right, _)) => left.is_equivalent_to(right) == Ok(true),
            _ => self == other,
        }
    }

    /// The value, or for an irrational one its nearest neighbour among floats.
    pub fn near(&self) -> Option<Rational> {
        match self {
            Self::Exact(value) => Some(value.clone()),
            Self::Symbolic(_, near) => near.clone(),
            Self::Label(_) => None,
        }
    }

    /// Whether no decimal spells the value out.
    pub fn never_ends(&self) -> bool {
        self.exact().is_none_or(|value| value.decimal_places().is_none())
    }
}
