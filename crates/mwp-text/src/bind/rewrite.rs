//! Rewriting an equation, without changing its value, until it spells its numbers as the text does.
//!
//! Each round tries every small rewrite and keeps the one that fits the text best, so a coincidence such as
//! `10 / 50` in a text with 10, 50 and 20% is left alone.

use std::cmp::Reverse;

use itertools::Itertools;
use mwp_normalize::{Chain, Expr, Node, Op, Rational, Term};

/// Longer equations are bound as they stand, which keeps the search and its recursion small.
const MAX_NODES: usize = 127;
const MAX_ROUNDS: usize = 32;

pub fn towards(equation: &Expr, operands: &[Rational], constants: &[Rational]) -> Expr {
    let mut tree = equation.clone();
    if tree.nodes().len() > MAX_NODES {
        return tree;
    }
    let known = Known { operands, constants };
    for _ in 0..MAX_ROUNDS {
        let now = known.misfit(&tree);
        let rewrites = known.anywhere(&tree).into_iter().map(|(tree, reason)| (known.misfit(&tree), tree, reason));
        let better = rewrites.filter(|(misfit, _, reason)| match reason {
            Reason::Spelling => *misfit < now,
            Reason::Guess => (misfit.unknown, misfit.used) < (now.unknown, now.used),
        });
        match better.min_by_key(|(misfit, ..)| *misfit) {
            Some((misfit, best, _)) if misfit.numbers <= MAX_NODES => tree = best,
            _ => break,
        }
    }
    tree
}

/// How badly an equation fits a text. Less is better, and earlier fields matter more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    unknown: usize,
    used: Reverse<usize>,
    powers: usize,
    constants: usize,
    numbers: usize,
}

#[derive(Clone, Copy)]
enum Reason {
    /// The equation plainly spells the quantity, so any gain will do.
    Spelling,
    /// It may be a coincidence, so it must explain an unknown number or use an idle quantity.
    Guess,
}

struct Known<'a> {
    operands: &'a [Rational],
    constants: &'a [Rational],
}

impl Known<'_> {
    fn has(&self, value: &Rational) -> bool {
        self.operands.contains(value) || self.constants.contains(value)
    }

    fn misfit(&self, tree: &Expr) -> Misfit {
        let nodes = tree.nodes();
        let powers = nodes.iter().filter(|node| **node == Node::Op(Op::Pow)).count();
        let mut misfit = Misfit { unknown: 0, used: Reverse(0), powers, constants: 0, numbers: 0 };
        let numbers = nodes.iter().filter_map(|node| if let Node::Number(value) = node { Some(value) } else { None });
        for (value, count) in numbers.counts() {
            match self.operands.iter().filter(|operand| *operand == value).count() {
                0 if self.constants.contains(value) => misfit.constants += count,
                0 => misfit.unknown += count,
                quantities => misfit.used.0 += quantities.min(count),
            }
            misfit.numbers += count;
        }
        misfit
    }

    /// The tree with one rewrite, for every rewrite at every place.
    fn anywhere(&self, tree: &Expr) -> Vec<(Expr, Reason)> {
        self.below(tree, None)
    }

    fn below(&self, tree: &Expr, parent: Option<Op>) -> Vec<(Expr, Reason)> {
        let Some((op, left, right)) = tree.split() else {
            let derivations = tree.as_number().into_iter().flat_map(|value| self.derivations(value));
            return derivations.map(|tree| (tree, Reason::Guess)).collect();
        };
        let (left, right) = (&left, &right);
        let mut found = Vec::from_iter(self.literal(tree).map(|value| (Expr::number(value), Reason::Spelling)));
        found.extend(multiplied_out(op, left, right).map(|tree| (tree, Reason::Spelling)));

        for (tree, reason) in self.below(left, Some(op)) {
            found.push((Expr::binary(op, tree, right.clone()), reason));
        }
        for (tree, reason) in self.below(right, Some(op)) {
            found.push((Expr::binary(op, left.clone(), tree), reason));
        }
        // A whole sum or product is regrouped at its top, and last: of equal rewrites the one that keeps the shape wins.
        match (op, parent) {
            (Op::Mul | Op::Div, Some(Op::Mul | Op::Div)) | (Op::Add | Op::Sub, Some(Op::Add | Op::Sub)) => {}
            (Op::Mul | Op::Div, _) => found.extend(self.in_product(&tree.terms(Chain::PRODUCT))),
            (Op::Add | Op::Sub, _) => found.extend(self.in_sum(&tree.terms(Chain::SUM))),
            _ => {}
        }
        found
    }

    /// The operand that this tree spells: `1 / 3`, `2 + 1 / 4`, `20 * 0.01`, `0 - 5`.
    fn literal(&self, tree: &Expr) -> Option<Rational> {
        let (op, left, right) = &tree.split()?;
        let left = left.as_number()?;
        let right = match (op, right.split()) {
            (Op::Add, Some((Op::Div, above, below))) => above.as_number()?.checked_div(below.as_number()?).ok()?,
            _ => right.as_number()?.clone(),
        };
        let is_spelling = match op {
            Op::Add => left.is_integer() && !right.is_integer() && right < 1.into(),
            Op::Sub => left.is_zero(),
            Op::Mul => is_scale(left) || is_scale(&right),
            Op::Div => left.is_integer() && right.is_integer() || is_scale(&right),
            _ => false,
        };
        let value = op.apply(left, &right).ok().filter(|value| is_spelling && self.operands.contains(value))?;
        let is_computed = *op == Op::Div && value.is_integer() && self.has(left) && self.has(&right);
        (!is_computed).then_some(value)
    }

    /// Ways to get a number from one operand: 0.8 from 20%, 20 from 20%, 0.25 from 25 cents, 3 from three dozen.
    fn derivations(&self, value: &Rational) -> Vec<Expr> {
        let mut found = Vec::new();
        let one = Rational::from(1);
        let mut offer = |op: Op, left: &Rational, right: &Rational| {
            if self.has(left) && self.has(right) && op.apply(left, right).is_ok_and(|result| result == *value) {
                found.push(Expr::binary(op, Expr::number(left.clone()), Expr::number(right.clone())));
            }
        };
        if *value == one || self.operands.contains(value) {
            return Vec::new();
        }
        for operand in self.operands.iter().unique() {
            offer(Op::Sub, &0.into(), operand);
            offer(Op::Div, operand, &12.into());
            if !operand.is_integer() {
                offer(Op::Mul, operand, &100.into());
            }
            if !value.is_integer() && *operand < one {
                offer(Op::Sub, &one, operand);
                offer(Op::Add, &one, operand);
            } else if !value.is_integer() {
                offer(Op::Div, operand, &100.into());
                offer(Op::Div, operand, &60.into());
            }
        }
        found
    }

    /// A hundredth of `100 - 20` as `1 - 0.2`.
    fn hundredth(&self, sum: &Expr) -> Option<Expr> {
        let mut members = Some(sum.terms(Chain::SUM)).filter(|members| members.len() > 1)?;
        for member in &mut members {
            let value = member.expr.as_number()?.checked_div(&100.into()).ok().filter(|value| self.has(value))?;
            member.expr = Expr::number(value);
        }
        Chain::SUM.join(members)
    }

    /// `x / 2` as `x * 0.5`, and `x * 20 / 100` or `x / 4 * 3` with one factor for the two.
    fn in_product(&self, members: &[Term]) -> Vec<(Expr, Reason)> {
        let inverse = |value: &Rational| Rational::from(1).checked_div(value).ok();
        let numbers = members.iter().enumerate().filter_map(|(index, member)| {
            let value = member.expr.as_number()?;
            Some((index, value, if member.inverted { inverse(value)? } else { value.clone() }))
        });
        let numbers: Vec<_> = numbers.collect();
        let mut found = Vec::new();
        for (hundred, ..) in numbers.iter().filter(|(.., factor)| inverse(factor) == Some(100.into())) {
            for (index, member) in members.iter().enumerate().filter(|(_, member)| !member.inverted) {
                let Some(tree) = self.hundredth(&member.expr) else { continue };
                let mut members = members.to_vec();
                members[index].expr = tree;
                members.remove(*hundred);
                found.extend(Chain::PRODUCT.join(members).map(|tree| (tree, Reason::Spelling)));
            }
        }
        let mut offer = |index: usize, dropped: Option<usize>, value: Rational, inverted, reason| {
            let mut members = members.to_vec();
            members[index] = Term { expr: Expr::number(value), inverted };
            dropped.map(|dropped| members.remove(dropped));
            found.extend(Chain::PRODUCT.join(members).map(|tree| (tree, reason)));
        };
        for &(index, value, _) in &numbers {
            let is_divisor = members[index].inverted;
            // Twice or thrice can be written as a division, but 0.05 is more likely a nickel than a twentieth.
            if let Some(flipped) = inverse(value).filter(|flipped| flipped != value && self.has(flipped))
                && (flipped < 5.into() || self.constants.contains(&flipped))
            {
                let is_share = is_divisor && value.is_integer();
                offer(index, None, flipped, !is_divisor, if is_share { Reason::Spelling } else { Reason::Guess });
            }
        }
        for ((first, a, a_factor), (second, b, b_factor)) in numbers.iter().tuple_combinations() {
            let Ok(product) = a_factor.checked_mul(b_factor) else { continue };
            let is_fraction = members[*first].inverted != members[*second].inverted && !product.is_integer();
            if !(is_scale(a) || is_scale(b) || is_fraction && a.is_integer() && b.is_integer()) {
                continue;
            }
            if self.operands.contains(&product) {
                offer(*first, Some(*second), product, false, Reason::Guess);
            } else if let Some(divisor) = inverse(&product).filter(|divisor| self.operands.contains(divisor)) {
                offer(*first, Some(*second), divisor, true, Reason::Guess);
            } else if is_fraction {
                // Two thirds are left when the text says that a third is gone.
                let rest = Rational::from(1).checked_sub(&product).ok().filter(|rest| self.operands.contains(rest));
                if rest.is_some() && !(self.has(a) && self.has(b)) {
                    offer(*first, Some(*second), product, false, Reason::Guess);
                }
            }
        }
        found
    }

    /// `x - 5` as `x + -5`, and the other way round.
    fn in_sum(&self, members: &[Term]) -> Vec<(Expr, Reason)> {
        let flip = |(index, member): (usize, &Term)| {
            let value = member.expr.as_number()?;
            let mut members = members.to_vec();
            if value.is_zero() {
                members.remove(index);
            } else {
                let negated = Some(-value.clone()).filter(|negated| self.has(negated))?;
                members[index] = Term { expr: Expr::number(negated), inverted: !member.inverted };
            }
            Some((Chain::SUM.join(members)?, Reason::Guess))
        };
        members.iter().enumerate().filter_map(flip).collect()
    }
}

/// `r ^ 2` as `r * r`: the exponent of an area is no quantity, even if the text has a 2.
fn multiplied_out(op: Op, base: &Expr, exponent: &Expr) -> Option<Expr> {
    let exponent = exponent.as_number().filter(|_| op == Op::Pow)?;
    let count = [2, 3].into_iter().find(|&count| *exponent == Rational::from(count as i64))?;
    Chain::PRODUCT.join(vec![Term { expr: base.clone(), inverted: false }; count])
}

/// Whether a word such as percent, dozen or million stands for this factor.
fn is_scale(value: &Rational) -> bool {
    let scales = [(1, 100), (12, 1), (100, 1), (1_000, 1), (10_000, 1), (1_000_000, 1), (1_000_000_000, 1)];
    scales.into_iter().any(|(above, below)| Rational::new(above, below).is_ok_and(|scale| scale == *value))
}
