//! Makes a [`Solver`] of any [`Model`].

use mwp_data::{Problem, Reader, Reading};
use mwp_layers::{Weight, Weights};
use mwp_normalize::Rational;
use rayon::prelude::*;

use crate::{
    Catalog, Error, Example, Failure, Input, Model, ModelFile, Prediction, Search, Solver, significance::Significance,
    threads::grain,
};

/// Problems solved at once hold about this many tokens times hypotheses: enough for fast products, in little memory.
const BATCH_LOAD: usize = 6_000;

pub(crate) struct Neural<M> {
    pub model: M,
    pub reader: Reader,
    pub constants: Vec<Rational>,
    pub significance: Option<Significance>,
    /// All the weights, those of the significance classifier too.
    pub weights: Vec<Weight>,
}

pub(crate) fn load<M: Model>(file: &ModelFile, catalog: &Catalog) -> Result<Box<dyn Solver>, Error> {
    Ok(Box::new(Neural::<M>::build(file, &Weights::stored(|name| file.weight(name), catalog.device()))?))
}

impl<M: Model> Neural<M> {
    pub fn build(file: &ModelFile, weights: &Weights<'_>) -> Result<Self, Error> {
        let words = file.header.significance.clone();
        Ok(Self {
            significance: words.map(|words| Significance::build(words, weights)).transpose()?,
            model: M::build(file.settings()?, file.tables()?, weights)?,
            reader: *file.reader(),
            constants: file.constants().to_vec(),
            weights: weights.all(),
        })
    }

    /// Drops the quantities that are neither used nor thought significant.
    pub fn narrow(&self, examples: &mut [Example]) {
        if let Some(significance) = &self.significance {
            examples.par_chunks_mut(256).with_min_len(grain(&self.weights)).for_each(|examples| {
                let marks = significance.marks(&examples.iter().map(Example::input).collect::<Vec<_>>());
                examples.iter_mut().zip(marks).for_each(|(example, marks)| example.retain(&marks));
            });
        }
    }

    fn predict_batch(&self, mut inputs: Vec<Input>, search: &Search) -> Vec<Prediction> {
        if let Some(significance) = &self.significance {
            let marks = significance.marks(&inputs.iter().collect::<Vec<_>>());
            inputs.iter_mut().zip(marks).for_each(|(input, marks)| input.retain(&marks));
        }
        let mut predictions = self.model.predict(&inputs.iter().collect::<Vec<_>>(), search);
        for (input, prediction) in inputs.iter().zip(&mut predictions) {
            for template in prediction.iter_mut().flatten().map(|candidate| candidate.template_mut()) {
                *template = input.widen(template);
            }
        }
        predictions
    }
}

impl<M: Model> Solver for Neural<M> {
    fn reader(&self) -> &Reader {
        &self.reader
    }

    fn predict(&self, readings: &[Reading], search: &Search) -> Vec<Prediction> {
        let mut predictions = vec![Err(Failure::NoCandidate); readings.len()];
        let mut batches: Vec<(Vec<usize>, Vec<Input>)> = Vec::new();
        let mut room = 0;
        for (index, reading) in readings.iter().enumerate() {
            match Input::new(reading) {
                Err(failure) => predictions[index] = Err(failure),
                Ok(input) => {
                    // Pairs of quantities cost a deductive model what tokens cost the others.
                    let load = (input.words().len() + input.quantities().len().pow(2)) * search.beam().max(3);
                    if load > room {
                        batches.push(Default::default());
                        room = BATCH_LOAD;
                    }
                    room = room.saturating_sub(load);
                    batches.last_mut().expect("the first input opens a batch").extend([(index, input)]);
                }
            }
        }
        let solve = |(indices, inputs): (Vec<usize>, _)| indices.into_iter().zip(self.predict_batch(inputs, search));
        let batches = batches.into_par_iter().with_min_len(grain(&self.weights));
        for (index, prediction) in batches.flat_map_iter(solve).collect::<Vec<_>>() {
            predictions[index] = prediction;
        }
        predictions
    }

    fn diagnose(&self, problem: &Problem, reading: &Reading, prediction: &Prediction) -> Vec<(&'static str, bool)> {
        let Some(mut example) = Example::new(problem, reading, &self.constants) else { return Vec::new() };
        let mut checks = Vec::new();
        if let Some(significance) = &self.significance {
            let marks = significance.marks(&[example.input()]).concat();
            checks.extend(
                marks.iter().zip(example.used()).map(|(&marked, used)| ("significant_numbers", marked == used)),
            );
            example.retain(&marks);
        }
        let best = prediction.iter().flatten().next().and_then(|best| example.input().narrow(best.template()));
        checks.extend(self.model.diagnose(&example, best.as_ref()));
        checks
    }
}
