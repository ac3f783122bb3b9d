//! OE and EB: the order and the brackets of sums and products.

use super::chain::{Chain, Link, Opening};
use crate::{
    Expr,
    budget::{Budget, Exhausted},
    tree::{Forest, Id},
};

pub(super) fn regroup(expr: &Expr, order: bool, unbracket: bool, budget: &mut Budget) -> Result<Expr, Exhausted> {
    let opening = if unbracket { Opening::Harmless } else { Opening::None };
    let (mut forest, root) = Forest::of(expr);
    // What each head has become.
    let mut new: Vec<Id> = (0..=root).collect();
    for id in opening.heads(&forest, root) {
        let Some((op, left, right)) = forest.split(id) else { continue };
        new[id] = match Chain::of(op) {
            None => forest.branch(op, new[left], new[right]),
            Some(chain) => {
                let mut links = chain.links(&forest, id, opening);
                links.iter_mut().for_each(|link| link.id = new[link.id]);
                if order {
                    sort(&forest, chain, &mut links, budget)?;
                }
                chain.join(&mut forest, links)
            }
        };
    }
    Ok(forest.expr(new[root]))
}

fn sort(forest: &Forest, chain: Chain, links: &mut Vec<Link>, budget: &mut Budget) -> Result<(), Exhausted> {
    loop {
        budget.spend(4 * links.len())?;
        links.sort_by(|a, b| forest.text_order(a.id, b.id).then(a.inverted.cmp(&b.inverted)));
        // A bracket that comes to lead is no bracket any more, so its operands are sorted with the others.
        let Some(first) = links.iter().position(|link| !link.inverted) else { return Ok(()) };
        if chain.split(forest, links[first].id).is_none() {
            return Ok(());
        }
        let leader = links.remove(first);
        links.extend(chain.links(forest, leader.id, Opening::None));
    }
}
