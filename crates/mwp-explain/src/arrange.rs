//! Among equivalent equations, the one that a teacher would write.

use itertools::Itertools;
use mwp_normalize::{Chain, Expr, Op, Rational, Term, Visit};

use crate::{
    amount::Form,
    story::{Story, is_hundred},
    unit::{Noun, Role},
};

/// No school problem has more steps, or more terms whose order matters.
const MAX_STEPS: usize = 32;
const MAX_TERMS: usize = 5;

/// Conversions come first, and a run of terms is reordered where it passes through a negative or a broken number.
pub fn arranged(story: &Story, expr: &Expr) -> Expr {
    let Some((op, left, right)) = expr.split().filter(|_| expr.operator_count() <= MAX_STEPS) else {
        return expr.clone();
    };
    if op == Op::Mul && right.as_number().is_some_and(Rational::is_one) {
        return arranged(story, &left);
    }
    let own = Expr::binary(op, arranged(story, &left), arranged(story, &right));
    let is_percentage = op == Op::Mul && is_hundred(&right) && story.asks("percent percentage");
    let Some(chain) = Chain::of(op).filter(|&chain| !is_percentage && [Chain::SUM, Chain::PRODUCT].contains(&chain))
    else {
        return own;
    };
    let converted = (chain == Chain::PRODUCT).then(|| converted_first(story, own.terms(chain))).flatten();
    let (own, terms) = match converted.and_then(|terms| Some((chain.join(terms.clone())?, terms))) {
        Some(converted) => converted,
        None => (own.clone(), own.terms(chain)),
    };
    let Some(fewest @ 1..) = flaws(story, &own).filter(|_| terms.len() <= MAX_TERMS) else { return own };
    let count = terms.len();
    let orders =
        terms.into_iter().permutations(count).filter(|order| !order[0].inverted).filter_map(|order| chain.join(order));
    let best = orders.filter_map(|order| Some((flaws(story, &order)?, order))).min_by_key(|it| it.0);
    best.filter(|it| it.0 < fewest).map_or(own, |it| it.1)
}

/// The terms of a product, with a conversion joined to the amount that it brings into another one's measure.
fn converted_first(story: &Story, mut terms: Vec<Term>) -> Option<Vec<Term>> {
    let amounts: Vec<_> = terms.iter().map(|term| story.amount(&term.expr)).collect::<Option<_>>()?;
    let places = || 0..terms.len();
    let mut ways = itertools::iproduct!([Op::Mul, Op::Div], places(), places());
    let (op, source, factor) = ways.find(|&(op, source, factor)| {
        let fits = amounts[factor].unit.role == Role::Constant
            && (terms[source].inverted == terms[factor].inverted) == (op == Op::Mul);
        let converted = story.conversion(op, &amounts[source], &amounts[factor]).filter(|_| fits).and(story.result(
            op,
            &amounts[source],
            &amounts[factor],
        ));
        converted.and_then(|it| it.unit.noun).is_some_and(|noun| {
            amounts.iter().flat_map(|it| it.unit.noun.iter().chain(&it.unit.per)).any(|it| it.is(&noun))
        })
    })?;
    terms[source].expr = Expr::binary(op, terms[source].expr.clone(), terms[factor].expr.clone());
    terms.remove(factor);
    Some(terms)
}

/// How far the results on the way are from whole and positive ones.
fn flaws(story: &Story, expr: &Expr) -> Option<usize> {
    let mut flaws = 0;
    let last = expr.fold(|visit| match visit {
        Visit::Leaf(leaf) => story.leaf(leaf).map(|amount| (amount, 0)).ok_or(()),
        Visit::Apply(op, (left, a), (right, b)) => {
            flaws += a + b;
            let result = story.result(op, &left, &right).ok_or(())?;
            let from_whole = left.value.is_integer() && right.value.is_integer();
            let is_price = result.unit.noun.as_ref().is_some_and(|it| it.currency.is_some());
            // Interest is a share of the money, not of the years.
            let is_share_of_time = [(&left, &right), (&right, &left)]
                .iter()
                .any(|(a, b)| a.form == Form::Percent && b.unit.noun.as_ref().is_some_and(Noun::is_time));
            let flaw = match result.value.to_decimal() {
                _ if is_share_of_time => 2,
                _ if result.value.is_negative() && !left.value.is_negative() && !right.value.is_negative() => 3,
                None if result.form == Form::Plain => 2,
                Some(decimal) if from_whole && decimal.contains('.') && !is_price => 1,
                _ => 0,
            };
            Ok((result, flaw))
        }
    });
    last.ok().map(|_| flaws)
}
