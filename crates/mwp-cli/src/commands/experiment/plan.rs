//! An experiment, checked and expanded to jobs.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use mwp::model::Training;
use mwp_data::Source;

use super::{
    data,
    figure::Figure,
    file::{Data, Experiment, Table, check_name},
    grid,
    job::{Job, MODELS},
    table::{PLOTS, TABLES},
};
use crate::{destination::Inputs, outcome::Failure};

const MAX_CELLS: usize = 10_000;

pub struct Plan {
    pub experiment: Experiment,
    /// In the file's order, so a job comes after those that it needs.
    pub jobs: Vec<Job>,
    pub out: PathBuf,
    pub page: PathBuf,
    /// What the file's paths are relative to.
    base: PathBuf,
}

impl Plan {
    pub fn read(file: &Path, out: &Path, page: PathBuf) -> Result<Self, Failure> {
        let (experiment, base) = (Experiment::read(file)?, file.parent().unwrap_or(file).to_owned());
        let mut plan = Self { experiment, jobs: Vec::new(), out: out.to_owned(), page, base };
        for (name, data) in &plan.experiment.data {
            check_data(name, data).map_err(|error| format!("[data.{}]: {error}", name.escape_debug()))?;
        }
        plan.jobs = grid::expand(&plan)?;
        for table in &plan.experiment.tables {
            plan.check_table(table).map_err(|error| format!("table `{}`: {error}", table.name.escape_debug()))?;
        }
        if let Some(name) = plan.experiment.tables.iter().map(|table| &table.name).duplicates().next() {
            return Err(format!("two tables are named `{name}`").into());
        }
        Ok(plan)
    }

    /// A run's jobs: one for each seed and fold.
    pub fn jobs_of<'a>(&'a self, data: &'a str, run: &'a str) -> impl Iterator<Item = &'a Job> {
        self.jobs.iter().filter(move |job| job.data == data && job.run == run)
    }

    /// The ascending indices of the unfinished jobs that the names select, and of the jobs that those still need.
    pub fn pending(&self, names: &[String]) -> Result<Vec<usize>, Failure> {
        if let Some(name) = names.iter().find(|name| !self.jobs.iter().any(|job| self.selects(name, job))) {
            return Err(format!("--only: no run, data or table is named `{}`", name.escape_debug()).into());
        }
        let is_selected = |job| names.is_empty() || names.iter().any(|name| self.selects(name, job));
        let mut pending = self.jobs.iter().map(|job| is_selected(job) && job.record().is_none()).collect_vec();
        for (index, job) in self.jobs.iter().enumerate().rev() {
            if pending[index] {
                job.needs.iter().for_each(|&needed| pending[needed] |= !self.jobs[needed].is_usable());
            }
        }
        Ok(pending.into_iter().positions(|is_pending| is_pending).collect())
    }

    fn selects(&self, name: &str, job: &Job) -> bool {
        let own = (job.data.as_str(), job.run.as_str());
        let table = self.experiment.tables.iter().find(|table| table.name == name);
        [own.0, own.1, &job.id].contains(&name)
            || name.split_once('/') == Some(own)
            || table.is_some_and(|table| table.runs().any(|run| run == own))
    }

    /// A DATA argument, from any working folder.
    pub fn source(&self, name: &str) -> Result<Source, Failure> {
        Ok(match name.parse::<Source>()? {
            source if source.dataset().is_some() => source,
            _ => Source::file(self.base.join(name)),
        })
    }

    /// A recipe's name or path, from any working folder.
    pub fn recipe(&self, name: &str) -> String {
        if mwp::recipe(name).is_some() { name.to_owned() } else { self.base.join(name).display().to_string() }
    }

    /// Refuses if a result, a model or the page would replace a file that the experiment reads.
    pub fn spare_inputs(&self, file: &Path) -> Result<(), Failure> {
        let sources = data::sources(self.jobs.iter().flat_map(|job| job.definition.all_data()).unique(), self)?;
        let recipes = self.experiment.runs.iter().filter_map(|run| Some(self.recipe(run.recipe.as_ref()?)));
        let inputs = Inputs::default().files([file]).files(recipes).data(&sources);
        inputs.destination(Some(&self.page))?;
        let of_jobs = self.jobs.iter().flat_map(|job| {
            let in_folder = data::COPIES.iter().chain(&Training::FILES).map(|name| job.folder().join(name));
            in_folder.chain(["json", "jsonl", "valid.jsonl"].map(|extension| job.result(extension)))
        });
        Ok(inputs.spare_in(&self.out, of_jobs.chain([TABLES.into()]))?)
    }

    fn check_table(&self, table: &Table) -> Result<(), Failure> {
        check_name(&table.name)?;
        let columns = table.columns.len();
        if !(1..=MAX_CELLS).contains(&(columns * table.rows.len())) {
            return Err(format!("it must have from 1 to {MAX_CELLS} cells").into());
        }
        let mut runs = table.runs().collect_vec();
        for row in &table.rows {
            if ![&row.run, &row.against].iter().all(|runs| [0, 1, columns].contains(&runs.all().len()))
                || ![0, columns].contains(&row.paper.len())
            {
                return Err(format!("in row `{}`, a list must have an entry for each column", row.title).into());
            }
            if row.paper.iter().any(|paper| !paper.is_nan() && !(0.0..=100.0).contains(paper)) {
                return Err(format!("in row `{}`, `paper` must hold percentages or nan", row.title).into());
            }
            if let Figure::Unlike(others) = &row.figure {
                runs.extend(itertools::iproduct!(&table.columns, others).map(|(it, run)| (&*it.data, run.as_str())));
            }
        }
        match runs.into_iter().unique().find(|&(data, run)| self.jobs_of(data, run).next().is_none()) {
            Some((data, run)) => Err(format!("no run `{run}` on the data `{data}`").into()),
            None => Ok(()),
        }
    }
}

fn check_data(name: &str, data: &Data) -> Result<(), Failure> {
    check_name(name)?;
    let (train, test) = (data.train.all(), data.test.all());
    let has_fold = test.iter().any(|name| name.contains("{fold}"));
    let leaks = train.iter().chain(data.valid.all()).any(|seen| test.contains(seen));
    let faults = [
        ([MODELS, PLOTS].contains(&name), "that name is taken by a folder of the results"),
        (train.is_empty() || test.is_empty(), "`train` and `test` must each name some data"),
        (has_fold == data.folds.is_empty(), "`folds` and a `{fold}` in `test` need each other"),
        (leaks, "test data may not train or choose the model"),
    ];
    faults.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, fault)| Err(fault.into()))
}
