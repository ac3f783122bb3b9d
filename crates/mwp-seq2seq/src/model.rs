use mwp_model::{
    Candidate, Error, Example, Failure, Input, Model, Prediction, Preparation, Search,
    layers::{Pass, Tensor, Weights},
};

use crate::{Form, Network, Output, Pair, Tables, Translator};

/// The [`Model`] that writes whole equations with a [`Network`].
pub struct Seq2Seq<N>(Translator<N>);

impl<N: Network> Model for Seq2Seq<N> {
    type Settings = N::Settings;
    type Tables = Tables;
    type Encoded = Pair;

    fn prepare(settings: &N::Settings, preparation: &mut Preparation<'_>) -> Result<Tables, Error> {
        let rules = N::rules(settings);
        Ok(Tables::count(preparation, rules, Form::under(rules)))
    }

    fn build(settings: N::Settings, tables: Tables, weights: &Weights<'_>) -> Result<Self, Error> {
        Translator::build(&settings, tables, weights).map(Self)
    }

    fn encode(&self, example: &Example) -> Option<Pair> {
        self.0.encode(example)
    }

    fn loss(&self, batch: &[&Pair], pass: &mut Pass) -> Tensor<2> {
        self.0.loss(batch, pass)
    }

    fn predict(&self, inputs: &[&Input], search: &Search) -> Vec<Prediction> {
        let operands: Vec<_> = inputs.iter().map(|input| input.operands()).collect();
        let found = self.0.search(inputs, search, |owner, tree| tree.evaluate(&operands[owner]).is_ok());
        let predictions = found.into_iter().zip(&operands).map(|(outputs, operands)| {
            search.collect(outputs.into_iter().map(|Output { tree, log_probability }| {
                Ok(Candidate::new(tree.ok_or(Failure::IllFormed)?, operands)?.with_log_probability(log_probability))
            }))
        });
        predictions.collect()
    }
}
