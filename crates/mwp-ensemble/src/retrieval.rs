//! Solves a problem with the equation of the most similar training problem (Huang et al., 2016).

use itertools::Itertools;
use mwp_data::{Reader, Reading};
use mwp_model::{
    Architecture, Candidate, Catalog, Error, Failure, Input, Job, ModelFile, Prediction, Search, Solver, Vocabulary,
};
use mwp_normalize::Expr;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::index::{Index, Similarity};

/// The architecture of the recipes `retrieval` and `retrieval-cosine`. It gives the similarity as its probability.
pub const RETRIEVAL: Architecture = Architecture::new("retrieval", load).trained_by(train);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    similarity: Similarity,
    /// Whether each pair of adjacent words counts as a word too, which tells what each number belongs to.
    pairs: bool,
}

impl Settings {
    fn words(&self, input: &Input) -> Vec<String> {
        let pairs = input.words().windows(2).filter(|_| self.pairs).map(|pair| pair.join(" "));
        input.words().iter().cloned().chain(pairs).collect()
    }
}

#[derive(Serialize, Deserialize)]
struct Tables {
    words: Vocabulary,
    /// Each problem's word ids, sorted, and its equation.
    problems: Vec<(Vec<usize>, Expr)>,
}

fn train(job: &mut Job<'_>) -> Result<ModelFile, Error> {
    let settings: Settings = job.recipe().settings()?;
    let words = Vocabulary::count(job.examples().iter().flat_map(|example| settings.words(example.input())), 1);
    let bag = |input: &Input| settings.words(input).iter().map(|word| words.id(word)).sorted().collect();
    let problems = job.examples().iter().map(|example| (bag(example.input()), example.template().clone())).collect();
    job.file(&settings, &Tables { words, problems })
}

struct Retrieval {
    reader: Reader,
    settings: Settings,
    words: Vocabulary,
    index: Index,
    templates: Vec<Expr>,
}

fn load(file: &ModelFile, _: &Catalog) -> Result<Box<dyn Solver>, Error> {
    let Tables { words, problems } = file.tables()?;
    let (bags, templates): (Vec<_>, _) = problems.into_iter().unzip();
    Error::require(bags.iter().flatten().all(|&id| id < words.size()), "problems", "one has an unknown word")?;
    let settings: Settings = file.settings()?;
    let index = Index::new(&bags, words.size(), settings.similarity);
    Ok(Box::new(Retrieval { reader: *file.reader(), settings, words, index, templates }))
}

impl Retrieval {
    fn solve(&self, reading: &Reading, search: &Search) -> Prediction {
        let input = Input::new(reading)?;
        let (operands, words) = (input.operands(), self.settings.words(&input));
        let candidate = |problem: usize| Candidate::new(self.templates[problem].clone(), &operands);
        // Each unknown word gets an id of its own, past the known ones.
        let id = |word: &String| match self.words.id(word) {
            Vocabulary::UNKNOWN => self.words.size() + words.iter().position(|it| it == word).unwrap_or_default(),
            known => known,
        };
        let bag = words.iter().map(id).collect_vec();
        let nearest = self.index.nearest(&bag, |problem| !search.is_constrained() || candidate(problem).is_ok());
        let (problem, similarity) = nearest.ok_or(Failure::NoCandidate)?;
        Ok(vec![candidate(problem)?.with_log_probability(similarity.min(1.0).ln())])
    }
}

impl Solver for Retrieval {
    fn reader(&self) -> &Reader {
        &self.reader
    }

    fn predict(&self, readings: &[Reading], search: &Search) -> Vec<Prediction> {
        readings.par_iter().map(|reading| self.solve(reading, search)).collect()
    }
}
