//! Several jobs at a time, in the file's order as far as those that they need allow.

use std::{collections::HashSet, panic, sync::mpsc, thread};

use super::{figure::Figure, job::Job, plan::Plan, record::Record, table, work::Worker};
use crate::{outcome::Failure, output};

/// Runs the jobs with these indices, and returns how many failed.
pub fn run(plan: &Plan, pending: &[usize], at_once: usize, worker: &Worker) -> usize {
    let (mut waiting, mut unfinished) = (pending.to_vec(), pending.iter().copied().collect::<HashSet<_>>());
    let (sender, receiver) = mpsc::channel();
    let mut failed = 0;
    thread::scope(|scope| {
        while !unfinished.is_empty() {
            let can_start = |&index: &usize| plan.jobs[index].needs.iter().all(|it| !unfinished.contains(it));
            let has_room = unfinished.len() - waiting.len() < at_once;
            if let Some(next) = waiting.iter().position(can_start).filter(|_| has_room) {
                let (index, sender) = (waiting.remove(next), sender.clone());
                let job = &plan.jobs[index];
                output::note(format_args!("{}: started ({} more wait)", job.id, waiting.len()));
                // Even a panic must report back, or the queue would wait for ever.
                scope.spawn(move || sender.send((index, panic::catch_unwind(|| worker.run(job, plan)))).is_ok());
                continue;
            }
            let (index, result) = receiver.recv().expect("this thread holds a sender");
            unfinished.remove(&index);
            let result = result.unwrap_or_else(|_| Err("a bug in mwp stopped it".into()));
            failed += usize::from(!announce(&plan.jobs[index], &result));
            if let Err(error) = table::write(plan) {
                output::note(format_args!("warning: {error}"));
            }
        }
    });
    failed
}

/// Says how a job ended, and returns whether it is done.
pub fn announce(job: &Job, result: &Result<Record, Failure>) -> bool {
    match result {
        Ok(record) => output::note(format_args!("{}: {}", job.id, record.share(&Figure::Answers))),
        Err(error) => output::note(format_args!("{}: failed: {error}", job.id)),
    }
    result.is_ok()
}
