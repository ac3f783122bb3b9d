//! Several solvers behind one reader.

use itertools::Itertools;
use mwp_data::{Numbers, Reader, Reading};
use mwp_model::{Candidate, Catalog, Error, Failure, ModelFile, Prediction, Search, Solver, predict_texts};
use mwp_normalize::{Expr, Node};
use serde::Serialize;

pub struct Members {
    pub reader: Reader,
    solvers: Vec<Box<dyn Solver>>,
}

/// The reader of the member that sees the most numbers.
fn shared_reader(readers: &[Reader]) -> Result<Reader, Error> {
    if readers.iter().any(|reader| reader.numbers() == Numbers::School) && !readers.iter().all_equal() {
        return Err(Error::setting("members", "if one has `numbers = \"school\"`, all must read text as it does"));
    }
    let widest = readers.iter().find_or_first(|reader| reader.numbers() == Numbers::Words);
    widest.copied().ok_or_else(|| Error::setting("members", "there must be one at least"))
}

/// A file that holds the members, with the guards that they all have.
pub fn file_of(architecture: &str, settings: &impl Serialize, members: Vec<ModelFile>) -> Result<ModelFile, Error> {
    let reader = shared_reader(&members.iter().map(|member| *member.reader()).collect_vec())?;
    let mut file = ModelFile::new(architecture, reader, settings, &())?;
    file.set_guards(members.iter().map(ModelFile::guards).all_equal_value().unwrap_or_default());
    members.into_iter().try_for_each(|member| file.add_member(member))?;
    Ok(file)
}

impl Members {
    pub fn new(solvers: Vec<Box<dyn Solver>>) -> Result<Self, Error> {
        Ok(Self { reader: shared_reader(&solvers.iter().map(|solver| *solver.reader()).collect_vec())?, solvers })
    }

    pub fn load(file: &ModelFile, catalog: &Catalog) -> Result<Self, Error> {
        Ok(Self { reader: *file.reader(), solvers: file.members().iter().map(|it| catalog.load(it)).try_collect()? })
    }

    /// For each reading, each member's prediction over that reading's quantities.
    pub fn predict(&self, readings: &[Reading], search: &Search) -> Vec<Vec<Prediction>> {
        let mut all = vec![Vec::new(); readings.len()];
        for member in 0..self.solvers.len() {
            all.iter_mut()
                .zip(self.predict_by(member, readings, search))
                .for_each(|(all, prediction)| all.push(prediction));
        }
        all
    }

    /// One member's predictions, over the readings' quantities.
    pub fn predict_by(&self, member: usize, readings: &[Reading], search: &Search) -> Vec<Prediction> {
        let solver = &*self.solvers[member];
        if *solver.reader() == self.reader {
            return solver.predict(readings, search);
        }
        let own = predict_texts(solver, readings.iter().map(Reading::text), search).into_iter();
        own.zip(readings)
            .map(|((own, prediction), shared)| restate(prediction?, &own.ok_or(Failure::NoCandidate)?, shared))
            .collect()
    }
}

/// Candidates over a member's own quantities, as candidates over the shared ones. One that those lack becomes a number.
fn restate(candidates: Vec<Candidate>, own: &Reading, shared: &Reading) -> Prediction {
    let shared_node = |node: &Node| {
        let Node::Quantity(index) = node else { return Some(node.clone()) };
        let own = own.quantities().get(*index)?;
        let overlaps = |span: std::ops::Range<usize>| span.start < own.span().end && own.span().start < span.end;
        let same = shared.quantities().iter().position(|it| overlaps(it.span()) && it.written() == own.written());
        Some(same.map_or_else(|| Node::Number(own.written().clone()), Node::Quantity))
    };
    let operands = shared.operands();
    let restated = candidates.iter().map(|candidate| {
        let nodes: Option<Vec<_>> = candidate.template().nodes().iter().map(shared_node).collect();
        let template = nodes.and_then(|nodes| Expr::from_postfix(nodes).ok()).ok_or(Failure::IllFormed)?;
        let restated = Candidate::new(template, &operands)?;
        Ok(candidate.log_probability().into_iter().fold(restated, Candidate::with_log_probability))
    });
    restated.collect()
}

/// A solver that gives no probabilities is taken to be sure of nothing.
pub fn probability(candidate: &Candidate) -> f32 {
    candidate.log_probability().map_or(f32::MIN_POSITIVE, f32::exp)
}
