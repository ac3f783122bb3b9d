#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod algebra;
mod answer;
mod approximation;
mod budget;
mod calculate;
mod canonical;
mod chain;
mod compare;
mod error;
mod evaluate;
mod expr;
mod fingerprint;
mod formula;
mod key;
mod node;
mod op;
mod parse;
mod print;
mod rules;
#[cfg(feature = "serde")]
mod serde_impls;
mod skeleton;
mod spell_out;
mod tree;

pub use answer::{Answer, AnswerError, Checker, Mismatch, Slip, Verdict};
pub use approximation::Approximation;
pub use calculate::Value;
pub use canonical::CANONICAL_VERSION;
pub use chain::{Chain, Term};
pub use compare::Comparison;
pub use error::{NormalizeError, UnknownName};
pub use expr::{Expr, Notation, Visit};
pub use fingerprint::Fingerprint;
pub use key::Key;
pub use mwp_number::{EvalError, ParseError, ParseErrorKind, Rational, Symbol};
pub use node::Node;
pub use op::Op;
pub use rules::Rules;
pub use skeleton::Skeleton;
