//! A small expression over numbers, in a form that is easy to take apart.

use mwp_normalize::{Node, Op, Rational};

#[derive(Clone)]
pub enum Tree {
    Number(Rational),
    Apply(Op, Box<Tree>, Box<Tree>),
}

/// A member of a sum or product.
#[derive(Clone)]
pub struct Member {
    pub tree: Tree,
    /// Whether it is subtracted, or divided by.
    pub is_inverse: bool,
}

/// The operators of a sum or product: the plain one and its inverse.
pub type Chain = (Op, Op);
pub const SUM: Chain = (Op::Add, Op::Sub);
pub const PRODUCT: Chain = (Op::Mul, Op::Div);

impl Tree {
    pub fn apply(op: Op, left: Self, right: Self) -> Self {
        Self::Apply(op, Box::new(left), Box::new(right))
    }

    pub fn from_postfix(nodes: &[Node]) -> Option<Self> {
        let mut stack = Vec::new();
        for node in nodes {
            let tree = match node {
                Node::Number(value) => Self::Number(value.clone()),
                Node::Op(op) => {
                    let right = stack.pop()?;
                    Self::apply(*op, stack.pop()?, right)
                }
                _ => return None,
            };
            stack.push(tree);
        }
        stack.pop()
    }

    pub fn postfix(&self) -> Vec<Node> {
        match self {
            Self::Number(value) => vec![Node::Number(value.clone())],
            Self::Apply(op, left, right) => {
                let mut nodes = left.postfix();
                nodes.extend(right.postfix());
                nodes.push(Node::Op(*op));
                nodes
            }
        }
    }

    pub fn number(&self) -> Option<&Rational> {
        if let Self::Number(value) = self { Some(value) } else { None }
    }

    /// The members of this sum or product, however it is bracketed. Anything else is its own only member.
    pub fn members(&self, chain: Chain) -> Vec<Member> {
        match self {
            Self::Apply(op, left, right) if *op == chain.0 || *op == chain.1 => {
                let right = right.members(chain).into_iter();
                let mut members = left.members(chain);
                members
                    .extend(right.map(|member| Member { is_inverse: member.is_inverse != (*op == chain.1), ..member }));
                members
            }
            _ => vec![Member { tree: self.clone(), is_inverse: false }],
        }
    }

    /// The sum or product of `members`, unless all are inverse.
    pub fn join(chain: Chain, mut members: Vec<Member>) -> Option<Self> {
        let first = members.remove(members.iter().position(|member| !member.is_inverse)?).tree;
        let op = |member: &Member| if member.is_inverse { chain.1 } else { chain.0 };
        Some(members.into_iter().fold(first, |left, member| Self::apply(op(&member), left, member.tree)))
    }
}
