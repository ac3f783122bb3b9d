//! Rewriting an equation, without changing its value, until it spells its numbers as the text does.
//!
//! Each round tries every small rewrite and keeps the one that fits the text best, so a coincidence such as
//! `10 / 50` in a text with 10, 50 and 20% is left alone.

use std::cmp::Reverse;

use itertools::Itertools;
use mwp_normalize::{Node, Op, Rational};

use super::tree::{Member, PRODUCT, SUM, Tree};

/// Longer equations are bound as they stand, which keeps the search and its recursion small.
const MAX_NODES: usize = 127;
const MAX_ROUNDS: usize = 32;

pub fn towards(nodes: &[Node], operands: &[Rational], constants: &[Rational]) -> Vec<Node> {
    let Some(mut tree) = (nodes.len() <= MAX_NODES).then(|| Tree::from_postfix(nodes)).flatten() else {
        return nodes.to_vec();
    };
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
    tree.postfix()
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

    fn misfit(&self, tree: &Tree) -> Misfit {
        let nodes = tree.postfix();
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
    fn anywhere(&self, tree: &Tree) -> Vec<(Tree, Reason)> {
        self.below(tree, None)
    }

    fn below(&self, tree: &Tree, parent: Option<Op>) -> Vec<(Tree, Reason)> {
        let (op, left, right) = match tree {
            Tree::Number(value) => {
                return self.derivations(value).into_iter().map(|tree| (tree, Reason::Guess)).collect();
            }
            Tree::Apply(op, left, right) => (*op, &**left, &**right),
        };
        let mut found = Vec::from_iter(self.literal(tree).map(|value| (Tree::Number(value), Reason::Spelling)));
        found.extend(multiplied_out(op, left, right).map(|tree| (tree, Reason::Spelling)));

        for (tree, reason) in self.below(left, Some(op)) {
            found.push((Tree::apply(op, tree, right.clone()), reason));
        }
        for (tree, reason) in self.below(right, Some(op)) {
            found.push((Tree::apply(op, left.clone(), tree), reason));
        }
        // A whole sum or product is regrouped at its top, and last: of equal rewrites the one that keeps the shape wins.
        match (op, parent) {
            (Op::Mul | Op::Div, Some(Op::Mul | Op::Div)) | (Op::Add | Op::Sub, Some(Op::Add | Op::Sub)) => {}
            (Op::Mul | Op::Div, _) => found.extend(self.in_product(&tree.members(PRODUCT))),
            (Op::Add | Op::Sub, _) => found.extend(self.in_sum(&tree.members(SUM))),
            _ => {}
        }
        found
    }

    /// The operand that this tree spells: `1 / 3`, `2 + 1 / 4`, `20 * 0.01`, `0 - 5`.
    fn literal(&self, tree: &Tree) -> Option<Rational> {
        let Tree::Apply(op, left, right) = tree else { return None };
        let left = left.number()?;
        let right = match (op, &**right) {
            (Op::Add, Tree::Apply(Op::Div, above, below)) => above.number()?.checked_div(below.number()?).ok()?,
            (_, right) => right.number()?.clone(),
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
    fn derivations(&self, value: &Rational) -> Vec<Tree> {
        let mut found = Vec::new();
        let one = Rational::from(1);
        let mut offer = |op: Op, left: &Rational, right: &Rational| {
            if self.has(left) && self.has(right) && op.apply(left, right).is_ok_and(|result| result == *value) {
                found.push(Tree::apply(op, Tree::Number(left.clone()), Tree::Number(right.clone())));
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
    fn hundredth(&self, sum: &Tree) -> Option<Tree> {
        let mut members = Some(sum.members(SUM)).filter(|members| members.len() > 1)?;
        for member in &mut members {
            let value = member.tree.number()?.checked_div(&100.into()).ok().filter(|value| self.has(value))?;
            member.tree = Tree::Number(value);
        }
        Tree::join(SUM, members)
    }

    /// `x / 2` as `x * 0.5`, and `x * 20 / 100` or `x / 4 * 3` with one factor for the two.
    fn in_product(&self, members: &[Member]) -> Vec<(Tree, Reason)> {
        let inverse = |value: &Rational| Rational::from(1).checked_div(value).ok();
        let numbers = members.iter().enumerate().filter_map(|(index, member)| {
            let value = member.tree.number()?;
            Some((index, value, if member.is_inverse { inverse(value)? } else { value.clone() }))
        });
        let numbers: Vec<_> = numbers.collect();
        let mut found = Vec::new();
        for (hundred, ..) in numbers.iter().filter(|(.., factor)| inverse(factor) == Some(100.into())) {
            for (index, member) in members.iter().enumerate().filter(|(_, member)| !member.is_inverse) {
                let Some(tree) = self.hundredth(&member.tree) else { continue };
                let mut members = members.to_vec();
                members[index].tree = tree;
                members.remove(*hundred);
                found.extend(Tree::join(PRODUCT, members).map(|tree| (tree, Reason::Spelling)));
            }
        }
        let mut offer = |index: usize, dropped: Option<usize>, value: Rational, is_inverse, reason| {
            let mut members = members.to_vec();
            members[index] = Member { tree: Tree::Number(value), is_inverse };
            dropped.map(|dropped| members.remove(dropped));
            found.extend(Tree::join(PRODUCT, members).map(|tree| (tree, reason)));
        };
        for &(index, value, _) in &numbers {
            let is_divisor = members[index].is_inverse;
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
            let is_fraction = members[*first].is_inverse != members[*second].is_inverse && !product.is_integer();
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
    fn in_sum(&self, members: &[Member]) -> Vec<(Tree, Reason)> {
        let flip = |(index, member): (usize, &Member)| {
            let value = member.tree.number()?;
            let mut members = members.to_vec();
            if value.is_zero() {
                members.remove(index);
            } else {
                let negated = Some(-value.clone()).filter(|negated| self.has(negated))?;
                members[index] = Member { tree: Tree::Number(negated), is_inverse: !member.is_inverse };
            }
            Some((Tree::join(SUM, members)?, Reason::Guess))
        };
        members.iter().enumerate().filter_map(flip).collect()
    }
}

/// `r ^ 2` as `r * r`: the exponent of an area is no quantity, even if the text has a 2.
fn multiplied_out(op: Op, base: &Tree, exponent: &Tree) -> Option<Tree> {
    let exponent = exponent.number().filter(|_| op == Op::Pow)?;
    let count = [2, 3].into_iter().find(|&count| *exponent == Rational::from(count as i64))?;
    Tree::join(PRODUCT, vec![Member { tree: base.clone(), is_inverse: false }; count])
}

/// Whether a word such as percent, dozen or million stands for this factor.
fn is_scale(value: &Rational) -> bool {
    let scales = [(1, 100), (12, 1), (100, 1), (1_000, 1), (10_000, 1), (1_000_000, 1), (1_000_000_000, 1)];
    scales.into_iter().any(|(above, below)| Rational::new(above, below).is_ok_and(|scale| scale == *value))
}
