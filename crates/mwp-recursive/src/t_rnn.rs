//! T-RNN's two halves, as one model.

use itertools::Itertools;
use mwp_model::{
    Candidate, Error, Example, Failure, Input, Model, Prediction, Preparation, Search,
    layers::{Pass, Tensor, Weight, Weights},
};
use mwp_normalize::{Expr, Op};
use mwp_seq2seq::{Form, Output, Pair, Recurrent, RecurrentSettings, Translator};

use crate::{
    answer::AnswerModule,
    settings::{TRnnSettings, Tables},
};

/// Equations tried beyond the beam, to stand in for those that divide by zero.
const SPARE: usize = 8;

pub struct Encoded {
    skeleton: Pair,
    input: Input,
    equation: Expr,
}

/// T-RNN, as a [`Model`]. Its halves share no weight; theirs are named `skeleton` and `answer` in a recipe's groups.
pub struct TRnn {
    skeleton: Translator<Recurrent>,
    skeleton_weights: Vec<Weight>,
    answer: AnswerModule,
}

impl Model for TRnn {
    type Settings = TRnnSettings;
    type Tables = Tables;
    type Encoded = Encoded;

    fn prepare(settings: &TRnnSettings, preparation: &mut Preparation<'_>) -> Result<Tables, Error> {
        let skeleton = mwp_seq2seq::Tables::count(preparation, settings.rules, Form::Skeleton);
        settings.vectors.start("skeleton.words.weight", skeleton.words(), settings.embedding, preparation)?;
        let powers = preparation.examples().iter().any(|example| example.template().operators().contains(&Op::Pow));
        Ok(Tables { skeleton, powers })
    }

    fn build(settings: TRnnSettings, tables: Tables, weights: &Weights<'_>) -> Result<Self, Error> {
        let mut network = RecurrentSettings::default();
        (network.rules, network.embedding) = (settings.rules, settings.embedding);
        (network.hidden, network.layers) = (settings.hidden, settings.layers);
        let answer = AnswerModule::new(&weights.at("answer"), &settings, &tables)?;
        let skeleton = Translator::build(&network, tables.skeleton, &weights.at("skeleton"))?;
        let skeleton_weights = weights.all().into_iter().filter(|it| it.name().starts_with("skeleton.")).collect();
        Ok(Self { skeleton, skeleton_weights, answer })
    }

    fn encode(&self, example: &Example) -> Option<Encoded> {
        let equation = Some(self.skeleton.target(example)).filter(|it| self.answer.classes(it).is_some())?;
        Some(Encoded { skeleton: self.skeleton.encode(example)?, input: example.input().clone(), equation })
    }

    fn loss(&self, batch: &[&Encoded], pass: &mut Pass) -> Tensor<2> {
        let pairs = batch.iter().map(|it| &it.skeleton).collect_vec();
        // A frozen skeleton predictor has nothing to learn, and is most of the work.
        let learns = !self.skeleton_weights.iter().all(|weight| pass.is_frozen(weight));
        let skeletons = learns.then(|| self.skeleton.loss(&pairs, pass));
        let inputs = batch.iter().map(|it| &it.input).collect_vec();
        let operators = self.answer.loss(&inputs, &batch.iter().map(|it| &it.equation).enumerate().collect_vec(), pass);
        skeletons.into_iter().chain(operators).reduce(|a, b| a + b).unwrap_or_else(|| self.skeleton.loss(&pairs, pass))
    }

    /// Ranks the fillings of all skeletons in the beam together. An unconstrained search, like the paper, fills only
    /// the likeliest skeleton.
    fn predict(&self, inputs: &[&Input], search: &Search) -> Vec<Prediction> {
        let found = self.skeleton.search(inputs, search, |_, _| true);
        let filled = if search.is_constrained() { search.beam() } else { 1 };
        let skeletons = found.iter().enumerate().flat_map(|(owner, outputs)| {
            let outputs = outputs.iter().take(filled);
            outputs.filter_map(move |Output { tree, log_probability, .. }| {
                Some(((owner, tree.as_ref()?), *log_probability))
            })
        });
        let (trees, priors): (Vec<_>, Vec<_>) = skeletons.unzip();

        let count = search.beam() + SPARE;
        let mut equations = vec![Vec::new(); inputs.len()];
        for ((&(owner, _), prior), fillings) in trees.iter().zip(priors).zip(self.answer.fill(inputs, &trees, count)) {
            equations[owner].extend(fillings.into_iter().map(|(equation, operators)| (equation, prior + operators)));
        }
        let rank = |(equations, input): (Vec<(Expr, f32)>, &&Input)| {
            if equations.is_empty() {
                return Err(Failure::IllFormed);
            }
            let (operands, best) = (input.operands(), equations.into_iter().sorted_by(|a, b| b.1.total_cmp(&a.1)));
            let candidate = |(equation, joint)| Ok(Candidate::new(equation, &operands)?.with_log_probability(joint));
            let mut candidates = search.collect(best.take(count).map(candidate))?;
            candidates.truncate(search.beam());
            Ok(candidates)
        };
        equations.into_iter().zip(inputs).map(rank).collect()
    }

    /// `skeleton` and `operators` are the paper's Tables 3 and 4; the second counts only where the first holds.
    /// `operators_on_labelled_skeleton` tries the answer module alone, on every problem.
    fn diagnose(&self, example: &Example, predicted: Option<&Expr>) -> Vec<(&'static str, bool)> {
        let (target, operands) = (self.skeleton.target(example), example.input().operands());
        let answer = target.evaluate(&operands).ok();
        let solves = |equation: &Expr| answer.is_some() && equation.evaluate(&operands).ok() == answer;
        let well_shaped = predicted.filter(|predicted| predicted.skeleton() == target.skeleton());
        let alone = self.answer.fill(&[example.input()], &[(0, &target)], 1).concat();
        let mut checks = vec![("skeleton", well_shaped.is_some())];
        checks.extend(well_shaped.map(|predicted| ("operators", solves(predicted))));
        checks.push(("operators_on_labelled_skeleton", alone.iter().any(|(equation, _)| solves(equation))));
        checks
    }
}
