//! Why a calculation or a text has no value. A number and an expression share these, so that their results mix.

use std::{fmt, ops::Range, sync::Arc};

use thiserror::Error;

use crate::Rational;

/// The longest text that is parsed as an expression.
pub const MAX_EXPRESSION_BYTES: usize = 2 << 20;

/// Why an expression has no exact value.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum EvalError {
    /// A divisor is zero, or zero has a negative exponent.
    #[error("division by zero")]
    DivisionByZero,
    /// `0^0`.
    #[error("0^0 has no value")]
    ZeroToZero,
    /// The expression holds `pi` or an inexact root.
    #[error("the value is not a rational number")]
    NotRational,
    /// An even root of a negative number.
    #[error("an even root of a negative number has no real value")]
    NotReal,
    /// A numerator or denominator would pass [`Rational::MAX_DIGITS`].
    #[error("a number would have more than {} digits", Rational::MAX_DIGITS)]
    TooLarge,
    /// Too many operations on very long numbers.
    #[error("the calculation is past the limit on work: too many operations on very long numbers")]
    TooMuchWork,
    /// An approximation would overflow, or would divide by a number that it cannot tell from zero.
    #[error("the value is not rational, and floating point cannot approximate it")]
    Imprecise,
    /// No value was given for the quantity with this index.
    #[error("`n{}` has no value", *.0 as u128 + 1)]
    UnboundQuantity(usize),
    /// The expression holds a name.
    #[error("`{0}` has no value")]
    UnboundSymbol(Symbol),
}

/// Why a text is not an expression, and where.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("{kind}")]
pub struct ParseError {
    kind: ParseErrorKind,
    span: Range<usize>,
}

impl ParseError {
    /// An error at these bytes.
    pub fn new(kind: ParseErrorKind, span: Range<usize>) -> Self {
        Self { kind, span }
    }

    /// What is wrong.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// The bytes of the text that are at fault. For an expression made of nodes, their positions.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// The cause of a [`ParseError`].
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// There is nothing to read.
    #[error("the expression is empty")]
    Empty,
    /// The text is longer than [`MAX_EXPRESSION_BYTES`].
    #[error("the expression is longer than {MAX_EXPRESSION_BYTES} bytes")]
    TooLong,
    /// A character that belongs to no token.
    #[error("unexpected character {0:?}")]
    UnexpectedCharacter(char),
    /// A prefix or postfix token that is no number, name or operator.
    #[error("expected a number, a name or an operator, with spaces between them")]
    InvalidToken,
    /// Not a number, or a fraction over zero.
    #[error("expected a number such as 4, -0.25 or 3/2")]
    InvalidNumber,
    /// A number with more than [`Rational::MAX_DIGITS`] digits.
    #[error("the number has more than {} digits", Rational::MAX_DIGITS)]
    NumberTooLarge,
    /// The numbers together are too long to read.
    #[error("the expression holds too many very long numbers")]
    TooManyDigits,
    /// An operator lacks an operand.
    #[error("an operand is missing")]
    MissingOperand,
    /// Two operands have no operator to join them.
    #[error("an operator is missing")]
    MissingOperator,
    /// A bracket without a partner.
    #[error("this bracket has no partner")]
    UnmatchedBracket,
    /// A bracket closed by one of another shape.
    #[error("this bracket is closed by one of another shape")]
    MismatchedBracket,
    /// A call such as `sin(x)`.
    #[error(
        "the functions are sqrt, root, floor, ceil, round, mod, gcd, lcm, min, max, atleast, more and same; to multiply, write `*` before the bracket"
    )]
    UnknownFunction,
    /// A call with too few or too many arguments.
    #[error("the function takes another number of arguments")]
    Arguments,
    /// A second `=`, or one inside brackets.
    #[error("an equation has one `=`, outside all brackets")]
    MisplacedEquals,
    /// An equation with no unknown, or with several.
    #[error("an equation needs exactly one unknown, such as `x`")]
    NoSingleUnknown,
    /// An equation that is not linear in its unknown after clearing fractions.
    #[error("the equation is not linear in its unknown")]
    NotLinear,
    /// An equation that no value, or every value, satisfies.
    #[error("the equation has no single solution")]
    NoSingleSolution,
    /// An equation past the limit on work.
    #[error("the equation is too large to rearrange")]
    EquationTooLarge,
}

/// A name other than `pi` and the quantities, such as `x` or `price`. Symbols come from parsing.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(Arc<str>);

impl Symbol {
    /// A symbol as the parser has found it. Any other name may not be read back.
    #[doc(hidden)]
    pub fn new(name: &str) -> Self {
        Self(name.into())
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
