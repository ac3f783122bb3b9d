//! The tables of an experiment. They serialize as `tables.json`.

use mwp::evaluation::{Paired, Share};
use mwp_data::Scoring;
use serde::Serialize;

use crate::{disagreement::Disagreement, record::Training};

/// The plot of all runs. No table can have this name.
pub const RUNS_PLOT: &str = "_runs";

#[derive(Serialize)]
pub struct Tables<'a> {
    pub title: &'a str,
    pub note: Option<&'a str>,
    pub scoring: Scoring,
    pub tables: Vec<Table<'a>>,
    pub runs: Vec<Run<'a>>,
}

#[derive(Serialize)]
pub struct Table<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub note: Option<&'a str>,
    #[serde(skip)]
    pub details: bool,
    pub columns: Vec<&'a str>,
    pub rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
pub struct Row<'a> {
    pub title: &'a str,
    pub figure: String,
    pub cells: Vec<Cell<'a>>,
    /// For a figure of what other runs get wrong: the first such problem in each column.
    pub examples: Vec<Disagreement<'a>>,
}

#[derive(Clone, Serialize)]
pub struct Cell<'a> {
    pub data: &'a str,
    pub run: Option<&'a str>,
    pub jobs: usize,
    pub jobs_done: usize,
    /// None until all the run's jobs are done.
    pub ours: Option<Estimate>,
    pub without_twins: Option<Estimate>,
    pub unconstrained: Option<Estimate>,
    /// From 0 to 1, like the others.
    pub paper: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
}

/// A run's answers beside another's, on all folds and the first seed.
#[derive(Clone, Serialize)]
pub struct Against {
    /// Its accuracy less the other's.
    pub difference: f64,
    #[serde(flatten)]
    pub paired: Paired,
}

#[derive(Serialize)]
pub struct Run<'a> {
    #[serde(flatten)]
    pub answers: Cell<'a>,
    pub equations: Option<Estimate>,
    pub test: &'a [String],
    pub seeds: Vec<u64>,
    /// One for each finished job that trained in epochs.
    pub training: Vec<Training>,
}

/// Folds are pooled, since their problems differ. Seeds face the same problems again, so they are averaged, and do not
/// narrow the interval.
#[derive(Clone, Serialize)]
pub struct Estimate {
    pub accuracy: Option<f64>,
    pub interval: Option<(f64, f64)>,
    pub seeds: Vec<Share>,
}

impl Estimate {
    pub fn over(seeds: Vec<Share>) -> Self {
        let mean = |part: fn(&Share) -> Option<f64>| {
            seeds.iter().map(part).sum::<Option<f64>>().map(|sum| sum / seeds.len() as f64)
        };
        let interval = mean(|share| Some(share.interval()?.0)).zip(mean(|share| Some(share.interval()?.1)));
        Self { accuracy: mean(Share::accuracy), interval, seeds }
    }
}
