//! The expression tree.

use std::{fmt, str::FromStr};

use crate::{Node, Op, ParseError, ParseErrorKind, Rational, UnknownName, parse, tree::pop};

/// An arithmetic expression.
///
/// It is one flat vector in postfix order, so nothing recurses however deep the tree is. `==` compares trees;
/// to compare meanings, see [`Expr::key`].
///
/// ```
/// use mwp_normalize::{Expr, Notation};
///
/// let template: Expr = "(n1 - n3) ÷ n2".parse()?;
/// assert_eq!(template.to_string_in(Notation::Postfix), "n1 n3 - n2 /");
///
/// let quantities = [19.into(), 6.into(), 10.into()];
/// assert_eq!(template.substitute(&quantities).to_string(), "(19 - 10) / 6");
/// assert_eq!(template.evaluate(&quantities)?.to_string(), "3/2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Expr {
    nodes: Vec<Node>,
}

impl Expr {
    /// The longest text that [`Expr::parse`] reads.
    pub const MAX_TEXT_BYTES: usize = mwp_number::MAX_EXPRESSION_BYTES;

    /// Reads an expression. In infix notation it may be an equation that is linear in its unknown, which gives the
    /// expression for that unknown.
    ///
    /// ```
    /// use mwp_normalize::{Expr, Notation};
    ///
    /// assert_eq!(Expr::parse("X-6=52", Notation::Infix)?.to_string(), "52 + 6");
    /// assert_eq!(Expr::parse("* + n1 n2 n3", Notation::Prefix)?.to_string(), "(n1 + n2) * n3");
    /// # Ok::<(), mwp_normalize::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed or past a limit, or the equation cannot be rearranged. The error has a span.
    pub fn parse(text: &str, notation: Notation) -> Result<Self, ParseError> {
        parse::expression(text, notation)
    }

    /// The tree with these nodes in postfix order.
    ///
    /// # Errors
    /// If the nodes do not make exactly one tree.
    pub fn from_postfix(nodes: impl IntoIterator<Item = Node>) -> Result<Self, ParseError> {
        let nodes: Vec<Node> = nodes.into_iter().collect();
        let mut depth = 0;
        for (at, node) in nodes.iter().enumerate() {
            match node {
                Node::Op(_) if depth < 2 => return Err(ParseError::new(ParseErrorKind::MissingOperand, at..at + 1)),
                Node::Op(_) => depth -= 1,
                _ => depth += 1,
            }
        }
        match depth {
            0 => Err(ParseError::new(ParseErrorKind::Empty, 0..0)),
            1 => Ok(Self { nodes }),
            _ => Err(ParseError::new(ParseErrorKind::MissingOperator, nodes.len() - 1..nodes.len())),
        }
    }

    /// `nodes` must be one tree in postfix order.
    pub(crate) fn from_valid(nodes: Vec<Node>) -> Self {
        debug_assert_eq!(nodes.len(), 2 * nodes.iter().filter(|node| matches!(node, Node::Op(_))).count() + 1);
        Self { nodes }
    }

    /// A constant.
    pub fn number(value: Rational) -> Self {
        Self { nodes: vec![Node::Number(value)] }
    }

    /// A quantity, by its index in the text: `quantity(0)` is `n1`.
    pub fn quantity(index: usize) -> Self {
        Self { nodes: vec![Node::Quantity(index)] }
    }

    /// `left op right`.
    pub fn binary(op: Op, mut left: Self, right: Self) -> Self {
        left.nodes.extend(right.nodes);
        left.nodes.push(Node::Op(op));
        left
    }

    /// The nodes in postfix order.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The outermost operator and its operands, unless the expression is a leaf.
    pub fn split(&self) -> Option<(Op, Self, Self)> {
        let [operands @ .., Node::Op(op)] = self.nodes() else { return None };
        let mut missing = 1;
        let (left, right) = operands.split_at(operands.iter().rposition(|node| {
            missing += if matches!(node, Node::Op(_)) { 1 } else { -1 };
            missing == 0
        })?);
        Some((*op, Self { nodes: left.to_vec() }, Self { nodes: right.to_vec() }))
    }

    /// The constant, if the expression is nothing else.
    pub fn as_number(&self) -> Option<&Rational> {
        if let [Node::Number(number)] = self.nodes() { Some(number) } else { None }
    }

    /// Works out a value for each subtree from those of its operands, and stops at the first error.
    ///
    /// ```
    /// use mwp_normalize::{Expr, Visit};
    ///
    /// let depth = "(a + b) * c".parse::<Expr>()?.fold(|visit| match visit {
    ///     Visit::Leaf(_) => Ok::<u32, ()>(0),
    ///     Visit::Apply(_, left, right) => Ok(1 + u32::max(left, right)),
    /// });
    /// assert_eq!(depth, Ok(2));
    /// # Ok::<(), mwp_normalize::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// The first that `visit` returns.
    pub fn fold<T, E>(&self, mut visit: impl FnMut(Visit<'_, T>) -> Result<T, E>) -> Result<T, E> {
        let mut stack = Vec::new();
        for node in &self.nodes {
            let value = match *node {
                Node::Op(op) => {
                    let right = pop(&mut stack);
                    visit(Visit::Apply(op, pop(&mut stack), right))?
                }
                _ => visit(Visit::Leaf(node))?,
            };
            stack.push(value);
        }
        Ok(pop(&mut stack))
    }

    /// The number of operators.
    pub fn operator_count(&self) -> usize {
        self.nodes.len() / 2
    }

    /// Puts `quantities[0]` for `n1`, and so on. A quantity past the end of the slice stays as it is.
    #[must_use]
    pub fn substitute(&self, quantities: &[Rational]) -> Self {
        let replace = |node: &Node| match node {
            &Node::Quantity(index) if index < quantities.len() => Node::Number(quantities[index].clone()),
            other => other.clone(),
        };
        Self { nodes: self.nodes.iter().map(replace).collect() }
    }
}

/// What [`Expr::fold`] has come to.
#[derive(Debug)]
pub enum Visit<'a, T> {
    /// A node that is no operator.
    Leaf(&'a Node),
    /// An operator, with the values of its operands.
    Apply(Op, T, T),
}

impl FromStr for Expr {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, Notation::Infix)
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expr({self})")
    }
}

/// Where operators stand. It prints as, and parses from, `infix`, `prefix` or `postfix`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Notation {
    /// `(n1 + n2) * n3`
    #[default]
    Infix,
    /// `* + n1 n2 n3`
    Prefix,
    /// `n1 n2 + n3 *`
    Postfix,
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Infix => "infix",
            Self::Prefix => "prefix",
            Self::Postfix => "postfix",
        })
    }
}

impl FromStr for Notation {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name {
            "infix" => Ok(Self::Infix),
            "prefix" => Ok(Self::Prefix),
            "postfix" => Ok(Self::Postfix),
            _ => Err(UnknownName { name: name.into(), expected: "infix, prefix or postfix" }),
        }
    }
}
