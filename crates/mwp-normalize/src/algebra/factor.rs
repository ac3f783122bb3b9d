//! The factors that greatest common divisors reveal: those that lack a variable, and those that repeat.

use super::{
    Poly, Result,
    gcd::{content, gcd},
};
use crate::budget::Budget;

/// Primitive factors with their multiplicities, whose product is the primitive polynomial `poly`.
pub(crate) fn factors(poly: &Poly, budget: &mut Budget) -> Result<Vec<(Poly, u32)>> {
    let common = poly.common_monomial();
    let mut found: Vec<_> = common.powers().iter().map(|&(var, exponent)| (Poly::variable(var), exponent)).collect();
    if poly.terms().len() == 1 {
        return Ok(found);
    }
    let mut waiting = vec![poly.over_monomial(&common)];
    while let Some(piece) = waiting.pop() {
        budget.spend(piece.weight() + found.len())?;
        if let Some(known) = found.iter_mut().find(|known| known.0 == piece) {
            known.1 += 1;
        } else if let Some(factor) = proper_factor(&piece, budget)? {
            waiting.extend([piece.without(&factor, budget)?, factor]);
        } else {
            found.push((piece, 1));
        }
    }
    Ok(found)
}

/// `poly` must have no common monomial.
fn proper_factor(poly: &Poly, budget: &mut Budget) -> Result<Option<Poly>> {
    if poly.terms().len() < 3 {
        return Ok(None);
    }
    let mut occurrences: Vec<_> = poly.occurrences().collect();
    occurrences.sort_unstable();
    for run in occurrences.chunk_by(|a, b| a == b) {
        // A content has two terms or more, and so has each coefficient that it divides.
        if run.len() >= 2 && poly.terms().len() - run.len() >= 2 {
            let content = content(poly, run[0], budget)?;
            if !content.is_one() {
                return Ok(Some(content));
            }
        }
    }
    // Every factor now holds every variable, so any one of them shows a repeated factor.
    match occurrences.first() {
        Some(&var) if poly.degree(var) >= 2 => {
            let derivative = poly.derivative(var, budget)?;
            Ok(Some(gcd(poly, &derivative, budget)?).filter(|repeated| !repeated.is_one()))
        }
        _ => Ok(None),
    }
}
