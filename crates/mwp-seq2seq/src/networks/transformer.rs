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
    /// Whether word and token vectors start small and are multiplied by the root of the width, so that they learn fast.
    pub scaled_vectors: bool,
    /// Dropout of attention probabilities and inside feed-forward blocks, as a multiple of the recipe's rate.
    pub inner_dropout: f32,
}

impl Default for TransformerSettings {
    fn default() -> Self {
        Self {
            rules: Rules::MATH_EN,
            width: 512,
            layers: 4,
            heads: 16,
            key_size: 12,
            value_size: 32,
            expansion: 4,
            scaled_vectors: false,
            inner_dropout: 0.0,
        }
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
    inner_dropout: f32,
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
            inner_dropout: settings.inner_dropout,
        })
    }

    fn offer(&self, x: &Tensor<2>, pass: &mut Pass) -> Offer {
        [&self.key, &self.value].map(|linear| linear.forward(x.clone(), pass))
    }

    /// `[rows, width]` to the same. Without an offer, the rows attend to each other.
    fn forward(&self, x: Tensor<2>, offer: Option<Offer>, attention: &Attention, pass: &mut Pass) -> Tensor<2> {
        let normal = self.norm.forward(x.clone(), pass);
        let [keys, values] = offer.unwrap_or_else(|| self.offer(&normal, pass));
        let attention = attention.with_dropout(self.inner_dropout, pass);
        let change = self.output.forward(attention.forward(self.query.forward(normal, pass), keys, values), pass);
        pass.dropout(change) + x
    }
}

struct FeedForward {
    norm: LayerNorm,
    up: Linear,
    down: Linear,
    inner_dropout: f32,
}

impl FeedForward {
    fn new(weights: &Weights<'_>, settings: &TransformerSettings) -> Result<Self, WeightError> {
        let (width, inner) = (settings.width, settings.width.saturating_mul(settings.expansion));
        Ok(Self {
            norm: LayerNorm::new(&weights.at("norm"), width)?,
            up: Linear::new(&weights.at("up"), width, inner)?,
            down: Linear::new(&weights.at("down"), inner, width)?,
            inner_dropout: settings.inner_dropout,
        })
    }

    fn forward(&self, x: Tensor<2>, pass: &mut Pass) -> Tensor<2> {
        let inner = Activation::Relu.forward(self.up.forward(self.norm.forward(x.clone(), pass), pass));
        let change = self.down.forward(pass.scaled_dropout(inner, self.inner_dropout), pass);
        pass.dropout(change) + x
    }
}

/// An encoder and a decoder made of attention.
pub struct Transformer {
    words: Placed,
    encoder: Vec<(AttentionBlock, FeedForward)>,
    encoder_norm: LayerNorm,
    tokens: Placed,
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
struct Placed {
    ids: Embedding,
    scale: f32,
}

impl Placed {
    fn new(weights: &Weights<'_>, entries: usize, settings: &TransformerSettings) -> Result<Self, WeightError> {
        let scale = if settings.scaled_vectors { (settings.width as f32).sqrt() } else { 1.0 };
        Ok(Self { ids: Embedding::new(weights, entries, settings.width, 0.5 / scale)?, scale })
    }

    fn forward(&self, ids: &[usize], sequences: &Segments, pass: &mut Pass) -> Tensor<2> {
        let x = self.ids.forward(ids.iter().copied(), pass) * self.scale;
        let (width, longest) = (x.dims()[1], sequences.iter().map(|rows| rows.len()).max().unwrap_or(0));
        let frequencies: Vec<f32> = (0..width).map(|col| 1e-4f32.powf((col - col % 2) as f32 / width as f32)).collect();
        let waves = (0..longest).cartesian_product(0..width).map(|(position, col)| {
            let angle = position as f32 * frequencies[col];
            if col % 2 == 0 { angle.sin() } else { angle.cos() }
        });
        let positions = gather(matrix(waves.collect(), width, &x.device()), sequences.positions());
        pass.dropout(x + positions)
    }
}

impl Network for Transformer {
    type Settings = TransformerSettings;
    type Memory = Memory;

    fn rules(settings: &TransformerSettings) -> Rules {
        settings.rules
    }

    fn build(settings: &TransformerSettings, sizes: Sizes, weights: &Weights<'_>) -> Result<Self, Error> {
        Error::require((0.0..=10.0).contains(&settings.inner_dropout), "inner_dropout", "it must be from 0 to 10")?;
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
            words: Placed::new(&weights.at("words"), sizes.words, settings)?,
            encoder: encoder.try_collect()?,
            encoder_norm: LayerNorm::new(&weights.at("encoder.norm"), settings.width)?,
            tokens: Placed::new(&weights.at("tokens"), sizes.tokens, settings)?,
            decoder: decoder.try_collect()?,
            decoder_norm: LayerNorm::new(&weights.at("decoder.norm"), settings.width)?,
            output: Linear::new(&weights.at("output"), settings.width, sizes.tokens)?,
            heads: settings.heads,
        })
    }

    fn encode(&self, words: &[usize], problems: Segments, pass: &mut Pass) -> Memory {
        let within = Attention::within(&problems).scaled_heads(self.heads);
        let mut x = self.words.forward(words, &problems, pass); // [words, width]
        for (own, feed_forward) in &self.encoder {
            x = feed_forward.forward(own.forward(x, None, &within, pass), pass);
        }
        let x = self.encoder_norm.forward(x, pass);
        Memory { problems, offers: self.decoder.iter().map(|(_, cross, _)| cross.offer(&x, pass)).collect() }
    }

    fn decode(&self, memory: &Memory, prefixes: &Prefixes, pass: &mut Pass) -> Tensor<2> {
        let causal = Attention::causal(&prefixes.segments).scaled_heads(self.heads);
        let across = prefixes.attention(&memory.problems).scaled_heads(self.heads);
        let mut x = self.tokens.forward(&prefixes.tokens, &prefixes.segments, pass); // [tokens, width]
        for ((own, cross, feed_forward), offer) in self.decoder.iter().zip(&memory.offers) {
            x = own.forward(x, None, &causal, pass);
            x = feed_forward.forward(cross.forward(x, Some(offer.clone()), &across, pass), pass);
        }
        self.output.forward(self.decoder_norm.forward(x, pass), pass)
    }
}
