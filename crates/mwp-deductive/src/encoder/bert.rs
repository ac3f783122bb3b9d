//! BERT (Devlin et al., 2019), with the names that Hugging Face checkpoints give its weights.

use itertools::Itertools;
use mwp_data::Kind;
use mwp_model::{
    Error, Input, Vocabulary,
    layers::{Activation, Attention, Embedding, LayerNorm, Linear, Pass, Segments, Tensor, WeightError, Weights},
};
use serde::{Deserialize, Serialize};

use super::{Text, pieces};

/// Past this, each word keeps only its first piece, which bounds the memory of attention.
const MAX_PIECES: usize = 510;

/// The sizes in a checkpoint's `config.json`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Config {
    pub hidden_size: usize,
    pub num_hidden_layers: usize,
    pub num_attention_heads: usize,
    pub intermediate_size: usize,
    pub max_position_embeddings: usize,
    pub layer_norm_eps: f32,
}

/// Projects a block's result, adds the block's input and normalizes.
struct Exit {
    dense: Linear,
    norm: LayerNorm,
}

impl Exit {
    fn new(weights: &Weights<'_>, inputs: usize, config: &Config) -> Result<Self, WeightError> {
        let norm = LayerNorm::new(&weights.at("LayerNorm"), config.hidden_size)?.with_epsilon(config.layer_norm_eps);
        Ok(Self { dense: Linear::new(&weights.at("dense"), inputs, config.hidden_size)?, norm })
    }

    fn forward(&self, result: Tensor<2>, input: Tensor<2>, pass: &mut Pass) -> Tensor<2> {
        let change = self.dense.forward(result, pass);
        self.norm.forward(pass.dropout(change) + input, pass)
    }
}

struct Layer {
    /// Of queries, keys and values.
    projections: [Linear; 3],
    attention_exit: Exit,
    intermediate: Linear,
    exit: Exit,
}

impl Layer {
    fn new(weights: &Weights<'_>, config: &Config) -> Result<Self, WeightError> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let projection = |name| Linear::new(&weights.at("attention.self").at(name), width, width);
        Ok(Self {
            projections: [projection("query")?, projection("key")?, projection("value")?],
            attention_exit: Exit::new(&weights.at("attention.output"), width, config)?,
            intermediate: Linear::new(&weights.at("intermediate.dense"), width, inner)?,
            exit: Exit::new(&weights.at("output"), inner, config)?,
        })
    }

    /// `[tokens, width]` to the same.
    fn forward(&self, x: Tensor<2>, attention: &Attention, pass: &mut Pass) -> Tensor<2> {
        let [queries, keys, values] = self.projections.each_ref().map(|linear| linear.forward(x.clone(), pass));
        let x = self.attention_exit.forward(attention.forward(queries, keys, values), x, pass);
        let inner = Activation::Gelu.forward(self.intermediate.forward(x.clone(), pass));
        self.exit.forward(inner, x, pass)
    }
}

pub struct Bert {
    pub config: Config,
    pieces: Vocabulary,
    words: Embedding,
    positions: Embedding,
    segment: Embedding,
    /// Ours: what marks a quantity and its kind. It starts at zero.
    kinds: Embedding,
    kind_count: usize,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Bert {
    pub fn new(weights: &Weights<'_>, config: Config, pieces: Vocabulary, is_school: bool) -> Result<Self, Error> {
        let kind_count = if is_school { Kind::SCHOOL_COUNT } else { Kind::COUNT };
        let (width, heads) = (config.hidden_size, config.num_attention_heads);
        Error::require(heads > 0 && width.is_multiple_of(heads), "encoder", "its heads do not divide its width")?;
        let table = |name: &str, entries| Embedding::new(&weights.at("embeddings").at(name), entries, width, 0.0);
        let layer = |index| Layer::new(&weights.at("encoder.layer").at(index), &config);
        Ok(Self {
            words: table("word_embeddings", pieces.size())?,
            positions: table("position_embeddings", config.max_position_embeddings)?,
            segment: table("token_type_embeddings", 1)?,
            kinds: table("kinds", kind_count)?,
            kind_count,
            norm: LayerNorm::new(&weights.at("embeddings.LayerNorm"), width)?.with_epsilon(config.layer_norm_eps),
            layers: (0..config.num_hidden_layers).map(layer).try_collect()?,
            config,
            pieces,
        })
    }

    pub fn read(&self, input: &Input) -> Text {
        let words = pieces::words(input).into_iter().map(|word| pieces::cut(word, &self.pieces)).collect_vec();
        let kept = if words.iter().map(Vec::len).sum::<usize>() > MAX_PIECES { 1 } else { MAX_PIECES };
        let (mut tokens, mut starts) = (vec![vec![self.pieces.id(pieces::START)]], Vec::new());
        for word in words {
            starts.push(tokens.len());
            tokens.extend(word.into_iter().take(kept).map(|id| vec![id]));
        }
        tokens.push(vec![self.pieces.id(pieces::END)]);
        let quantities = input.positions().iter().map(|&position| starts[position]).collect_vec();
        for (&token, quantity) in quantities.iter().zip(input.quantities()) {
            tokens[token].push(quantity.kind().index() % self.kind_count);
        }
        Text { tokens, echoes: Vec::new(), quantities, words: starts }
    }

    /// `[tokens, width]`
    pub fn forward(
        &self,
        tokens: &[&[usize]],
        echoes: Option<Tensor<2>>,
        problems: &Segments,
        pass: &mut Pass,
    ) -> Tensor<2> {
        let last = self.config.max_position_embeddings - 1;
        let x = self.words.forward(tokens.iter().map(|ids| ids[0]), pass)
            + self.positions.forward(problems.positions().map(|position| position.min(last)), pass)
            + self.segment.forward(tokens.iter().map(|_| 0), pass)
            + self.kinds.sums(tokens.iter().map(|ids| ids[1..].iter().copied()), pass);
        let x = self.norm.forward(echoes.into_iter().fold(x, |x, echoes| x + echoes), pass);
        let attention = Attention::within(problems).scaled_heads(self.config.num_attention_heads);
        self.layers.iter().fold(pass.dropout(x), |x, layer| layer.forward(x, &attention, pass))
    }
}
