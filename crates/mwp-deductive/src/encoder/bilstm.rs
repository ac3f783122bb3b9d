//! An encoder that learns from the training problems alone.

use itertools::Itertools;
use mwp_model::{
    Error, Input, Preparation, Vocabulary,
    layers::{BiRnn, Cell, Embedding, LayerNorm, Pass, Segments, Tensor, Weights},
};

use super::{Text, lexicon::Lexicon, telling};
use crate::Settings;

/// Dropout of whole words and of their vectors, as multiples of the recipe's rate.
const WORD_DROPOUT: f32 = 0.4;
const VECTOR_DROPOUT: f32 = 1.2;
/// The echoes join vectors that training has grown, and must catch up with them.
const ECHO_SCALE: f32 = 4.0;
const MAX_RANK: usize = 6;

pub struct BiLstm {
    lexicon: Lexicon,
    features: Vocabulary,
    embedding: Embedding,
    layers: Vec<BiRnn>,
    norm: LayerNorm,
    pub width: usize,
}

/// What each token's vector is the sum of: its word, then its Chinese characters, or a number's kind and rank by size.
/// Also the token of each of the input's words.
fn features(input: &Input, lexicon: &Lexicon) -> (Vec<Vec<String>>, Vec<usize>) {
    let characters = |word: &str| word.chars().filter(|c| !c.is_ascii()).map(|c| format!("<{c}>")).collect_vec();
    let words = lexicon.join(input.words());
    let places = (0..input.words().len()).map(|at| words.partition_point(|&(start, _)| start <= at) - 1).collect_vec();
    let mut tokens = words.iter().map(|(_, word)| [vec![word.clone()], characters(word)].concat()).collect_vec();
    for ((quantity, spelling), &position) in input.quantities().iter().zip(input.spellings()).zip(input.positions()) {
        let rank = input.quantities().iter().filter(|other| other.written() > quantity.written()).count().min(MAX_RANK);
        let word = telling(spelling).map_or_else(|| Input::NUMBER.to_owned(), |spelling| format!("<={spelling}>"));
        tokens[places[position]] = vec![word, format!("<{}>", quantity.kind().name()), format!("<rank {rank}>")];
    }
    (tokens, places)
}

pub fn count_features(preparation: &Preparation<'_>, lexicon: &Lexicon) -> Vocabulary {
    let features = preparation.examples().iter().flat_map(|example| features(example.input(), lexicon).0).flatten();
    Vocabulary::count(features, preparation.min_count())
}

impl BiLstm {
    pub fn new(
        weights: &Weights<'_>,
        settings: &Settings,
        features: Vocabulary,
        lexicon: Lexicon,
    ) -> Result<Self, Error> {
        let &Settings { embedding, hidden: width, layers, .. } = settings;
        Error::require(width.is_multiple_of(2), "hidden", "it must be even, for two directions")?;
        let layer =
            |layer| BiRnn::new(&weights.at(layer), Cell::Lstm, if layer == 0 { embedding } else { width }, width / 2);
        Ok(Self {
            embedding: Embedding::new(&weights.at("embedding"), features.size(), embedding, 0.3)?,
            layers: (0..if layers == 0 { 2 } else { layers }).map(layer).try_collect()?,
            norm: LayerNorm::new(&weights.at("norm"), width)?,
            lexicon,
            features,
            width,
        })
    }

    pub fn read(&self, input: &Input) -> Text {
        let ids = |features: Vec<String>| {
            let ids = features.iter().map(|feature| self.features.id(feature)).enumerate();
            ids.filter(|&(index, id)| index == 0 || id != Vocabulary::UNKNOWN).map(|(_, id)| id).collect()
        };
        let (tokens, words) = features(input, &self.lexicon);
        let quantities = input.positions().iter().map(|&position| words[position]).collect();
        Text { tokens: tokens.into_iter().map(ids).collect(), echoes: Vec::new(), quantities, words }
    }

    /// `[tokens, width]`
    pub fn forward(
        &self,
        tokens: &[&[usize]],
        echoes: Option<Tensor<2>>,
        problems: &Segments,
        pass: &mut Pass,
    ) -> Tensor<2> {
        let words =
            tokens.iter().map(|ids| if pass.drops(WORD_DROPOUT) { Vocabulary::UNKNOWN } else { ids[0] }).collect_vec();
        let groups =
            words.into_iter().zip(tokens).map(|(word, ids)| [word].into_iter().chain(ids[1..].iter().copied()));
        let x = self.embedding.sums(groups, pass); // [tokens, embedding]
        let mut x = echoes.into_iter().fold(x, |x, echoes| x + echoes * ECHO_SCALE);
        for (index, layer) in self.layers.iter().enumerate() {
            let input = pass.scaled_dropout(x.clone(), if index == 0 { VECTOR_DROPOUT } else { 1.0 });
            let (output, _) = layer.forward(input, problems, pass);
            x = if index == 0 { output } else { output + x };
        }
        let x = self.norm.forward(x, pass);
        pass.dropout(x)
    }
}
