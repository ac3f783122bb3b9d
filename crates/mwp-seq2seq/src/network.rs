//! What an encoder and decoder implement.

use mwp_model::{
    Error,
    layers::{Attention, Pass, Segments, Tensor, Weights, gather},
};
use mwp_normalize::Rules;
use serde::{Serialize, de::DeserializeOwned};

/// An encoder and a decoder. Its table of word vectors is called `words`.
pub trait Network: Send + Sync + Sized + 'static {
    /// The `[model]` table of a recipe.
    type Settings: Serialize + DeserializeOwned;
    /// What the decoder needs of the encoder's work.
    type Memory;

    /// The rules that normalize its targets.
    fn rules(settings: &Self::Settings) -> Rules;

    /// Makes the layers.
    ///
    /// # Errors
    /// If the settings are unusable or the weights do not fit them.
    fn build(settings: &Self::Settings, sizes: Sizes, weights: &Weights<'_>) -> Result<Self, Error>;

    /// Reads problems, given as word ids end to end.
    fn encode(&self, words: &[usize], problems: Segments, pass: &mut Pass) -> Self::Memory;

    /// `[tokens, alphabet]`: after each token of each prefix, the scores of the next.
    fn decode(&self, memory: &Self::Memory, prefixes: &Prefixes, pass: &mut Pass) -> Tensor<2>;

    /// `[prefixes, alphabet]`: the scores after each whole prefix.
    ///
    /// A network may return a state with a row for each prefix. The next call gets each prefix's parent's row.
    fn step(
        &self,
        memory: &Self::Memory,
        prefixes: &Prefixes,
        _state: Option<Tensor<2>>,
    ) -> (Tensor<2>, Option<Tensor<2>>) {
        (gather(self.decode(memory, prefixes, &mut Pass::inference()), prefixes.segments.last_rows()), None)
    }
}

/// The sizes of the two vocabularies.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Sizes {
    /// The words that the encoder reads.
    pub words: usize,
    /// The tokens that the decoder writes.
    pub tokens: usize,
}

/// Beginnings of outputs, each opened by the start token.
#[derive(Debug)]
#[non_exhaustive]
pub struct Prefixes {
    /// The token ids, end to end.
    pub tokens: Vec<usize>,
    /// Where each prefix lies.
    pub segments: Segments,
    /// The problem of each prefix.
    pub owners: Vec<usize>,
}

impl Prefixes {
    pub(crate) fn new<'a>(prefixes: impl Iterator<Item = (usize, &'a [usize])>) -> Self {
        let (owners, prefixes): (_, Vec<_>) = prefixes.unzip();
        Self { segments: Segments::new(prefixes.iter().map(|prefix| prefix.len())), tokens: prefixes.concat(), owners }
    }

    /// Attention from every token to the words of its problem.
    pub fn attention(&self, problems: &Segments) -> Attention {
        let owners = self.segments.iter().zip(&self.owners).flat_map(|(rows, &owner)| rows.map(move |_| owner));
        Attention::across(owners, problems)
    }
}
