//! Equivalence: a proof that two expressions are the same, or that they are not.

use std::hash::{BuildHasher, RandomState};

use crate::{Expr, Node, NormalizeError, Op, Rational, Value, Visit, budget::Budget, formula::Formula};

/// The points tried for one where two expressions differ: fewer for a long pair, so that the work stays bounded.
const POINTS: usize = 48;
const NODES_AT_ALL_POINTS: usize = 100_000;

/// What [`Expr::compare`] finds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Comparison {
    is_equivalent: bool,
    is_exact: bool,
}

impl Comparison {
    /// Whether the two are the same function.
    pub fn is_equivalent(self) -> bool {
        self.is_equivalent
    }

    /// Whether that is proven, and not inferred from their fingerprints.
    pub fn is_exact(self) -> bool {
        self.is_exact
    }
}

impl Expr {
    /// Whether two expressions are the same function, wherever both are defined.
    ///
    /// They are if their [keys](Expr::key) are equal, or if the laws of roots and powers make them so. They are not if
    /// their keys differ and hold no opaque term, or if their values differ at some point.
    ///
    /// ```
    /// use mwp_normalize::{Expr, NormalizeError};
    ///
    /// let same = |a: &str, b: &str| a.parse::<Expr>().unwrap().is_equivalent_to(&b.parse().unwrap());
    /// assert_eq!(same("√8", "2√2"), Ok(true));
    /// assert_eq!(same("√(a + b)", "√a + √b"), Ok(false));
    /// assert_eq!(same("min(a, b) + max(a, b)", "a + b"), Err(NormalizeError::Undecided));
    /// ```
    ///
    /// # Errors
    /// As for [`Expr::key`], and if opaque terms leave the question open.
    pub fn is_equivalent_to(&self, other: &Self) -> Result<bool, NormalizeError> {
        if self.key()? == other.key()? { Ok(true) } else { self.is_equivalent_despite_keys(other) }
    }

    /// As [`Expr::is_equivalent_to`], but expressions too large for a key are compared by their
    /// [fingerprints](Expr::fingerprint), under a fresh seed so that no pair can be written to collide.
    ///
    /// ```
    /// use mwp_normalize::Expr;
    ///
    /// let comparison = "(a + b + c)^1000".parse::<Expr>()?.compare(&"(-c - b - a)^1000".parse()?)?;
    /// assert!(comparison.is_equivalent() && !comparison.is_exact());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If either is undefined everywhere or too large even for a fingerprint, or if opaque terms leave the question open.
    pub fn compare(&self, other: &Self) -> Result<Comparison, NormalizeError> {
        match self.is_equivalent_to(other) {
            Err(NormalizeError::TooLarge) => {
                let seed = RandomState::new().hash_one(());
                let is_equivalent =
                    self.fingerprint(seed)? == other.fingerprint(seed)? || self.is_equivalent_despite_keys(other)?;
                Ok(Comparison { is_equivalent, is_exact: false })
            }
            exact => Ok(Comparison { is_equivalent: exact?, is_exact: true }),
        }
    }

    fn is_equivalent_despite_keys(&self, other: &Self) -> Result<bool, NormalizeError> {
        if !self.has_opaque_term() && !other.has_opaque_term() || self.differs_somewhere(other) {
            return Ok(false);
        }
        let budget = &mut Budget::new();
        let mut is_equal = || Formula::of(self, budget)?.equals(&Formula::of(other, budget)?, budget);
        if is_equal() == Ok(true) { Ok(true) } else { Err(NormalizeError::Undecided) }
    }

    /// Whether it has a call or a power that depends on a name or is not rational.
    fn has_opaque_term(&self) -> bool {
        let budget = &mut Budget::new();
        let constant = self.fold(|visit: Visit<'_, Option<Rational>>| match visit {
            Visit::Leaf(leaf) => Ok(leaf.as_number().cloned()),
            Visit::Apply(op, left, right) => {
                let is_rational = matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Div)
                    || op == Op::Pow && right.as_ref().is_some_and(Rational::is_integer);
                let value = left.zip(right).and_then(|(left, right)| budget.apply(op, &left, &right).ok());
                if is_rational || value.is_some() { Ok(value) } else { Err(()) }
            }
        });
        constant.is_err()
    }

    fn differs_somewhere(&self, other: &Self) -> bool {
        let difference = Self::binary(Op::Sub, self.clone(), other.clone());
        let is_name = |node: &&Node| matches!(node, Node::Symbol(_) | Node::Quantity(_));
        let mut names: Vec<&Node> = difference.nodes().iter().filter(is_name).collect();
        names.sort();
        names.dedup();
        let points =
            if names.is_empty() { 1 } else { (NODES_AT_ALL_POINTS / difference.nodes().len()).clamp(1, POINTS) };
        let budget = &mut Budget::new();
        (0..points).any(|point| {
            let place = |node: &Node| names.binary_search(&node).map_or(node.clone(), |name| coordinate(point, name));
            match Self::from_valid(difference.nodes().iter().map(place).collect()).steps_within(&[], budget) {
                Ok(Value::Exact(value)) => !value.is_zero(),
                Ok(Value::Approximate(near)) => !near.may_be_zero(),
                Err(_) => false,
            }
        })
    }
}

/// A name's value at a point. The points go round whole, fractional, signed and large numbers.
fn coordinate(point: usize, name: usize) -> Node {
    let mixed = ((point * 1_009 + name + 1) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let draw = ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40) as i64;
    let (above, below) = match point % 6 {
        0 => (draw % 12 + 1, 1),
        1 => (draw % 97 + 1, 13),
        2 => (draw % 25 - 12, 1),
        3 => (draw % 195 - 97, 13),
        4 => (draw % 97 + 1, 101),
        _ => (draw % 2_001 - 1_000, 1),
    };
    Node::Number(Rational::new(above, below).unwrap_or(Rational::ONE))
}
