//! Clears an equation's fractions and collects the terms in its unknown, without calculating anything.

use crate::{
    Expr, Node, Op, Rational,
    tree::{Forest, Id, pop},
};

/// Equations with more nodes than this, or coefficients with more, are not rearranged.
const MAX_NODES: usize = 2000;
const MAX_DEGREE: usize = 8;

/// The solution if the equation is linear once its fractions are cleared; otherwise nothing, or a wrong expression.
pub(super) fn collect(left: &Expr, right: &Expr, unknown: &Node) -> Option<Expr> {
    if left.nodes().len() + right.nodes().len() > MAX_NODES {
        return None;
    }
    let mut terms = Terms(Forest::default());
    let (left, right) = (terms.side(left, unknown)?, terms.side(right, unknown)?);
    let difference = terms.add(left, right.negated())?.above;
    // Powers of the unknown in denominators leave the lowest coefficients empty.
    let mut coefficients = difference.into_iter().skip_while(Option::is_none);
    let (constant, slope) = (coefficients.next()??, coefficients.next()??);
    let solution = terms.quotient(constant.negated(), slope);
    let mut id = terms.tree(solution);
    if solution.negative {
        let zero = terms.0.number(Rational::ZERO);
        id = terms.0.branch(Op::Sub, zero, id);
    }
    Some(terms.0.expr(id))
}

/// A signed tree without the unknown. No tree means 1.
#[derive(Clone, Copy)]
struct Coefficient {
    tree: Option<Id>,
    negative: bool,
}

impl Coefficient {
    const ONE: Self = Self { tree: None, negative: false };

    fn negated(self) -> Self {
        Self { negative: !self.negative, ..self }
    }
}

/// Coefficients by rising power of the unknown.
type Polynomial = Vec<Option<Coefficient>>;

#[derive(Clone)]
struct Quotient {
    above: Polynomial,
    below: Polynomial,
}

impl Quotient {
    fn whole(above: Polynomial) -> Self {
        Self { above, below: vec![Some(Coefficient::ONE)] }
    }

    fn negated(self) -> Self {
        Self { above: self.above.into_iter().map(|term| term.map(Coefficient::negated)).collect(), ..self }
    }

    fn is_known(&self) -> bool {
        self.above.len() == 1 && self.below.len() == 1
    }
}

struct Terms(Forest);

impl Terms {
    fn side(&mut self, side: &Expr, unknown: &Node) -> Option<Quotient> {
        let first = self.0.add(side) + 1 - side.nodes().len();
        let mut stack: Vec<Quotient> = Vec::new();
        for (id, node) in (first..).zip(side.nodes()) {
            let known = Quotient::whole(vec![Some(Coefficient { tree: Some(id), negative: false })]);
            let value = match node {
                Node::Op(op) => match (pop(&mut stack), pop(&mut stack)) {
                    (right, left) if left.is_known() && right.is_known() => known,
                    (right, left) => self.apply(*op, left, right)?,
                },
                leaf if leaf == unknown => Quotient::whole(vec![None, Some(Coefficient::ONE)]),
                _ => known,
            };
            stack.push(value);
        }
        stack.pop()
    }

    fn apply(&mut self, op: Op, left: Quotient, right: Quotient) -> Option<Quotient> {
        match op {
            Op::Add => self.add(left, right),
            Op::Sub => self.add(left, right.negated()),
            Op::Mul => self.multiply(&left, &right),
            Op::Div if right.is_known() => {
                let divisor = right.above[0]?;
                let above = left.above.into_iter().map(|term| term.map(|term| self.quotient(term, divisor))).collect();
                Some(Quotient { above, ..left })
            }
            Op::Div => self.multiply(&left, &Quotient { above: right.below, below: right.above }),
            Op::Pow => {
                let exponent = self.0.node(right.above[0].filter(|_| right.is_known())?.tree?).as_number()?.to_i64();
                let exponent = exponent.filter(|exponent| (1..=MAX_DEGREE as i64).contains(exponent))?;
                (1..exponent).try_fold(left.clone(), |power, _| self.multiply(&power, &left))
            }
            _ => None,
        }
    }

    fn add(&mut self, a: Quotient, b: Quotient) -> Option<Quotient> {
        if a.below.len() == b.below.len() && a.below.iter().zip(&b.below).all(|(a, b)| self.same(*a, *b)) {
            return Some(Quotient { above: self.plus(a.above, &b.above, 0)?, below: a.below });
        }
        let (first, second) = (self.times(&a.above, &b.below)?, self.times(&b.above, &a.below)?);
        Some(Quotient { above: self.plus(first, &second, 0)?, below: self.times(&a.below, &b.below)? })
    }

    fn multiply(&mut self, a: &Quotient, b: &Quotient) -> Option<Quotient> {
        Some(Quotient { above: self.times(&a.above, &b.above)?, below: self.times(&a.below, &b.below)? })
    }

    /// Adds `other` times the unknown to the power `shift`.
    fn plus(&mut self, mut total: Polynomial, other: &Polynomial, shift: usize) -> Option<Polynomial> {
        total.resize(total.len().max(other.len() + shift), None);
        for (total, &term) in total[shift..].iter_mut().zip(other) {
            *total = total.zip(term).map(|(a, b)| self.sum(a, b)).or(*total).or(term);
        }
        let fits = total.iter().flatten().filter_map(|term| term.tree).all(|id| self.0.size(id) <= MAX_NODES);
        (fits && total.len() <= MAX_DEGREE + 1).then_some(total)
    }

    fn times(&mut self, a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
        a.iter().enumerate().try_fold(Vec::new(), |total, (shift, &a)| {
            let row = b.iter().map(|&b| Some(self.product(a?, b?))).collect();
            self.plus(total, &row, shift)
        })
    }

    fn same(&self, a: Option<Coefficient>, b: Option<Coefficient>) -> bool {
        let written = |term: Option<Coefficient>| term.map(|term| (term.negative, term.tree.map(|id| self.0.expr(id))));
        written(a) == written(b)
    }

    fn sum(&mut self, a: Coefficient, b: Coefficient) -> Coefficient {
        let (a, b) = if a.negative && !b.negative { (b, a) } else { (a, b) };
        let op = if a.negative == b.negative { Op::Add } else { Op::Sub };
        let (left, right) = (self.tree(a), self.tree(b));
        Coefficient { tree: Some(self.0.branch(op, left, right)), negative: a.negative }
    }

    fn product(&mut self, a: Coefficient, b: Coefficient) -> Coefficient {
        let tree = a.tree.zip(b.tree).map(|(left, right)| self.0.branch(Op::Mul, left, right));
        Coefficient { tree: tree.or(a.tree).or(b.tree), negative: a.negative != b.negative }
    }

    fn quotient(&mut self, a: Coefficient, b: Coefficient) -> Coefficient {
        let tree = b.tree.map(|right| {
            let left = self.tree(a);
            self.0.branch(Op::Div, left, right)
        });
        Coefficient { tree: tree.or(a.tree), negative: a.negative != b.negative }
    }

    fn tree(&mut self, coefficient: Coefficient) -> Id {
        coefficient.tree.unwrap_or_else(|| self.0.number(Rational::ONE))
    }
}
