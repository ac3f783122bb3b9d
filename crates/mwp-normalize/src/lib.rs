//! Exact arithmetic expressions: parsing, normal forms, equivalence and answer checking.

#![forbid(unsafe_code)]

mod budget;
mod error;
mod evaluate;
mod expr;
mod node;
mod parse;
mod print;
mod rational;
mod rules;
#[cfg(feature = "serde")]
mod serde_impls;
mod skeleton;
mod tree;

pub use error::{EvalError, NormalizeError, ParseError, ParseErrorKind, UnknownName};
pub use expr::{Expr, Notation};
pub use node::{Node, Op, Symbol};
pub use rational::Rational;
pub use rules::Rules;
pub use skeleton::Skeleton;

/// The version of the spellings that `Expr::canonical` chooses. It changes whenever any canonical tree does.
pub const CANONICAL_VERSION: u32 = 1;
