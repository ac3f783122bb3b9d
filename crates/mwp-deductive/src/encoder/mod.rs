//! From a problem's words to a vector for each.

mod bert;
mod bilstm;
mod lexicon;
mod pieces;
pub(crate) mod pretrained;
#[cfg(test)]
mod tests;

use mwp_model::{
    Error, Input, Preparation, Vocabulary,
    layers::{Pass, Segments, Tensor, Weights},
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

pub enum Encoder {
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
        match tables {
            Tables::Bilstm { features, lexicon } => {
                BiLstm::new(&weights.at(BILSTM), settings, features, lexicon).map(Self::BiLstm)
            }
            Tables::Bert { config, pieces } => {
                Bert::new(&weights.at("bert"), config, pieces, settings.school).map(Self::Bert)
            }
        }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::BiLstm(encoder) => encoder.width,
            Self::Bert(encoder) => encoder.config.hidden_size,
        }
    }

    pub fn read(&self, input: &Input) -> Text {
        match self {
            Self::BiLstm(encoder) => encoder.read(input),
            Self::Bert(encoder) => encoder.read(input),
        }
    }

    pub fn forward(&self, texts: &[&Text], pass: &mut Pass) -> Encoding {
        let problems = Segments::new(texts.iter().map(|text| text.tokens.len()));
        let ids: Vec<&[usize]> = texts.iter().flat_map(|text| &text.tokens).map(Vec::as_slice).collect();
        let tokens = match self {
            Self::BiLstm(encoder) => encoder.forward(&ids, &problems, pass),
            Self::Bert(encoder) => encoder.forward(&ids, &problems, pass),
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
