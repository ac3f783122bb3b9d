//! OE and EB: the order and the brackets of sums and products.

use super::chain::{Link, Opening};
use crate::{
    Chain, Expr, Node, NormalizeError,
    budget::Budget,
    tree::{Forest, Id},
};

/// Rebuilds each sum and product from left to right, after `arrange` has had its operands.
pub(crate) fn regroup(
    expr: &Expr,
    opening: Opening,
    mut arrange: impl FnMut(&Forest, Chain, &mut Vec<Link>) -> Result<(), NormalizeError>,
) -> Result<Expr, NormalizeError> {
    let (mut forest, root) = Forest::of(expr);
    // What each head has become.
    let mut new: Vec<Id> = (0..=root).collect();
    for id in opening.heads(&forest, root) {
        let Some((op, left, right)) = forest.split(id) else { continue };
        new[id] = match Chain::arithmetic(op) {
            None => forest.branch(op, new[left], new[right]),
            Some(chain) => {
                let mut links = chain.links(&forest, id, opening);
                links.iter_mut().for_each(|link| link.id = new[link.id]);
                arrange(&forest, chain, &mut links)?;
                chain.join_links(&mut forest, links)
            }
        };
    }
    Ok(forest.expr(new[root]))
}

pub(crate) fn order_as_in_text(forest: &Forest, chain: Chain, links: &mut [Link]) {
    links.sort_by(|a, b| forest.text_order(a.id, b.id).then(a.inverted.cmp(&b.inverted)));
    // `1 + n1` is how growth by a rate is written, and it mirrors `1 - n1`.
    if let (Chain::SUM, [rate, one]) = (chain, links)
        && matches!((forest.node(rate.id), forest.node(one.id)), (Node::Quantity(_), Node::Number(one)) if one.is_one())
    {
        std::mem::swap(rate, one);
    }
}

pub(super) fn sort(
    forest: &Forest,
    chain: Chain,
    links: &mut Vec<Link>,
    budget: &mut Budget,
) -> Result<(), NormalizeError> {
    loop {
        budget.spend(4 * links.len())?;
        order_as_in_text(forest, chain, links);
        // A bracket that comes to lead is no bracket any more, so its operands are sorted with the others.
        let Some(first) = links.iter().position(|link| !link.inverted) else { return Ok(()) };
        if chain.split(forest, links[first].id).is_none() {
            return Ok(());
        }
        let leader = links.remove(first);
        links.extend(chain.links(forest, leader.id, Opening::None));
    }
}
