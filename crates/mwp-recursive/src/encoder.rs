//! From a problem's words to a vector for each, by a BiLSTM.

use itertools::Itertools;
use mwp_model::{
    Error, Input, Vocabulary,
    layers::{BiRnn, Cell, Embedding, Pass, Segments, Tensor, Weights},
};

pub struct Encoder {
    vocabulary: Vocabulary,
    words: Embedding,
    layers: Vec<BiRnn>,
    pub width: usize,
}

/// Problems as vectors.
pub struct Encoding {
    pub problems: Segments,
    /// `[words, embedding]`
    pub words: Tensor<2>,
    /// `[words, width]`: the last layer's outputs, or the word vectors if there is no layer.
    pub states: Tensor<2>,
}

impl Encoder {
    /// `hidden` counts both directions.
    pub fn new(
        weights: &Weights<'_>,
        vocabulary: Vocabulary,
        embedding: usize,
        hidden: usize,
        layers: usize,
    ) -> Result<Self, Error> {
        let inputs = |layer: usize| if layer == 0 { embedding } else { hidden };
        let layer = |layer| BiRnn::new(&weights.at("encoder").at(layer), Cell::Lstm, inputs(layer), hidden / 2);
        Ok(Self {
            words: Embedding::new(&weights.at("words"), vocabulary.size(), embedding, 1.0)?,
            layers: (0..layers).map(layer).try_collect()?,
            width: inputs(layers),
            vocabulary,
        })
    }

    pub fn forward(&self, inputs: &[&Input], pass: &mut Pass) -> Encoding {
        let problems = Segments::new(inputs.iter().map(|input| input.words().len()));
        let ids = inputs.iter().flat_map(|input| input.words()).map(|word| self.vocabulary.id(word));
        let words = self.words.forward(ids, pass);
        let mut states = words.clone();
        for layer in &self.layers {
            (states, _) = layer.forward(pass.dropout(states), &problems, pass);
        }
        Encoding { problems, words, states }
    }
}
