//! From the records that exist to the tables, their plots and their page.

use std::{collections::HashMap, path::Path};

use itertools::Itertools;
use mwp::evaluation::{Paired, Share};
use mwp_data::write_atomically;

use crate::{
    Error,
    disagreement::Disagreement,
    figure::Figure,
    file,
    files::create_folder,
    job::Job,
    markdown,
    places::{PLOTS, Places, TABLES},
    plan::Plan,
    plot,
    record::Measures,
    table::{Against, Cell, Estimate, RUNS_PLOT, Row, Run, Table, Tables},
};

/// Writes the page, `tables.json` and the plots, from the jobs that are finished.
///
/// # Errors
/// If a file cannot be written.
pub fn write_tables(plan: &Plan) -> Result<(), Error> {
    let Places { out, page, .. } = &plan.places;
    let records = plan.jobs.iter().filter_map(|job| Some((job.id.as_str(), job.record()?.measures))).collect();
    let tables = Results { plan, records }.tables();
    create_folder(&out.join(PLOTS))?;
    let plots = tables.tables.iter().map(|table| (table.name, plot::table(table)));
    for (name, svg) in plots.chain([(RUNS_PLOT, plot::runs(&tables.runs))]) {
        write_atomically(out.join(PLOTS).join(format!("{name}.svg")), svg?)?;
    }
    write_atomically(out.join(TABLES), serde_json::to_string(&tables)? + "\n")?;
    Ok(write_atomically(page, markdown::page(&tables, &link(page, &out.join(PLOTS))))?)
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
    records: HashMap<&'a str, Measures>,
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

    fn record(&self, job: &Job) -> Option<&Measures> {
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
