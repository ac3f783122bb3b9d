//! The learning rate and early stopping, as functions of the step and the history alone.

use super::EpochMetrics;
use crate::{Recipe, recipe::Schedule};

/// Under the plateau schedule, the rate halves after this many epochs in a row without a gain.
const PLATEAU: usize = 3;

/// A pass over a small file has this many batches all the same, since it is updates that a model learns from.
const MIN_BATCHES: usize = 12;
/// Warm-up takes a quarter of a run at most.
const RUN_PER_WARMUP: usize = 4;

/// The problems in a batch, when there are this many to learn from.
pub fn batch_size(recipe: &Recipe, problems: usize) -> usize {
    if recipe.steps_per_epoch == 0 { recipe.batch_size.min(problems.div_ceil(MIN_BATCHES)) } else { recipe.batch_size }
}

/// For each epoch, how many have passed since accuracy last rose.
fn stalls(history: &[EpochMetrics]) -> impl Iterator<Item = usize> + '_ {
    history.iter().scan((f64::NEG_INFINITY, 0), |(best, stalled), metrics| {
        // At 0%, accuracy cannot show whether the model is still learning.
        let accuracy = metrics.validation_accuracy;
        *stalled = if accuracy > *best || *best == 0.0 { 0 } else { *stalled + 1 };
        *best = best.max(accuracy);
        Some(*stalled)
    })
}

/// What the learning rates are multiplied by at a step, from 0, of `total`.
pub fn pace(recipe: &Recipe, history: &[EpochMetrics], step: usize, total: usize) -> f32 {
    let warmup_steps = recipe.warmup_steps.min(total / RUN_PER_WARMUP);
    let warmup = ((step + 1) as f32 / warmup_steps.max(1) as f32).min(1.0);
    let decay = match recipe.schedule {
        Schedule::Constant => 1.0,
        Schedule::Linear => ((total - step) as f32 / (total - warmup_steps) as f32).min(1.0),
        Schedule::Plateau => 0.5f32.powi(stalls(history).filter(|&n| n > 0 && n % PLATEAU == 0).count() as i32),
    };
    warmup * decay
}

pub fn is_stalled(recipe: &Recipe, history: &[EpochMetrics]) -> bool {
    recipe.patience > 0 && stalls(history).last() >= Some(recipe.patience)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history(accuracies: &[f64]) -> Vec<EpochMetrics> {
        let line = |accuracy| {
            serde_json::json!({"epoch": 1, "loss": 1.0, "validation_accuracy": accuracy, "best": false,
                "learning_rate": 1.0, "problems": 1, "seconds": 1.0, "threads": 1})
        };
        accuracies.iter().map(|accuracy| serde_json::from_value(line(accuracy)).unwrap()).collect()
    }

    #[test]
    fn the_linear_schedule_rises_then_falls() {
        let recipe = "architecture = 'x'\nschedule = 'linear'\nwarmup_steps = 2".parse().unwrap();
        assert_eq!([0, 1, 2, 4, 6, 9].map(|step| pace(&recipe, &[], step, 10)), [0.5, 1.0, 1.0, 0.75, 0.5, 0.125]);
    }

    #[test]
    fn warm_up_ends_early_in_a_short_run() {
        let recipe = "architecture = 'x'\nwarmup_steps = 400".parse().unwrap();
        assert_eq!([0, 3, 15].map(|step| pace(&recipe, &[], step, 16)), [0.25, 1.0, 1.0]);
    }

    #[test]
    fn a_plateau_halves_the_rate_and_then_ends_the_run() {
        let recipe = "architecture = 'x'\nschedule = 'plateau'\npatience = 4".parse().unwrap();
        let history = history(&[0.0, 0.0, 0.0, 0.0, 0.5, 0.4, 0.5, 0.3, 0.4]);
        assert_eq!([4, 7, 8].map(|epochs| pace(&recipe, &history[..epochs], 9, 99)), [1.0, 1.0, 0.5]);
        assert_eq!([8, 9].map(|epochs| is_stalled(&recipe, &history[..epochs])), [false, true]);
    }
}
