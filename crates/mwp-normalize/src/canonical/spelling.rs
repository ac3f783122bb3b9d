//! Trees that leave their sign, and whether they divide, to their context.

use std::collections::BTreeMap;

use crate::{
    Expr, Node, Op, Rational,
    algebra::{Fraction, Monomial, Poly, Var},
    tree::{Forest, Id},
};

/// A tree for a function, for its negative, or for both: `a - b` turns into `b - a` for free, but `a + b` does not.
#[derive(Clone, Copy)]
pub(super) struct Spelling {
    plus: Option<Tree>,
    minus: Option<Tree>,
    /// The trees are for the reciprocal, which is free in a product and costs a `1 /` elsewhere.
    inverted: bool,
    leaves: usize,
}

#[derive(Clone, Copy)]
struct Tree {
    id: Id,
    /// How many of its differences read backwards, like `n2 - n1` or `n1 - 1`.
    backwards: usize,
}

impl Spelling {
    pub fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, ..self }
    }

    pub fn reciprocal(self) -> Self {
        Self { inverted: !self.inverted, ..self }
    }

    /// Twice the leaves, and one more for a `1 /` that may be needed.
    pub fn cost(self) -> usize {
        2 * self.leaves + usize::from(self.inverted)
    }

    pub fn leaves(self) -> usize {
        self.leaves
    }
}

/// Builds spellings, which share their subtrees.
pub(super) struct Speller {
    forest: Forest,
    variables: Vec<Spelling>,
}

/// [`Speller::sum`] or [`Speller::product`].
pub(super) type Join = fn(&mut Speller, Spelling, Spelling) -> Spelling;

impl Speller {
    /// `atoms` are what the variables stand for.
    pub fn new<'a>(atoms: impl Iterator<Item = &'a Expr>) -> Self {
        let mut speller = Self { forest: Forest::default(), variables: Vec::new() };
        speller.variables = atoms.map(|atom| speller.atom(atom)).collect();
        speller
    }

    pub fn variable(&self, var: Var) -> Spelling {
        self.variables[var as usize]
    }

    fn atom(&mut self, expr: &Expr) -> Spelling {
        let id = self.forest.add(expr);
        Spelling {
            plus: Some(Tree { id, backwards: 0 }),
            minus: None,
            inverted: false,
            leaves: expr.operator_count() + 1,
        }
    }

    /// A number as it reads best on its own: `3`, `0.25` or `2 / 3`.
    pub fn literal(value: &Rational) -> Expr {
        if is_short_decimal(value) {
            return Expr::number(value.clone());
        }
        Expr::binary(Op::Div, Expr::number(value.numerator()), Expr::number(value.denominator()))
    }

    fn number(&mut self, value: &Rational) -> Spelling {
        let magnitude = self.atom(&Self::literal(&value.abs()));
        if value.is_negative() { magnitude.negated() } else { magnitude }
    }

    pub fn scaled(&mut self, spelling: Spelling, factor: &Rational) -> Spelling {
        let magnitude = factor.abs();
        let scaled = if magnitude.is_one() {
            spelling
        } else {
            let by = if magnitude.numerator().is_one() {
                self.number(&magnitude.denominator()).reciprocal()
            } else {
                self.number(&magnitude)
            };
            self.product(by, spelling)
        };
        if factor.is_negative() { scaled.negated() } else { scaled }
    }

    pub fn sum(&mut self, a: Spelling, b: Spelling) -> Spelling {
        let (a, b) = (self.upright(a), self.upright(b));
        let mut tree = |a: Spelling, b: Spelling| {
            self.best([(Op::Add, a.plus, b.plus), (Op::Sub, a.plus, b.minus), (Op::Sub, b.plus, a.minus)])
        };
        Spelling {
            plus: tree(a, b),
            minus: tree(a.negated(), b.negated()),
            inverted: false,
            leaves: a.leaves + b.leaves,
        }
    }

    pub fn product(&mut self, a: Spelling, b: Spelling) -> Spelling {
        let (a, b) = if a.inverted { (b, a) } else { (a, b) };
        let op = if a.inverted == b.inverted { Op::Mul } else { Op::Div };
        let mut tree = |a: Spelling| self.best([(op, a.plus, b.plus), (op, a.minus, b.minus)]);
        Spelling { plus: tree(a), minus: tree(a.negated()), inverted: a.inverted, leaves: a.leaves + b.leaves }
    }

    /// `parts` must not be empty.
    pub fn join(&mut self, join: Join, parts: impl IntoIterator<Item = Spelling>) -> Spelling {
        parts.into_iter().reduce(|a, b| join(self, a, b)).expect("there is a part")
    }

    /// Term by term.
    pub fn expanded(&mut self, fraction: &Fraction) -> Spelling {
        let (above, below) = (fraction.above(), fraction.below());
        if let ([(upper, scale)], [(lower, _)]) = (above.terms(), below.terms()) {
            return self.term(scale, upper, lower);
        }
        let above = self.terms(above);
        if below.is_one() {
            return above;
        }
        let below = self.terms(below);
        self.product(above, below.reciprocal())
    }

    fn terms(&mut self, poly: &Poly) -> Spelling {
        let one = Monomial::default();
        let terms: Vec<_> = poly.terms().iter().map(|(monomial, scale)| self.term(scale, monomial, &one)).collect();
        self.join(Self::sum, terms)
    }

    fn term(&mut self, scale: &Rational, above: &Monomial, below: &Monomial) -> Spelling {
        if above.is_one() && below.is_one() {
            return self.number(scale);
        }
        let mut bases: BTreeMap<u32, Vec<Spelling>> = BTreeMap::new();
        for (side, inverted) in [(above, false), (below, true)] {
            for &(var, exponent) in side.powers() {
                bases.entry(exponent).or_default().push(Spelling { inverted, ..self.variable(var) });
            }
        }
        let powers = self.powers(bases);
        let product = self.join(Self::product, powers);
        self.scaled(product, scale)
    }

    /// Bases with one exponent share it: (a / b)^2.
    pub fn powers(&mut self, bases: BTreeMap<u32, Vec<Spelling>>) -> Vec<Spelling> {
        let raise = |(exponent, bases)| {
            let base = self.join(Self::product, bases);
            self.power(base, exponent)
        };
        bases.into_iter().map(raise).collect()
    }

    fn power(&mut self, base: Spelling, exponent: u32) -> Spelling {
        if exponent == 1 {
            return base;
        }
        let by = self.number(&i64::from(exponent).into()).plus;
        let (plus, minus) = if exponent.is_multiple_of(2) {
            (self.best([(Op::Pow, base.plus, by), (Op::Pow, base.minus, by)]), None)
        } else {
            (self.best([(Op::Pow, base.plus, by)]), self.best([(Op::Pow, base.minus, by)]))
        };
        Spelling { plus, minus, leaves: base.leaves + 1, ..base }
    }

    pub fn finish(mut self, spelling: Spelling) -> Expr {
        let Spelling { plus, minus, .. } = self.upright(spelling);
        let zero = self.number(&Rational::ZERO).plus;
        let tree = plus.or_else(|| self.best([(Op::Sub, zero, minus)]));
        self.forest.expr(tree.expect("a spelling has a tree for one sign at least").id)
    }

    fn upright(&mut self, spelling: Spelling) -> Spelling {
        if !spelling.inverted {
            return spelling;
        }
        let one = self.number(&Rational::ONE);
        self.product(one, spelling)
    }

    /// Of the options that have both their operands, builds the one that reads best.
    fn best<const N: usize>(&mut self, options: [(Op, Option<Tree>, Option<Tree>); N]) -> Option<Tree> {
        let possible = options.into_iter().filter_map(|(op, left, right)| {
            let (left, right) = (left?, right?);
            let own = op == Op::Sub && self.reads_backwards(left.id, right.id);
            Some((left.backwards + right.backwards + usize::from(own), op, left.id, right.id))
        });
        let (backwards, op, left, right) = possible.min_by_key(|option| option.0)?;
        Some(Tree { id: self.forest.branch(op, left, right), backwards })
    }

    fn reads_backwards(&self, left: Id, right: Id) -> bool {
        match (self.forest.earliest(left), self.forest.earliest(right)) {
            (Node::Number(_), _) => false,
            (_, Node::Number(_)) => true,
            (left, right) => left > right,
        }
    }
}

/// Whether the decimal is about as short as the fraction: 0.375 is, and 0.09375 is not.
fn is_short_decimal(value: &Rational) -> bool {
    value.is_integer()
        || value.decimal_places().is_some_and(|places| places <= value.denominator().to_string().len() + 2)
}
