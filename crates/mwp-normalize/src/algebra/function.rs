//! From an expression to the function that it stands for.

use std::{collections::BTreeMap, fmt::Write, rc::Rc};

use super::{Fraction, Poly, Result, Var};
use crate::{EvalError, Expr, Node, NormalizeError, Op, Visit, budget::Budget};

/// What a variable stands for. The order depends on nothing else, so it is the same in equivalent expressions.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Atom {
    Leaf(Node),
    /// A call, or a power that is not an integer one, by the text of its reduced arguments.
    Opaque(Rc<str>),
}

/// A fraction whose variables are numbered from zero in the order of their atoms.
pub(crate) struct Function {
    pub fraction: Fraction,
    /// For each variable, the place of its atom among the [`Atoms`].
    pub atoms: Vec<usize>,
}

/// An operator with its arguments.
type Call = (Op, [Function; 2]);

/// The atoms of an expression in the order in which they are met: a power comes after those in its arguments.
#[derive(Default)]
pub(crate) struct Atoms {
    /// Each with its operator and arguments, if it is opaque.
    pub all: Vec<(Atom, Option<Call>)>,
    places: BTreeMap<Atom, Var>,
}

impl Atoms {
    pub fn reduce(&mut self, expr: &Expr, budget: &mut Budget) -> Result<Function> {
        let fraction = expr.fold(|visit: Visit<'_, Fraction>| {
            budget.spend(2)?;
            match visit {
                Visit::Leaf(Node::Number(number)) => Ok(Poly::constant(number.clone()).into()),
                Visit::Leaf(leaf) => Ok(self.variable(Atom::Leaf(leaf.clone()), None)),
                Visit::Apply(Op::Add, left, right) => left.plus(right, budget),
                Visit::Apply(Op::Sub, left, right) => {
                    budget.spend(right.weight())?;
                    left.plus(right.negated(), budget)
                }
                Visit::Apply(Op::Mul, left, right) => left.times(right, budget),
                Visit::Apply(Op::Div, left, right) => left.times(right.reciprocal(budget)?, budget),
                Visit::Apply(Op::Pow, left, right) => self.power(left, right, budget),
                Visit::Apply(Op::Root, left, right) => self.power(left, right.reciprocal(budget)?, budget),
                Visit::Apply(op, left, right) => self.call(op, left, right, budget),
            }
        })?;
        self.function(fraction, budget)
    }

    fn power(&mut self, base: Fraction, exponent: Fraction, budget: &mut Budget) -> Result<Fraction> {
        match (base.as_constant(), exponent.as_constant()) {
            (Some(one), _) if one.is_one() => return Ok(base),
            (Some(base), Some(exponent)) => match budget.apply(Op::Pow, base, exponent) {
                Err(EvalError::NotRational | EvalError::NotReal) => {}
                power => return Ok(Poly::constant(power?).into()),
            },
            (None, Some(exponent)) if exponent.is_integer() => {
                budget.spend(base.weight())?;
                return base.pow(exponent.to_i64().ok_or(NormalizeError::TooLarge)?, budget);
            }
            _ => {}
        }
        let (base, exponent) = (self.function(base, budget)?, self.function(exponent, budget)?);
        let text = format!("(({})^({}))", self.text(&base, budget)?, self.text(&exponent, budget)?);
        Ok(self.variable(Atom::Opaque(text.into()), Some((Op::Pow, [base, exponent]))))
    }

    fn call(&mut self, op: Op, left: Fraction, right: Fraction, budget: &mut Budget) -> Result<Fraction> {
        if let (Some(left), Some(right)) = (left.as_constant(), right.as_constant()) {
            return Ok(Poly::constant(budget.apply(op, left, right)?).into());
        }
        let mut arguments = [self.function(left, budget)?, self.function(right, budget)?];
        let mut texts = [self.text(&arguments[0], budget)?, self.text(&arguments[1], budget)?];
        if op.commutes() && texts[0] > texts[1] {
            arguments.reverse();
            texts.reverse();
        }
        Ok(self.variable(Atom::Opaque(format!("{op}({})", texts.join(",")).into()), Some((op, arguments))))
    }

    fn variable(&mut self, atom: Atom, arguments: Option<Call>) -> Fraction {
        let var = *self.places.entry(atom).or_insert_with_key(|atom| {
            self.all.push((atom.clone(), arguments));
            self.all.len() as Var - 1
        });
        Poly::variable(var).into()
    }

    fn function(&self, fraction: Fraction, budget: &mut Budget) -> Result<Function> {
        budget.spend(2 * fraction.weight())?;
        let atom = |place: usize| &self.all[place].0;
        let mut atoms: Vec<usize> = fraction.vars().into_iter().map(|var| var as usize).collect();
        atoms.sort_by_key(|&place| atom(place));
        let mut names: Vec<(usize, Var)> = atoms.iter().copied().zip(0..).collect();
        names.sort_unstable();
        let name = |var: Var| names[names.partition_point(|name| name.0 < var as usize)].1;
        Ok(Function { fraction: fraction.rename(name, budget)?, atoms })
    }

    /// The text of a [`Key`](crate::Key). **It must never change**, nor the order of atoms and terms behind it.
    pub fn text(&self, function: &Function, budget: &mut Budget) -> Result<String> {
        let above = self.poly_text(function.fraction.above(), &function.atoms, budget)?;
        if function.fraction.below().is_one() {
            return Ok(above);
        }
        Ok(format!("({above})/({})", self.poly_text(function.fraction.below(), &function.atoms, budget)?))
    }

    fn poly_text(&self, poly: &Poly, atoms: &[usize], budget: &mut Budget) -> Result<String> {
        let mut text = String::from(if poly.is_zero() { "0" } else { "" });
        for (monomial, coefficient) in poly.terms() {
            budget.spend(coefficient.words().pow(2) / 16)?;
            text += if coefficient.is_negative() {
                "-"
            } else if text.is_empty() {
                ""
            } else {
                "+"
            };
            let (magnitude, start) = (coefficient.abs(), text.len());
            if monomial.is_one() || !magnitude.is_one() {
                _ = write!(text, "{magnitude}");
            }
            for &(var, exponent) in monomial.powers().iter().rev() {
                let before = text.len();
                text += if before > start { "*" } else { "" };
                match &self.all[atoms[var as usize]].0 {
                    Atom::Leaf(leaf) => _ = write!(text, "{leaf}"),
                    Atom::Opaque(opaque) => text += opaque,
                }
                if exponent > 1 {
                    _ = write!(text, "^{exponent}");
                }
                budget.spend(text.len() - before)?;
            }
        }
        Ok(text)
    }
}
