//! What can go wrong, and where.

use std::ops::Range;

use thiserror::Error;

use crate::{Expr, Node, Rational, Symbol, budget::Exhausted};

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
    #[error("`{}` has no value", Node::Quantity(*.0))]
    UnboundQuantity(usize),
    /// The expression holds a name.
    #[error("`{0}` has no value")]
    UnboundSymbol(Symbol),
}

impl From<Exhausted> for EvalError {
    fn from(_: Exhausted) -> Self {
        Self::TooMuchWork
    }
}

/// Why an expression has no normal form.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum NormalizeError {
    /// The expression is undefined whatever its symbols stand for.
    #[error(transparent)]
    Undefined(EvalError),
    /// The work or the result would pass a limit.
    #[error("the expression is too large to normalize: it is past the limit on work or on the size of numbers")]
    TooLarge,
}

impl From<Exhausted> for NormalizeError {
    fn from(_: Exhausted) -> Self {
        Self::TooLarge
    }
}

impl From<EvalError> for NormalizeError {
    fn from(error: EvalError) -> Self {
        match error {
            EvalError::TooLarge | EvalError::TooMuchWork => Self::TooLarge,
            undefined => Self::Undefined(undefined),
        }
    }
}

/// Why a text is not an expression, and where.
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("{kind}")]
pub struct ParseError {
    kind: ParseErrorKind,
    span: Range<usize>,
}

impl ParseError {
    pub(crate) fn new(kind: ParseErrorKind, span: Range<usize>) -> Self {
        Self { kind, span }
    }

    /// What is wrong.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// The bytes of the text that are at fault. For [`Expr::from_postfix`], the positions of the nodes.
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
    /// The text is longer than [`Expr::MAX_TEXT_BYTES`].
    #[error("the expression is longer than {} bytes", Expr::MAX_TEXT_BYTES)]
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

/// A name that is none of the [`Rules`](crate::Rules), or no [`Notation`](crate::Notation).
#[derive(Debug, Clone, PartialEq, Eq, Error)]
#[error("unknown name {name:?}: expected {expected}")]
pub struct UnknownName {
    pub(crate) name: String,
    pub(crate) expected: &'static str,
}
