//! Expressions with their operators hidden.

use std::{fmt, str::FromStr};

use crate::{Expr, Node, Op, ParseError, parse};

const HIDDEN: &str = "<op>";

/// An expression with its operators hidden, which T-RNN predicts before it infers them.
/// It prints and parses in postfix order, with `<op>` for each operator.
///
/// ```
/// use mwp_normalize::{Expr, Op};
///
/// let skeleton = "(n1 - n3) / n2".parse::<Expr>()?.skeleton();
/// assert_eq!(skeleton.to_string(), "n1 n3 <op> n2 <op>");
/// assert_eq!(skeleton.fill(&[Op::Add, Op::Mul]), Some("(n1 + n3) * n2".parse()?));
/// # Ok::<(), mwp_normalize::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Skeleton(
    /// The expression with `+` for every operator.
    Expr,
);

impl Expr {
    /// The same tree with its operators hidden.
    pub fn skeleton(&self) -> Skeleton {
        let hide = |node: &Node| if matches!(node, Node::Op(_)) { Node::Op(Op::Add) } else { node.clone() };
        Skeleton(Self::from_valid(self.nodes().iter().map(hide).collect()))
    }

    /// The operators in postfix order, as [`Skeleton::fill`] takes them.
    pub fn operators(&self) -> impl Iterator<Item = Op> {
        self.nodes().iter().filter_map(|node| if let Node::Op(op) = node { Some(*op) } else { None })
    }
}

impl Skeleton {
    /// The slots in postfix order: a leaf, or `None` for a hidden operator.
    fn slots(&self) -> impl Iterator<Item = Option<&Node>> {
        self.0.nodes().iter().map(|node| Some(node).filter(|node| !matches!(node, Node::Op(_))))
    }

    /// The tokens in postfix order.
    pub fn tokens(&self) -> Vec<String> {
        self.slots().map(|slot| slot.map_or_else(|| HIDDEN.to_owned(), Node::to_string)).collect()
    }

    /// The number of hidden operators.
    pub fn operator_count(&self) -> usize {
        self.0.operator_count()
    }

    /// The expression with these operators, in postfix order. `None` unless there is exactly one for each slot.
    pub fn fill(&self, operators: &[Op]) -> Option<Expr> {
        let mut operators = operators.iter().map(|&op| Node::Op(op));
        let nodes = self.slots().map(|slot| slot.cloned().or_else(|| operators.next())).collect::<Option<_>>()?;
        operators.next().is_none().then(|| Expr::from_valid(nodes))
    }
}

impl fmt::Display for Skeleton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.tokens().join(" "))
    }
}

impl fmt::Debug for Skeleton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Skeleton({self})")
    }
}

impl FromStr for Skeleton {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // The padding keeps the spans of errors in place.
        let visible = text.replace(HIDDEN, &format!("{:1$}", Op::Add, HIDDEN.len()));
        Ok(parse::expression(&visible, crate::Notation::Postfix)?.skeleton())
    }
}
