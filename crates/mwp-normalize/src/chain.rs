//! Operators that run on over any number of operands.

use crate::{
    Expr, Op,
    rules::{Link, Opening},
    tree::Forest,
};

/// A run of one operator, and of its inverse if it has one, whose operands may come in any order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Chain(Op);

impl Chain {
    /// `+` and `-`.
    pub const SUM: Self = Self(Op::Add);
    /// `*` and `/`.
    pub const PRODUCT: Self = Self(Op::Mul);

    /// The chain that an operator makes: a sum, a product, or one of `gcd`, `lcm`, `min` or `max`.
    pub fn of(op: Op) -> Option<Self> {
        match op {
            Op::Add | Op::Sub => Some(Self::SUM),
            Op::Mul | Op::Div => Some(Self::PRODUCT),
            Op::Gcd | Op::Lcm | Op::Min | Op::Max => Some(Self(op)),
            _ => None,
        }
    }

    /// The operator before a term.
    pub fn op(self, inverted: bool) -> Op {
        match self {
            Self::SUM if inverted => Op::Sub,
            Self::PRODUCT if inverted => Op::Div,
            Self(op) => op,
        }
    }

    pub(crate) fn is_call(self) -> bool {
        self.0.is_call()
    }

    /// The terms from left to right, behind the first that is not inverted. `None` if there is no such term.
    pub fn join(self, mut terms: Vec<Term>) -> Option<Expr> {
        let first = terms.remove(terms.iter().position(|term| !term.inverted)?).expr;
        Some(terms.into_iter().fold(first, |left, term| Expr::binary(self.op(term.inverted), left, term.expr)))
    }
}

/// An operand of a [`Chain`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    /// The operand.
    pub expr: Expr,
    /// Whether it is subtracted, or divided by.
    pub inverted: bool,
}

impl Expr {
    /// The terms of a chain, however it is bracketed. Any other expression is its own only term.
    ///
    /// ```
    /// use mwp_normalize::{Chain, Expr};
    ///
    /// let terms = "a - (b * c - d)".parse::<Expr>()?.terms(Chain::SUM);
    /// let terms: Vec<_> = terms.iter().map(|term| (term.expr.to_string(), term.inverted)).collect();
    /// assert_eq!(terms, [("a".into(), false), ("b * c".into(), true), ("d".into(), false)]);
    /// # Ok::<(), mwp_normalize::ParseError>(())
    /// ```
    pub fn terms(&self, chain: Chain) -> Vec<Term> {
        let (forest, root) = Forest::of(self);
        let links = chain.links(&forest, root, Opening::All).into_iter();
        links.map(|Link { id, inverted }| Term { expr: forest.expr(id), inverted }).collect()
    }
}
