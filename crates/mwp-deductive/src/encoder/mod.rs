//! From a problem's words to a vector for each.

mod bert;
mod bilstm;
mod echoes;
mod lexicon;
mod pieces;
pub(crate) mod pretrained;
#[cfg(test)]
mod tests;

use mwp_model::{
    Error, Input, Preparation, Vocabulary,
    layers::{Embedding, Pass, Segments, Tensor, Weights},
};
use serde::{Deserialize, Serialize};

use self::{bert::Bert, bilstm::BiLstm, lexicon::Lexicon};
use crate::{Settings, settings::BILSTM};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tables {
    Bilstm {
        features: Vocabulary,
        #[serde(default)]
        lexicon: Lexicon,
    },
    Bert {
        config: bert::Config,
        pieces: Vocabulary,
    },
}

/// A problem as an encoder's ids.
pub struct Text {
    /// For each token its own id, then the ids of its features.
    tokens: Vec<Vec<usize>>,
    /// For each token, the ids of its [`echoes`], if the encoder takes them.
    echoes: Vec<Vec<usize>>,
    /// The token of each quantity.
    quantities: Vec<usize>,
    /// The first token of each of the input's words.
    words: Vec<usize>,
}

/// Problems as vectors.
pub struct Encoding {
    /// `[tokens, width]`
    pub tokens: Tensor<2>,
    pub problems: Segments,
    /// The row of each quantity of each problem.
    pub quantities: Vec<usize>,
    /// For each problem, the first token of each of its input's words.
    words: Vec<Vec<usize>>,
}

impl Encoding {
    pub fn token(&self, problem: usize, word: usize) -> usize {
        self.words[problem][word]
    }

    pub fn row(&self, problem: usize, word: usize) -> usize {
        self.problems.range(problem).start + self.token(problem, word)
    }
}

pub struct Encoder {
    network: Network,
    echoes: Option<Embedding>,
}

enum Network {
    BiLstm(BiLstm),
    Bert(Bert),
}

pub fn prepare(settings: &Settings, preparation: &mut Preparation<'_>) -> Result<Tables, Error> {
    if settings.encoder == BILSTM {
        let lexicon = if settings.lexicon { Lexicon::learn(preparation) } else { Lexicon::default() };
        return Ok(Tables::Bilstm { features: bilstm::count_features(preparation, &lexicon), lexicon });
    }
    let folder = preparation.locate("encoder", &settings.encoder)?;
    let words = preparation.examples().iter().flat_map(|example| pieces::words(example.input()));
    let found = pretrained::read(&folder, settings, words)?;
    for (name, values) in found.weights {
        preparation.start_from(format!("bert.{name}"), values);
    }
    Ok(Tables::Bert { config: found.config, pieces: found.pieces })
}

impl Encoder {
    pub fn build(settings: &Settings, tables: Tables, weights: &Weights<'_>) -> Result<Self, Error> {
        let (network, input_width) = match tables {
            Tables::Bilstm { features, lexicon } => {
                (Network::BiLstm(BiLstm::new(&weights.at(BILSTM), settings, features, lexicon)?), settings.embedding)
            }
            Tables::Bert { config, pieces } => {
                let width = config.hidden_size;
                (Network::Bert(Bert::new(&weights.at("bert"), config, pieces, settings.school)?), width)
            }
        };
        // They start at zero, so that a grown model reads at first as its ancestor did.
        let echoes = settings.echoes.then(|| Embedding::new(&weights.at("echoes"), echoes::IDS, input_width, 0.0));
        Ok(Self { network, echoes: echoes.transpose()? })
    }

    pub fn width(&self) -> usize {
        match &self.network {
            Network::BiLstm(encoder) => encoder.width,
            Network::Bert(encoder) => encoder.config.hidden_size,
        }
    }

    pub fn read(&self, input: &Input) -> Text {
        let mut text = match &self.network {
            Network::BiLstm(encoder) => encoder.read(input),
            Network::Bert(encoder) => encoder.read(input),
        };
        if self.echoes.is_some() {
            text.echoes = vec![Vec::new(); text.tokens.len()];
            // A token of several words takes the echoes of its first.
            for (ids, &token) in echoes::of(input).into_iter().zip(&text.words).rev() {
                text.echoes[token] = ids;
            }
        }
        text
    }

    pub fn forward(&self, texts: &[&Text], pass: &mut Pass) -> Encoding {
        let problems = Segments::new(texts.iter().map(|text| text.tokens.len()));
        let ids: Vec<&[usize]> = texts.iter().flat_map(|text| &text.tokens).map(Vec::as_slice).collect();
        let echoes = texts.iter().flat_map(|text| &text.echoes).map(|ids| ids.iter().copied());
        let echoes = self.echoes.as_ref().map(|table| table.sums(echoes, pass)); // [tokens, input width]
        let tokens = match &self.network {
            Network::BiLstm(encoder) => encoder.forward(&ids, echoes, &problems, pass),
            Network::Bert(encoder) => encoder.forward(&ids, echoes, &problems, pass),
        };
        let rows = texts
            .iter()
            .zip(problems.iter())
            .flat_map(|(text, rows)| text.quantities.iter().map(move |at| rows.start + at));
        Encoding {
            tokens,
            quantities: rows.collect(),
            words: texts.iter().map(|text| text.words.clone()).collect(),
            problems,
        }
    }
}

/// A quantity's own spelling, if that says more than its value: `twice`, `a dozen`, or a 1, which takes the singular.
fn telling(spelling: &str) -> Option<&str> {
    Some(spelling).filter(|&spelling| spelling == "1" || !spelling.contains(|c: char| c.is_ascii_digit()))
}
