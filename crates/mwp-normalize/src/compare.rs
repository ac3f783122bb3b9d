//! Equivalence of expressions of any size.

use std::hash::{BuildHasher, RandomState};

use crate::{Expr, NormalizeError};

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

    /// Whether their keys decided it, and not their fingerprints.
    pub fn is_exact(self) -> bool {
        self.is_exact
    }
}

impl Expr {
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
    /// If either is undefined everywhere, or too large even for a fingerprint.
    pub fn compare(&self, other: &Self) -> Result<Comparison, NormalizeError> {
        match self.is_equivalent_to(other) {
            Err(NormalizeError::TooLarge) => {
                let seed = RandomState::new().hash_one(());
                Ok(Comparison { is_equivalent: self.fingerprint(seed)? == other.fingerprint(seed)?, is_exact: false })
            }
            exact => Ok(Comparison { is_equivalent: exact?, is_exact: true }),
        }
    }
}
