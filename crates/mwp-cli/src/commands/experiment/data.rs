//! The problems of a job.

use std::collections::HashSet;

use itertools::Itertools;
use mwp_data::{Problem, Source, Split, Splitter, write_atomically};
use serde::Deserialize;

use super::{files::lines, job::Job, plan::Plan};
use crate::outcome::Failure;

/// The share of the training problems that validates, where the experiment names no validation data.
const HELD_OUT: f64 = 0.1;
/// The files in a job's folder that hold its data, where the commands cannot read that as it is named.
pub const COPIES: [&str; 3] = ["train.jsonl", "valid.jsonl", "test.jsonl"];

pub fn sources<'a>(names: impl IntoIterator<Item = &'a String>, plan: &Plan) -> Result<Vec<Source>, Failure> {
    names.into_iter().map(|name| plan.source(name)).collect()
}

fn load(names: &[String], job: &Job, plan: &Plan) -> Result<Vec<Problem>, Failure> {
    Ok(sources(names, plan)?.iter().map(|source| job.definition.reading.load(source)).flatten_ok().try_collect()?)
}

/// Training, validation and test problems. The split is made here, not by `mwp train`, since a hybrid needs its
/// members' own.
pub fn problems(job: &Job, plan: &Plan) -> Result<[Vec<Problem>; 3], Failure> {
    let (train, test) = (load(&job.definition.train, job, plan)?, load(&job.definition.test, job, plan)?);
    if !job.definition.valid.is_empty() {
        return Ok([train, load(&job.definition.valid, job, plan)?, test]);
    }
    let split = hold_out(&train, job, plan)?;
    Ok([split.train, split.test, test])
}

/// The same, as the commands that train and measure can take them.
pub fn for_commands(job: &Job, plan: &Plan) -> Result<[Vec<Source>; 3], Failure> {
    let definition = &job.definition;
    let (is_split, has_options) = (definition.valid.is_empty(), !definition.reading.is_default());
    let [train, valid, test] = problems(job, plan)?;
    let source = |index: usize, names: &[String], problems: Vec<Problem>, is_copied: bool| {
        if !is_copied {
            return sources(names, plan);
        }
        let path = job.folder().join(COPIES[index]);
        write_atomically(&path, problems.iter().map(Problem::to_json_line).join(""))?;
        Ok(vec![Source::file(path)])
    };
    Ok([
        source(0, &definition.train, train, is_split || has_options)?,
        source(1, &definition.valid, valid, is_split || has_options)?,
        source(2, &definition.test, test, has_options)?,
    ])
}

/// Twins stay together, except in a named dataset whose own parts ignore them: validation should be like the test.
fn hold_out(problems: &[Problem], job: &Job, plan: &Plan) -> Result<Split, Failure> {
    let splitter = Splitter::new(job.definition.seed);
    let apart = splitter.twins_together(false).hold_out(problems, HELD_OUT)?;
    if sources(&job.definition.train, plan)?.iter().all(Source::ignores_twins) || was_drawn(&apart.test, job, plan) {
        return Ok(apart);
    }
    Ok(splitter.hold_out(problems, HELD_OUT)?)
}

/// Whether a stored job on the same data has these validation problems, which those that join it must then share.
fn was_drawn(validation: &[Problem], job: &Job, plan: &Plan) -> bool {
    #[derive(Deserialize)]
    struct Line {
        id: String,
    }
    let beside = plan
        .jobs
        .iter()
        .filter(|it| (&it.data, it.fold, it.definition.seed) == (&job.data, job.fold, job.definition.seed));
    let mut stored = beside
        .flat_map(|it| [it.folder().join(COPIES[1]), it.result("valid.jsonl")])
        .flat_map(|path| lines::<Line>(&path));
    stored.any(|lines| lines.iter().map(|line| line.id.as_str()).eq(validation.iter().map(Problem::id)))
}

/// Refuses a job that would train or choose on its own test rows. Data that cannot be read fails the job later.
pub fn refuse_leak(job: &Job, plan: &Plan) -> Result<(), Failure> {
    let quietly = |sources: Vec<Source>| {
        sources.iter().flat_map(|source| job.definition.reading.apply(source).load_with(|_| {})).concat()
    };
    let (seen, test) = (quietly(sources(job.definition.seen(), plan)?), quietly(sources(&job.definition.test, plan)?));
    let rows: HashSet<_> = seen.iter().map(|problem| (problem.id(), problem.text())).collect();
    let texts: HashSet<_> = seen.iter().map(Problem::text).collect();
    let repeated = test.iter().filter(|problem| texts.contains(problem.text())).count();
    // Public datasets hold some texts twice, under two ids.
    if test.iter().any(|problem| rows.contains(&(problem.id(), problem.text()))) || 5 * repeated > test.len() {
        let (data, names, total) = (&job.data, job.definition.test.join(", "), test.len());
        let finding = format!("{repeated} of the {total} problems of {names} are in `train` or `valid`");
        return Err(format!("[data.{data}]: test data may not train or choose the model, and {finding}").into());
    }
    Ok(())
}
