//! Exact equivalence.

use std::fmt;

use crate::{Expr, NormalizeError, algebra::Atoms, budget::Budget};

/// Equal for two expressions only if they are the same function, and always then if they hold no opaque term.
///
/// Its text is the function as a quotient of expanded polynomials in lowest terms. That text is the same in every
/// process and release, so it may be stored.
///
/// ```
/// use mwp_normalize::Expr;
///
/// let key = "(a + b)^2 / (a^2 - b^2)".parse::<Expr>()?.key()?;
/// assert_eq!(key, "1 + 2b / (a - b)".parse::<Expr>()?.key()?);
/// assert_eq!(key.as_str(), "(-a-b)/(-a+b)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(String);

impl Key {
    /// The key's text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Expr {
    /// The [`Key`] of the function that this expression stands for.
    ///
    /// It is exact for `+ - * /` and integer powers, distribution and cancellation included. Any other power, and
    /// any call, is opaque once its arguments are reduced, except that 1 to any power is 1 and exact roots of numbers are taken.
    ///
    /// # Errors
    /// If the expression is undefined everywhere, or too large; [`Expr::fingerprint`] takes larger ones.
    pub fn key(&self) -> Result<Key, NormalizeError> {
        let (mut atoms, budget) = (Atoms::default(), &mut Budget::new());
        let function = atoms.reduce(self, budget)?;
        atoms.text(&function, budget).map(Key)
    }
}
