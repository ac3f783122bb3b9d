//! All the right ways from a pool to an equation's value.

use itertools::Itertools;
use mwp_normalize::{Expr, Node, Op, Rational};

use crate::{clues::is_tidy, step::Step};

/// What remains to be calculated. Its depth is bounded by the limit on steps.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Tree {
    Member(usize),
    /// A sum or a product, whose inverted links are subtracted or divided by. One link at least is not inverted.
    Chain {
        product: bool,
        links: Vec<(bool, Tree)>,
    },
}

/// Two links of a chain that a step replaces by one.
struct Merge {
    step: Step,
    places: [usize; 2],
    inverted: bool,
}

fn merges(product: bool, links: &[(bool, Tree)]) -> impl Iterator<Item = Merge> {
    let [direct, inverse] = if product { [Op::Mul, Op::Div] } else { [Op::Add, Op::Sub] };
    let upright = links.iter().filter(|(inverted, _)| !inverted).count();
    (0..links.len()).cartesian_product(0..links.len()).filter_map(move |(a, b)| {
        let (&(inverted, Tree::Member(left)), &(other, Tree::Member(right))) = (&links[a], &links[b]) else {
            return None;
        };
        let op = if inverted == other { direct } else { inverse };
        let keeps_an_upright_link = !inverted || other || upright > 1;
        (a != b && keeps_an_upright_link).then(|| Merge { step: Step::new(op, left, right), places: [a, b], inverted })
    })
}

impl Tree {
    /// `None` for a power, an unknown constant, or a part made of constants alone.
    fn of(equation: &Expr, constants: &[Rational], flatten: bool) -> Option<Self> {
        let mut stack = Vec::new();
        for node in equation.nodes() {
            let tree = match node {
                Node::Number(number) => Self::Member(constants.iter().position(|constant| constant == number)?),
                Node::Quantity(index) => Self::Member(constants.len() + index),
                Node::Op(op @ (Op::Add | Op::Sub | Op::Mul | Op::Div)) => {
                    let (right, left, product) = (stack.pop()?, stack.pop()?, matches!(op, Op::Mul | Op::Div));
                    let open = |(outer, tree): (bool, Self)| match tree {
                        Self::Chain { product: same, links } if flatten && same == product => {
                            links.into_iter().map(|(inner, link)| (inner != outer, link)).collect()
                        }
                        tree => vec![(outer, tree)],
                    };
                    let sides = [(false, left), (matches!(op, Op::Sub | Op::Div), right)];
                    Self::Chain { product, links: sides.into_iter().flat_map(open).collect() }
                }
                _ => return None,
            };
            stack.push(tree);
        }
        stack.pop().filter(|tree| matches!(tree, Self::Chain { .. }) && tree.can_finish(constants.len()))
    }

    fn can_finish(&self, constants: usize) -> bool {
        let Self::Chain { links, .. } = self else { return true };
        links.iter().any(|(_, link)| !matches!(link, Self::Member(member) if *member < constants))
            && links.iter().all(|(_, link)| link.can_finish(constants))
    }

    fn steps(&self, steps: &mut Vec<Step>) {
        if let Self::Chain { product, links } = self {
            steps.extend(merges(*product, links).map(|merge| merge.step));
            links.iter().for_each(|(_, link)| link.steps(steps));
        }
    }

    /// Puts a step's result wherever it fits, so that a repeated part is calculated once.
    fn after(&self, step: Step, result: usize) -> Self {
        let Self::Chain { product, links } = self else { return self.clone() };
        let mut links = links.iter().map(|(inverted, link)| (*inverted, link.after(step, result))).collect_vec();
        let next = |links: &[(bool, Self)]| merges(*product, links).find(|merge| merge.step == step);
        while let Some(Merge { places: [kept, dropped], inverted, .. }) = next(&links) {
            links[kept] = (inverted, Self::Member(result));
            links.remove(dropped);
        }
        if links.len() == 1 { Self::Member(result) } else { Self::Chain { product: *product, links } }
    }
}

/// The ways to finish that are still open.
#[derive(Debug, Clone)]
pub struct Derivations {
    /// Each with whether the training data spells it so.
    trees: Vec<(Tree, bool)>,
    constants: usize,
}

impl Derivations {
    /// The `given` equations as they are, and they and the `equivalent` ones in every order. `None` if none can be
    /// derived.
    pub fn new(given: &[Expr], equivalent: &[Expr], constants: &[Rational]) -> Option<Self> {
        let spelt = given.iter().filter_map(|equation| Some((Tree::of(equation, constants, false)?, true)));
        let free = given.iter().chain(equivalent).filter_map(|it| Some((Tree::of(it, constants, true)?, false)));
        let trees = spelt.chain(free).unique_by(|(tree, _)| tree.clone()).collect_vec();
        (!trees.is_empty()).then_some(Self { trees, constants: constants.len() })
    }

    /// The right next steps, one at least, each with whether it ends the derivation.
    ///
    /// Steps explain an answer, so an order that the data does not spell must avoid negative and untidy results.
    pub fn steps(&self, values: &[f64]) -> Vec<(Step, bool)> {
        let (mut natural, mut others) = (Vec::new(), Vec::new());
        for (tree, spelt) in &self.trees {
            let mut steps = Vec::new();
            tree.steps(&mut steps);
            for step in steps.into_iter().filter(|step| step.left.max(step.right) >= self.constants).unique() {
                let (value, ends) = (step.value(values), matches!(tree.after(step, values.len()), Tree::Member(_)));
                let is_natural = *spelt || ends || value >= 0.0 && (step.op != Op::Div || is_tidy(value));
                if is_natural { &mut natural } else { &mut others }.push((step, ends));
            }
        }
        if natural.is_empty() { others } else { natural }.into_iter().sorted().dedup().collect()
    }

    /// The ways that are open after a right step that did not end them.
    pub fn after(&self, step: Step, result: usize) -> Self {
        let trees = self.trees.iter().filter_map(|(tree, spelt)| {
            let next = tree.after(step, result);
            (next != *tree && !matches!(next, Tree::Member(_))).then_some((next, *spelt))
        });
        Self { trees: trees.collect(), constants: self.constants }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every derivation that is rewarded, as the expression that it builds.
    fn all(equation: &str, values: &[f64]) -> Vec<Expr> {
        fn walk(open: &Derivations, members: &[Expr], values: &[f64], found: &mut Vec<Expr>) {
            let steps = open.steps(values);
            assert!(!steps.is_empty(), "a dead end");
            for (step, ends) in steps {
                let result = Expr::binary(step.op, members[step.left].clone(), members[step.right].clone());
                if ends {
                    found.push(result);
                } else {
                    let (members, next) = ([members, &[result]].concat(), [values, &[step.value(values)]].concat());
                    walk(&open.after(step, values.len()), &members, &next, found);
                }
            }
        }
        let constants = [Rational::from(1), Rational::from(60)];
        let members = constants.iter().cloned().map(Expr::number).chain((0..values.len()).map(Expr::quantity));
        let open = Derivations::new(&[equation.parse().unwrap()], &[], &constants).unwrap();
        let mut found = Vec::new();
        walk(&open, &members.collect_vec(), &[&[1.0, 60.0], values].concat(), &mut found);
        found
    }

    #[test]
    fn every_rewarded_derivation_is_equivalent_to_the_equation() {
        let equations = [
            "n1 - (n2 - n3) - n4",
            "n1 / (n2 / n3) / n4",
            "(n1 + n2) * (n1 + n2) - n3",
            "n1 * 60 * 60",
            "1 / (1 / n1 + 1 / n2)",
            "n1 + n1 + n1 + n1",
        ];
        for (equation, values) in
            equations.into_iter().cartesian_product([[40.0, 8.0, 4.0, 2.0], [3.0, 7.0, 11.0, 13.0]])
        {
            for found in all(equation, &values) {
                assert!(found.is_equivalent_to(&equation.parse().unwrap()).unwrap(), "{found} for {equation}");
            }
        }
    }

    #[test]
    fn other_orders_are_rewarded_unless_they_pass_through_a_negative_number() {
        let texts = all("n1 + n2 - n3", &[10.0, 2.0, 5.0]).iter().map(Expr::to_string).sorted().collect_vec();
        assert_eq!(texts, ["n1 + n2 - n3", "n1 - (n3 - n2)", "n2 + (n1 - n3)"]);
    }
}
