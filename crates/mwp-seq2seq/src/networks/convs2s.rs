//! The convolutional network of Gehring et al. (2017).

use std::{f32::consts::FRAC_1_SQRT_2, iter::repeat_n};

use itertools::Itertools;
use mwp_model::{
    Error,
    layers::{Activation, Embedding, Linear, Pass, Segments, Tensor, WeightError, Weights, matrix, sum_rows},
};
use mwp_normalize::Rules;
use serde::{Deserialize, Serialize};

use crate::{Network, Prefixes, Sizes};

/// Later positions share the last vector.
const POSITIONS: usize = 128;
/// The share of its inputs that a layer is expected to keep under dropout, which its first weights allow for.
const KEPT: f32 = 0.8;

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
    /// Whether it has the first weights, the factors and the projections around each stack with which Gehring et al.
    /// keep the variance even from layer to layer.
    pub balanced: bool,
}

impl Default for ConvS2SSettings {
    fn default() -> Self {
        Self { rules: Rules::MATH_EN, width: 256, kernel: 3, encoder_layers: 4, decoder_layers: 3, balanced: false }
    }
}

impl ConvS2SSettings {
    /// An affine map, which in a balanced network has this gain.
    fn linear(&self, weights: &Weights<'_>, [inputs, outputs]: [usize; 2], gain: f32) -> Result<Linear, WeightError> {
        if self.balanced {
            Linear::with_gain(weights, inputs, outputs, gain)
        } else {
            Linear::new(weights, inputs, outputs)
        }
    }
}

/// A map into a stack or out of it, which only a balanced network has.
struct Projection(Option<Linear>);

impl Projection {
    fn new(weights: &Weights<'_>, settings: &ConvS2SSettings, gain: f32) -> Result<Self, WeightError> {
        settings.balanced.then(|| settings.linear(weights, [settings.width; 2], gain)).transpose().map(Self)
    }

    fn forward(&self, x: Tensor<2>, pass: &mut Pass) -> Tensor<2> {
        self.0.iter().fold(x, |x, linear| linear.forward(x, pass))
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
        // A gate lets a quarter of the variance through.
        Ok(Self { linear: settings.linear(weights, [kernel * width, 2 * width], 4.0 * KEPT)?, kernel, behind })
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
    fn new(weights: &Weights<'_>, entries: usize, settings: &ConvS2SSettings) -> Result<Self, WeightError> {
        let (width, deviation) = (settings.width, if settings.balanced { 0.1 } else { 0.3 });
        let positions = Embedding::new(&weights.at("positions"), POSITIONS, width, 0.1)?;
        Ok(Self { ids: Embedding::new(weights, entries, width, deviation)?, positions })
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
    encoder_entry: Projection,
    encoder: Vec<Convolution>,
    encoder_exit: Projection,
    tokens: Placed,
    decoder_entry: Projection,
    decoder: Vec<DecoderLayer>,
    decoder_exit: Projection,
    output: Linear,
    balanced: bool,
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
                query: settings.linear(&weights.at("query"), [width; 2], 1.0)?,
                merge: settings.linear(&weights.at("merge"), [width; 2], 1.0)?,
            })
        };
        Ok(Self {
            words: Placed::new(&weights.at("words"), sizes.words, settings)?,
            encoder_entry: Projection::new(&weights.at("encoder.entry"), settings, KEPT)?,
            encoder: (0..settings.encoder_layers).map(encoder).try_collect()?,
            encoder_exit: Projection::new(&weights.at("encoder.exit"), settings, 1.0)?,
            tokens: Placed::new(&weights.at("tokens"), sizes.tokens, settings)?,
            decoder_entry: Projection::new(&weights.at("decoder.entry"), settings, KEPT)?,
            decoder: (0..settings.decoder_layers).map(decoder).try_collect()?,
            decoder_exit: Projection::new(&weights.at("decoder.exit"), settings, 1.0)?,
            output: settings.linear(&weights.at("output"), [width, sizes.tokens], KEPT)?,
            balanced: settings.balanced,
        })
    }

    fn encode(&self, words: &[usize], problems: Segments, pass: &mut Pass) -> Memory {
        let embedded = self.words.forward(words, &problems, pass); // [words, width]
        let mut x = self.encoder_entry.forward(embedded.clone(), pass);
        for layer in &self.encoder {
            x = blend(layer.forward(x.clone(), &problems, pass), x);
        }
        let keys = self.encoder_exit.forward(x, pass);
        let mut values = blend(keys.clone(), embedded);
        if self.balanced {
            // Even attention to n words divides their deviation by √n.
            let roots = problems.iter().flat_map(|rows| repeat_n((rows.len() as f32).sqrt(), rows.len()));
            values = values * matrix(roots.collect(), 1, &keys.device());
        }
        Memory { problems, keys, values }
    }

    fn decode(&self, memory: &Memory, prefixes: &Prefixes, pass: &mut Pass) -> Tensor<2> {
        let embedded = self.tokens.forward(&prefixes.tokens, &prefixes.segments, pass); // [tokens, width]
        let attention = prefixes.attention(&memory.problems);
        let mut x = self.decoder_entry.forward(embedded.clone(), pass);
        for layer in &self.decoder {
            let gated = layer.convolution.forward(x.clone(), &prefixes.segments, pass);
            let query = blend(layer.query.forward(gated.clone(), pass), embedded.clone());
            let context =
                layer.merge.forward(attention.forward(query, memory.keys.clone(), memory.values.clone()), pass);
            x = blend(if self.balanced { blend(gated, context) } else { gated + context }, x);
        }
        let x = self.decoder_exit.forward(x, pass);
        self.output.forward(pass.dropout(x), pass)
    }
}
