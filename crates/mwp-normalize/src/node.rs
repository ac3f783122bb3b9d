//! The tokens of which expressions are made.

use std::{fmt, str::FromStr};

use crate::{Op, ParseError, Rational, Symbol, parse};

/// A leaf or an operator of an [`Expr`](crate::Expr). It prints as, and parses from, its postfix token.
///
/// Leaves sort as normal forms order them: quantities as in the text, then names, π and numbers.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Node {
    /// A quantity of a problem, by its index in the text: `Quantity(0)` is `n1`.
    Quantity(usize),
    /// Any other name.
    Symbol(Symbol),
    /// π.
    Pi,
    /// A constant.
    Number(Rational),
    /// An operator over the two subtrees before it.
    Op(Op),
}

impl Node {
    pub(crate) fn named(name: &str) -> Self {
        let position = name.strip_prefix('n').filter(|digits| !digits.starts_with('0')).map(str::parse::<u32>);
        match position {
            Some(Ok(position)) => Self::Quantity(position as usize - 1),
            _ if name.eq_ignore_ascii_case("pi") => Self::Pi,
            _ => Self::Symbol(Symbol::new(name)),
        }
    }

    /// The constant, if it is one.
    pub fn as_number(&self) -> Option<&Rational> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Quantity(index) => write!(f, "n{}", *index as u128 + 1),
            Self::Symbol(symbol) => symbol.fmt(f),
            Self::Pi => f.pad("pi"),
            Self::Number(number) => f.pad(&number.to_decimal_or_fraction()),
            // The brackets tell `min()` from a symbol of that name.
            Self::Op(op) if op.is_call() => f.pad(&format!("{op}()")),
            Self::Op(op) => op.fmt(f),
        }
    }
}

impl FromStr for Node {
    type Err = ParseError;

    fn from_str(token: &str) -> Result<Self, ParseError> {
        parse::node(token)
    }
}
