//! The problems of a job.

use std::collections::HashSet;

use itertools::Itertools;
use mwp_data::{Fault, Problem, Source, Split, Splitter, write_atomically};
use serde::Deserialize;

use crate::Error;
use crate::{definition::is_default, files::lines, job::Job, places::COPIES, plan::Plan};

/// The share of the training problems that validates, where the experiment names no validation data.
const HELD_OUT: f64 = 0.1;

fn load(names: &[String], job: &Job, plan: &Plan) -> Result<Vec<Problem>, Error> {
    let load = |source: Source| {
        // The faults of a public dataset are known.
        let is_own = source.dataset().is_none();
        let warn = |fault: &Fault| {
            (plan.note)(&format!("warning: {fault}{}", if fault.loses_row() { " (row skipped)" } else { "" }))
        };
        source.with_options(job.definition.reading.clone()).load_with(|fault| {
            if is_own {
                warn(fault)
            }
        })
    };
    Ok(plan.places.sources(names)?.into_iter().map(load).flatten_ok().try_collect()?)
}

/// Training, validation and test problems. The split is made here, not by `mwp train`, since a hybrid needs its
/// members' own.
pub fn problems(job: &Job, plan: &Plan) -> Result<[Vec<Problem>; 3], Error> {
    let (train, test) = (load(&job.definition.train, job, plan)?, load(&job.definition.test, job, plan)?);
    if !job.definition.valid.is_empty() {
        return Ok([train, load(&job.definition.valid, job, plan)?, test]);
    }
    let split = hold_out(&train, job, plan)?;
    Ok([split.train, split.test, test])
}

/// The same, as the commands that train and measure can take them.
pub fn for_commands(job: &Job, plan: &Plan) -> Result<[Vec<Source>; 3], Error> {
    let definition = &job.definition;
    let (is_split, has_options) = (definition.valid.is_empty(), !is_default(&definition.reading));
    let [train, valid, test] = problems(job, plan)?;
    let source = |index: usize, names: &[String], problems: Vec<Problem>, is_copied: bool| {
        if !is_copied {
            return plan.places.sources(names);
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
fn hold_out(problems: &[Problem], job: &Job, plan: &Plan) -> Result<Split, Error> {
    let splitter = Splitter::new(job.definition.seed);
    let apart = splitter.twins_together(false).hold_out(problems, HELD_OUT)?;
    if plan.places.sources(&job.definition.train)?.iter().all(Source::ignores_twins)
        || was_drawn(&apart.test, job, plan)
    {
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

/// Checks the data of every job, finished or not, since the figures of all go into the tables.
///
/// # Errors
/// If a job would train or choose on its own test rows.
pub fn refuse_leaks(plan: &Plan) -> Result<(), Error> {
    plan.jobs.iter().unique_by(|job| (&job.data, job.fold)).try_for_each(|job| refuse_leak(job, plan))
}

/// Data that cannot be read fails the job later.
pub fn refuse_leak(job: &Job, plan: &Plan) -> Result<(), Error> {
    let quietly = |sources: Vec<Source>| {
        sources
            .into_iter()
            .flat_map(|source| source.with_options(job.definition.reading.clone()).load_with(|_| {}))
            .concat()
    };
    let (seen, test) =
        (quietly(plan.places.sources(job.definition.seen())?), quietly(plan.places.sources(&job.definition.test)?));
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
