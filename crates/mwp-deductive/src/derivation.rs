//! All the right ways from a pool to an equation's value.

use itertools::Itertools;
use mwp_normalize::{Chain, Expr, Node, Op, Rational, Term};

use crate::{
    clues::is_tidy,
    step::{Move, Pairs, Step},
};

/// What remains to be calculated. Its depth is bounded by the limit on steps.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Tree {
    Member(usize),
    /// The links of a [`Chain`], of which one at least is not inverted, or the two operands of another operator.
    Apply {
        op: Op,
        links: Vec<(bool, Tree)>,
    },
}

/// Two links of a chain that a step replaces by one.
struct Merge {
    step: Step,
    places: [usize; 2],
    inverted: bool,
}

fn merges(op: Op, links: &[(bool, Tree)]) -> impl Iterator<Item = Merge> {
    let chain = Chain::of(op);
    let upright = links.iter().filter(|(inverted, _)| !inverted).count();
    (0..links.len()).cartesian_product(0..links.len()).filter_map(move |(a, b)| {
        let (&(inverted, Tree::Member(left)), &(other, Tree::Member(right))) = (&links[a], &links[b]) else {
            return None;
        };
        let op = chain.map_or(op, |chain| chain.op(inverted != other));
        let is_allowed = if chain.is_some() { a != b && (!inverted || other || upright > 1) } else { a < b };
        is_allowed.then(|| Merge { step: Step::new(op, left, right), places: [a, b], inverted })
    })
}

impl Tree {
    /// `None` for an operator or a number that the pool lacks, or a part made of constants alone. `numbers` are the
    /// members before the quantities.
    fn of(equation: &Expr, numbers: &[Rational], pairs: Pairs, flatten: bool) -> Option<Self> {
        let Some((op, left, right)) = equation.split() else {
            return match &equation.nodes()[0] {
                // A conversion is a likelier meaning than a constant of the same value.
                Node::Number(number) => numbers.iter().rposition(|known| known == number).map(Self::Member),
                Node::Quantity(index) => Some(Self::Member(numbers.len() + index)),
                _ => None,
            };
        };
        let direct = Chain::of(op).map_or(op, |chain| chain.op(false));
        let terms = match Chain::of(op).filter(|_| flatten) {
            Some(chain) => equation.terms(chain),
            None => vec![Term { expr: left, inverted: false }, Term { expr: right, inverted: op != direct }],
        };
        let links = terms.iter().map(|term| Some((term.inverted, Self::of(&term.expr, numbers, pairs, flatten)?)));
        let links = links.collect::<Option<Vec<_>>>()?;
        let has_variable =
            links.iter().any(|(_, link)| !matches!(link, Self::Member(member) if *member < pairs.constants));
        (has_variable && pairs.offers(op)).then_some(Self::Apply { op: direct, links })
    }

    fn steps(&self, steps: &mut Vec<Step>) {
        if let Self::Apply { op, links } = self {
            steps.extend(merges(*op, links).map(|merge| merge.step));
            links.iter().for_each(|(_, link)| link.steps(steps));
        }
    }

    /// Puts a step's result wherever it fits, so that a repeated part is calculated once.
    fn after(&self, step: Step, result: usize) -> Self {
        let &Self::Apply { op, ref links } = self else { return self.clone() };
        let mut links = links.iter().map(|(inverted, link)| (*inverted, link.after(step, result))).collect_vec();
        let next = |links: &[(bool, Self)]| merges(op, links).find(|merge| merge.step == step);
        while let Some(Merge { places: [kept, dropped], inverted, .. }) = next(&links) {
            links[kept] = (inverted, Self::Member(result));
            links.remove(dropped);
        }
        if links.len() == 1 { Self::Member(result) } else { Self::Apply { op, links } }
    }
}

/// The ways to finish that are still open.
#[derive(Debug, Clone)]
pub struct Derivations {
    /// Each with whether the training data spells it so.
    trees: Vec<(Tree, bool)>,
    constants: usize,
    /// The value of each member of the pool.
    pub values: Vec<Rational>,
}

impl Derivations {
    /// The `given` equations as they are, and they and the `equivalent` ones in every order. `None` if none can be
    /// derived.
    pub fn new(
        given: &[Expr],
        equivalent: &[Expr],
        numbers: &[Rational],
        operands: &[Rational],
        pairs: Pairs,
    ) -> Option<Self> {
        let tree = |equation: &Expr, spelt: bool| {
            let tree = Tree::of(equation, numbers, pairs, !spelt).filter(|tree| matches!(tree, Tree::Apply { .. }))?;
            Some((tree, spelt))
        };
        let spelt = given.iter().filter_map(|equation| tree(equation, true));
        let free = given.iter().chain(equivalent).filter_map(|equation| tree(equation, false));
        let trees = spelt.chain(free).unique_by(|(tree, _)| tree.clone()).collect_vec();
        (!trees.is_empty()).then(|| Self { trees, constants: pairs.constants, values: [numbers, operands].concat() })
    }

    /// Zero where a step has no value, which no rewarded step of a sound label has.
    pub fn value(&self, step: Step) -> Rational {
        step.op.apply(&self.values[step.left], &self.values[step.right]).unwrap_or(Rational::ZERO)
    }

    /// The right next moves, one at least.
    ///
    /// Steps explain an answer, so an order that the data does not spell must avoid negative and untidy results.
    pub fn moves(&self) -> Vec<Move> {
        let (mut natural, mut others) = (Vec::new(), Vec::new());
        for (tree, spelt) in &self.trees {
            let mut steps = Vec::new();
            tree.steps(&mut steps);
            for step in steps.into_iter().filter(|step| step.left.max(step.right) >= self.constants).sorted().dedup() {
                let ends = matches!(tree.after(step, self.values.len()), Tree::Member(_));
                let is_plain = |value: f64| value >= 0.0 && (step.op != Op::Div || is_tidy(value));
                let is_natural = *spelt || ends || is_plain(self.value(step).to_f64());
                if is_natural { &mut natural } else { &mut others }.push((step, ends));
            }
        }
        let steps = if natural.is_empty() { others } else { natural }.into_iter().sorted().dedup();
        steps.map(|(step, ends)| if ends { Move::Stop(step) } else { Move::Go(step) }).collect()
    }

    /// The ways that are open after a right step that did not end them.
    pub fn after(&self, step: Step) -> Self {
        let trees = self.trees.iter().filter_map(|(tree, spelt)| {
            let next = tree.after(step, self.values.len());
            (next != *tree && !matches!(next, Tree::Member(_))).then_some((next, *spelt))
        });
        Self {
            trees: trees.collect(),
            constants: self.constants,
            values: [&self.values[..], &[self.value(step)]].concat(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every derivation that is rewarded, as the expression that it builds.
    fn all(equation: &str, values: &[i64]) -> Vec<Expr> {
        fn walk(open: &Derivations, members: &[Expr], found: &mut Vec<Expr>) {
            let result = |step: Step| Expr::binary(step.op, members[step.left].clone(), members[step.right].clone());
            assert!(!open.moves().is_empty(), "a dead end");
            for chosen in open.moves() {
                match chosen {
                    Move::Go(step) => walk(&open.after(step), &[members, &[result(step)]].concat(), found),
                    Move::Stop(step) => found.push(result(step)),
                    Move::Refuse(_) => unreachable!(),
                }
            }
        }
        let constants = [Rational::from(1), Rational::from(60)];
        let members = constants.iter().cloned().map(Expr::number).chain((0..values.len()).map(Expr::quantity));
        let (operands, pairs) =
            (values.iter().copied().map_into().collect_vec(), Pairs { constants: 2, is_school: true });
        let open = Derivations::new(&[equation.parse().unwrap()], &[], &constants, &operands, pairs).unwrap();
        let mut found = Vec::new();
        walk(&open, &members.collect_vec(), &mut found);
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
            "n2 - mod(n1 + n3 + n4, n2)",
            "ceil(n1 * n2 / n3) * gcd(n4, n1)",
        ];
        for (equation, values) in equations.into_iter().cartesian_product([[40, 8, 4, 2], [3, 7, 11, 13]]) {
            for found in all(equation, &values) {
                assert!(found.is_equivalent_to(&equation.parse().unwrap()).unwrap(), "{found} for {equation}");
            }
        }
    }

    #[test]
    fn other_orders_are_rewarded_unless_they_pass_through_a_negative_number() {
        let texts = all("n1 + n2 - n3", &[10, 2, 5]).iter().map(Expr::to_string).sorted().collect_vec();
        assert_eq!(texts, ["n1 + n2 - n3", "n1 - (n3 - n2)", "n2 + (n1 - n3)"]);
    }
}
