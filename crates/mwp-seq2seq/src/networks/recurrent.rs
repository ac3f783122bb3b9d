//! Recurrent encoders with an LSTM decoder: Math-EN's BiLSTM, and DNS (Wang, Liu and Shi 2017).

use itertools::Itertools;
use mwp_model::{
    Error,
    layers::{Activation, BiRnn, Cell, Embedding, Linear, Pass, Rnn, Segments, Tensor, Weights, gather},
};
use mwp_normalize::Rules;
use serde::{Deserialize, Serialize};

use crate::{Network, Prefixes, Sizes};

/// The settings of [`Recurrent`]. The defaults are Math-EN's BiLSTM.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RecurrentSettings {
    /// How the target equations are normalized.
    pub rules: Rules,
    /// The size of word and token vectors.
    pub embedding: usize,
    /// The hidden units of the decoder, and of the encoder's directions together.
    pub hidden: usize,
    /// The layers of the encoder, and of the decoder.
    pub layers: usize,
    /// The encoder's cell.
    pub encoder: Cell,
    /// Whether the encoder reads in both directions.
    pub bidirectional: bool,
    /// Whether the decoder attends to the words.
    pub attention: bool,
}

impl Default for RecurrentSettings {
    fn default() -> Self {
        let (rules, encoder) = (Rules::MATH_EN, Cell::Lstm);
        Self { rules, embedding: 128, hidden: 512, layers: 2, encoder, bidirectional: true, attention: true }
    }
}

enum EncoderLayer {
    Forward(Rnn),
    Both(BiRnn),
}

/// The "general" global attention of Luong, Pham and Manning (2015).
struct GlobalAttention {
    query: Linear,
    merge: Linear,
}

/// A recurrent encoder whose last states start an LSTM decoder.
pub struct Recurrent {
    words: Embedding,
    encoder: Vec<EncoderLayer>,
    tokens: Embedding,
    decoder: Vec<Rnn>,
    attention: Option<GlobalAttention>,
    output: Linear,
    hidden: usize,
}

pub struct Memory {
    problems: Segments,
    /// `[words, hidden]`
    outputs: Tensor<2>,
    /// `[problems, layers × 2 × hidden]`: each decoder layer's first state.
    states: Tensor<2>,
}

impl Network for Recurrent {
    type Settings = RecurrentSettings;
    type Memory = Memory;

    fn rules(settings: &RecurrentSettings) -> Rules {
        settings.rules
    }

    fn build(settings: &RecurrentSettings, sizes: Sizes, weights: &Weights<'_>) -> Result<Self, Error> {
        let &RecurrentSettings { embedding, hidden, layers, encoder: cell, bidirectional, .. } = settings;
        Error::require(layers > 0, "layers", "there must be one at least")?;
        Error::require(!bidirectional || hidden.is_multiple_of(2), "hidden", "it must be even, for two directions")?;
        let inputs = |layer: usize| if layer == 0 { embedding } else { hidden };
        let encoder = (0..layers).map(|layer| {
            let weights = weights.at("encoder").at(layer);
            if bidirectional {
                BiRnn::new(&weights, cell, inputs(layer), hidden / 2).map(EncoderLayer::Both)
            } else {
                Rnn::new(&weights, cell, inputs(layer), hidden).map(EncoderLayer::Forward)
            }
        });
        let decoder =
            (0..layers).map(|layer| Rnn::new(&weights.at("decoder").at(layer), Cell::Lstm, inputs(layer), hidden));
        let attention = || {
            let query = Linear::new(&weights.at("attention.query"), hidden, hidden)?;
            Linear::new(&weights.at("attention.merge"), 2 * hidden, hidden)
                .map(|merge| GlobalAttention { query, merge })
        };
        Ok(Self {
            words: Embedding::new(&weights.at("words"), sizes.words, embedding, 1.0)?,
            encoder: encoder.try_collect()?,
            tokens: Embedding::new(&weights.at("tokens"), sizes.tokens, embedding, 1.0)?,
            decoder: decoder.try_collect()?,
            attention: settings.attention.then(attention).transpose()?,
            output: Linear::new(&weights.at("output"), hidden, sizes.tokens)?,
            hidden,
        })
    }

    fn encode(&self, words: &[usize], problems: Segments, pass: &mut Pass) -> Memory {
        let mut x = self.words.forward(words.iter().copied(), pass); // [words, embedding]
        let mut states = Vec::new();
        for layer in &self.encoder {
            let (input, last);
            input = pass.dropout(x);
            (x, last) = match layer {
                EncoderLayer::Forward(rnn) => rnn.forward(input, &problems, None, pass),
                EncoderLayer::Both(rnn) => rnn.forward(input, &problems, pass),
            };
            // A GRU has no memory cell to hand over.
            let cell = (last.dims()[1] == self.hidden).then(|| last.zeros_like());
            states.extend([last].into_iter().chain(cell));
        }
        Memory { problems, outputs: x, states: Tensor::cat(states, 1) }
    }

    fn decode(&self, memory: &Memory, prefixes: &Prefixes, pass: &mut Pass) -> Tensor<2> {
        self.resume(memory, prefixes, None, pass).0
    }

    fn step(&self, memory: &Memory, prefixes: &Prefixes, state: Option<Tensor<2>>) -> (Tensor<2>, Option<Tensor<2>>) {
        let unread = prefixes.segments.iter().map(|rows| &prefixes.tokens[rows.end - 1..rows.end]);
        let unread = Prefixes::new(prefixes.owners.iter().copied().zip(unread));
        let (scores, states) = self.resume(memory, &unread, state, &mut Pass::inference());
        (scores, Some(Tensor::cat(states, 1)))
    }
}

impl Recurrent {
    /// Reads tokens from given states, or from the encoder's. Returns the scores and each layer's last states.
    fn resume(
        &self,
        memory: &Memory,
        prefixes: &Prefixes,
        states: Option<Tensor<2>>,
        pass: &mut Pass,
    ) -> (Tensor<2>, Vec<Tensor<2>>) {
        let states = states.unwrap_or_else(|| gather(memory.states.clone(), prefixes.owners.iter().copied()));
        let mut x = self.tokens.forward(prefixes.tokens.iter().copied(), pass); // [tokens, embedding]
        let mut lasts = Vec::new();
        for (rnn, first) in self.decoder.iter().zip(states.chunk(self.decoder.len(), 1)) {
            let last;
            (x, last) = rnn.forward(pass.dropout(x), &prefixes.segments, Some(first), pass); // [tokens, hidden]
            lasts.push(last);
        }
        if let Some(GlobalAttention { query, merge }) = &self.attention {
            let (query, words) = (query.forward(x.clone(), pass), &memory.outputs);
            let context = prefixes.attention(&memory.problems).forward(query, words.clone(), words.clone());
            x = Activation::Tanh.forward(merge.forward(Tensor::cat(vec![context, x], 1), pass));
        }
        (self.output.forward(pass.dropout(x), pass), lasts)
    }
}
