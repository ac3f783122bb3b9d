//! First values for a table of word vectors.

mod cbow;
mod file;

use std::path::PathBuf;

use itertools::Itertools;
use mwp_model::{Error, Preparation, Vocabulary, layers::Values};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

const MAX_WIDTH: usize = 4096;

/// Where word vectors start from. Training goes on to change them. A recipe writes `"random"`, `"trained"` or a path.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Vectors {
    /// Drawn from the seed.
    Random,
    /// Learnt by word2vec from the text of the training problems.
    Trained,
    /// Read from a file in the text format of word2vec or GloVe. Words that it lacks start at random.
    #[serde(untagged)]
    File(PathBuf),
}

impl Vectors {
    /// Gives the weight with this name, `[words, width]`, its first values.
    pub(crate) fn start(
        &self,
        name: &str,
        words: &Vocabulary,
        width: usize,
        preparation: &mut Preparation<'_>,
    ) -> Result<(), Error> {
        Error::require((1..=MAX_WIDTH).contains(&width), "embedding", "it must be from 1 to 4096")?;
        let rng = &mut ChaCha8Rng::seed_from_u64(preparation.seed());
        let found = match self {
            Self::Random => return Ok(()),
            Self::File(path) => file::read(path, words, width)?,
            Self::Trained => {
                let texts = preparation.examples().iter().map(|example| example.input().words());
                let texts = texts.map(|text| text.iter().map(|word| words.id(word)).collect()).collect_vec();
                let mut vectors = cbow::train(&texts, words.size(), width, rng);
                // Quantities share their contexts, yet must be told apart.
                for marker in (1..).map(|index| words.id(&format!("<n{index}>"))).take_while(|&id| id > 0) {
                    vectors[marker].clear();
                }
                vectors
            }
        };
        let rows = found.iter().flat_map(|vector| scaled(vector).unwrap_or_else(|| random(width, 1.0, rng)));
        preparation.start_from(name, Values::new(rows.collect(), width));
        Ok(())
    }
}

/// A vector of the same direction, as long as a random one, unless it is empty or zero.
fn scaled(vector: &[f32]) -> Option<Vec<f32>> {
    let size = (vector.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>() / vector.len() as f64).sqrt();
    size.is_normal().then(|| vector.iter().map(|&x| (f64::from(x) / size) as f32).collect())
}

fn random(width: usize, deviation: f32, rng: &mut ChaCha8Rng) -> Vec<f32> {
    (0..width).map(|_| (rng.random::<f32>() - 0.5) * deviation * 12f32.sqrt()).collect()
}
