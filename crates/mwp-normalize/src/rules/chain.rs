//! Sums and products as flat lists of operands.

use std::collections::HashMap;

use crate::{
    Chain, Expr, Node, Op, Rational,
    tree::{Forest, Id},
};

/// An operand of a chain; an inverted one is subtracted or divides.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Link {
    pub id: Id,
    pub inverted: bool,
}

/// Which brackets of its own kind a chain looks into.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Opening {
    None,
    /// Those after `+` or `*`, which can go without changing an operator.
    Harmless,
    All,
}

impl Chain {
    /// The sum or product that an operator makes. The normal forms leave other chains as they are.
    pub(crate) fn arithmetic(op: Op) -> Option<Self> {
        Self::of(op).filter(|chain| !chain.is_call())
    }

    /// Whether the right operand of `op` is inverted, and its operands, if `id` is a chain of this kind.
    pub(crate) fn split(self, forest: &Forest, id: Id) -> Option<(bool, Id, Id)> {
        let (op, left, right) = forest.split(id).filter(|(op, ..)| Self::of(*op) == Some(self))?;
        Some((op != self.op(false), left, right))
    }

    /// The operands of the chain at `root`, from left to right.
    pub(crate) fn links(self, forest: &Forest, root: Id, opening: Opening) -> Vec<Link> {
        let mut links = Vec::new();
        let mut waiting = vec![(Link { id: root, inverted: false }, true)];
        while let Some((link, is_open)) = waiting.pop() {
            match self.split(forest, link.id).filter(|_| is_open) {
                Some((inverts, left, right)) => waiting.extend([
                    (Link { id: right, inverted: link.inverted != inverts }, opening.opens(inverts)),
                    (Link { id: left, ..link }, true),
                ]),
                None => links.push(link),
            }
        }
        links
    }

    /// Joins operands from left to right. The first that is not inverted leads, or else the identity.
    pub(crate) fn join_links(self, forest: &mut Forest, mut links: Vec<Link>) -> Id {
        let first = match links.iter().position(|link| !link.inverted) {
            Some(first) => links.remove(first).id,
            None => forest.number(if self == Self::SUM { Rational::ZERO } else { Rational::ONE }),
        };
        links.into_iter().fold(first, |left, link| forest.branch(self.op(link.inverted), left, link.id))
    }
}

impl Opening {
    fn opens(self, inverted: bool) -> bool {
        self == Self::All || self == Self::Harmless && !inverted
    }

    /// The subtrees of an expression that are not just part of a longer chain, children first.
    pub fn heads(self, forest: &Forest, root: Id) -> impl Iterator<Item = Id> + use<> {
        let mut is_head = vec![true; root + 1];
        for id in 0..=root {
            let Some((op, left, right)) = forest.split(id) else { continue };
            let Some(chain) = Chain::arithmetic(op) else { continue };
            is_head[left] = chain.split(forest, left).is_none();
            is_head[right] = chain.split(forest, right).is_none() || !self.opens(op == chain.op(true));
        }
        (0..=root).filter(move |&id| is_head[id])
    }
}

/// Numbers subtrees so that those get one number that are the same up to order and brackets.
#[derive(Default)]
pub(super) struct Shapes(HashMap<Shape, usize>);

/// A subtree, with its operands given by the numbers of their shapes.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Leaf(Node),
    Other(Op, usize, usize),
    Chain(Chain, Vec<Link>),
}

impl Shapes {
    pub fn number(&mut self, mut shape: Shape) -> usize {
        if let Shape::Chain(_, links) = &mut shape {
            links.sort_unstable();
        }
        let next = self.0.len();
        *self.0.entry(shape).or_insert(next)
    }

    pub fn of(&mut self, expr: &Expr) -> usize {
        let (forest, root) = Forest::of(expr);
        self.of_heads(&forest, root)[root]
    }

    /// The shape of every head, by its id.
    pub fn of_heads(&mut self, forest: &Forest, root: Id) -> Vec<usize> {
        let mut shapes = vec![0; root + 1];
        for id in Opening::All.heads(forest, root) {
            shapes[id] = self.number(match forest.split(id) {
                None => Shape::Leaf(forest.node(id).clone()),
                Some((op, left, right)) => match Chain::arithmetic(op) {
                    None => Shape::Other(op, shapes[left], shapes[right]),
                    Some(chain) => {
                        let links = chain.links(forest, id, Opening::All).into_iter();
                        Shape::Chain(chain, links.map(|link| Link { id: shapes[link.id], ..link }).collect())
                    }
                },
            });
        }
        shapes
    }
}
