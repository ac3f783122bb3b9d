//! What a T-RNN is built from, besides weights.

use mwp_normalize::Rules;
use serde::{Deserialize, Serialize};

use crate::Vectors;

/// The `[model]` table of a recipe for [`TRnn`](crate::TRnn). The defaults are the paper's.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TRnnSettings {
    /// How the target equations are normalized.
    pub rules: Rules,
    /// Where the skeleton predictor's word vectors start from.
    pub vectors: Vectors,
    /// The size of the skeleton predictor's word and token vectors.
    pub embedding: usize,
    /// The hidden units of its decoder, and of its encoder's directions together.
    pub hidden: usize,
    /// The layers of its encoder, and of its decoder.
    pub layers: usize,
    /// The size of the answer module's word vectors.
    pub answer_embedding: usize,
    /// The hidden units of the answer module's BiLSTM, both directions together.
    pub answer_hidden: usize,
    /// The layers of that BiLSTM.
    pub answer_layers: usize,
    /// Whether the answer module has its BiLSTM. Without it, attention is over the word vectors.
    pub bilstm: bool,
    /// Whether each quantity attends to the words of its problem.
    pub self_attention: bool,
}

impl Default for TRnnSettings {
    fn default() -> Self {
        Self {
            rules: Rules::T_RNN,
            vectors: Vectors::Trained,
            embedding: 128,
            hidden: 512,
            layers: 2,
            answer_embedding: 100,
            answer_hidden: 320,
            answer_layers: 2,
            bilstm: true,
            self_attention: true,
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tables {
    pub(crate) skeleton: mwp_seq2seq::Tables,
    /// Whether a training equation has a power.
    pub(crate) powers: bool,
}
