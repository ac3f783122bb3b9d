//! Expressions as quotients of polynomials in lowest terms, on which equivalence is decided.

mod factor;
mod fraction;
mod function;
mod gcd;
mod modular;
mod monomial;
mod poly;

pub(crate) use factor::factors;
pub(crate) use fraction::Fraction;
pub(crate) use function::{Atom, Atoms, Function};
pub(crate) use modular::{Field, mix};
pub(crate) use monomial::{Monomial, Var};
pub(crate) use poly::Poly;

pub(crate) type Result<T> = std::result::Result<T, crate::NormalizeError>;
