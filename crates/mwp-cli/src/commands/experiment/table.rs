//! The tables of an experiment, from the records that exist. They serialize as `tables.json`.

use std::collections::HashMap;

use itertools::Itertools;
use mwp::evaluation::Share;
use mwp_data::write_atomically;
use serde::Serialize;

use super::{
    figure::Figure,
    file,
    job::Job,
    markdown,
    plan::Plan,
    plot,
    record::{Record, Training},
    work::create_folder,
};
use crate::outcome::Failure;

pub const MARKDOWN: &str = "tables.md";
pub const PLOTS: &str = "plots";
/// The plot of all runs. No table can have this name.
pub const RUNS_PLOT: &str = "_runs";

#[derive(Serialize)]
pub struct Tables<'a> {
    pub title: &'a str,
    pub note: Option<&'a str>,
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
    fn over(seeds: Vec<Share>) -> Self {
        let mean = |part: fn(&Share) -> Option<f64>| {
            seeds.iter().map(part).sum::<Option<f64>>().map(|sum| sum / seeds.len() as f64)
        };
        let interval = mean(|share| Some(share.interval()?.0)).zip(mean(|share| Some(share.interval()?.1)));
        Self { accuracy: mean(Share::accuracy), interval, seeds }
    }
}

pub fn write(plan: &Plan) -> Result<(), Failure> {
    let records = plan.jobs.iter().filter_map(|job| Some((job.id.as_str(), job.record()?))).collect();
    let tables = Results { plan, records }.tables();
    create_folder(&plan.out.join(PLOTS))?;
    let plots = tables.tables.iter().map(|table| (table.name, plot::table(table)));
    for (name, svg) in plots.chain([(RUNS_PLOT, plot::runs(&tables.runs))]) {
        write_atomically(plan.out.join(PLOTS).join(format!("{name}.svg")), svg?)?;
    }
    write_atomically(plan.out.join("tables.json"), serde_json::to_string(&tables)? + "\n")?;
    Ok(write_atomically(plan.out.join(MARKDOWN), markdown::page(&tables))?)
}

struct Results<'a> {
    plan: &'a Plan,
    records: HashMap<&'a str, Record>,
}

impl<'a> Results<'a> {
    fn tables(&self) -> Tables<'a> {
        let experiment = &self.plan.experiment;
        let runs = self.plan.jobs.iter().map(|job| (job.data.as_str(), job.run.as_str())).unique();
        Tables {
            title: experiment.title.as_deref().unwrap_or("Results"),
            note: experiment.note.as_deref(),
            tables: experiment.tables.iter().map(|table| self.table(table)).collect(),
            runs: runs.map(|(data, run)| self.run(data, run)).collect(),
        }
    }

    fn table(&self, table: &'a file::Table) -> Table<'a> {
        let row = |row: &'a file::Row| {
            let cells = table.columns.iter().enumerate().map(|(index, column)| Cell {
                paper: row.paper.get(index).filter(|paper| !paper.is_nan()).map(|paper| paper / 100.0),
                ..self.cell(&column.data, row.run_in(index), &row.figure, column.proportion)
            });
            Row { title: &row.title, figure: row.figure.to_string(), cells: cells.collect() }
        };
        Table {
            name: &table.name,
            title: &table.title,
            note: table.note.as_deref(),
            details: table.details,
            columns: table.columns.iter().map(|column| column.title.as_str()).collect(),
            rows: table.rows.iter().map(row).collect(),
        }
    }

    fn run(&self, data: &'a str, run: &'a str) -> Run<'a> {
        let jobs = self.plan.jobs_of(data, run).collect_vec();
        Run {
            answers: self.cell(data, Some(run), &Figure::Answers, false),
            equations: estimate(&jobs, |job| self.share(job, &Figure::Equations)),
            test: self.plan.experiment.data[data].test.all(),
            seeds: jobs.iter().map(|job| job.definition.seed).unique().collect(),
            training: jobs.iter().filter_map(|job| self.record(job)?.training.clone()).collect(),
        }
    }

    fn cell(&self, data: &'a str, run: Option<&'a str>, figure: &Figure, proportion: bool) -> Cell<'a> {
        let jobs = run.into_iter().flat_map(|run| self.plan.jobs_of(data, run)).collect_vec();
        let ours = |job: &Job| {
            let share = self.share(job, figure)?;
            if proportion { Share::new(share.total(), self.share(job, &Figure::Answers)?.total()) } else { Some(share) }
        };
        let is_accuracy = *figure == Figure::Answers && !proportion;
        let detail = |figure: Figure| estimate(&jobs, |job| self.share(job, &figure)).filter(|_| is_accuracy);
        Cell {
            data,
            run,
            jobs: jobs.len(),
            jobs_done: jobs.iter().filter(|job| self.record(job).is_some()).count(),
            ours: estimate(&jobs, ours),
            without_twins: detail(Figure::WithoutTwins),
            unconstrained: detail(Figure::Unconstrained),
            paper: None,
        }
    }

    fn record(&self, job: &Job) -> Option<&Record> {
        self.records.get(job.id.as_str())
    }

    fn share(&self, job: &Job, figure: &Figure) -> Option<Share> {
        let record = self.record(job)?;
        let Figure::Unlike(runs) = figure else { return Some(record.share(figure)) };
        let mut alone = record.verdicts.bytes().map(|verdict| verdict == b'1').collect_vec();
        for run in runs {
            let is_beside = |other: &&Job| (other.fold, other.definition.seed) == (job.fold, job.definition.seed);
            let other = self.record(self.plan.jobs_of(&job.data, run).find(is_beside)?)?;
            alone.iter_mut().zip(other.verdicts.bytes()).for_each(|(alone, verdict)| *alone &= verdict == b'0');
        }
        Some(alone.into_iter().collect())
    }
}

/// None unless every job has a share: some of the folds are not the figure that was asked for.
fn estimate(jobs: &[&Job], share: impl Fn(&Job) -> Option<Share>) -> Option<Estimate> {
    let seeds = jobs.chunk_by(|a, b| a.definition.seed == b.definition.seed);
    let seeds: Vec<Share> =
        seeds.map(|folds| folds.iter().map(|job| share(job)).sum::<Option<Share>>()).collect::<Option<_>>()?;
    (!seeds.is_empty()).then(|| Estimate::over(seeds))
}
