//! The learning rate and early stopping, as functions of the step and the history alone.

use super::EpochMetrics;
use crate::{Recipe, recipe::Schedule};

/// Under the plateau schedule, the rate halves after this many epochs in a row without a gain.
const PLATEAU: usize = 3;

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
    let warmup = ((step + 1) as f32 / recipe.warmup_steps.max(1) as f32).min(1.0);
    let decay = match recipe.schedule {
        Schedule::Constant => 1.0,
        Schedule::Linear => ((total - step) as f32 / total.saturating_sub(recipe.warmup_steps).max(1) as f32).min(1.0),
        Schedule::Plateau => 0.5f32.powi(stalls(history).filter(|&n| n > 0 && n % PLATEAU == 0).count() as i32),
    };
    warmup * decay
}

pub fn is_over(recipe: &Recipe, history: &[EpochMetrics]) -> bool {
    history.len() >= recipe.epochs || recipe.patience > 0 && stalls(history).last() >= Some(recipe.patience)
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
        assert_eq!([0, 1, 2, 3, 4, 5].map(|step| pace(&recipe, &[], step, 6)), [0.5, 1.0, 1.0, 0.75, 0.5, 0.25]);
    }

    #[test]
    fn a_plateau_halves_the_rate_and_then_ends_the_run() {
        let recipe = "architecture = 'x'\nschedule = 'plateau'\npatience = 4".parse().unwrap();
        let history = history(&[0.0, 0.0, 0.0, 0.0, 0.5, 0.4, 0.5, 0.3, 0.4]);
        assert_eq!([4, 7, 8].map(|epochs| pace(&recipe, &history[..epochs], 9, 99)), [1.0, 1.0, 0.5]);
        assert_eq!([8, 9].map(|epochs| is_over(&recipe, &history[..epochs])), [false, true]);
    }
}
