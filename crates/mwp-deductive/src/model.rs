use itertools::Itertools;
use mwp_model::{
    Error, Example, Input, Model, Prediction, Preparation, Search,
    layers::{Choice, Pass, Tensor, Weights, choice_loss, values},
};
use mwp_normalize::{Expr, Op, Rational, Rules};
use serde::{Deserialize, Serialize};

use crate::{
    derivation::Derivations,
    encoder::{self, Encoder},
    reasoner::Reasoner,
    search::Beam,
    step::OPTIONS,
};

/// The `[model]` table of a recipe for [`Deductive`].
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// `bilstm`, or the hub id or folder of a pretrained BERT.
    pub encoder: String,
    /// The encoder's layers. With 0, a BiLSTM has two and a BERT all of its own.
    pub layers: usize,
    /// The size of the BiLSTM's word vectors.
    pub embedding: usize,
    /// Whether the BiLSTM joins Chinese characters into the words that it saw in training. With the recipe's `tokens`
    /// set to `characters`, solving then needs no dictionary.
    pub lexicon: bool,
    /// How many of a BERT's pieces are kept, besides those of the training text. With 0, all are.
    pub vocabulary: usize,
    /// The width of the BiLSTM, and of the block that scores a pair.
    pub hidden: usize,
    /// The size of a pool's vectors.
    pub width: usize,
    /// The most steps in a derivation.
    pub max_steps: usize,
    /// How often training hides a problem's values from the pool, as a multiple of the recipe's dropout rate.
    pub blindness: f32,
}

impl Default for Settings {
    fn default() -> Self {
        let encoder = encoder::BILSTM.to_owned();
        Self {
            encoder,
            layers: 0,
            embedding: 128,
            lexicon: false,
            vocabulary: 0,
            hidden: 256,
            width: 160,
            max_steps: 10,
            blindness: 0.5,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tables {
    constants: Vec<Rational>,
    encoder: encoder::Tables,
}

pub struct Encoded {
    input: Input,
    text: encoder::Text,
    derivations: Derivations,
}

/// The step-by-step solver, as a [`Model`].
pub struct Deductive {
    encoder: Encoder,
    reasoner: Reasoner,
    constants: Vec<Rational>,
    max_steps: usize,
}

impl Deductive {
    /// An equation in the four operators, if it is short enough. A bare quantity takes one step, times 1.
    fn writable(&self, equation: &Expr) -> Option<Expr> {
        let equation = equation.spell_out(&self.constants).filter(|it| it.operator_count() <= self.max_steps)?;
        Some(if equation.operator_count() == 0 {
            Expr::binary(Op::Mul, equation, Expr::number(1.into()))
        } else {
            equation
        })
    }
}

impl Model for Deductive {
    type Settings = Settings;
    type Tables = Tables;
    type Encoded = Encoded;

    fn prepare(settings: &Settings, preparation: &mut Preparation<'_>) -> Result<Tables, Error> {
        let constants = preparation.constants().iter().unique().cloned().collect();
        Ok(Tables { constants, encoder: encoder::prepare(settings, preparation)? })
    }

    fn build(settings: Settings, tables: Tables, weights: &Weights<'_>) -> Result<Self, Error> {
        // A result that is used twice doubles an equation's length.
        Error::require((1..=16).contains(&settings.max_steps), "max_steps", "it must be from 1 to 16")?;
        Error::require(tables.constants.len() <= 40, "constants", "there may be 40 at most")?;
        let encoder = Encoder::build(&settings, tables.encoder, weights)?;
        let values = tables.constants.iter().map(Rational::to_f64).collect();
        let reasoner = Reasoner::new(&weights.at("reasoner"), &settings, encoder.width(), values)?;
        Ok(Self { encoder, reasoner, constants: tables.constants, max_steps: settings.max_steps })
    }

    fn encode(&self, example: &Example) -> Option<Encoded> {
        let given = example.templates().iter().filter_map(|template| self.writable(template)).collect_vec();
        let shortest = self.writable(&example.target(Rules::CANONICAL, &self.constants));
        let derivations = Derivations::new(&given, shortest.as_slice(), &self.constants)?;
        Some(Encoded { input: example.input().clone(), text: self.encoder.read(example.input()), derivations })
    }

    /// Each step is rewarded for the probability of all right steps together, and takes the one that it likes best.
    fn loss(&self, batch: &[&Encoded], pass: &mut Pass) -> Tensor<2> {
        let text = self.encoder.forward(&batch.iter().map(|it| &it.text).collect_vec(), pass);
        let (memory, mut pools) = self.reasoner.start(&batch.iter().map(|it| &it.input).collect_vec(), text, pass);
        let mut open = batch.iter().map(|it| it.derivations.clone()).collect_vec();
        let mut losses = Vec::new();
        loop {
            let scored = self.reasoner.score(&pools, pass);
            let scores = values(scored.scores.clone());
            let (mut choices, mut steps, mut still_open) = (Vec::new(), Vec::new(), Vec::new());
            for (index, ((pool, derivations), pairs)) in
                pools.pools.iter().zip(&open).zip(scored.pairs.iter()).enumerate()
            {
                let right = derivations.steps(&pool.values);
                let place = |&(step, stop): &(_, bool)| pairs.start * OPTIONS + self.reasoner.pairs.option(step, stop);
                choices
                    .push(Choice::new(pairs.start * OPTIONS..pairs.end * OPTIONS, right.iter().map(place).collect()));
                if let Some(&(step, false)) = right.iter().max_by(|a, b| scores[place(a)].total_cmp(&scores[place(b)]))
                {
                    steps.push((index, step));
                    still_open.push(derivations.after(step, pool.values.len()));
                }
            }
            losses.push(choice_loss(scored.scores.clone(), choices, pass.label_smoothing()));
            if steps.is_empty() {
                return Tensor::cat(losses, 0).sum_dim(0);
            }
            (pools, open) = (self.reasoner.advance(&memory, &pools, scored, &steps, pass), still_open);
        }
    }

    fn predict(&self, inputs: &[&Input], search: &Search) -> Vec<Prediction> {
        let texts = inputs.iter().map(|input| self.encoder.read(input)).collect_vec();
        let text = self.encoder.forward(&texts.iter().collect_vec(), &mut Pass::inference());
        let beam = Beam {
            reasoner: &self.reasoner,
            constants: &self.constants,
            max_steps: self.max_steps,
            width: search.beam(),
        };
        beam.search(inputs, text).into_iter().map(|found| search.collect(found.into_iter().map(Ok))).collect()
    }
}
