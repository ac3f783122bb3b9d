//! One update of the weights. Each thread differentiates its share of the batch.

use mwp_layers::{Gradients, Optimizer, Pass, Products, Tensor, Update, Weight, values};
use rayon::prelude::*;

use crate::{Error, Recipe, recipe::is_under, threads::grain};

/// Below this many problems a thread, adding up the gradients costs more than the thread saves.
const MIN_SHARE: usize = 8;

pub(crate) type Loss<'a> = dyn Fn(&[usize], &mut Pass) -> Tensor<2> + Sync + 'a;

pub(crate) struct Stepper {
    pub optimizers: Vec<Optimizer>,
    updates: Vec<Update>,
    frozen: Vec<String>,
    dropout: f32,
    label_smoothing: f32,
    products: Products,
    clip: f32,
    seed: u64,
    grain: usize,
}

impl Stepper {
    pub fn new(recipe: &Recipe, weights: &[Weight], seed: u64) -> Result<Self, Error> {
        let mut stepper = Self {
            optimizers: Vec::new(),
            updates: Vec::new(),
            frozen: Vec::new(),
            dropout: recipe.dropout as f32,
            label_smoothing: recipe.label_smoothing as f32,
            products: recipe.products,
            clip: recipe.clip as f32,
            seed,
            grain: grain(weights),
        };
        if let Some(group) = recipe.groups.keys().find(|group| !weights.iter().any(|it| is_under(it.name(), group))) {
            return Err(Error::setting(&format!("groups.{group}"), "the model has no weight under that name"));
        }
        for weight in weights {
            let (group, rate) = (recipe.group_of(weight.name()), recipe.rate_of(weight.name()));
            if rate == 0.0 {
                stepper.frozen.push(weight.name().to_owned());
                continue;
            }
            let mut update = Update::new(group.optimizer.unwrap_or(recipe.optimizer), rate, 1);
            update.betas = recipe.betas.map(|beta| beta as f32);
            update.weight_decay = group.weight_decay.unwrap_or(recipe.weight_decay) as f32;
            stepper.optimizers.push(Optimizer::new(weight.clone()));
            stepper.updates.push(update);
        }
        Ok(stepper)
    }

    /// Makes update number `step`, from 0, at `pace` times the learning rates. Returns the sum of the batch's losses.
    pub fn step(&mut self, batch: &[usize], step: usize, pace: f32, loss: &Loss<'_>) -> Result<f32, Error> {
        let shares = (rayon::current_num_threads() / self.grain).min(batch.len() / MIN_SHARE).max(1);
        let differentiate = |share: usize| {
            let own: Vec<usize> = batch.iter().copied().skip(share).step_by(shares).collect();
            let seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ ((step as u64) << 12 | share as u64);
            let mut pass = Pass::training(seed, self.dropout, self.frozen.clone())
                .with_label_smoothing(self.label_smoothing)
                .with_products(self.products);
            let loss = loss(&own, &mut pass);
            let gradients = pass.backward(&loss);
            (values(loss)[0], gradients)
        };
        let (losses, mut gradients): (Vec<f32>, Vec<Gradients>) =
            (0..shares).into_par_iter().map(differentiate).unzip();

        // Every sum runs in a fixed order, so that the result does not depend on which thread finished first.
        let parts =
            self.optimizers.iter().map(|it| gradients.iter_mut().filter_map(|all| all.take(it.weight())).collect());
        let sum = |parts: Vec<Tensor<2>>| parts.into_iter().reduce(|a, b| a + b);
        let sums: Vec<_> = parts.collect::<Vec<_>>().into_par_iter().with_min_len(self.grain).map(sum).collect();
        let norm = Gradients::squared_norm(sums.iter().flatten()).sqrt() / batch.len() as f32;
        let loss: f32 = losses.iter().sum();
        if !(loss + norm).is_finite() {
            return Err(Error::Diverged { step: step + 1 });
        }
        let scale = if self.clip > 0.0 { (self.clip / norm).min(1.0) } else { 1.0 } / batch.len() as f32;
        self.optimizers.par_iter_mut().zip(&self.updates).zip(sums).with_min_len(self.grain).for_each(
            |((optimizer, update), sum)| {
                let mut update = *update;
                (update.rate, update.scale, update.step) = (update.rate * pace, scale, step + 1);
                if let Some(gradient) = sum {
                    optimizer.step(gradient, update);
                }
            },
        );
        Ok(loss)
    }
}
