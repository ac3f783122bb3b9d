//! The Transformer of Vaswani et al. (2017), with each block's normalization before it.

use itertools::Itertools;
use mwp_model::{
    Error,
    layers::{
        Activation, Attention, Embedding, LayerNorm, Linear, Pass, Segments, Tensor, WeightError, Weights, gather,
        matrix,
    },
};
use mwp_normalize::Rules;
use serde::{Deserialize, Serialize};

use crate::{Network, Prefixes, Sizes};

/// The settings of [`Transformer`]. The defaults are Math-EN's.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TransformerSettings {
    /// How the target equations are normalized.
    pub rules: Rules,
    /// The size of vectors and of every block's output.
    pub width: usize,
    /// The layers of the encoder, and of the decoder.
    pub layers: usize,
    /// The heads of each attention.
    pub heads: usize,
    /// The size of a head's queries and keys.
    pub key_size: usize,
    /// The size of a head's values.
    pub value_size: usize,
    /// How many times wider a feed-forward block is inside.
    pub expansion: usize,
}

impl Default for TransformerSettings {
    fn default() -> Self {
        Self { rules: Rules::MATH_EN, width: 512, layers: 4, heads: 16, key_size: 12, value_size: 32, expansion: 4 }
    }
}

/// Keys `[rows, heads × key size]` and values `[rows, heads × value size]`.
type Offer = [Tensor<2>; 2];

struct AttentionBlock {
    norm: LayerNorm,
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
}

impl AttentionBlock {
    fn new(weights: &Weights<'_>, settings: &TransformerSettings) -> Result<Self, WeightError> {
        let &TransformerSettings { width, heads, key_size, value_size, .. } = settings;
        let (keys, values) = (heads.saturating_mul(key_size), heads.saturating_mul(value_size));
        Ok(Self {
            norm: LayerNorm::new(&weights.at("norm"), width)?,
            query: Linear::new(&weights.at("query"), width, keys)?,
            key: Linear::new(&weights.at("key"), width, keys)?,
            value: Linear::new(&weights.at("value"), width, values)?,
            output: Linear::new(&weights.at("output"), values, width)?,
        })
    }

    fn offer(&self, x: &Tensor<2>, pass: &mut Pass) -> Offer {
        [&self.key, &self.value].map(|linear| linear.forward(x.clone(), pass))
    }

    /// `[rows, width]` to the same. Without an offer, the rows attend to each other.
    fn forward(&self, x: Tensor<2>, offer: Option<Offer>, attention: &Attention, pass: &mut Pass) -> Tensor<2> {
        let normal = self.norm.forward(x.clone(), pass);
        let [keys, values] = offer.unwrap_or_else(|| self.offer(&normal, pass));
        let change = self.output.forward(attention.forward(self.query.forward(normal, pass), keys, values), pass);
        pass.dropout(change) + x
    }
}

struct FeedForward {
    norm: LayerNorm,
    up: Linear,
    down: Linear,
}

impl FeedForward {
    fn new(weights: &Weights<'_>, settings: &TransformerSettings) -> Result<Self, WeightError> {
        let (width, inner) = (settings.width, settings.width.saturating_mul(settings.expansion));
        Ok(Self {
            norm: LayerNorm::new(&weights.at("norm"), width)?,
            up: Linear::new(&weights.at("up"), width, inner)?,
            down: Linear::new(&weights.at("down"), inner, width)?,
        })
    }

    fn forward(&self, x: Tensor<2>, pass: &mut Pass) -> Tensor<2> {
        let inner = Activation::Relu.forward(self.up.forward(self.norm.forward(x.clone(), pass), pass));
        let change = self.down.forward(inner, pass);
        pass.dropout(change) + x
    }
}

/// An encoder and a decoder made of attention.
pub struct Transformer {
    words: Embedding,
    encoder: Vec<(AttentionBlock, FeedForward)>,
    encoder_norm: LayerNorm,
    tokens: Embedding,
    /// Attention to earlier tokens, then to the words.
    decoder: Vec<(AttentionBlock, AttentionBlock, FeedForward)>,
    decoder_norm: LayerNorm,
    output: Linear,
    heads: usize,
}

pub struct Memory {
    problems: Segments,
    /// For each decoder layer.
    offers: Vec<Offer>,
}

/// The ids' vectors plus the sinusoids of their positions.
fn embed(table: &Embedding, ids: &[usize], sequences: &Segments, pass: &mut Pass) -> Tensor<2> {
    let x = table.forward(ids.iter().copied(), pass);
    let (width, longest) = (x.dims()[1], sequences.iter().map(|rows| rows.len()).max().unwrap_or(0));
    let frequencies: Vec<f32> = (0..width).map(|col| 1e-4f32.powf((col - col % 2) as f32 / width as f32)).collect();
    let waves = (0..longest).cartesian_product(0..width).map(|(position, col)| {
        let angle = position as f32 * frequencies[col];
        if col % 2 == 0 { angle.sin() } else { angle.cos() }
    });
    let positions = gather(matrix(waves.collect(), width, &x.device()), sequences.positions());
    pass.dropout(x + positions)
}

impl Network for Transformer {
    type Settings = TransformerSettings;
    type Memory = Memory;

    fn rules(settings: &TransformerSettings) -> Rules {
        settings.rules
    }

    fn build(settings: &TransformerSettings, sizes: Sizes, weights: &Weights<'_>) -> Result<Self, Error> {
        let attention = |name: String| AttentionBlock::new(&weights.at(name), settings);
        let feed_forward = |name: String| FeedForward::new(&weights.at(name).at("feed_forward"), settings);
        let encoder = (0..settings.layers).map(|layer| -> Result<_, WeightError> {
            Ok((attention(format!("encoder.{layer}.own"))?, feed_forward(format!("encoder.{layer}"))?))
        });
        let decoder = (0..settings.layers).map(|layer| -> Result<_, WeightError> {
            let (own, cross) =
                (attention(format!("decoder.{layer}.own"))?, attention(format!("decoder.{layer}.cross"))?);
            Ok((own, cross, feed_forward(format!("decoder.{layer}"))?))
        });
        Ok(Self {
            words: Embedding::new(&weights.at("words"), sizes.words, settings.width, 0.5)?,
            encoder: encoder.try_collect()?,
            encoder_norm: LayerNorm::new(&weights.at("encoder.norm"), settings.width)?,
            tokens: Embedding::new(&weights.at("tokens"), sizes.tokens, settings.width, 0.5)?,
            decoder: decoder.try_collect()?,
            decoder_norm: LayerNorm::new(&weights.at("decoder.norm"), settings.width)?,
            output: Linear::new(&weights.at("output"), settings.width, sizes.tokens)?,
            heads: settings.heads,
        })
    }

    fn encode(&self, words: &[usize], problems: Segments, pass: &mut Pass) -> Memory {
        let within = Attention::within(&problems).scaled_heads(self.heads);
        let mut x = embed(&self.words, words, &problems, pass); // [words, width]
        for (own, feed_forward) in &self.encoder {
            x = feed_forward.forward(own.forward(x, None, &within, pass), pass);
        }
        let x = self.encoder_norm.forward(x, pass);
        Memory { problems, offers: self.decoder.iter().map(|(_, cross, _)| cross.offer(&x, pass)).collect() }
    }

    fn decode(&self, memory: &Memory, prefixes: &Prefixes, pass: &mut Pass) -> Tensor<2> {
        let causal = Attention::causal(&prefixes.segments).scaled_heads(self.heads);
        let across = prefixes.attention(&memory.problems).scaled_heads(self.heads);
        let mut x = embed(&self.tokens, &prefixes.tokens, &prefixes.segments, pass); // [tokens, width]
        for ((own, cross, feed_forward), offer) in self.decoder.iter().zip(&memory.offers) {
            x = own.forward(x, None, &causal, pass);
            x = feed_forward.forward(cross.forward(x, Some(offer.clone()), &across, pass), pass);
        }
        self.output.forward(self.decoder_norm.forward(x, pass), pass)
    }
}
