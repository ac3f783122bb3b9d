use serde::{Deserialize, Serialize};

/// What a training run reports as it goes.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The data is ready.
    #[non_exhaustive]
    Prepared {
        /// Problems to learn from.
        problems: usize,
        /// Problems whose equations the model cannot write, or that have none.
        left_out: usize,
        /// Problems that choose the epoch.
        validation: usize,
    },
    /// The significant number classifier is trained.
    #[non_exhaustive]
    Significance {
        /// The share of the validation problems' numbers that it classes rightly.
        accuracy: f64,
    },
    /// The run goes on from a checkpoint.
    #[non_exhaustive]
    Resumed {
        /// The number of epochs already done.
        epochs: usize,
    },
    /// A batch is done.
    #[non_exhaustive]
    Step {
        /// Batches done in the whole run.
        done: usize,
        /// Batches in the whole run.
        total: usize,
    },
    /// An epoch is done and saved.
    Epoch(&'a EpochMetrics),
}

/// A line of `metrics.jsonl`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EpochMetrics {
    /// The epoch's number, from 1.
    pub epoch: usize,
    /// The mean loss of a training problem, with dropout.
    pub loss: f64,
    /// The mean loss of those validation problems whose equations the model can write.
    pub validation_loss: Option<f64>,
    /// The share of all validation problems that greedy search answers rightly.
    pub validation_accuracy: f64,
    /// Whether no earlier epoch was more accurate.
    pub best: bool,
    /// The learning rate of the epoch's last step.
    pub learning_rate: f64,
    /// The number of problems trained on.
    pub problems: usize,
    /// The time on the clock that training took, without validation.
    pub seconds: f64,
    /// The number of threads.
    pub threads: usize,
}
