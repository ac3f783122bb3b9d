//! One short tree for all equivalent expressions.
//!
//! The tree is derived from the reduced function and from nothing else, which is what makes it unique. Everything in
//! this module is a search for a short spelling, and any change to what it finds needs a new
//! [`CANONICAL_VERSION`](crate::CANONICAL_VERSION).

mod products;
mod search;
mod spelling;
mod sums;

use crate::{
    Chain, Expr, Node, NormalizeError,
    algebra::{Atom, Atoms, Function, Result},
    budget::Budget,
    rules::{Link, Opening, order_as_in_text, regroup},
    tree::Forest,
};

/// The version of the spellings that [`Expr::canonical`] chooses. It changes whenever any canonical tree does.
pub const CANONICAL_VERSION: u32 = 1;

impl Expr {
    /// The one tree of all expressions that have this one's [`key`](Expr::key). It is short, though not always the
    /// shortest, and has its quantities in the order of the text where it can.
    ///
    /// ```
    /// use mwp_normalize::Expr;
    ///
    /// let canonical = |text: &str| text.parse::<Expr>().unwrap().canonical().unwrap().to_string();
    /// assert_eq!(canonical("n3*n2 + n1*n3"), "(n1 + n2) * n3");
    /// assert_eq!(canonical("n1 - n1*n2"), "n1 * (1 - n2)");
    /// ```
    ///
    /// # Errors
    /// If the expression is undefined everywhere, or too large.
    pub fn canonical(&self) -> std::result::Result<Self, NormalizeError> {
        let mut atoms = Atoms::default();
        let function = atoms.reduce(self, &mut Budget::new())?;
        tree(&atoms, &function)
    }
}

/// The canonical tree of a function over these atoms.
pub(crate) fn tree(atoms: &Atoms, function: &Function) -> Result<Expr> {
    // A budget of its own, so that whether a function can be spelt does not depend on how it was written.
    let budget = &mut Budget::new();
    let mut spelt: Vec<Option<Expr>> = Vec::with_capacity(atoms.all.len());
    for ((atom, arguments), is_needed) in atoms.all.iter().zip(needed(atoms, function)) {
        spelt.push(match (atom, arguments) {
            (Atom::Leaf(leaf), _) => Some(Expr::from_valid(vec![leaf.clone()])),
            (_, Some((op, [left, right]))) if is_needed => {
                Some(Expr::binary(*op, spell(left, &spelt, budget)?, spell(right, &spelt, budget)?))
            }
            _ => None,
        });
    }
    let tree = spell(function, &spelt, budget)?;
    regroup(&tree, Opening::All, |forest, chain, links| {
        arrange(forest, chain, links);
        Ok(())
    })
}

/// Which atoms did not cancel.
fn needed(atoms: &Atoms, function: &Function) -> Vec<bool> {
    let mut needed = vec![false; atoms.all.len()];
    let mut waiting = function.atoms.clone();
    while let Some(place) = waiting.pop() {
        if !std::mem::replace(&mut needed[place], true) {
            waiting.extend(atoms.all[place].1.iter().flat_map(|(_, arguments)| arguments).flat_map(|it| &it.atoms));
        }
    }
    needed
}

fn spell(function: &Function, spelt: &[Option<Expr>], budget: &mut Budget) -> Result<Expr> {
    let atoms = function.atoms.iter().map(|&place| spelt[place].as_ref().expect("a needed atom is spelt"));
    search::shortest(&function.fraction, atoms, budget)
}

/// The order of the text, with constants last in a sum and first in a product: `2 * pi * n2 / n1 + 1`.
fn arrange(forest: &Forest, chain: Chain, links: &mut [Link]) {
    order_as_in_text(forest, chain, links);
    if chain == Chain::PRODUCT {
        let rank = |link: &Link| match forest.node(link.id) {
            Node::Number(_) if !link.inverted => 0,
            Node::Pi if !link.inverted => 1,
            _ => 2,
        };
        if let Some(leader) = links.iter().position(|link| !link.inverted) {
            links[..=leader].rotate_right(1);
        }
        links.sort_by_key(rank);
    }
}
