//! SE: terms and factors that undo each other go, and the rest keep their order and brackets.

use std::collections::HashMap;

use super::chain::{Link, Opening, Shapes};
use crate::{
    Chain, Expr, Rational,
    budget::{Budget, Exhausted},
    tree::{Forest, Id, pop},
};

/// The steps that one pass costs for each node.
const PASS_COST: usize = 3;

pub(super) fn cancel(expr: &Expr, budget: &mut Budget) -> Result<Expr, Exhausted> {
    // A cancellation can uncover another: n1 * (n2 + n3 - n3) / n2.
    let mut expr = expr.clone();
    while let Some(shorter) = pass(&expr) {
        budget.spend(PASS_COST * expr.nodes().len())?;
        expr = shorter;
    }
    Ok(expr)
}

fn pass(expr: &Expr) -> Option<Expr> {
    let (mut forest, root) = Forest::of(expr);
    let cancelled = find_pairs(&forest, root);
    if !cancelled.contains(&true) {
        return None;
    }
    let mut heads = Opening::All.heads(&forest, root).peekable();
    // What is left of each operand, if anything.
    let mut stack: Vec<Option<Link>> = Vec::new();
    for (id, &is_cancelled) in cancelled.iter().enumerate() {
        let is_head = heads.next_if_eq(&id).is_some();
        let rest = match forest.split(id) {
            None => Some(Link { id, inverted: false }),
            Some((op, ..)) => match (Chain::arithmetic(op), pop(&mut stack), pop(&mut stack)) {
                (Some(chain), right, left) => {
                    let right = right.map(|link| Link { inverted: link.inverted != (op == chain.op(true)), ..link });
                    let rest = rejoin(&mut forest, chain, left, right);
                    if is_head { Some(upright(chain.join_links(&mut forest, Vec::from_iter(rest)))) } else { rest }
                }
                (None, right, left) => Some(upright(forest.branch(op, left?.id, right?.id))),
            },
        };
        stack.push(rest.filter(|_| !is_cancelled));
    }
    Some(forest.expr(pop(&mut stack)?.id))
}

fn upright(id: Id) -> Link {
    Link { id, inverted: false }
}

fn rejoin(forest: &mut Forest, chain: Chain, left: Option<Link>, right: Option<Link>) -> Option<Link> {
    let (Some(left), Some(right)) = (left, right) else { return left.or(right) };
    Some(match (left.inverted, right.inverted) {
        (false, inverted) => upright(forest.branch(chain.op(inverted), left.id, right.id)),
        (true, false) => upright(forest.branch(chain.op(true), right.id, left.id)),
        (true, true) => Link { id: forest.branch(chain.op(false), left.id, right.id), inverted: true },
    })
}

/// Marks the operands that cancel. Each takes the nearest earlier one that it undoes.
fn find_pairs(forest: &Forest, root: Id) -> Vec<bool> {
    let shapes = Shapes::default().of_heads(forest, root);
    let mut cancelled = vec![false; root + 1];
    for head in Opening::All.heads(forest, root) {
        let Some(chain) = forest.split(head).and_then(|(op, ..)| Chain::arithmetic(op)) else { continue };
        let mut unpaired: HashMap<(usize, bool), Vec<Id>> = HashMap::new();
        for Link { id, inverted } in chain.links(forest, head, Opening::All) {
            if chain == Chain::PRODUCT && forest.node(id).as_number().is_some_and(Rational::is_zero) {
                continue;
            }
            match unpaired.get_mut(&(shapes[id], !inverted)).and_then(Vec::pop) {
                Some(partner) => (cancelled[id], cancelled[partner]) = (true, true),
                None => unpaired.entry((shapes[id], inverted)).or_default().push(id),
            }
        }
    }
    cancelled
}
