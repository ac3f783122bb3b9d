use serde::{Deserialize, Serialize};

/// The `encoder` that is no pretrained one.
pub const BILSTM: &str = "bilstm";

/// The `[model]` table of a recipe for [`Deductive`](crate::Deductive).
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// `bilstm`, or the hub id or folder of a pretrained BERT.
    pub encoder: String,
    /// The encoder's layers. With 0, a BiLSTM has two and a BERT all of its own.
    pub layers: usize,
    /// The size of the BiLSTM's word vectors.
    pub embedding: usize,
    /// Whether the BiLSTM joins Chinese characters into the words that it saw in training. With the recipe's `tokens`
    /// set to `characters`, solving then needs no dictionary.
    pub lexicon: bool,
    /// How many of a BERT's pieces are kept, besides those of the training text. With 0, all are.
    pub vocabulary: usize,
    /// The width of the BiLSTM, and of the block that scores a pair.
    pub hidden: usize,
    /// The size of a pool's vectors.
    pub width: usize,
    /// The most steps in a derivation.
    pub max_steps: usize,
    /// How often training hides a problem's values from the pool, as a multiple of the recipe's dropout rate.
    pub blindness: f32,
    /// Whether it has every operator, the text's conversions, answers that are not numbers, and refusals. That needs
    /// the recipe's `numbers = "school"`. Without it there are four operators.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub school: bool,
    /// Whether the encoder is told which words come back in the question, or in another clause.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub echoes: bool,
    /// Whether a pair is told which words stand beside both of its numbers.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ties: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let encoder = BILSTM.to_owned();
        Self {
            encoder,
            layers: 0,
            embedding: 128,
            lexicon: false,
            vocabulary: 0,
            hidden: 256,
            width: 160,
            max_steps: 10,
            blindness: 0.5,
            school: false,
            echoes: false,
            ties: false,
        }
    }
}
