//! Adds an architecture from outside mwp: a bag of words that picks one of a few equations.
//!
//! The trainer, checkpoints, the model file, confidence and ensembles come with it.
//!
//! `cargo run --release -p mwp-examples --bin own_architecture`

use mwp::{
    Device, Solver,
    model::{
        Architecture, Candidate, Error, Example, Input, Model, Prediction, Preparation, Search, Training, Vocabulary,
        layers::{Choice, Embedding, Pass, Tensor, Weights, choice_loss, log_sum_exp, values},
    },
    normalize::Expr,
};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    min_count: usize,
}

#[derive(Serialize, Deserialize)]
struct Tables {
    words: Vocabulary,
    equations: Vec<Expr>,
}

struct BagOfWords {
    tables: Tables,
    votes: Embedding,
}

impl BagOfWords {
    /// `[problems, equations]`
    fn scores<'a>(&self, inputs: impl Iterator<Item = &'a Input>, pass: &mut Pass) -> Tensor<2> {
        self.votes.sums(inputs.map(|input| input.words().iter().map(|word| self.tables.words.id(word))), pass)
    }
}

impl Model for BagOfWords {
    type Settings = Settings;
    type Tables = Tables;
    type Encoded = (Input, usize);

    fn prepare(settings: &Settings, preparation: &mut Preparation<'_>) -> Result<Tables, Error> {
        let examples = preparation.examples();
        let mut equations: Vec<Expr> = examples.iter().map(|example| example.template().clone()).collect();
        equations.sort_by_key(Expr::to_string);
        equations.dedup();
        let words = examples.iter().flat_map(|example| example.input().words());
        Ok(Tables { words: Vocabulary::count(words, settings.min_count), equations })
    }

    fn build(_: Settings, tables: Tables, weights: &Weights<'_>) -> Result<Self, Error> {
        Ok(Self {
            votes: Embedding::new(&weights.at("votes"), tables.words.size(), tables.equations.len(), 0.01)?,
            tables,
        })
    }

    fn encode(&self, example: &Example) -> Option<(Input, usize)> {
        Some((example.input().clone(), self.tables.equations.iter().position(|known| known == example.template())?))
    }

    fn loss(&self, batch: &[&(Input, usize)], pass: &mut Pass) -> Tensor<2> {
        let choices = batch.iter().enumerate().map(|(row, it)| Choice::in_row(row, self.tables.equations.len(), it.1));
        choice_loss(self.scores(batch.iter().map(|it| &it.0), pass), choices.collect(), pass.label_smoothing())
    }

    fn predict(&self, inputs: &[&Input], search: &Search) -> Vec<Prediction> {
        let scores = values(self.scores(inputs.iter().copied(), &mut Pass::inference()));
        let predictions = inputs.iter().zip(scores.chunks(self.tables.equations.len())).map(|(input, scores)| {
            let mut ranked: Vec<_> = self.tables.equations.iter().zip(scores).collect();
            ranked.sort_by(|a, b| b.1.total_cmp(a.1));
            search.collect(ranked.into_iter().take(search.beam()).map(|(equation, score)| {
                Ok(Candidate::new(equation.clone(), &input.operands())?
                    .with_log_probability(score - log_sum_exp(scores)))
            }))
        });
        predictions.collect()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let catalog = mwp::catalog(&Device::default()).with(Architecture::neural::<BagOfWords>("bag-of-words"));
    let recipe = "architecture = 'bag-of-words'\nepochs = 20\nlearning_rate = 0.1\nmodel.min_count = 2".parse()?;
    let training = Training::new(recipe).with_data("stories", mwp_examples::problems()?);
    let model = training.run(&catalog, tempfile::tempdir()?, |_| {})?;
    let solution = Solver::new(model, &catalog)?.solve(mwp_examples::QUESTION)?;
    println!("{} = {}", solution.equation(), solution.answer());
    Ok(())
}
