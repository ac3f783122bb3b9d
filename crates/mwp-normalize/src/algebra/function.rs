//! From an expression to the function that it stands for.

use std::{collections::BTreeMap, fmt::Write, rc::Rc};

use super::{Fraction, Poly, Result, Var};
use crate::{EvalError, Expr, Node, NormalizeError, Op, budget::Budget, tree::pop};

/// What a variable stands for. The order depends on nothing else, so it is the same in equivalent expressions.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Atom {
    Leaf(Node),
    /// A power that is not an integer one, by the text of its reduced arguments.
    Power(Rc<str>),
}

/// A fraction whose variables are numbered from zero in the order of their atoms.
pub(crate) struct Function {
    pub fraction: Fraction,
    /// For each variable, the place of its atom among the [`Atoms`].
    pub atoms: Vec<usize>,
}

/// The atoms of an expression in the order in which they are met: a power comes after those in its arguments.
#[derive(Default)]
pub(crate) struct Atoms {
    /// Each with its base and exponent, if it is a power.
    pub all: Vec<(Atom, Option<[Function; 2]>)>,
    places: BTreeMap<Atom, Var>,
}

impl Atoms {
    pub fn reduce(&mut self, expr: &Expr, budget: &mut Budget) -> Result<Function> {
        let mut stack: Vec<Fraction> = Vec::new();
        for node in expr.nodes() {
            budget.spend(2)?;
            let value = match node {
                Node::Number(number) => Poly::constant(number.clone()).into(),
                Node::Op(op) => {
                    let (right, left) = (pop(&mut stack), pop(&mut stack));
                    match op {
                        Op::Add => left.plus(right, budget)?,
                        Op::Sub => {
                            budget.spend(right.weight())?;
                            left.plus(right.negated(), budget)?
                        }
                        Op::Mul => left.times(right, budget)?,
                        Op::Div => left.times(right.reciprocal(budget)?, budget)?,
                        Op::Pow => self.power(left, right, budget)?,
                    }
                }
                leaf => self.variable(Atom::Leaf(leaf.clone()), None),
            };
            stack.push(value);
        }
        self.function(pop(&mut stack), budget)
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
        Ok(self.variable(Atom::Power(text.into()), Some([base, exponent])))
    }

    fn variable(&mut self, atom: Atom, arguments: Option<[Function; 2]>) -> Fraction {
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
                    Atom::Power(power) => text += power,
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
