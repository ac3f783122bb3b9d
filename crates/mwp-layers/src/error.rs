/// More than BERT-large has, and few enough to train in 8 GB.
pub const MAX_PARAMETERS: usize = 400_000_000;
pub const MAX_WEIGHTS: usize = 10_000;

/// Why a network could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WeightError {
    #[error("the weight `{name}` is missing")]
    Missing { name: String },
    #[error("the weight `{name}` has shape {found:?}, but the settings call for {expected:?}")]
    Shape { name: String, found: [usize; 2], expected: [usize; 2] },
    #[error("the settings give `{name}` a size of zero")]
    Empty { name: String },
    #[error("at `{name}` the model passes the limit of {MAX_PARAMETERS} parameters in {MAX_WEIGHTS} weights")]
    TooLarge { name: String },
}
