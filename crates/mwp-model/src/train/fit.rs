//! Gradient descent on any [`Model`].

use std::{cell::RefCell, collections::BTreeMap, time::Instant};

use mwp_data::Problem;
use mwp_layers::{Pass, Weight, Weights, values};
use rayon::prelude::*;

use super::{
    EpochMetrics, Event, Job, Stepper,
    checkpoint::Progress,
    length_batches,
    pace::{batch_size, is_stalled, pace},
    reuse::reuse,
    step::Loss,
};
use crate::{
    Error, Example, Model, ModelFile, Preparation, Search, Solver, ask::verdicts, calibration::storable,
    neural::Neural, significance::Significance, threads::grain,
};

pub(crate) fn fit<M: Model>(job: &mut Job<'_>) -> Result<ModelFile, Error> {
    let training = job.training;
    let (file, neural) = build::<M>(job)?;
    let mut stepper = Stepper::new(&training.recipe, &neural.weights, training.seed)?;
    let mut progress = Progress { identity: job.identity.clone(), history: Vec::new(), best: Vec::new() };
    let mut validation = job.bind(job.validation());

    let checkpoint = job.folder.checkpoint();
    if job.resumes {
        progress.restore(&checkpoint, &neural.weights, &mut stepper.optimizers)?;
        if !progress.history.is_empty() {
            job.folder.report(&progress.history, &progress.best)?;
            job.report(Event::Resumed { epochs: progress.history.len() });
        }
    } else if let (Some(significance), None) = (&neural.significance, &training.start) {
        significance.fit(&job.examples, &neural.weights, training.seed)?;
        if !validation.is_empty() {
            job.report(Event::Significance { accuracy: significance.accuracy(&validation) });
        }
    }
    if let Some(trained) = &training.reused {
        reuse(trained, &training.recipe, &file, &neural.weights)?;
    }

    let (origins, lengths, encoded) = encode(&neural, &mut job.examples);
    let (.., validation) = encode(&neural, &mut validation);
    job.examples = Vec::new();
    job.begin(origins)?;
    if !job.resumes && job.folder.model().exists() {
        // Without a checkpoint, the earlier run's model would pass for the result of this one.
        progress.save(&checkpoint, &neural.weights, &stepper.optimizers)?;
    }
    let loss = |set: &[M::Encoded], batch: &[usize], pass: &mut Pass| {
        neural.model.loss(&batch.iter().map(|&index| &set[index]).collect::<Vec<_>>(), pass)
    };
    let run = Run {
        solver: &neural,
        weights: &neural.weights,
        lengths,
        loss: &|batch, pass| loss(&encoded, batch, pass),
        validation_count: validation.len(),
        validation_loss: &|batch, pass| loss(&validation, batch, pass),
    };
    run.epochs(job, file, stepper, progress)
}

/// The model at its start, and its file as yet without the weights.
fn build<M: Model>(job: &Job<'_>) -> Result<(ModelFile, Neural<M>), Error> {
    let (training, device) = (job.training, job.catalog().device());
    let settings: M::Settings = training.recipe.settings()?;
    if let Some(start) = &training.start {
        return Ok((start.clone(), Neural::build(start, &Weights::stored(|name| start.weight(name), device))?));
    }
    let mut preparation = Preparation {
        examples: &job.examples,
        constants: &training.recipe.constants,
        min_word_count: training.recipe.min_word_count,
        seed: training.seed,
        locator: &*training.locator,
        ancestor: training.ancestor.as_ref(),
        first_values: BTreeMap::new(),
    };
    let mut file = job.file(&settings, &M::prepare(&settings, &mut preparation)?)?;
    Error::require(preparation.ancestor.is_none(), "architecture", "it cannot grow from another model")?;
    if let Some(ancestor) = &training.ancestor {
        file = ancestor.with_history_in(file);
    }
    file.header.significance = training.recipe.significance.then(|| Significance::vocabulary(&job.examples));
    let first_values = RefCell::new(preparation.first_values);
    let neural = Neural::build(
        &file,
        &Weights::pretrained(|name| first_values.borrow_mut().remove(name), training.seed, device),
    )?;
    Ok((file, neural))
}

/// The problem, the length and the encoding of each example that the model can learn from.
fn encode<M: Model>(neural: &Neural<M>, examples: &mut [Example]) -> (Vec<usize>, Vec<usize>, Vec<M::Encoded>) {
    neural.narrow(examples);
    let encode = |it: &Example| Some((it.problem, it.input().words().len(), neural.model.encode(it)?));
    examples.par_iter().filter_map(encode).collect::<Vec<_>>().into_iter().collect()
}

/// The part of training that is the same for every model.
struct Run<'a> {
    solver: &'a dyn Solver,
    weights: &'a [Weight],
    lengths: Vec<usize>,
    loss: &'a Loss<'a>,
    validation_count: usize,
    validation_loss: &'a Loss<'a>,
}

impl Run<'_> {
    fn epochs(
        &self,
        job: &mut Job<'_>,
        mut file: ModelFile,
        mut stepper: Stepper,
        mut progress: Progress,
    ) -> Result<ModelFile, Error> {
        let (recipe, seed) = (&job.training.recipe, job.training.seed);
        let batch_size = batch_size(recipe, self.lengths.len());
        let per_pass = self.lengths.len().div_ceil(batch_size);
        let per_epoch = if recipe.steps_per_epoch == 0 { per_pass } else { recipe.steps_per_epoch };
        let (done, total) = (per_epoch * progress.history.len(), per_epoch * recipe.epochs);
        let passes = (done / per_pass..).flat_map(|pass| length_batches(&self.lengths, batch_size, seed, pass));
        let mut batches = (done..).zip(passes.skip(done % per_pass));

        while progress.history.len() < recipe.epochs {
            // Problems that are too few to choose the epoch do not slow or stop the run either.
            let history = if job.chooses { &progress.history[..] } else { &[] };
            if is_stalled(recipe, history) {
                break;
            }
            let start = Instant::now();
            let (mut loss, mut problems, mut last_pace) = (0.0, 0, 0.0);
            for (step, batch) in batches.by_ref().take(per_epoch) {
                last_pace = pace(recipe, history, step, total);
                loss += f64::from(stepper.step(&batch, step, last_pace, self.loss)?);
                problems += batch.len();
                job.report(Event::Step { done: step + 1, total });
            }
            let seconds = start.elapsed().as_secs_f64();
            let validation_accuracy = self.accuracy(job.validation());
            let metrics = EpochMetrics {
                epoch: progress.history.len() + 1,
                loss: loss / problems as f64,
                validation_loss: self.mean_validation_loss(),
                validation_accuracy,
                best: !job.chooses
                    || progress.history.iter().all(|earlier| earlier.validation_accuracy <= validation_accuracy),
                learning_rate: recipe.learning_rate * f64::from(last_pace),
                problems,
                seconds,
                threads: rayon::current_num_threads(),
            };
            if metrics.best {
                for weight in self.weights {
                    file.set_weight(weight.name(), &weight.values(), recipe.storage);
                }
                file.header.provenance.epoch = Some(metrics.epoch);
                file.header.provenance.validation_accuracy = Some(validation_accuracy);
                progress.best = file.to_bytes();
            }
            progress.history.push(metrics.clone());
            progress.save(&job.folder.checkpoint(), self.weights, &stepper.optimizers)?;
            job.folder.report(&progress.history, &progress.best)?;
            job.report(Event::Epoch(&metrics));
        }
        ModelFile::from_bytes(&progress.best)
    }

    fn accuracy(&self, problems: &[Problem]) -> f64 {
        let right =
            verdicts(self.solver, problems, &Search::with_beam(1)).into_iter().filter(|(_, is_right)| *is_right);
        storable(right.count() as f64 / problems.len().max(1) as f64)
    }

    fn mean_validation_loss(&self) -> Option<f64> {
        let indices: Vec<usize> = (0..self.validation_count).collect();
        let loss = |batch| f64::from(values((self.validation_loss)(batch, &mut Pass::inference()))[0]);
        let losses: Vec<f64> = indices.par_chunks(64).with_min_len(grain(self.weights)).map(loss).collect();
        Some(losses.iter().sum::<f64>() / indices.len() as f64).filter(|mean| mean.is_finite())
    }
}
