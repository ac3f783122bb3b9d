//! The problems of a job.

use itertools::Itertools;
use mwp_data::{Problem, Source, Splitter, write_atomically};

use super::{job::Job, plan::Plan};
use crate::{input, outcome::Failure};

/// The share of the training problems that validates, where the experiment names no validation data.
const HELD_OUT: f64 = 0.1;

pub fn sources(names: &[String], plan: &Plan) -> Result<Vec<Source>, Failure> {
    names.iter().map(|name| plan.source(name)).collect()
}

/// Training and validation data. The split is made here, not by `mwp train`, since a hybrid needs its members' own.
pub fn training_data(job: &Job, plan: &Plan) -> Result<(Vec<Source>, Vec<Source>), Failure> {
    let (train, valid) = (sources(&job.definition.train, plan)?, sources(&job.definition.valid, plan)?);
    if !valid.is_empty() {
        return Ok((train, valid));
    }
    let split = Splitter::new(job.definition.seed).hold_out(&input::load_others(&train)?, HELD_OUT)?;
    let write = |name: &str, problems: &[Problem]| {
        let path = job.folder().join(name);
        write_atomically(&path, problems.iter().map(Problem::to_json_line).join("")).map(|()| vec![Source::file(path)])
    };
    Ok((write("train.jsonl", &split.train)?, write("valid.jsonl", &split.test)?))
}
