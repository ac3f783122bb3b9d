//! Exact numbers, and the one reader of the ways to write them. The solver, the answer checker, the calculator and the
//! file readers all spell numbers through it, so they cannot disagree.
//!
//! ```
//! use mwp_number::{Digits, Rational, spelled};
//!
//! assert_eq!(Digits::number("1,250.50 dollars").value()?, Rational::new(2501, 2)?);
//! assert_eq!(spelled("two point five litres"), Some((Rational::new(5, 2)?, 14)));
//! assert_eq!(spelled("两个半小时"), Some((Rational::new(5, 2)?, 9)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Digits`] and [`spelled`] read the number that a text starts with. [`scan`] finds all the quantities of a word
//! problem, and leaves out the numbers that count nothing.
#![forbid(unsafe_code)]

pub mod calendar;
mod date;
mod digits;
mod error;
pub mod folded;
mod language;
mod quantity;
mod rational;
mod scan;
mod traditional;
pub mod units;

pub use crate::{
    date::is_date,
    digits::{Digits, Groups, plain_number, superscript, vulgar_fraction},
    error::{EvalError, MAX_EXPRESSION_BYTES, ParseError, ParseErrorKind, Symbol},
    language::Language,
    quantity::{Kind, Quantity},
    rational::Rational,
    scan::{Clock, Found, Numbers, parts_named, scan, spelled},
};
