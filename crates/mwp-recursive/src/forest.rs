//! The trees of a batch, laid out so that all nodes of one height are computed at once.

use mwp_model::layers::Segments;
use mwp_normalize::{Expr, Node};

/// Inner nodes have the rows after those of the leaves, the lowest first.
#[derive(Debug, PartialEq, Eq)]
pub struct Forest {
    /// For each height from 1, the rows of each node's left and right child.
    pub levels: Vec<Vec<usize>>,
    /// For each tree, where its operators stand among all inner nodes, in postfix order.
    pub operators: Vec<Vec<usize>>,
}

/// A node's height, and its place among the nodes of that height.
type Place = (usize, usize);

impl Forest {
    /// Each tree comes with its problem, and `leaf` finds a problem's leaf among the first `leaves` rows.
    pub fn new(trees: &[(usize, &Expr)], leaves: usize, leaf: impl Fn(usize, &Node) -> usize) -> Self {
        let (mut levels, mut operators): (Vec<Vec<Place>>, Vec<Vec<Place>>) = Default::default();
        for &(owner, tree) in trees {
            let (mut stack, mut inner): (Vec<Place>, Vec<Place>) = Default::default();
            for node in tree.nodes() {
                if !matches!(node, Node::Op(_)) {
                    stack.push((0, leaf(owner, node)));
                    continue;
                }
                let children = stack.split_off(stack.len() - 2);
                let below = children[0].0.max(children[1].0);
                if below == levels.len() {
                    levels.push(Vec::new());
                }
                let place = (below + 1, levels[below].len() / 2);
                levels[below].extend(children);
                stack.push(place);
                inner.push(place);
            }
            operators.push(inner);
        }
        let rows = Segments::new([leaves].into_iter().chain(levels.iter().map(|children| children.len() / 2)));
        let row = |&(height, index): &Place| rows.range(height).start + index;
        Self {
            levels: levels.iter().map(|children| children.iter().map(row).collect()).collect(),
            operators: operators.iter().map(|inner| inner.iter().map(|it| row(it) - leaves).collect()).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_of_one_height_lie_together_and_after_their_children() {
        let trees = ["(n1 - n3) / n2", "n1", "n2 * (n1 + n2) - n1 * n3"].map(|text| text.parse::<Expr>().unwrap());
        let leaf = |owner, node: &Node| if let Node::Quantity(index) = node { 3 * owner + index } else { panic!() };
        let forest = Forest::new(&[(0, &trees[0]), (0, &trees[1]), (1, &trees[2])], 6, leaf);
        assert_eq!(forest.levels, [vec![0, 2, 3, 4, 3, 5], vec![6, 1, 4, 7], vec![10, 8]]);
        assert_eq!(forest.operators, [vec![0, 3], vec![], vec![1, 4, 2, 5]]);
    }
}
