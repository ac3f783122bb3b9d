//! Quotients of polynomials.

use super::{Poly, Result, Var, gcd::gcd, poly::distinct};
use crate::{EvalError, NormalizeError, Rational, budget::Budget};

/// A quotient in lowest terms with a primitive denominator, so that each function has exactly one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fraction {
    above: Poly,
    below: Poly,
}

impl From<Poly> for Fraction {
    fn from(above: Poly) -> Self {
        Self { above, below: Poly::one() }
    }
}

impl Fraction {
    /// `below` must not be zero.
    pub fn new(above: Poly, below: Poly, budget: &mut Budget) -> Result<Self> {
        if above.is_zero() {
            return Ok(above.into());
        }
        let (above, below) = cancel(above, below, budget)?;
        Self::from_coprime(above, below, budget)
    }

    pub fn from_coprime(above: Poly, below: Poly, budget: &mut Budget) -> Result<Self> {
        let factor = below.scale(budget)?.reciprocal()?;
        Ok(Self { above: above.scaled(&factor, budget)?, below: below.scaled(&factor, budget)? })
    }

    pub fn above(&self) -> &Poly {
        &self.above
    }

    pub fn below(&self) -> &Poly {
        &self.below
    }

    pub fn as_constant(&self) -> Option<&Rational> {
        self.above.as_constant().filter(|_| self.below.is_one())
    }

    pub fn weight(&self) -> usize {
        self.above.weight() + self.below.weight()
    }

    /// The variables in rising order.
    pub fn vars(&self) -> Vec<Var> {
        distinct(self.above.occurrences().chain(self.below.occurrences()))
    }

    pub fn rename(self, name: impl Fn(Var) -> Var, budget: &mut Budget) -> Result<Self> {
        Self::from_coprime(self.above.rename(&name), self.below.rename(&name), budget)
    }

    pub fn negated(self) -> Self {
        Self { above: self.above.negated(), ..self }
    }

    /// `factor` must not be zero.
    pub fn scaled(self, factor: &Rational, budget: &mut Budget) -> Result<Self> {
        Ok(Self { above: self.above.scaled(factor, budget)?, ..self })
    }

    pub fn reciprocal(self, budget: &mut Budget) -> Result<Self> {
        if self.above.is_zero() {
            return Err(EvalError::DivisionByZero.into());
        }
        Self::from_coprime(self.below, self.above, budget)
    }

    pub fn plus(self, other: Self, budget: &mut Budget) -> Result<Self> {
        if self.below == other.below {
            return Self::new(self.above.plus(other.above, budget)?, self.below, budget);
        }
        // Only a factor that the denominators share can cancel from the sum.
        let shared = gcd(&self.below, &other.below, budget)?;
        let (own, others) = (self.below.without(&shared, budget)?, other.below.without(&shared, budget)?);
        let above = product(self.above, &others, budget)?.plus(product(other.above, &own, budget)?, budget)?;
        let (above, shared) = cancel(above, shared, budget)?;
        Ok(Self { above, below: product(product(own, &others, budget)?, &shared, budget)? })
    }

    pub fn times(self, other: Self, budget: &mut Budget) -> Result<Self> {
        if self.above.is_zero() || other.above.is_zero() {
            return Ok(Poly::default().into());
        }
        let (a, d) = cancel(self.above, other.below, budget)?;
        let (c, b) = cancel(other.above, self.below, budget)?;
        Ok(Self { above: product(a, &c, budget)?, below: product(b, &d, budget)? })
    }

    pub fn pow(self, exponent: i64, budget: &mut Budget) -> Result<Self> {
        let base = if exponent < 0 { self.reciprocal(budget)? } else { self };
        let exponent = exponent.unsigned_abs().try_into().map_err(|_| NormalizeError::TooLarge)?;
        Ok(Self { above: base.above.pow(exponent, budget)?, below: base.below.pow(exponent, budget)? })
    }
}

fn product(a: Poly, b: &Poly, budget: &mut Budget) -> Result<Poly> {
    if b.is_one() { Ok(a) } else { a.times(b, budget) }
}

fn cancel(a: Poly, b: Poly, budget: &mut Budget) -> Result<(Poly, Poly)> {
    if a.as_constant().is_some() || b.as_constant().is_some() {
        return Ok((a, b));
    }
    let common = gcd(&a, &b, budget)?;
    Ok((a.without(&common, budget)?, b.without(&common, budget)?))
}
