//! Products of powers of variables.

use smallvec::SmallVec;

use super::Result;
use crate::NormalizeError;

/// A variable, by its number.
pub(crate) type Var = u32;

/// Variables with their positive exponents, the highest variable first, so that the derived order is lexicographic.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Monomial(SmallVec<[(Var, u32); 5]>);

impl Clone for Monomial {
    fn clone(&self) -> Self {
        // A plain copy; the derived one goes element by element.
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Monomial {
    pub fn power(var: Var, exponent: u32) -> Self {
        Self(Some((var, exponent)).filter(|_| exponent > 0).into_iter().collect())
    }

    pub fn powers(&self) -> &[(Var, u32)] {
        &self.0
    }

    pub fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    pub fn degree(&self, var: Var) -> u32 {
        self.0.binary_search_by(|power| var.cmp(&power.0)).map_or(0, |at| self.0[at].1)
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        let mut product = SmallVec::new();
        let mut rest = self.powers();
        for &(var, mut exponent) in other.powers() {
            while let Some(&power) = rest.first().filter(|power| power.0 >= var) {
                rest = &rest[1..];
                if power.0 == var {
                    exponent = exponent.checked_add(power.1).ok_or(NormalizeError::TooLarge)?;
                } else {
                    product.push(power);
                }
            }
            product.push((var, exponent));
        }
        product.extend_from_slice(rest);
        Ok(Self(product))
    }

    /// The quotient, if `divisor` divides this.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        let divides = divisor.0.iter().all(|&(var, exponent)| self.degree(var) >= exponent);
        divides.then(|| self.map(|var, exponent| exponent - divisor.degree(var)))
    }

    pub fn gcd(&self, other: &Self) -> Self {
        self.map(|var, exponent| exponent.min(other.degree(var)))
    }

    /// The part over the variables that are `wanted`.
    pub fn only(&self, wanted: impl Fn(Var) -> bool) -> Self {
        self.map(|var, exponent| if wanted(var) { exponent } else { 0 })
    }

    pub fn rename(&mut self, name: impl Fn(Var) -> Var) {
        self.0.iter_mut().for_each(|power| power.0 = name(power.0));
        self.0.sort_unstable_by(|a, b| b.cmp(a));
    }

    fn map(&self, exponent: impl Fn(Var, u32) -> u32) -> Self {
        Self(self.0.iter().map(|&(var, old)| (var, exponent(var, old))).filter(|power| power.1 > 0).collect())
    }
}
