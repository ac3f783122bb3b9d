//! Ways to write a fraction as a product.

use num_integer::Integer;

use super::sums::Partition;
use crate::{
    Rational,
    algebra::{Fraction, Poly, Result, factors},
    budget::Budget,
};

#[derive(Clone)]
pub(super) struct Factor {
    pub poly: Poly,
    pub exponent: u32,
    pub divides: bool,
}

/// The factors of a fraction whose numerator has this scale.
pub(super) fn of(fraction: &Fraction, scale: &Rational, budget: &mut Budget) -> Result<Vec<Factor>> {
    let above = fraction.above().clone().scaled(&scale.reciprocal()?, budget)?;
    let mut all = Vec::new();
    for (side, divides) in [(&above, false), (fraction.below(), true)] {
        all.extend(factors(side, budget)?.into_iter().map(|(poly, exponent)| Factor { poly, exponent, divides }));
    }
    Ok(all)
}

/// The factors in the most groups that share no variable.
pub(super) fn disjoint(factors: &[Factor]) -> Vec<Vec<Factor>> {
    let mut partition = Partition::new(factors.iter().flat_map(|factor| factor.poly.occurrences()));
    factors.iter().for_each(|factor| partition.unite(factor.poly.occurrences()));
    partition.group(factors.iter().cloned(), |factor| factor.poly.occurrences().next())
}

/// Other groupings into two: each factor, and each factor over another, apart from the rest.
pub(super) fn regroupings(factors: &[Factor]) -> impl Iterator<Item = Vec<Vec<Factor>>> {
    let places = 0..factors.len();
    let pairs = places.clone().flat_map(move |a| (a..factors.len()).map(move |b| (a, b)));
    let is_useful = move |&(a, b): &(usize, usize)| {
        if a == b { factors.len() > 2 } else { factors.len() > 3 && factors[a].divides != factors[b].divides }
    };
    pairs.filter(is_useful).map(move |(a, b)| {
        let pick = |apart: bool| places.clone().filter(move |&at| (at == a || at == b) == apart);
        [true, false].map(|apart| pick(apart).map(|at| factors[at].clone()).collect()).into()
    })
}

/// The greatest exponent of which the product of these factors is a power.
pub(super) fn shared_exponent(factors: &[Factor]) -> u32 {
    factors.iter().fold(0, |shared, factor| factor.exponent.gcd(&shared))
}

/// The product of the factors, with each exponent divided by `degree`.
pub(super) fn root(factors: &[Factor], degree: u32, budget: &mut Budget) -> Result<Fraction> {
    let mut sides = [None::<Poly>, None];
    for factor in factors {
        let power = factor.poly.pow(factor.exponent / degree, budget)?;
        let side = &mut sides[usize::from(factor.divides)];
        *side = Some(match side {
            Some(product) => product.times(&power, budget)?,
            None => power,
        });
    }
    let [above, below] = sides.map(|side| side.unwrap_or_else(Poly::one));
    Fraction::from_coprime(above, below, budget)
}
