//! The factors that are not taken apart.

use std::{cmp::Ordering, fmt, sync::Arc};

use super::{Formula, Result, Sum};
use crate::{EvalError, Rational, budget::Budget};

/// How deep opaque terms may nest, which bounds the recursion of dropping one.
const MAX_DEPTH: u8 = 16;

/// Two atoms are the same if their texts are.
#[derive(Debug, Clone)]
pub struct Atom(Arc<Facts>);

#[derive(Debug)]
struct Facts {
    text: String,
    nature: Nature,
    near: Option<f64>,
    is_constant: bool,
    depth: u8,
}

#[derive(Debug)]
pub enum Nature {
    /// What stands under a root: a prime or a sum. A whole power of it is multiplied out.
    Radicand(Sum),
    Positive,
    Unknown,
}

impl Atom {
    pub fn leaf(text: &str, nature: Nature, near: Option<f64>) -> Self {
        Self(Arc::new(Facts { text: text.to_owned(), nature, near, is_constant: near.is_some(), depth: 0 }))
    }

    pub fn prime(prime: &Rational) -> Self {
        Self::leaf(&prime.to_string(), Nature::Radicand(Sum::constant(prime.clone())), Some(prime.to_f64()))
    }

    pub fn imaginary() -> Self {
        Self(Arc::new(Facts { text: "ⅈ".into(), nature: Nature::Unknown, near: None, is_constant: true, depth: 0 }))
    }

    pub fn call(
        name: &str,
        arguments: &[&Formula],
        nature: Nature,
        near: Option<f64>,
        budget: &mut Budget,
    ) -> Result<Self> {
        let inner = || arguments.iter().flat_map(|argument| argument.atoms());
        let depth = inner().map(|atom| atom.0.depth + 1).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(EvalError::TooMuchWork);
        }
        budget.spend(arguments.iter().map(|argument| argument.above.size() + argument.below.size()).sum())?;
        let texts: Vec<String> = arguments.iter().map(ToString::to_string).collect();
        let (text, near) = (format!("{name}({})", texts.join(",")), near.filter(|near| near.is_finite()));
        Ok(Self(Arc::new(Facts { text, nature, near, is_constant: inner().all(Self::is_constant), depth })))
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn near(&self) -> Option<f64> {
        self.0.near
    }

    pub fn is_constant(&self) -> bool {
        self.0.is_constant
    }

    pub fn is_imaginary(&self) -> bool {
        self.text() == "ⅈ"
    }

    pub fn is_positive(&self) -> bool {
        matches!(self.0.nature, Nature::Positive) || self.near().is_some_and(|near| near > 1e-9)
    }

    pub fn radicand(&self) -> Option<&Sum> {
        if let Nature::Radicand(sum) = &self.0.nature { Some(sum) } else { None }
    }
}

impl PartialEq for Atom {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl Eq for Atom {}

impl PartialOrd for Atom {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Atom {
    fn cmp(&self, other: &Self) -> Ordering {
        self.text().cmp(other.text())
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
