//! Powers and roots.

use super::{Atom, Formula, Nature, Result, Sum, sum::Product};
use crate::{EvalError, Op, Rational, budget::Budget};

/// Trial division stops here. What is left counts as a prime, which may miss an equality but makes no false one.
const LARGEST_DIVISOR: u64 = 20_000;

impl Formula {
    /// Each term of the exponent makes a factor of its own, so that `2^(x+1)` is `2 · 2^x`.
    pub(super) fn power(&self, exponent: &Self, budget: &mut Budget) -> Result<Self> {
        let Some(terms) = exponent.as_sum() else { return self.exponential(exponent, &Rational::ONE, budget) };
        let mut power = Self::from(Rational::ONE);
        for (product, coefficient) in terms.terms() {
            let factor = match product.is_empty() {
                true => self.rational_power(coefficient, budget)?,
                false => self.exponential(&Sum::term(Rational::ONE, product.clone()).into(), coefficient, budget)?,
            };
            power = power.apply(Op::Mul, &factor, budget)?;
        }
        Ok(power)
    }

    /// This to the power of `times · exponent`.
    fn exponential(&self, exponent: &Self, times: &Rational, budget: &mut Budget) -> Result<Self> {
        let raised = |base: &Self, exponent: &Self, is_positive: bool, budget: &mut Budget| {
            let near = base.near().zip(exponent.near()).map(|(base, exponent)| base.powf(exponent));
            let is_positive = is_positive && !exponent.atoms().any(Atom::is_imaginary);
            Atom::call(
                "^",
                &[base, exponent],
                if is_positive { Nature::Positive } else { Nature::Unknown },
                near,
                budget,
            )
        };
        if let Some(factors) = self.positive_factors(budget)? {
            let factor = |(atom, own): (Atom, Rational)| {
                let base = atom.radicand().map_or_else(|| atom.clone().into(), |radicand| radicand.clone().into());
                Ok((raised(&base, exponent, true, budget)?, budget.apply(Op::Mul, &own, times)?))
            };
            let factors = factors.into_iter().map(factor).collect::<Result<_>>()?;
            return Ok(Sum::of_factors(Rational::ONE, factors, budget)?.into());
        }
        let exponent = exponent.apply(Op::Div, &times.denominator().into(), budget)?;
        Ok(Sum::term(Rational::ONE, vec![(raised(self, &exponent, false, budget)?, times.numerator())]).into())
    }

    /// The primes and other atoms of a single term, if all are positive.
    pub(super) fn positive_factors(&self, budget: &mut Budget) -> Result<Option<Product>> {
        match self.as_sum().and_then(Sum::as_term) {
            Some((product, coefficient)) if !coefficient.is_negative() && self.atoms().all(Atom::is_positive) => {
                Ok(Some([primes(coefficient, budget)?, product.clone()].concat()))
            }
            _ => Ok(None),
        }
    }

    fn rational_power(&self, exponent: &Rational, budget: &mut Budget) -> Result<Self> {
        if exponent.is_negative() {
            return Self::from(Rational::ONE).apply(Op::Div, &self.rational_power(&-exponent, budget)?, budget);
        }
        if exponent.is_integer() {
            return Self::quotient(self.above.raised(exponent, budget)?, self.below.raised(exponent, budget)?, budget);
        }
        // A root goes into a quotient only if that cannot part two negative numbers.
        let sign = self.below.near().filter(|near| near.abs() > 1e-9).map(|near| near > 0.0);
        let (above, below) = match sign {
            Some(true) => (self.above.clone(), self.below.clone()),
            Some(false) => (self.above.negated(), self.below.negated()),
            None => return Ok(Sum::term(Rational::ONE, vec![opaque_root(self, exponent, budget)?]).into()),
        };
        Self::quotient(above.root(exponent, budget)?, below.root(exponent, budget)?, budget)
    }
}

impl Sum {
    /// To a whole, positive power.
    fn raised(&self, exponent: &Rational, budget: &mut Budget) -> Result<Self> {
        if let Some((product, coefficient)) = self.as_term() {
            let factors = scaled(product, exponent, budget)?;
            return Self::of_factors(budget.apply(Op::Pow, coefficient, exponent)?, factors, budget);
        }
        let mut power = self.clone();
        for _ in 1..exponent.to_i64().ok_or(EvalError::TooLarge)? {
            budget.spend(1)?;
            power = power.times(self, budget)?;
        }
        Ok(power)
    }

    /// To a positive power that is not whole. An odd root is the real one, and the square root of −1 is `i`.
    fn root(&self, exponent: &Rational, budget: &mut Budget) -> Result<Self> {
        let Some(first) = self.first_coefficient() else { return Ok(Self::default()) };
        let is_odd = |integer: Rational| integer.residues(2).0 == 1;
        let is_odd_root = is_odd(exponent.denominator());
        let mut factors = primes(&first.abs(), budget)?;
        let mut rest = self.times(&Self::constant(first.abs().reciprocal()?), budget)?;
        let mut sign = Rational::ONE;
        if let Some((product, _)) = self.as_term() {
            let (positive, others): (Product, Product) = product.iter().cloned().partition(|it| it.0.is_positive());
            factors.extend(positive);
            rest = Self::term(if first.is_negative() { (-1).into() } else { Rational::ONE }, others.clone());
            // √(x³) is x^(3/2), but √(x²) is not x, nor is √(xy) always √x·√y.
            let is_safe = others.iter().all(|it| !it.0.is_imaginary())
                && (is_odd_root
                    || !first.is_negative() && matches!(&others[..], [(_, own)] if is_odd(own.numerator())));
            if is_safe {
                factors.extend(others);
                sign = if first.is_negative() && is_odd(exponent.numerator()) { (-1).into() } else { Rational::ONE };
                rest = Self::constant(Rational::ONE);
            }
        }
        let mut factors = scaled(&factors, exponent, budget)?;
        match rest.as_rational() {
            Some(one) if one.is_one() => {}
            Some(_) if exponent.denominator() == 2.into() => factors.push((Atom::imaginary(), exponent.numerator())),
            _ => {
                let (radicand, near) = (Formula::from(rest.clone()), rest.near());
                factors.push((Atom::call("", &[&radicand], Nature::Radicand(rest), near, budget)?, exponent.clone()));
            }
        }
        Self::of_factors(sign, factors, budget)
    }
}

fn opaque_root(base: &Formula, exponent: &Rational, budget: &mut Budget) -> Result<(Atom, Rational)> {
    let degree = exponent.denominator().into();
    Ok((Atom::call("root", &[base, &degree], Nature::Unknown, None, budget)?, exponent.numerator()))
}

fn scaled(factors: &Product, by: &Rational, budget: &mut Budget) -> Result<Product> {
    factors.iter().map(|(atom, exponent)| Ok((atom.clone(), budget.apply(Op::Mul, exponent, by)?))).collect()
}

/// The prime factors of a positive number, with their exponents.
fn primes(number: &Rational, budget: &mut Budget) -> Result<Product> {
    let mut factors = Vec::new();
    for (mut rest, sign) in [(number.numerator(), 1), (number.denominator(), -1)] {
        for divisor in std::iter::once(2).chain((3..LARGEST_DIVISOR).step_by(2)) {
            if rest.to_i64().is_some_and(|rest| rest < (divisor * divisor) as i64) {
                break;
            }
            budget.spend(rest.words())?;
            let (prime, mut count) = (Rational::from(divisor as i64), 0_i64);
            while rest.residues(divisor).0 == 0 {
                (rest, count) = (budget.apply(Op::Div, &rest, &prime)?, count + sign);
            }
            factors.extend((count != 0).then(|| (Atom::prime(&prime), count.into())));
        }
        if !rest.is_one() {
            budget.spend(rest.words().pow(2))?;
            factors.push(match budget.apply(Op::Root, &rest, &2.into()) {
                Ok(root) => (Atom::prime(&root), (2 * sign).into()),
                Err(_) => (Atom::prime(&rest), sign.into()),
            });
        }
    }
    Ok(factors)
}
