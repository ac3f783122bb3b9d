//! Trees with links to their children, for the work that postfix order alone makes awkward.

use std::cmp::Ordering;

use crate::{Expr, Node, Op, Rational};

/// The place of a subtree in a [`Forest`].
pub(crate) type Id = usize;

/// Subtrees that are only ever added, children before parents, and may be shared.
#[derive(Default)]
pub(crate) struct Forest {
    entries: Vec<Entry>,
}

struct Entry {
    node: Node,
    children: [Id; 2],
    size: usize,
    /// The leaf that comes first in the text.
    earliest: Id,
}

/// Takes an operand off the stack of a walk in postfix order.
pub(crate) fn pop<T>(stack: &mut Vec<T>) -> T {
    stack.pop().expect("an expression is a well-formed tree")
}

impl Forest {
    /// The forest of one expression, whose ids are the positions of its nodes, and its root.
    pub fn of(expr: &Expr) -> (Self, Id) {
        let mut forest = Self { entries: Vec::with_capacity(expr.nodes().len()) };
        let root = forest.add(expr);
        (forest, root)
    }

    pub fn add(&mut self, expr: &Expr) -> Id {
        for node in expr.nodes() {
            match *node {
                Node::Op(op) => {
                    let right = self.entries.len() - 1;
                    self.branch(op, right - self.size(right), right)
                }
                _ => self.leaf(node.clone()),
            };
        }
        self.entries.len() - 1
    }

    pub fn leaf(&mut self, node: Node) -> Id {
        self.entries.push(Entry { node, children: [0; 2], size: 1, earliest: self.entries.len() });
        self.entries.len() - 1
    }

    pub fn number(&mut self, value: Rational) -> Id {
        self.leaf(Node::Number(value))
    }

    pub fn branch(&mut self, op: Op, left: Id, right: Id) -> Id {
        let size = self.size(left).saturating_add(self.size(right)).saturating_add(1);
        let earliest =
            std::cmp::min_by_key(self.entries[left].earliest, self.entries[right].earliest, |&id| self.node(id));
        self.entries.push(Entry { node: Node::Op(op), children: [left, right], size, earliest });
        self.entries.len() - 1
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.entries[id].node
    }

    /// The operator and operands of a subtree that is not a leaf.
    pub fn split(&self, id: Id) -> Option<(Op, Id, Id)> {
        let Entry { node: Node::Op(op), children: [left, right], .. } = self.entries[id] else { return None };
        Some((op, left, right))
    }

    /// The number of nodes in a subtree, counting shared ones each time.
    pub fn size(&self, id: Id) -> usize {
        self.entries[id].size
    }

    /// The leaf of a subtree that comes first in the text.
    pub fn earliest(&self, id: Id) -> &Node {
        self.node(self.entries[id].earliest)
    }

    /// Orders subtrees by their earliest quantities. Only equal trees tie.
    pub fn text_order(&self, a: Id, b: Id) -> Ordering {
        self.earliest(a).cmp(self.earliest(b)).then_with(|| self.prefix(a).cmp(self.prefix(b)))
    }

    /// The nodes of a subtree in prefix order.
    pub fn prefix(&self, id: Id) -> impl Iterator<Item = &Node> {
        self.walk(id, |left, right| [right, left])
    }

    pub fn expr(&self, id: Id) -> Expr {
        let mut nodes: Vec<Node> = self.walk(id, |left, right| [left, right]).cloned().collect();
        nodes.reverse();
        Expr::from_valid(nodes)
    }

    /// Visits parents before children, the second of `order` first.
    fn walk(&self, root: Id, order: fn(Id, Id) -> [Id; 2]) -> impl Iterator<Item = &Node> {
        let (mut next, mut waiting) = (Some(root), Vec::new());
        std::iter::from_fn(move || {
            let id = next.take().or_else(|| waiting.pop())?;
            if let Some((_, left, right)) = self.split(id) {
                let [later, sooner] = order(left, right);
                waiting.push(later);
                next = Some(sooner);
            }
            Some(self.node(id))
        })
    }
}
