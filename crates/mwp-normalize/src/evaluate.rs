//! Exact values.

use crate::{EvalError, Expr, Node, Rational, Visit, budget::Budget};

impl Expr {
    /// The exact value, with `quantities[0]` for `n1`, and so on.
    ///
    /// # Errors
    /// If a step is undefined, not rational or past a limit, or a symbol has no value.
    pub fn evaluate(&self, quantities: &[Rational]) -> Result<Rational, EvalError> {
        let mut budget = Budget::new();
        self.fold(|visit| match visit {
            Visit::Leaf(leaf) => leaf_value(leaf, quantities),
            Visit::Apply(op, left, right) => budget.apply(op, &left, &right),
        })
    }
}

pub(crate) fn leaf_value(leaf: &Node, quantities: &[Rational]) -> Result<Rational, EvalError> {
    match leaf {
        Node::Number(number) => Ok(number.clone()),
        &Node::Quantity(index) => quantities.get(index).cloned().ok_or(EvalError::UnboundQuantity(index)),
        Node::Symbol(symbol) => Err(EvalError::UnboundSymbol(symbol.clone())),
        Node::Pi | Node::Op(_) => Err(EvalError::NotRational),
    }
}
