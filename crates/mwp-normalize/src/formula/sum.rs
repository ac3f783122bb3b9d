//! Sums of products of atoms, with rational coefficients and exponents.

use std::{collections::BTreeMap, fmt};

use super::{Atom, Result};
use crate::{Op, Rational, budget::Budget};

/// The steps that making one factor of a term costs, beyond its arithmetic.
const FACTOR_STEPS: usize = 8;

/// Atoms in order, with their exponents. That of a radicand lies between 0 and 1, and that of `i` is 1.
pub type Product = Vec<(Atom, Rational)>;

/// No coefficient is zero.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Sum(BTreeMap<Product, Rational>);

impl Sum {
    pub fn constant(number: Rational) -> Self {
        Self::term(number, Vec::new())
    }

    /// The product must be in its normal form.
    pub fn term(coefficient: Rational, product: Product) -> Self {
        Self((!coefficient.is_zero()).then_some((product, coefficient)).into_iter().collect())
    }

    /// The normal form of a coefficient times any factors.
    pub fn of_factors(coefficient: Rational, factors: Product, budget: &mut Budget) -> Result<Self> {
        let mut sum = Self::default();
        sum.add_products(vec![(factors, coefficient)], budget)?;
        Ok(sum)
    }

    fn add_products(&mut self, mut due: Vec<(Product, Rational)>, budget: &mut Budget) -> Result<()> {
        while let Some((factors, mut coefficient)) = due.pop() {
            budget
                .spend(FACTOR_STEPS + factors.iter().map(|it| FACTOR_STEPS + it.0.text().len() / 8).sum::<usize>())?;
            let mut product = collected(factors, budget)?;
            let mut whole_radicand = None;
            for (atom, exponent) in &mut product {
                if atom.is_imaginary() {
                    let turns = budget.apply(Op::Rem, exponent, &4.into())?;
                    if turns >= 2.into() {
                        coefficient = -coefficient;
                    }
                    *exponent = budget.apply(Op::Rem, &turns, &2.into())?;
                } else if let Some(prime) = atom.radicand().and_then(Self::as_rational) {
                    let power = budget.apply(Op::Pow, prime, &exponent.floor())?;
                    coefficient = budget.apply(Op::Mul, &coefficient, &power)?;
                    *exponent = budget.apply(Op::Sub, exponent, &exponent.floor())?;
                } else if atom.radicand().is_some() && whole_radicand.is_none() && *exponent >= Rational::ONE {
                    *exponent = budget.apply(Op::Sub, exponent, &Rational::ONE)?;
                    whole_radicand = Some(atom.clone());
                }
            }
            product.retain(|(_, exponent)| !exponent.is_zero());
            match whole_radicand.as_ref().and_then(Atom::radicand) {
                Some(radicand) => due.extend(radicand.times_term(&product, &coefficient, budget)?),
                None => self.add_term(product, &coefficient, budget)?,
            }
        }
        Ok(())
    }

    fn add_term(&mut self, product: Product, coefficient: &Rational, budget: &mut Budget) -> Result<()> {
        let total = budget.apply(Op::Add, &self.0.remove(&product).unwrap_or(Rational::ZERO), coefficient)?;
        if !total.is_zero() {
            self.0.insert(product, total);
        }
        Ok(())
    }

    fn times_term(&self, by: &Product, factor: &Rational, budget: &mut Budget) -> Result<Vec<(Product, Rational)>> {
        let scaled = |(product, coefficient): (&Product, _)| {
            budget.spend(product.len() + by.len())?;
            Ok(([&product[..], by].concat(), budget.apply(Op::Mul, coefficient, factor)?))
        };
        self.terms().map(scaled).collect()
    }

    pub fn plus(mut self, other: &Self, budget: &mut Budget) -> Result<Self> {
        budget.spend(FACTOR_STEPS * (self.0.len() + other.0.len()))?;
        for (product, coefficient) in other.terms() {
            self.add_term(product.clone(), coefficient, budget)?;
        }
        Ok(self)
    }

    pub fn times(&self, other: &Self, budget: &mut Budget) -> Result<Self> {
        let mut sum = Self::default();
        for (product, coefficient) in other.terms() {
            sum.add_products(self.times_term(product, coefficient, budget)?, budget)?;
        }
        Ok(sum)
    }

    pub fn negated(&self) -> Self {
        Self(self.terms().map(|(product, coefficient)| (product.clone(), -coefficient)).collect())
    }

    /// One over a single term, unless that would put a sum under the bar.
    pub fn inverse(&self, budget: &mut Budget) -> Result<Option<Self>> {
        let is_plain = |atom: &Atom| atom.radicand().is_none_or(|radicand| radicand.as_rational().is_some());
        let Some((product, coefficient)) = self.as_term().filter(|_| self.atoms().all(is_plain)) else {
            return Ok(None);
        };
        let factors = product.iter().map(|(atom, exponent)| (atom.clone(), -exponent)).collect();
        Self::of_factors(coefficient.reciprocal()?, factors, budget).map(Some)
    }

    /// The rational number that this is the other times, if there is one.
    pub fn multiple_of(&self, other: &Self, budget: &mut Budget) -> Result<Option<Rational>> {
        let Some((above, below)) = self.first_coefficient().zip(other.first_coefficient()) else { return Ok(None) };
        let ratio = budget.apply(Op::Div, above, below)?;
        let is_multiple =
            self.0.len() == other.0.len() && other.times(&Self::constant(ratio.clone()), budget)? == *self;
        Ok(is_multiple.then_some(ratio))
    }

    /// The variable factors of the first term.
    pub fn first_variables(&self) -> Option<Product> {
        Some(self.0.keys().next()?.iter().filter(|(atom, _)| !atom.is_constant()).cloned().collect())
    }

    /// The constant by which a product of variables is multiplied.
    pub fn coefficient(&self, variables: &Product) -> Self {
        let constant_part = |(product, coefficient): (&Product, &Rational)| {
            let (constants, rest): (Product, Product) = product.iter().cloned().partition(|it| it.0.is_constant());
            (rest == *variables).then(|| (constants, coefficient.clone()))
        };
        Self(self.terms().filter_map(constant_part).collect())
    }

    /// The least product that clears every negative exponent.
    pub fn divisors(&self) -> Self {
        let mut highest: BTreeMap<Atom, Rational> = BTreeMap::new();
        for (atom, exponent) in self.0.keys().flatten().filter(|(_, exponent)| exponent.is_negative()) {
            let known = highest.entry(atom.clone()).or_insert(Rational::ZERO);
            *known = known.clone().max(-exponent);
        }
        Self::term(Rational::ONE, highest.into_iter().collect())
    }

    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&Product, &Rational)> {
        self.0.iter()
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.0.keys().flatten().map(|(atom, _)| atom)
    }

    pub fn first_coefficient(&self) -> Option<&Rational> {
        self.0.values().next()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn as_term(&self) -> Option<(&Product, &Rational)> {
        self.terms().next().filter(|_| self.0.len() == 1)
    }

    pub fn as_rational(&self) -> Option<&Rational> {
        static ZERO: Rational = Rational::ZERO;
        if self.is_zero() { Some(&ZERO) } else { self.as_term().filter(|it| it.0.is_empty()).map(|it| it.1) }
    }

    pub fn near(&self) -> Option<f64> {
        let factor = |(atom, exponent): &(Atom, Rational)| Some(atom.near()?.powf(exponent.to_f64()));
        let term = |(product, coefficient): (&Product, &Rational)| {
            Some(coefficient.to_f64() * product.iter().map(factor).product::<Option<f64>>()?)
        };
        self.terms().map(term).sum()
    }

    /// About the work of printing it.
    pub fn size(&self) -> usize {
        let factors = self.0.keys().flatten().map(|(atom, exponent)| atom.text().len() + 20 * exponent.words().pow(2));
        factors.chain(self.0.values().map(|coefficient| 20 * coefficient.words() + coefficient.words().pow(2))).sum()
    }
}

/// The factors in order, each atom once.
fn collected(mut factors: Product, budget: &mut Budget) -> Result<Product> {
    factors.sort_by(|a, b| a.0.cmp(&b.0));
    let mut product: Product = Vec::with_capacity(factors.len());
    for (atom, exponent) in factors {
        match product.last_mut() {
            Some((last, total)) if *last == atom => *total = budget.apply(Op::Add, total, &exponent)?,
            _ => product.push((atom, exponent)),
        }
    }
    Ok(product)
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.terms().try_for_each(|(product, coefficient)| {
            write!(f, "+{coefficient}")?;
            product.iter().try_for_each(|(atom, exponent)| write!(f, "*{atom}^{exponent}"))
        })
    }
}
