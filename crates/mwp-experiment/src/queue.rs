//! Several jobs at a time, in the file's order as far as those that they need allow.

use std::{collections::HashSet, panic, path::Path, sync::mpsc, thread};

use crate::{
    Error, data::refuse_leak, figure::Figure, job::Job, plan::Plan, record::Record, replay, results::write_tables,
    work::Worker,
};

/// Runs the jobs that [`Plan::pending`] gave, so many at once, and returns how many failed. The tables are kept current.
///
/// # Errors
/// If the records or the tables cannot be written at the start.
pub fn run_jobs(plan: &Plan, pending: &[usize], at_once: usize, worker: &Worker) -> Result<usize, Error> {
    plan.jobs.iter().try_for_each(Job::stamp)?;
    write_tables(plan)?;
    let (mut waiting, mut unfinished) = (pending.to_vec(), pending.iter().copied().collect::<HashSet<_>>());
    let (sender, receiver) = mpsc::channel();
    let mut failed = 0;
    thread::scope(|scope| {
        while !unfinished.is_empty() {
            let can_start = |&index: &usize| plan.jobs[index].needs.iter().all(|it| !unfinished.contains(it));
            let has_room = unfinished.len() - waiting.len() < at_once.max(1);
            if let Some(next) = waiting.iter().position(can_start).filter(|_| has_room) {
                let (index, sender) = (waiting.remove(next), sender.clone());
                let job = &plan.jobs[index];
                (plan.note)(&format!("{}: started ({} more wait)", job.id, waiting.len()));
                // Even a panic must report back, or the queue would wait for ever.
                scope.spawn(move || sender.send((index, panic::catch_unwind(|| worker.run(job, plan)))).is_ok());
                continue;
            }
            let (index, result) = receiver.recv().expect("this thread holds a sender");
            unfinished.remove(&index);
            let result = result.unwrap_or_else(|_| Err("a bug in mwp stopped it".into()));
            failed += usize::from(!announce(&plan.jobs[index], plan, &result));
            if let Err(error) = write_tables(plan) {
                (plan.note)(&format!("warning: {error}"));
            }
        }
    });
    Ok(failed)
}

/// Runs the job with this id unless it is finished, writes no tables, and returns whether it is done.
///
/// # Errors
/// If there is no such job, or it would train on its own test rows.
pub fn run_job(plan: &Plan, id: &str, worker: &Worker) -> Result<bool, Error> {
    let job = plan.jobs.iter().find(|job| job.id == id);
    let job = job.ok_or_else(|| format!("no job `{}`; --list names them", id.escape_debug()))?;
    refuse_leak(job, plan)?;
    Ok(job.is_usable() || announce(job, plan, &worker.run(job, plan)))
}

/// Makes the pending ensembles and hybrids of their members' stored predictions, and says of each whether it is done.
///
/// # Errors
/// If a record cannot be written at the start.
pub fn replay_jobs(plan: &Plan, pending: &[usize]) -> Result<Vec<bool>, Error> {
    plan.jobs.iter().try_for_each(Job::stamp)?;
    let jobs = pending.iter().map(|&index| &plan.jobs[index]).filter(|job| replay::applies_to(job));
    Ok(jobs.map(|job| announce(job, plan, &replay::run(job, plan))).collect())
}

/// A line for a POSIX shell for each pending job that can start now. `file` is the experiment's.
///
/// # Errors
/// If a path is not plain text.
pub fn shell_commands(plan: &Plan, pending: &[usize], worker: &Worker, file: &Path) -> Result<Vec<String>, Error> {
    let can_start = |job: &&Job| job.needs.iter().all(|needed| pending.binary_search(needed).is_err());
    let ready = pending.iter().map(|&index| &plan.jobs[index]).filter(can_start);
    ready.map(|job| worker.shell_command(file, &plan.places.out, &job.id)).collect()
}

/// Says how a job ended, and returns whether it is done.
fn announce(job: &Job, plan: &Plan, result: &Result<Record, Error>) -> bool {
    (plan.note)(&match result {
        Ok(record) => format!("{}: {}", job.id, record.measures.share(&Figure::Answers)),
        Err(error) => format!("{}: failed: {error}", job.id),
    });
    result.is_ok()
}
