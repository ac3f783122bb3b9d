//! The search for a short spelling of a fraction.

use std::collections::BTreeMap;

use super::{
    products::{self, Factor},
    spelling::{Join, Speller, Spelling},
    sums::{self, Summands},
};
use crate::{
    Expr, Rational,
    algebra::{Fraction, Poly, Result},
    budget::Budget,
};

/// Below this many levels of recursion a fraction is written out term by term.
const MAX_DEPTH: usize = 100;
/// Once this many fractions have been cut into sums, only the likeliest spelling of each further one is tried.
const THOROUGH_FRACTIONS: usize = 100;
/// The same holds for a fraction of more terms than this.
const THOROUGH_TERMS: usize = 24;
/// A fraction of more terms than this is not cut at all.
const MAX_CUT_TERMS: usize = 200;

pub(super) fn shortest<'a>(
    fraction: &Fraction,
    atoms: impl Iterator<Item = &'a Expr>,
    budget: &mut Budget,
) -> Result<Expr> {
    if let Some(constant) = fraction.as_constant() {
        budget.spend(constant.words().pow(2))?;
        return Ok(Speller::literal(constant));
    }
    let mut search =
        Search { speller: Speller::new(atoms), budget, known: BTreeMap::new(), depth: 0, cut_fractions: 0 };
    let best = search.spell(fraction.clone())?;
    search.budget.spend(best.leaves().saturating_mul(16))?;
    Ok(search.speller.finish(best))
}

struct Search<'a> {
    speller: Speller,
    budget: &'a mut Budget,
    known: BTreeMap<Fraction, Spelling>,
    depth: usize,
    /// How many fractions have needed [`Self::cut`].
    cut_fractions: usize,
}

/// The first of the cheapest.
fn cheaper(first: Spelling, second: Spelling) -> Spelling {
    if second.cost() < first.cost() { second } else { first }
}

impl Search<'_> {
    fn spell(&mut self, fraction: Fraction) -> Result<Spelling> {
        self.budget.spend(8 + 2 * fraction.weight())?;
        if fraction.above().leads_negative() {
            return Ok(self.spell(fraction.negated())?.negated());
        }
        if self.depth == MAX_DEPTH || is_plain(&fraction) {
            return self.expanded(&fraction);
        }
        if let Some(&known) = self.known.get(&fraction) {
            return Ok(known);
        }
        self.depth += 1;
        let scale = fraction.above().scale(self.budget)?;
        let mut best = self.split(&fraction, &scale)?;
        if !scale.is_one() {
            let primitive = fraction.clone().scaled(&scale.reciprocal()?, self.budget)?;
            let primitive = self.spell(primitive)?;
            best = cheaper(self.scaled(primitive, &scale)?, best);
        }
        self.depth -= 1;
        self.known.insert(fraction, best);
        Ok(best)
    }

    /// As a sum or a product over disjoint variables if it is one, which repeats no variable needlessly.
    fn split(&mut self, fraction: &Fraction, scale: &Rational) -> Result<Spelling> {
        if fraction.below().is_one()
            && let Some(summands) = sums::disjoint(fraction, self.budget)?
        {
            return self.sum(summands);
        }
        let factors = products::of(fraction, scale, self.budget)?;
        let groups = products::disjoint(&factors);
        if groups.len() > 1 || products::shared_exponent(&factors) > 1 {
            return self.product(scale, &groups);
        }
        if !fraction.below().is_one()
            && let Some(summands) = sums::disjoint(fraction, self.budget)?
        {
            return self.sum(summands);
        }
        self.tangled(fraction, scale, &factors)
    }

    fn sum(&mut self, Summands { parts, constant }: Summands) -> Result<Spelling> {
        let spelt = parts.iter().map(|part| self.spell(part.clone())).collect::<Result<Vec<_>>>()?;
        if constant.is_zero() {
            return Ok(self.speller.join(Speller::sum, spelt));
        }
        let number = self.expanded(&Poly::constant(constant.clone()).into())?;
        let mut best = self.speller.join(Speller::sum, spelt.iter().copied().chain([number]));
        // The constant may belong inside a part: (1 - a) * (1 - b) + c.
        for (at, part) in parts.into_iter().enumerate().filter(|(_, part)| !is_plain(part)) {
            let shifted = part.plus(Poly::constant(constant.clone()).into(), self.budget)?;
            let shifted = self.spell(shifted)?;
            best = cheaper(best, self.join_with(Speller::sum, &spelt, &[at], shifted)?);
        }
        Ok(best)
    }

    /// The product of `scale` and of each group of factors.
    fn product(&mut self, scale: &Rational, groups: &[Vec<Factor>]) -> Result<Spelling> {
        let mut bases = Vec::new();
        let mut powers: BTreeMap<u32, Vec<Spelling>> = BTreeMap::new();
        for group in groups {
            let exponent = products::shared_exponent(group);
            let base = products::root(group, exponent, self.budget)?;
            if exponent == 1 {
                bases.push((base, group));
            } else {
                powers.entry(exponent).or_default().push(self.spell(base)?);
            }
        }
        let mut spelt = bases.iter().map(|(base, _)| self.spell(base.clone())).collect::<Result<Vec<_>>>()?;
        spelt.extend(self.speller.powers(powers));
        let product = self.speller.join(Speller::product, spelt.iter().copied());
        let mut best = self.scaled(product, scale)?;

        let lone = |divides| bases.iter().position(|(base, group)| is_plain(base) && group[0].divides == divides);
        let lone = [lone(false), lone(true)];
        for (at, (base, group)) in bases.iter().enumerate().filter(|(_, (base, _))| !is_plain(base)) {
            // The scale may belong inside a factor: (a / 2 + b) * c.
            if !scale.abs().is_one() {
                let scaled = base.clone().scaled(scale, self.budget)?;
                let scaled = self.spell(scaled)?;
                best = cheaper(best, self.join_with(Speller::product, &spelt, &[at], scaled)?);
            }
            // So may a lone variable, if it takes the place of ones: a / b + a is shorter than a * (1 / b + 1).
            if spelt[at].leaves() >= self.leaves(base) + 2 && self.is_thorough(base) {
                for other in lone.into_iter().flatten() {
                    let factors = [group.as_slice(), bases[other].1].concat();
                    let both = products::root(&factors, 1, self.budget)?;
                    let apart = self.speller.product(spelt[at], spelt[other]);
                    let both = self.cut(&both, &factors, apart)?;
                    let product = self.join_with(Speller::product, &spelt, &[at, other], both)?;
                    best = cheaper(best, self.scaled(product, scale)?);
                }
            }
        }
        Ok(best)
    }

    /// The shortest of several spellings, for a fraction whose variables do not separate.
    fn tangled(&mut self, fraction: &Fraction, scale: &Rational, factors: &[Factor]) -> Result<Spelling> {
        let mut best = self.expanded(fraction)?;
        if !fraction.below().is_one() {
            let inverse = fraction.clone().reciprocal(self.budget)?;
            if inverse.below().is_one() {
                return Ok(self.spell(inverse)?.reciprocal());
            }
            if let Some(summands) = sums::disjoint(&inverse, self.budget)? {
                best = cheaper(best, self.sum(summands)?.reciprocal());
            }
        }
        let (floor, is_thorough) = (self.floor(fraction), self.is_thorough(fraction));
        if best.cost() >= floor && factors.len() > 1 {
            let singly: Vec<_> = factors.iter().map(|factor| vec![factor.clone()]).collect();
            best = cheaper(self.product(scale, &singly)?, best);
            if !is_thorough {
                return Ok(best);
            }
            for groups in products::regroupings(factors) {
                if best.cost() > floor {
                    best = cheaper(best, self.product(scale, &groups)?);
                }
            }
        }
        self.cut(fraction, factors, best)
    }

    /// The fraction, or its reciprocal, as a sum of two parts that share variables, if that is shorter than `best`.
    fn cut(&mut self, fraction: &Fraction, factors: &[Factor], mut best: Spelling) -> Result<Spelling> {
        self.cut_fractions += 1;
        let (floor, tries) = (self.floor(fraction), if self.is_thorough(fraction) { usize::MAX } else { 1 });
        for inverted in [false, true] {
            if best.cost() <= floor || term_count(fraction) > MAX_CUT_TERMS || inverted && fraction.below().is_one() {
                break;
            }
            let whole = if inverted { &fraction.clone().reciprocal(self.budget)? } else { fraction };
            let divisors = factors.iter().filter(|factor| factor.divides != inverted).map(|factor| &factor.poly);
            let mut cuts = sums::cuts(whole, divisors, self.budget)?;
            cuts.sort_by_cached_key(|[a, b]| (self.leaves(a) + self.leaves(b), term_count(a).abs_diff(term_count(b))));
            for [a, b] in cuts.into_iter().take(tries) {
                let at_least = self.leaves(&b);
                if best.cost() <= floor.max(2 * (self.leaves(&a) + at_least)) {
                    break;
                }
                let a = self.spell(a)?;
                if a.cost() + 2 * at_least < best.cost() {
                    let b = self.spell(b)?;
                    let sum = self.speller.sum(a, b);
                    best = cheaper(best, if inverted { sum.reciprocal() } else { sum });
                }
            }
        }
        Ok(best)
    }

    fn is_thorough(&self, fraction: &Fraction) -> bool {
        self.cut_fractions <= THOROUGH_FRACTIONS && term_count(fraction) <= THOROUGH_TERMS
    }

    /// The cost of each variable once and one more leaf: the least for a spelling that does not separate them.
    fn floor(&self, fraction: &Fraction) -> usize {
        2 * (self.leaves(fraction) + 1)
    }

    /// The leaves of each variable once, or one for a constant.
    fn leaves(&self, fraction: &Fraction) -> usize {
        fraction.vars().into_iter().map(|var| self.speller.variable(var).leaves()).sum::<usize>().max(1)
    }

    fn expanded(&mut self, fraction: &Fraction) -> Result<Spelling> {
        let terms = fraction.above().terms().iter().chain(fraction.below().terms());
        self.budget.spend(terms.map(|term| 4 * term.0.powers().len() + term.1.words().pow(2)).sum())?;
        Ok(self.speller.expanded(fraction))
    }

    fn scaled(&mut self, spelling: Spelling, scale: &Rational) -> Result<Spelling> {
        self.budget.spend(scale.words().pow(2))?;
        Ok(self.speller.scaled(spelling, scale))
    }

    /// Joins the parts, with a `new` one for those at the `replaced` places.
    fn join_with(&mut self, join: Join, parts: &[Spelling], replaced: &[usize], new: Spelling) -> Result<Spelling> {
        self.budget.spend(4 * parts.len())?;
        let kept = (0..parts.len()).filter(|at| !replaced.contains(at)).map(|at| parts[at]);
        Ok(self.speller.join(join, kept.chain([new])))
    }
}

fn term_count(fraction: &Fraction) -> usize {
    fraction.above().terms().len() + fraction.below().terms().len()
}

/// Whether it is one term over another, which leaves nothing to choose.
fn is_plain(fraction: &Fraction) -> bool {
    term_count(fraction) <= 2
}
