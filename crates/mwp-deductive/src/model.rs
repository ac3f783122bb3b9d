use itertools::Itertools;
use mwp_model::{
    Error, Example, Input, Model, Prediction, Preparation, Search,
    layers::{Pass, Tensor, Weights},
};
use mwp_normalize::{EvalError, Expr, Op, Rational, Rules, Visit};
use mwp_text::Form;

use crate::{
    Settings,
    derivation::Derivations,
    encoder::{self, Encoder},
    growth,
    reasoner::Reasoner,
    search::{Beam, plainest},
    tables::Tables,
    teacher::{Encoded, Teacher},
};

/// How many times as long as its steps an equation to learn from may be, written out.
const MAX_REPEATS: usize = 4;

/// The step-by-step solver, as a [`Model`].
pub struct Deductive {
    encoder: Encoder,
    reasoner: Reasoner,
    max_steps: usize,
}

/// Whether an equation takes so many steps at most, a part that it repeats being calculated once.
fn fits(equation: &Expr, max_steps: usize) -> bool {
    fn parts(equation: &Expr) -> Vec<Expr> {
        let below = |(_, left, right)| [vec![equation.clone()], parts(&left), parts(&right)].concat();
        equation.split().map(below).unwrap_or_default()
    }
    // Nearly all are short enough as written, and need no search for repeats.
    let written = equation.operator_count();
    written <= max_steps || written <= MAX_REPEATS * max_steps && parts(equation).iter().unique().count() <= max_steps
}

impl Deductive {
    /// An equation as steps would write it, if it is short enough. A bare quantity takes one step, times 1.
    fn writable(&self, equation: &Expr, numbers: &[Rational], operands: &[Rational]) -> Option<Expr> {
        let plain = equation.fold(|visit: Visit<'_, Expr>| {
            let (op, left, right) = match visit {
                Visit::Leaf(leaf) => return Expr::from_postfix([leaf.clone()]).map_err(|_| EvalError::NotRational),
                Visit::Apply(op, left, right) => (op, left, right),
            };
            let degree =
                right.evaluate(&[]).ok().filter(|it| op == Op::Pow && !it.is_integer() && it.numerator() == 1.into());
            Ok(match degree {
                Some(exponent) => Expr::binary(Op::Root, left, Expr::number(exponent.denominator())),
                None if op.is_call() => {
                    Expr::binary(plainest(op, &left.evaluate(operands)?, &right.evaluate(operands)?), left, right)
                }
                None => Expr::binary(op, left, right),
            })
        });
        let equation = plain.ok()?.spell_out(numbers).filter(|it| fits(it, self.max_steps))?;
        Some(if equation.operator_count() == 0 {
            Expr::binary(Op::Mul, equation, Expr::number(1.into()))
        } else {
            equation
        })
    }

    fn derivations(&self, example: &Example) -> Option<Derivations> {
        let (numbers, operands) = (self.reasoner.numbers(example.input()), example.input().operands());
        let given = example.templates().iter().filter_map(|it| self.writable(it, &numbers, &operands)).collect_vec();
        let shortest = self.writable(&example.target(Rules::CANONICAL, &numbers), &numbers, &operands);
        // The last operator of any other form says what its value means.
        let shortest = shortest.filter(|_| *example.form() == Form::Number);
        Derivations::new(&given, shortest.as_slice(), &numbers, &operands, self.reasoner.pairs)
    }
}

impl Model for Deductive {
    type Settings = Settings;
    type Tables = Tables;
    type Encoded = Encoded;

    const EVERY_KIND: bool = true;

    fn prepare(settings: &Settings, preparation: &mut Preparation<'_>) -> Result<Tables, Error> {
        let constants = preparation.constants().iter().unique().cloned().collect();
        let conversions = preparation.examples().iter().flat_map(|example| example.input().conversions());
        let conversions = conversions.map(|conversion| conversion.value()).unique().sorted().cloned().collect();
        let tables = Tables { constants, conversions, encoder: encoder::prepare(settings, preparation)? };
        if let Some(ancestor) = preparation.take_ancestor() {
            growth::inherit(ancestor, settings, &tables, preparation)?;
        }
        Ok(tables)
    }

    fn build(settings: Settings, tables: Tables, weights: &Weights<'_>) -> Result<Self, Error> {
        // A result that is used twice doubles an equation's length.
        Error::require((1..=16).contains(&settings.max_steps), "max_steps", "it must be from 1 to 16")?;
        Error::require(tables.constants.len() <= 40, "constants", "there may be 40 at most")?;
        let encoder = Encoder::build(&settings, tables.encoder, weights)?;
        let reasoner =
            Reasoner::new(&weights.at("reasoner"), &settings, encoder.width(), tables.constants, tables.conversions)?;
        Ok(Self { encoder, reasoner, max_steps: settings.max_steps })
    }

    fn encode(&self, example: &Example) -> Option<Encoded> {
        let (input, form, continues) = (example.input().clone(), example.form().clone(), example.continues());
        if self.reasoner.school.is_none() && (form != Form::Number || continues) {
            return None;
        }
        let ways = match form {
            Form::Refusal(refusal) if example.templates().is_empty() => Err(refusal),
            _ => Ok(self.derivations(example)?),
        };
        Some(Encoded { text: self.encoder.read(&input), input, ways, form, continues })
    }

    fn loss(&self, batch: &[&Encoded], pass: &mut Pass) -> Tensor<2> {
        let text = self.encoder.forward(&batch.iter().map(|it| &it.text).collect_vec(), pass);
        Teacher { reasoner: &self.reasoner, batch, text }.loss(pass)
    }

    fn predict(&self, inputs: &[&Input], search: &Search) -> Vec<Prediction> {
        let texts = inputs.iter().map(|input| self.encoder.read(input)).collect_vec();
        let text = self.encoder.forward(&texts.iter().collect_vec(), &mut Pass::inference());
        let beam = Beam { reasoner: &self.reasoner, inputs, text, max_steps: self.max_steps, width: search.beam() };
        beam.search().into_iter().map(|found| search.collect(found.into_iter().map(Ok))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_part_is_one_step() {
        let equation = "(n1 - n1 * n2) - (n1 - n1 * n2) * n3".parse().unwrap();
        assert_eq!([3, 4].map(|max_steps| fits(&equation, max_steps)), [false, true]);
    }
}
