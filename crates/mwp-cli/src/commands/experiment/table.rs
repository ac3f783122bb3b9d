//! The tables of an experiment, from the records that exist. They serialize as `tables.json`.

use std::{collections::HashMap, path::Path};

use itertools::Itertools;
use mwp::evaluation::{Paired, Share};
use mwp_data::{Scoring, write_atomically};
use serde::Serialize;

use super::{
    disagreement::Disagreement,
    figure::Figure,
    file,
    files::create_folder,
    job::Job,
    markdown,
    plan::Plan,
    plot,
    record::{Record, Training},
};
use crate::outcome::Failure;

pub const TABLES: &str = "tables.json";
pub const PLOTS: &str = "plots";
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
    write_atomically(plan.out.join(TABLES), serde_json::to_string(&tables)? + "\n")?;
    Ok(write_atomically(&plan.page, markdown::page(&tables, &link(&plan.page, &plan.out.join(PLOTS))))?)
}

/// The way from a page to a folder, as a URL. Both paths are absolute.
fn link(page: &Path, folder: &Path) -> String {
    let from = page.parent().unwrap_or(page);
    let shared = from.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let escape = |&byte: &u8| match byte {
        b'-' | b'_' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let down = folder.iter().skip(shared).map(|name| name.as_encoded_bytes().iter().map(escape).join(""));
    from.iter().skip(shared).map(|_| "..".to_owned()).chain(down).join("/")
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
            scoring: experiment.scoring,
            tables: experiment.tables.iter().map(|table| self.table(table)).collect(),
            runs: runs.map(|(data, run)| self.run(data, run)).collect(),
        }
    }

    fn table(&self, table: &'a file::Table) -> Table<'a> {
        let row = |row: &'a file::Row| {
            let cells = table.columns.iter().enumerate().map(|(index, column)| Cell {
                paper: row.paper.get(index).filter(|paper| !paper.is_nan()).map(|paper| paper / 100.0),
                against: row
                    .run_in(index)
                    .zip(row.against.in_column(index))
                    .and_then(|runs| self.against(&column.data, runs.into())),
                ..self.cell(&column.data, row.run_in(index), &row.figure, column.proportion)
            });
            let examples = table.columns.iter().enumerate().filter_map(|(index, column)| {
                let (jobs, alone) =
                    self.unlike(self.plan.jobs_of(&column.data, row.run_in(index)?).next()?, &row.figure)?;
                Disagreement::at(alone.iter().position(|&alone| alone)?, &jobs)
            });
            Row {
                title: &row.title,
                figure: row.figure.to_string(),
                cells: cells.collect(),
                examples: examples.collect(),
            }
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

    fn cell(&self, data: &'a str, run: Option<&'a str>, figure: &'a Figure, proportion: bool) -> Cell<'a> {
        let jobs = run.into_iter().flat_map(|run| self.plan.jobs_of(data, run)).collect_vec();
        let ours = |job: &'a Job| {
            let share = self.share(job, figure)?;
            if proportion { Share::new(share.total(), self.share(job, &Figure::Answers)?.total()) } else { Some(share) }
        };
        let is_accuracy = *figure == Figure::Answers && !proportion;
        let detail = |figure| estimate(&jobs, |job| self.share(job, figure)).filter(|_| is_accuracy);
        Cell {
            data,
            run,
            jobs: jobs.len(),
            jobs_done: jobs.iter().filter(|job| self.record(job).is_some()).count(),
            ours: estimate(&jobs, ours),
            without_twins: detail(&Figure::WithoutTwins),
            unconstrained: detail(&Figure::Unconstrained),
            paper: None,
            against: None,
        }
    }

    fn against(&self, data: &'a str, runs: [&'a str; 2]) -> Option<Against> {
        let seed = self.plan.jobs_of(data, runs[0]).next()?.definition.seed;
        let [ours, theirs] = runs.map(|run| {
            let folds = self.plan.jobs_of(data, run).filter(|job| job.definition.seed == seed);
            folds.map(|job| Some(self.record(job)?.verdicts.as_str())).collect::<Option<String>>()
        });
        let (ours, theirs) =
            ours.zip(theirs).filter(|(ours, theirs)| !ours.is_empty() && ours.len() == theirs.len())?;
        let paired: Paired = ours.chars().zip(theirs.chars()).map(|(a, b)| (a == '1', b == '1')).collect();
        Some(Against { difference: (paired.only_first as f64 - paired.only_second as f64) / ours.len() as f64, paired })
    }

    fn record(&self, job: &Job) -> Option<&Record> {
        self.records.get(job.id.as_str())
    }

    fn share(&self, job: &'a Job, figure: &'a Figure) -> Option<Share> {
        match figure {
            Figure::Unlike(_) => Some(self.unlike(job, figure)?.1.into_iter().collect()),
            _ => Some(self.record(job)?.share(figure)),
        }
    }

    /// A job and those that a figure holds it against, and for each problem whether it alone is right.
    fn unlike(&self, job: &'a Job, figure: &'a Figure) -> Option<(Vec<&'a Job>, Vec<bool>)> {
        let Figure::Unlike(runs) = figure else { return None };
        let mut alone = self.record(job)?.verdicts.bytes().map(|verdict| verdict == b'1').collect_vec();
        let mut jobs = vec![job];
        for run in runs {
            let is_beside = |other: &&Job| (other.fold, other.definition.seed) == (job.fold, job.definition.seed);
            let other = self.plan.jobs_of(&job.data, run).find(is_beside)?;
            alone.iter_mut().zip(self.record(other)?.verdicts.bytes()).for_each(|(alone, it)| *alone &= it == b'0');
            jobs.push(other);
        }
        Some((jobs, alone))
    }
}

/// None unless every job has a share: some of the folds are not the figure that was asked for.
fn estimate<'a>(jobs: &[&'a Job], share: impl Fn(&'a Job) -> Option<Share>) -> Option<Estimate> {
    let seeds = jobs.chunk_by(|a, b| a.definition.seed == b.definition.seed);
    let seeds: Vec<Share> =
        seeds.map(|folds| folds.iter().map(|job| share(job)).sum::<Option<Share>>()).collect::<Option<_>>()?;
    (!seeds.is_empty()).then(|| Estimate::over(seeds))
}
