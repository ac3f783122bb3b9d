//! Ways to write a fraction as a sum.

use crate::{
    Op, Rational,
    algebra::{Field, Fraction, Monomial, Poly, Result, Var, mix},
    budget::Budget,
};

/// Two or more parts that share no variable, and a constant.
pub(super) struct Summands {
    pub parts: Vec<Fraction>,
    pub constant: Rational,
}

/// The fraction as a sum over disjoint variables, if it is one.
pub(super) fn disjoint(fraction: &Fraction, budget: &mut Budget) -> Result<Option<Summands>> {
    let (above, below) = (fraction.above(), fraction.below());
    if above.terms().len() == 1 {
        return Ok(None);
    }
    let vars = fraction.vars();
    let mut partition = Partition::new(vars.iter().copied());
    let mut parts = Vec::new();
    if let [(divisor, _)] = below.terms() {
        // Over one term, each term above is a summand, and its variables are those that do not cancel.
        let summands = above.terms().iter().map(|term| {
            let common = term.0.gcd(divisor);
            let [upper, lower] = [&term.0, divisor].map(|side| side.over(&common).unwrap_or_default());
            (term, upper, lower)
        });
        budget.spend(above.terms().len().saturating_mul(divisor.powers().len()))?;
        let summands: Vec<_> = summands.collect();
        summands.iter().for_each(|(_, upper, lower)| partition.unite(vars_of(upper).chain(vars_of(lower))));
        let groups = partition.group(summands, |(_, upper, lower)| vars_of(upper).chain(vars_of(lower)).next());
        if groups.len() < 2 {
            return Ok(None);
        }
        for group in groups {
            let terms = Poly::from_distinct(group.into_iter().map(|(term, ..)| term.clone()).collect());
            parts.push(Fraction::new(terms, below.clone(), budget)?);
        }
        return Ok(Some(Summands { parts, constant: constant_part(fraction, budget)? }));
    }

    budget.spend(vars.len().pow(2).saturating_mul(fraction.weight()) / 4)?;
    unite_interacting(fraction, &vars, &mut partition);
    let blocks = partition.group(vars, |&var| Some(var));
    let Some((lead, _)) = below.terms().last().filter(|_| blocks.len() >= 2) else { return Ok(None) };
    let constant = constant_part(fraction, budget)?;
    let mut total = Fraction::from(Poly::constant(constant.clone()));
    for block in blocks {
        // In P/Q + R/S = (PS + RQ) / QS, the coefficients of one monomial of S are P + cQ and Q, up to a factor.
        let outer = |var| block.binary_search(&var).is_err();
        let [upper, lower] = [above, below].map(|side| side.coefficient_in(outer, &lead.only(outer)));
        let shifted = Fraction::new(upper, lower, budget)?;
        let shift = Poly::constant(-constant_part(&shifted, budget)?);
        let part = shifted.plus(shift.into(), budget)?;
        total = total.plus(part.clone(), budget)?;
        parts.push(part);
    }
    // The blocks came from a test that can be fooled.
    Ok((total == *fraction).then_some(Summands { parts, constant }))
}

fn vars_of(monomial: &Monomial) -> impl Iterator<Item = Var> {
    monomial.powers().iter().map(|power| power.0)
}

/// The constant to take away so that the leading monomial of the denominator is not in the numerator.
fn constant_part(fraction: &Fraction, budget: &mut Budget) -> Result<Rational> {
    let Some((lead, coefficient)) = fraction.below().terms().last() else { return Ok(Rational::ZERO) };
    Ok(budget.apply(Op::Div, &fraction.above().coefficient(lead), coefficient)?)
}

/// Unites two variables if the effect of moving one depends on the other, as seen at one fixed point.
fn unite_interacting(fraction: &Fraction, vars: &[Var], partition: &mut Partition) {
    let field = Field::FIXED;
    let point = |var: Var, salt: u64| mix(u64::from(var) << 1 | salt) % field.prime();
    let sides = [fraction.above(), fraction.below()].map(|side| {
        let value = |(monomial, coefficient): &(Monomial, Rational)| {
            field.term(monomial, field.residue(coefficient).unwrap_or(1), |var| point(var, 0))
        };
        (side, side.terms().iter().map(value).collect::<Vec<_>>())
    });
    // Moving a variable multiplies it by a fixed number. A value is a numerator and a denominator.
    let value = |moved: &[Var]| {
        sides.each_ref().map(|(side, values)| {
            side.terms().iter().zip(values).fold(0, |sum, ((monomial, _), &value)| {
                let moved = moved.iter().map(|&var| (var, monomial.degree(var))).filter(|power| power.1 > 0);
                field.add(
                    sum,
                    moved.fold(value, |value, (var, by)| field.mul(value, field.pow(point(var, 1), by.into()))),
                )
            })
        })
    };
    let add = |[a, b]: [u64; 2], [c, d]: [u64; 2]| [field.add(field.mul(a, d), field.mul(c, b)), field.mul(b, d)];
    let at_rest = value(&[]);
    let one_moved: Vec<_> = vars.iter().map(|&var| value(&[var])).collect();
    for (at, &x) in vars.iter().enumerate() {
        for (&y, &y_moved) in vars[..at].iter().zip(&one_moved) {
            if partition.leader(x) != partition.leader(y) {
                let ([a, b], [c, d]) = (add(at_rest, value(&[x, y])), add(one_moved[at], y_moved));
                if field.mul(a, d) != field.mul(c, b) {
                    partition.unite([x, y]);
                }
            }
        }
    }
}

/// Pairs of simpler fractions that add up to this one: a constant and the rest; the terms with a variable and those
/// without, as in Horner's scheme; and quotient and remainder by each of the `divisors` of its denominator.
pub(super) fn cuts<'a>(
    fraction: &'a Fraction,
    divisors: impl Iterator<Item = &'a Poly>,
    budget: &mut Budget,
) -> Result<Vec<[Fraction; 2]>> {
    let (above, below) = (fraction.above(), fraction.below());
    let mut remainders = Vec::new();
    for var in above.vars() {
        budget.spend(above.weight())?;
        let least = above.terms().iter().map(|term| term.0.degree(var)).min().unwrap_or(0);
        remainders.push(above.filter(|monomial| monomial.degree(var) == least));
    }
    if let [(divisor, _)] = below.terms() {
        remainders.push(above.filter(|monomial| monomial != divisor));
    }
    for divisor in divisors.filter(|divisor| divisor.terms().len() > 1) {
        for lead in divisor.terms() {
            // Division ends if the term leads in some variable.
            let others = || divisor.terms().iter().filter(|term| *term != lead);
            budget.spend(divisor.weight() + above.weight())?;
            let leads = |&(var, degree): &(Var, u32)| others().all(|term| term.0.degree(var) < degree);
            if lead.0.powers().iter().any(leads) {
                let (_, remainder) = above.divide(divisor, lead, |rest| first_multiple(rest, &lead.0), budget)?;
                remainders.push(remainder);
            }
        }
    }
    remainders.sort();
    remainders.dedup();

    let mut cuts = Vec::new();
    for remainder in remainders.into_iter().filter(|remainder| !remainder.is_zero() && remainder != above) {
        let rest = above.clone().plus(remainder.clone().negated(), budget)?;
        let cut = [Fraction::new(rest, below.clone(), budget)?, Fraction::new(remainder, below.clone(), budget)?];
        if cut.iter().all(|part| part.weight() < fraction.weight()) {
            cuts.push(cut);
        }
    }
    Ok(cuts)
}

fn first_multiple<'a>(poly: &'a Poly, of: &Monomial) -> Option<&'a (Monomial, Rational)> {
    poly.terms().iter().rev().find(|term| term.0.over(of).is_some())
}

/// Variables in disjoint sets.
pub(super) struct Partition {
    /// In rising order, each with the place of another in its set, or its own if it leads the set.
    vars: Vec<(Var, usize)>,
}

impl Partition {
    pub fn new(vars: impl Iterator<Item = Var>) -> Self {
        let mut vars: Vec<_> = vars.map(|var| (var, 0)).collect();
        vars.sort_unstable();
        vars.dedup();
        vars.iter_mut().enumerate().for_each(|(at, var)| var.1 = at);
        Self { vars }
    }

    fn leader(&mut self, var: Var) -> usize {
        let mut at = self.vars.partition_point(|other| other.0 < var);
        while self.vars[at].1 != at {
            self.vars[at].1 = self.vars[self.vars[at].1].1;
            at = self.vars[at].1;
        }
        at
    }

    pub fn unite(&mut self, vars: impl IntoIterator<Item = Var>) {
        let mut first = None;
        for var in vars {
            let leader = self.leader(var);
            self.vars[leader].1 = *first.get_or_insert(leader);
        }
    }

    /// The items by the set of their variable, in their order. Those without a variable are left out.
    pub fn group<T>(&mut self, items: impl IntoIterator<Item = T>, var: impl Fn(&T) -> Option<Var>) -> Vec<Vec<T>> {
        let mut groups: Vec<Vec<T>> = self.vars.iter().map(|_| Vec::new()).collect();
        for item in items {
            if let Some(var) = var(&item) {
                groups[self.leader(var)].push(item);
            }
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
