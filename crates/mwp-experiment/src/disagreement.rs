//! A problem on which runs disagree, from their predictions.

use std::{
    fs::File,
    io::{BufRead, BufReader},
};

use serde::{Deserialize, Serialize};

use crate::job::Job;

#[derive(Serialize)]
pub struct Disagreement<'a> {
    pub id: String,
    /// Each run and its equation. The first is right.
    pub equations: Vec<(&'a str, Option<String>)>,
}

#[derive(Deserialize)]
struct Prediction {
    id: String,
    template: Option<String>,
}

impl<'a> Disagreement<'a> {
    /// What the jobs answered to the test problem at an index. `None` if their predictions were not kept.
    pub fn at(index: usize, jobs: &[&'a Job]) -> Option<Self> {
        let read = |job: &&Job| {
            let line = BufReader::new(File::open(job.result("jsonl")).ok()?).lines().nth(index)?.ok()?;
            serde_json::from_str(&line).ok()
        };
        let predictions: Vec<Prediction> = jobs.iter().map(read).collect::<Option<_>>()?;
        let id = predictions.first()?.id.clone();
        Some(Self { id, equations: jobs.iter().zip(predictions).map(|(job, it)| (&*job.run, it.template)).collect() })
    }
}
