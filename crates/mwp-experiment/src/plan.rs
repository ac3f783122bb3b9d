//! An experiment, checked and expanded to jobs.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use mwp::model::Training;
use mwp_data::Source;

use crate::{
    Error,
    figure::Figure,
    file::{Data, Experiment, Table, check_name},
    grid,
    job::Job,
    places::{COPIES, MODELS, PLOTS, Places, TABLES},
};

const MAX_CELLS: usize = 10_000;

/// An experiment, checked and expanded to jobs: one for each run, set of data, fold and seed.
pub struct Plan {
    pub(crate) experiment: Experiment,
    /// In the file's order, so a job comes after those that it needs.
    pub(crate) jobs: Vec<Job>,
    pub(crate) places: Places,
    pub(crate) note: fn(&str),
}

impl Plan {
    /// Reads an experiment whose results go to the folder `out`, and its tables to `page`. The paths must be absolute.
    /// Progress and warnings go to `note`, a line at a time.
    ///
    /// # Errors
    /// If the file is invalid, or names a recipe, a setting or a run that does not exist.
    pub fn read(file: &Path, out: &Path, page: PathBuf, note: fn(&str)) -> Result<Self, Error> {
        let places = Places { base: file.parent().unwrap_or(file).to_owned(), out: out.to_owned(), page };
        let mut plan = Self { experiment: Experiment::read(file)?, jobs: Vec::new(), places, note };
        for (name, data) in &plan.experiment.data {
            check_data(name, data).map_err(|error| format!("[data.{}]: {error}", name.escape_debug()))?;
        }
        plan.jobs = grid::expand(&plan.experiment, &plan.places)?;
        for table in &plan.experiment.tables {
            plan.check_table(table).map_err(|error| format!("table `{}`: {error}", table.name.escape_debug()))?;
        }
        if let Some(name) = plan.experiment.tables.iter().map(|table| &table.name).duplicates().next() {
            return Err(format!("two tables are named `{name}`").into());
        }
        Ok(plan)
    }

    /// A run's jobs: one for each seed and fold.
    pub(crate) fn jobs_of<'a>(&'a self, data: &'a str, run: &'a str) -> impl Iterator<Item = &'a Job> {
        self.jobs.iter().filter(move |job| job.data == data && job.run == run)
    }

    /// The ascending indices of the unfinished jobs that the names select, and of the jobs that those still need.
    /// No names select all.
    ///
    /// # Errors
    /// If a name is no run's, data's or table's.
    pub fn pending(&self, names: &[String]) -> Result<Vec<usize>, Error> {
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

    /// The files of problems and recipes that it reads.
    ///
    /// # Errors
    /// If a dataset has no part of the name given.
    pub fn inputs(&self) -> Result<Vec<PathBuf>, Error> {
        let sources = self.places.sources(self.jobs.iter().flat_map(|job| job.definition.all_data()).unique())?;
        let recipes =
            self.experiment.runs.iter().filter_map(|run| Some(self.places.recipe(run.recipe.as_ref()?).into()));
        Ok(sources.iter().flat_map(Source::paths).chain(recipes).collect())
    }

    /// The files that it may write, besides the page.
    pub fn outputs(&self) -> impl Iterator<Item = PathBuf> {
        let of_jobs = self.jobs.iter().flat_map(|job| {
            let in_folder = COPIES.iter().chain(&Training::FILES).map(|name| job.folder().join(name));
            in_folder.chain(["json", "jsonl", "valid.jsonl"].map(|extension| job.result(extension)))
        });
        of_jobs.chain([self.places.out.join(TABLES)])
    }

    fn check_table(&self, table: &Table) -> Result<(), Error> {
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

fn check_data(name: &str, data: &Data) -> Result<(), Error> {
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
