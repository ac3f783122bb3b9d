//! The convolutional network of Gehring et al. (2017).

use std::f32::consts::FRAC_1_SQRT_2;

use itertools::Itertools;
use mwp_model::{
    Error,
    layers::{Activation, Embedding, Linear, Pass, Segments, Tensor, WeightError, Weights, sum_rows},
};
use mwp_normalize::Rules;
use serde::{Deserialize, Serialize};

use crate::{Network, Prefixes, Sizes};

/// Later positions share the last vector.
const POSITIONS: usize = 128;

/// The settings of [`ConvS2S`]. The defaults are Math-EN's.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConvS2SSettings {
    /// How the target equations are normalized.
    pub rules: Rules,
    /// The size of vectors and of every layer.
    pub width: usize,
    /// How many neighbours a convolution spans.
    pub kernel: usize,
    /// The layers of the encoder.
    pub encoder_layers: usize,
    /// The layers of the decoder, each of which attends to the words.
    pub decoder_layers: usize,
}

impl Default for ConvS2SSettings {
    fn default() -> Self {
        Self { rules: Rules::MATH_EN, width: 256, kernel: 3, encoder_layers: 4, decoder_layers: 3 }
    }
}

/// A convolution with gated linear units.
struct Convolution {
    linear: Linear,
    kernel: usize,
    /// How many of the rows that it spans come before the current one.
    behind: usize,
}

impl Convolution {
    fn new(weights: &Weights<'_>, settings: &ConvS2SSettings, behind: usize) -> Result<Self, WeightError> {
        let &ConvS2SSettings { width, kernel, .. } = settings;
        Ok(Self { linear: Linear::new(weights, kernel * width, 2 * width)?, kernel, behind })
    }

    /// `[rows, width]` to the same. Zeros lie beyond a sequence's ends.
    fn forward(&self, x: Tensor<2>, sequences: &Segments, pass: &mut Pass) -> Tensor<2> {
        let [rows, width] = x.dims();
        let neighbours = sequences.iter().flat_map(|sequence| {
            let inside = |(row, offset): (usize, usize), sequence: &std::ops::Range<usize>| {
                (row + offset).checked_sub(self.behind).filter(|neighbour| sequence.contains(neighbour))
            };
            sequence.clone().cartesian_product(0..self.kernel).map(move |place| inside(place, &sequence))
        });
        let windows = sum_rows(pass.dropout(x), neighbours).reshape([rows, self.kernel * width]);
        Activation::Glu.forward(self.linear.forward(windows, pass))
    }
}

/// The sum of a vector for each id and one for its position.
struct Placed {
    ids: Embedding,
    positions: Embedding,
}

impl Placed {
    fn new(weights: &Weights<'_>, entries: usize, width: usize) -> Result<Self, WeightError> {
        let positions = Embedding::new(&weights.at("positions"), POSITIONS, width, 0.1)?;
        Ok(Self { ids: Embedding::new(weights, entries, width, 0.3)?, positions })
    }

    fn forward(&self, ids: &[usize], sequences: &Segments, pass: &mut Pass) -> Tensor<2> {
        let positions = self.positions.forward(sequences.positions().map(|position| position.min(POSITIONS - 1)), pass);
        let sum = self.ids.forward(ids.iter().copied(), pass) + positions;
        pass.dropout(sum)
    }
}

struct DecoderLayer {
    convolution: Convolution,
    query: Linear,
    merge: Linear,
}

/// Stacks of gated convolutions, with attention in each decoder layer.
pub struct ConvS2S {
    words: Placed,
    encoder: Vec<Convolution>,
    tokens: Placed,
    decoder: Vec<DecoderLayer>,
    output: Linear,
}

pub struct Memory {
    problems: Segments,
    /// `[words, width]`, both.
    keys: Tensor<2>,
    values: Tensor<2>,
}

/// A sum that keeps the variance of its parts.
fn blend(a: Tensor<2>, b: Tensor<2>) -> Tensor<2> {
    (a + b) * FRAC_1_SQRT_2
}

impl Network for ConvS2S {
    type Settings = ConvS2SSettings;
    type Memory = Memory;

    fn rules(settings: &ConvS2SSettings) -> Rules {
        settings.rules
    }

    fn build(settings: &ConvS2SSettings, sizes: Sizes, weights: &Weights<'_>) -> Result<Self, Error> {
        let &ConvS2SSettings { width, kernel, .. } = settings;
        Error::require((1..=15).contains(&kernel), "kernel", "it must be from 1 to 15")?;
        let encoder = |layer| Convolution::new(&weights.at("encoder").at(layer), settings, kernel / 2);
        let decoder = |layer| {
            let weights = weights.at("decoder").at(layer);
            Ok::<_, WeightError>(DecoderLayer {
                convolution: Convolution::new(&weights.at("convolution"), settings, kernel - 1)?,
                query: Linear::new(&weights.at("query"), width, width)?,
                merge: Linear::new(&weights.at("merge"), width, width)?,
            })
        };
        Ok(Self {
            words: Placed::new(&weights.at("words"), sizes.words, width)?,
            encoder: (0..settings.encoder_layers).map(encoder).try_collect()?,
            tokens: Placed::new(&weights.at("tokens"), sizes.tokens, width)?,
            decoder: (0..settings.decoder_layers).map(decoder).try_collect()?,
            output: Linear::new(&weights.at("output"), width, sizes.tokens)?,
        })
    }

    fn encode(&self, words: &[usize], problems: Segments, pass: &mut Pass) -> Memory {
        let embedded = self.words.forward(words, &problems, pass); // [words, width]
        let mut x = embedded.clone();
        for layer in &self.encoder {
            x = blend(layer.forward(x.clone(), &problems, pass), x);
        }
        Memory { problems, values: blend(x.clone(), embedded), keys: x }
    }

    fn decode(&self, memory: &Memory, prefixes: &Prefixes, pass: &mut Pass) -> Tensor<2> {
        let embedded = self.tokens.forward(&prefixes.tokens, &prefixes.segments, pass); // [tokens, width]
        let attention = prefixes.attention(&memory.problems);
        let mut x = embedded.clone();
        for layer in &self.decoder {
            let gated = layer.convolution.forward(x.clone(), &prefixes.segments, pass);
            let query = blend(layer.query.forward(gated.clone(), pass), embedded.clone());
            let context = attention.forward(query, memory.keys.clone(), memory.values.clone());
            x = blend(gated + layer.merge.forward(context, pass), x);
        }
        self.output.forward(pass.dropout(x), pass)
    }
}
