//! Expressions for models that know few constants and no powers.

use crate::{
    Chain, Expr, Node, Op, Rational,
    rules::Link,
    tree::{Forest, Id},
};

/// The most copies into which a coefficient or an exponent is turned.
const MAX_COPIES: i64 = 8;

impl Expr {
    /// The same function with no power by a number, and with no number but the `constants`: `n1^2` becomes
    /// `n1 * n1`, `2 * n1` becomes `n1 + n1`, and 2 becomes `1 + 1` if 1 is a constant.
    ///
    /// ```
    /// use mwp_normalize::Expr;
    ///
    /// let expr: Expr = "2 * n1 * n2 + n3^2".parse()?;
    /// assert_eq!(expr.spell_out(&[]), Some("(n1 + n1) * n2 + n3 * n3".parse()?));
    /// assert_eq!("n1 / 2".parse::<Expr>()?.spell_out(&[]), None);
    /// # Ok::<(), mwp_normalize::ParseError>(())
    /// ```
    ///
    /// `None` if that takes anything but up to eight copies at a time, or makes the tree over 64 times as long.
    pub fn spell_out(&self, constants: &[Rational]) -> Option<Self> {
        let (mut forest, root) = Forest::of(self);
        // What each subtree has become, if it can be spelt out.
        let mut new: Vec<Option<Id>> = Vec::with_capacity(root + 1);
        for id in 0..=root {
            let count = |id| forest.node(id).as_number()?.to_i64().filter(|count| (1..=MAX_COPIES).contains(count));
            let lacking = |id| forest.node(id).as_number().is_some_and(|number| !constants.contains(number));
            new.push(match forest.split(id) {
                None if lacking(id) => count(id).filter(|_| constants.contains(&Rational::ONE)).map(|count| {
                    let one = forest.number(Rational::ONE);
                    repeat(&mut forest, Chain::SUM, one, count)
                }),
                None => Some(id),
                Some((Op::Pow, base, exponent)) if matches!(forest.node(exponent), Node::Number(_)) => {
                    new[base].zip(count(exponent)).map(|(base, count)| repeat(&mut forest, Chain::PRODUCT, base, count))
                }
                Some((Op::Mul, left, right)) if lacking(left) || lacking(right) => {
                    let (number, other) = if lacking(left) { (left, right) } else { (right, left) };
                    new[other].zip(count(number)).map(|(other, count)| repeat(&mut forest, Chain::SUM, other, count))
                }
                Some((op, left, right)) => {
                    new[left].zip(new[right]).map(|(left, right)| forest.branch(op, left, right))
                }
            });
        }
        new[root].filter(|&id| forest.size(id) <= 64 * self.nodes().len()).map(|id| forest.expr(id))
    }
}

fn repeat(forest: &mut Forest, chain: Chain, id: Id, count: i64) -> Id {
    chain.join_links(forest, vec![Link { id, inverted: false }; count as usize])
}
