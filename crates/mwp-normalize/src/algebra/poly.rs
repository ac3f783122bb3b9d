//! Sparse polynomials in many variables, with rational coefficients.

use super::{Monomial, Result, Var};
use crate::{Op, Rational, budget::Budget};

pub(crate) type Term = (Monomial, Rational);

/// Terms in rising order of their monomials, none of them zero.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Poly(Vec<Term>);

impl Poly {
    pub fn term(monomial: Monomial, coefficient: Rational) -> Self {
        Self(if coefficient.is_zero() { Vec::new() } else { vec![(monomial, coefficient)] })
    }

    pub fn constant(value: Rational) -> Self {
        Self::term(Monomial::default(), value)
    }

    pub fn one() -> Self {
        Self::constant(Rational::ONE)
    }

    pub fn variable(var: Var) -> Self {
        Self::term(Monomial::power(var, 1), Rational::ONE)
    }

    /// `terms` must have distinct monomials and no zero coefficient.
    pub fn from_distinct(mut terms: Vec<Term>) -> Self {
        terms.sort_by(|a, b| a.0.cmp(&b.0));
        Self(terms)
    }

    fn collect(terms: Vec<Term>, budget: &mut Budget) -> Result<Self> {
        let mut merged: Vec<Term> = Vec::with_capacity(terms.len());
        for (monomial, coefficient) in Self::from_distinct(terms).0 {
            match merged.last_mut() {
                Some(last) if last.0 == monomial => last.1 = budget.apply(Op::Add, &last.1, &coefficient)?,
                _ => merged.push((monomial, coefficient)),
            }
        }
        merged.retain(|term| !term.1.is_zero());
        Ok(Self(merged))
    }

    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_one(&self) -> bool {
        self.as_constant().is_some_and(Rational::is_one)
    }

    pub fn as_constant(&self) -> Option<&Rational> {
        match self.terms() {
            [] => Some(const { &Rational::ZERO }),
            [(monomial, coefficient)] if monomial.is_one() => Some(coefficient),
            _ => None,
        }
    }

    pub fn leads_negative(&self) -> bool {
        self.0.last().is_some_and(|term| term.1.is_negative())
    }

    pub fn coefficient(&self, monomial: &Monomial) -> Rational {
        self.0.binary_search_by(|term| term.0.cmp(monomial)).map_or(Rational::ZERO, |at| self.0[at].1.clone())
    }

    /// The steps that one pass over the terms costs.
    pub fn weight(&self) -> usize {
        self.0.iter().map(|(monomial, coefficient)| 1 + monomial.powers().len() + coefficient.words()).sum()
    }

    /// Each variable once for each term in which it stands.
    pub fn occurrences(&self) -> impl Iterator<Item = Var> {
        self.0.iter().flat_map(|term| term.0.powers()).map(|power| power.0)
    }

    /// The variables in rising order.
    pub fn vars(&self) -> Vec<Var> {
        distinct(self.occurrences())
    }

    pub fn degree(&self, var: Var) -> u32 {
        self.0.iter().map(|term| term.0.degree(var)).max().unwrap_or(0)
    }

    pub fn rename(mut self, name: impl Fn(Var) -> Var) -> Self {
        self.0.iter_mut().for_each(|term| term.0.rename(&name));
        Self::from_distinct(self.0)
    }

    pub fn negated(mut self) -> Self {
        self.0.iter_mut().for_each(|term| term.1 = -&term.1);
        self
    }

    pub fn plus(self, other: Self, budget: &mut Budget) -> Result<Self> {
        let (mut long, short) = if self.0.len() < other.0.len() { (other, self) } else { (self, other) };
        // Inserting in place keeps a long sum, built term by term, linear.
        if short.0.len() <= 8 {
            short.0.into_iter().try_for_each(|term| long.add_term(term, budget))?;
            return Ok(long);
        }
        long.0.extend(short.0);
        budget.spend(long.weight())?;
        Self::collect(long.0, budget)
    }

    fn add_term(&mut self, term: Term, budget: &mut Budget) -> Result<()> {
        let place = self.0.binary_search_by(|other| other.0.cmp(&term.0));
        let (Ok(at) | Err(at)) = place;
        let moved = self.0.len() - at;
        budget.spend(2 + term.0.powers().len())?;
        if place.is_err() {
            self.0.insert(at, term);
        } else {
            self.0[at].1 = budget.apply(Op::Add, &self.0[at].1, &term.1)?;
            if !self.0[at].1.is_zero() {
                return Ok(());
            }
            self.0.remove(at);
        }
        Ok(budget.spend(moved / 8)?)
    }

    pub fn times(&self, other: &Self, budget: &mut Budget) -> Result<Self> {
        // Paid in advance, so that no product is allocated that cannot be finished.
        budget.spend(self.weight().saturating_mul(other.0.len()))?;
        budget.spend(other.weight().saturating_mul(self.0.len()))?;
        let mut terms = Vec::with_capacity(self.0.len() * other.0.len());
        for left in &self.0 {
            for right in &other.0 {
                terms.push(multiply(left, right, budget)?);
            }
        }
        if self.0.len() == 1 || other.0.len() == 1 { Ok(Self(terms)) } else { Self::collect(terms, budget) }
    }

    /// `factor` must not be zero.
    pub fn scaled(mut self, factor: &Rational, budget: &mut Budget) -> Result<Self> {
        if !factor.is_one() {
            for term in &mut self.0 {
                term.1 = budget.apply(Op::Mul, &term.1, factor)?;
            }
        }
        Ok(self)
    }

    pub fn pow(&self, exponent: u32, budget: &mut Budget) -> Result<Self> {
        let Some(top) = exponent.checked_ilog2() else { return Ok(Self::one()) };
        let mut power = self.clone();
        for bit in (0..top).rev() {
            power = power.times(&power, budget)?;
            if exponent >> bit & 1 == 1 {
                power = power.times(self, budget)?;
            }
        }
        Ok(power)
    }

    /// The quotient, if `divisor` divides this.
    pub fn over(&self, divisor: &Self, budget: &mut Budget) -> Result<Option<Self>> {
        let Some(lead) = divisor.0.last() else { return Ok(None) };
        let (quotient, remainder) = self.divide(divisor, lead, |rest| rest.0.last(), budget)?;
        Ok(remainder.is_zero().then_some(quotient))
    }

    /// The quotient by a polynomial that is known to divide this.
    pub fn without(self, factor: &Self, budget: &mut Budget) -> Result<Self> {
        if factor.is_one() {
            return Ok(self);
        }
        Ok(self.over(factor, budget)?.expect("a factor divides its polynomial"))
    }

    /// Quotient and remainder: takes away multiples of `divisor` while its term `lead` divides the term that `pick`
    /// chooses from what is left.
    pub fn divide(
        &self,
        divisor: &Self,
        lead: &Term,
        pick: impl Fn(&Self) -> Option<&Term>,
        budget: &mut Budget,
    ) -> Result<(Self, Self)> {
        budget.spend(self.weight())?;
        let (mut quotient, mut rest) = (Vec::new(), self.clone());
        while let Some((top, coefficient)) = pick(&rest)
            && let Some(monomial) = top.over(&lead.0)
        {
            let taken = (monomial, -budget.apply(Op::Div, coefficient, &lead.1)?);
            for term in divisor.0.iter().rev() {
                let product = multiply(&taken, term, budget)?;
                rest.add_term(product, budget)?;
            }
            quotient.push((taken.0, -taken.1));
        }
        Ok((Self::collect(quotient, budget)?, rest))
    }

    /// The number by which to divide for coprime whole coefficients and a positive leading one.
    pub fn scale(&self, budget: &mut Budget) -> Result<Rational> {
        let mut scale = self.0.first().map_or(Rational::ONE, |term| term.1.abs());
        for (_, coefficient) in self.0.iter().skip(1) {
            budget.spend(scale.words() * coefficient.words())?;
            scale = scale.gcd(coefficient)?;
        }
        Ok(if self.leads_negative() { -scale } else { scale })
    }

    /// This divided by its [`Self::scale`].
    pub fn primitive(self, budget: &mut Budget) -> Result<Self> {
        let scale = self.scale(budget)?;
        self.scaled(&scale.reciprocal()?, budget)
    }

    /// The greatest monomial that divides every term.
    pub fn common_monomial(&self) -> Monomial {
        let mut common = self.0.first().map(|term| term.0.clone()).unwrap_or_default();
        for (monomial, _) in self.0.iter().skip(1) {
            if common.is_one() {
                break;
            }
            common = common.gcd(monomial);
        }
        common
    }

    /// The terms that `monomial` divides, divided by it.
    pub fn over_monomial(&self, monomial: &Monomial) -> Self {
        Self(self.0.iter().filter_map(|term| Some((term.0.over(monomial)?, term.1.clone()))).collect())
    }

    /// The terms that pass a test.
    pub fn filter(&self, keep: impl Fn(&Monomial) -> bool) -> Self {
        Self(self.0.iter().filter(|term| keep(&term.0)).cloned().collect())
    }

    /// Seen as a polynomial in the `outer` variables, the coefficient of their product `monomial`.
    pub fn coefficient_in(&self, outer: impl Fn(Var) -> bool, monomial: &Monomial) -> Self {
        self.filter(|other| other.only(&outer) == *monomial).over_monomial(monomial)
    }

    /// Seen as a polynomial in the `outer` variables, all its coefficients.
    pub fn coefficients_in(&self, outer: impl Fn(Var) -> bool) -> Vec<Self> {
        let mut terms: Vec<_> = self.0.iter().map(|term| (term.0.only(&outer), term)).collect();
        terms.sort_by(|a, b| a.0.cmp(&b.0));
        let inner = |(_, term): &(Monomial, &Term)| (term.0.only(|var| !outer(var)), term.1.clone());
        terms.chunk_by(|a, b| a.0 == b.0).map(|group| Self(group.iter().map(inner).collect())).collect()
    }

    pub fn derivative(&self, var: Var, budget: &mut Budget) -> Result<Self> {
        let mut derivative = self.over_monomial(&Monomial::power(var, 1));
        for (monomial, coefficient) in &mut derivative.0 {
            *coefficient = budget.apply(Op::Mul, coefficient, &(i64::from(monomial.degree(var)) + 1).into())?;
        }
        Ok(derivative)
    }
}

fn multiply(left: &Term, right: &Term, budget: &mut Budget) -> Result<Term> {
    Ok((left.0.times(&right.0)?, budget.apply(Op::Mul, &left.1, &right.1)?))
}

pub(super) fn distinct(vars: impl Iterator<Item = Var>) -> Vec<Var> {
    let mut vars: Vec<Var> = vars.collect();
    vars.sort_unstable();
    vars.dedup();
    vars
}
