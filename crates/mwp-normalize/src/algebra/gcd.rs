//! Greatest common divisors of polynomials. Each is primitive: see [`Poly::primitive`].

use super::{Field, Monomial, Poly, Result, Var, mix};
use crate::{NormalizeError, Rational, budget::Budget};

/// Each level of recursion drops a variable; past this many, the work is refused.
const MAX_DEPTH: usize = 100;

/// Neither may be zero.
pub(super) fn gcd(a: &Poly, b: &Poly, budget: &mut Budget) -> Result<Poly> {
    Gcd { budget, depth: 0 }.of(a, b)
}

/// The product of the factors in which `var` does not stand.
pub(super) fn content(poly: &Poly, var: Var, budget: &mut Budget) -> Result<Poly> {
    Gcd { budget, depth: 0 }.content(poly, var)
}

struct Gcd<'a> {
    budget: &'a mut Budget,
    depth: usize,
}

impl Gcd<'_> {
    fn of(&mut self, a: &Poly, b: &Poly) -> Result<Poly> {
        if a.as_constant().is_some() || b.as_constant().is_some() {
            return Ok(Poly::one());
        }
        self.budget.spend(4 * (a.weight() + b.weight()))?;
        let (in_a, in_b) = (a.common_monomial(), b.common_monomial());
        let monomial = Poly::term(in_a.gcd(&in_b), Rational::ONE);
        if a.terms().len() == 1 || b.terms().len() == 1 {
            return Ok(monomial);
        }
        if self.depth == MAX_DEPTH {
            return Err(NormalizeError::TooLarge);
        }
        let a = a.over_monomial(&in_a).primitive(self.budget)?;
        let b = b.over_monomial(&in_b).primitive(self.budget)?;
        self.depth += 1;
        let common = self.of_primitive(a, b)?;
        self.depth -= 1;
        if common.is_one() { Ok(monomial) } else { common.times(&monomial, self.budget) }
    }

    fn of_primitive(&mut self, a: Poly, b: Poly) -> Result<Poly> {
        if a == b {
            return Ok(a);
        }
        let (in_a, in_b) = (a.vars(), b.vars());
        if in_a != in_b {
            let unshared = |var| in_a.binary_search(&var).is_err() || in_b.binary_search(&var).is_err();
            if in_a.iter().all(|&var| unshared(var)) {
                return Ok(Poly::one());
            }
            return self.of_coefficients(&[&a, &b], unshared);
        }
        self.budget.spend(in_a.len().saturating_mul(a.terms().len() + b.terms().len()))?;
        let Some(var) = in_a.into_iter().min_by_key(|&var| a.degree(var).min(b.degree(var))) else { return Ok(a) };
        if self.proves_absent(&a, &b, var)? {
            return self.of_coefficients(&[&a, &b], |other| other == var);
        }
        let (a, b) = if a.terms().last() < b.terms().last() { (b, a) } else { (a, b) };
        if a.over(&b, self.budget)?.is_some() { Ok(b) } else { self.euclid(a, b, var) }
    }

    fn content(&mut self, poly: &Poly, var: Var) -> Result<Poly> {
        self.budget.spend(2 * poly.weight())?;
        self.of_coefficients(&[poly], |other| other == var)
    }

    fn of_coefficients(&mut self, polys: &[&Poly], outer: impl Fn(Var) -> bool) -> Result<Poly> {
        let mut coefficients: Vec<Poly> = polys.iter().flat_map(|poly| poly.coefficients_in(&outer)).collect();
        coefficients.sort_by_key(|poly| poly.terms().len());
        let mut coefficients = coefficients.into_iter();
        let mut common = coefficients.next().unwrap_or_else(Poly::one).primitive(self.budget)?;
        while !common.is_one()
            && let Some(next) = coefficients.next()
        {
            common = self.of(&common, &next)?;
        }
        Ok(common)
    }

    /// Euclid's algorithm in `var`, with each remainder freed of its content.
    fn euclid(&mut self, a: Poly, b: Poly, var: Var) -> Result<Poly> {
        let (in_a, in_b) = (self.content(&a, var)?, self.content(&b, var)?);
        let common = self.of(&in_a, &in_b)?;
        let (mut a, mut b) = (a.without(&in_a, self.budget)?, b.without(&in_b, self.budget)?);
        while b.degree(var) > 0 {
            let remainder = self.pseudo_remainder(a, &b, var)?;
            if remainder.is_zero() {
                return b.times(&common, self.budget);
            }
            let content = self.content(&remainder, var)?;
            (a, b) = (b, remainder.without(&content, self.budget)?.primitive(self.budget)?);
        }
        Ok(common)
    }

    fn pseudo_remainder(&mut self, mut rest: Poly, divisor: &Poly, var: Var) -> Result<Poly> {
        let degree = divisor.degree(var);
        let lead = divisor.over_monomial(&Monomial::power(var, degree));
        while let top = rest.degree(var)
            && top >= degree
        {
            let multiple = rest.filter(|term| term.degree(var) == top).over_monomial(&Monomial::power(var, degree));
            let taken = multiple.negated().times(divisor, self.budget)?;
            rest = rest.times(&lead, self.budget)?.plus(taken, self.budget)?;
        }
        Ok(rest)
    }

    /// Whether the polynomials are coprime at one point of the other variables, modulo a prime. As neither loses its
    /// degree there, that proves that `var` stands in no common factor: the usual case, and Euclid's slowest.
    fn proves_absent(&mut self, a: &Poly, b: &Poly, var: Var) -> Result<bool> {
        const MAX_DENSE_DEGREE: u32 = 1000;
        let field = Field::FIXED;
        let degree = a.degree(var).max(b.degree(var));
        if degree > MAX_DENSE_DEGREE {
            return Ok(false);
        }
        self.budget.spend((degree * degree) as usize)?;
        let (Some(mut a), Some(mut b)) = (image(a, var), image(b, var)) else { return Ok(false) };
        while let Some(&lead) = b.last() {
            while a.len() >= b.len() {
                let (top, shift) = (a[a.len() - 1], a.len() - b.len());
                a.iter_mut().for_each(|value| *value = field.mul(*value, lead));
                a[shift..].iter_mut().zip(&b).for_each(|(value, &by)| *value = field.sub(*value, field.mul(top, by)));
                while a.pop_if(|value| *value == 0).is_some() {}
            }
            (a, b) = (b, a);
        }
        Ok(a.len() == 1)
    }
}

/// The coefficients of `var` at a fixed point of the other variables, unless the leading one vanishes there.
fn image(poly: &Poly, var: Var) -> Option<Vec<u64>> {
    let field = Field::FIXED;
    let mut image = vec![0; poly.degree(var) as usize + 1];
    for (monomial, coefficient) in poly.terms() {
        let point = |other| if other == var { 1 } else { mix(other as u64) % field.prime() };
        let sum = &mut image[monomial.degree(var) as usize];
        *sum = field.add(*sum, field.term(monomial, field.residue(coefficient)?, point));
    }
    (image.last() != Some(&0)).then_some(image)
}
