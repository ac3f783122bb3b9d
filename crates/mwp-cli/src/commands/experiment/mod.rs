//! `mwp experiment`. The file is expanded to a plan of jobs; each job leaves a record; the tables are made of those.

mod checksum;
mod data;
mod disagreement;
mod figure;
mod file;
mod files;
mod grid;
mod job;
mod markdown;
mod plan;
mod plot;
mod queue;
mod record;
mod replay;
mod table;
mod work;

use std::{
    fs,
    num::NonZero,
    path::{Path, PathBuf},
    thread,
};

use itertools::Itertools;

use self::{job::Job, plan::Plan, work::Worker};
use crate::{
    destination::require_folder,
    outcome::{Failure, Outcome},
    output,
};

/// Train and measure a grid of recipes, folds and seeds, and write its tables
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mwp experiment benches/experiments/papers.toml --out runs/papers --only math23k/bilstm
  mwp experiment grid.toml --out runs/grid --list | parallel --jobs 8")]
pub struct Args {
    /// The experiment, as TOML
    file: PathBuf,
    /// The folder for models, results and tables. What is finished there is skipped
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Run only these, and the runs they need: names of runs, data or tables, or DATA/RUN
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    only: Vec<String>,
    /// Run nothing: print a shell command for each job that can start now
    #[arg(long)]
    list: bool,
    /// Run nothing: write the tables from the results that are there
    #[arg(long, conflicts_with_all = ["list", "only"])]
    tables: bool,
    /// Train nothing: make the unfinished ensembles and hybrids of their members' stored predictions
    #[arg(long, conflicts_with_all = ["list", "tables", "job"])]
    replay: bool,
    /// Where the page of tables goes, or - for standard output [default: tables.md in the folder]
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// Run one job, as --list names it, and write no tables
    #[arg(long, value_name = "ID", conflicts_with_all = ["list", "only", "tables"])]
    job: Option<String>,
    /// How many jobs run at a time [default: as many as there are cores for]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The threads of each job
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// One of those that `mwp devices` lists
    #[arg(long, value_name = "D", default_value = "flex")]
    device: String,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        require_folder(&self.out)?;
        let (file, out) = (std::path::absolute(&self.file)?, std::path::absolute(&self.out)?);
        let prints_page = self.page.as_ref().is_some_and(|page| page == "-");
        let page = self.page.clone().filter(|_| !prints_page).unwrap_or_else(|| self.out.join("tables.md"));
        let plan = Plan::read(&file, &out, std::path::absolute(&page)?)
            .map_err(|error| format!("{}: {error}", self.file.display()))?;
        plan.spare_inputs(&file)?;
        let worker = Worker::new(self.threads, &self.device)?;
        if let Some(id) = &self.job {
            let job = plan.jobs.iter().find(|job| job.id == *id);
            let job = job.ok_or_else(|| format!("no job `{}`; --list names them", id.escape_debug()))?;
            data::refuse_leak(job, &plan)?;
            let is_done = job.is_usable() || queue::announce(job, &worker.run(job, &plan));
            return Ok(if is_done { Outcome::Yes } else { Outcome::No });
        }
        let mut pending = if self.tables { Vec::new() } else { plan.pending(&self.only)? };
        // Finished jobs are checked too, since their figures go into the tables.
        plan.jobs.iter().unique_by(|job| (&job.data, job.fold)).try_for_each(|job| data::refuse_leak(job, &plan))?;
        if self.list {
            list(&plan, &pending, &worker, &file, &out)?;
            return Ok(Outcome::Yes);
        }

        if !self.tables {
            plan.jobs.iter().try_for_each(Job::stamp)?;
        }
        table::write(&plan)?;
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let at_once = self.jobs.map_or((cores / usize::from(self.threads)).max(1), usize::from);
        let failed = if self.replay {
            pending.retain(|&index| replay::applies_to(&plan.jobs[index]));
            let jobs = pending.iter().map(|&index| &plan.jobs[index]);
            jobs.filter(|job| !queue::announce(job, &replay::run(job, &plan))).count()
        } else {
            queue::run(&plan, &pending, at_once, &worker)
        };
        table::write(&plan)?;
        if !self.tables {
            output::note(format_args!("Jobs done: {}. Failed: {failed}.", pending.len() - failed));
        }
        if prints_page { output::line(fs::read_to_string(&page)?.trim_end()) } else { output::line(page.display()) }?;
        Ok(if failed == 0 { Outcome::Yes } else { Outcome::No })
    }
}

fn list(plan: &Plan, pending: &[usize], worker: &Worker, file: &Path, out: &Path) -> Result<(), Failure> {
    let can_start = |job: &&Job| job.needs.iter().all(|needed| pending.binary_search(needed).is_err());
    let ready = pending.iter().map(|&index| &plan.jobs[index]).filter(can_start).collect_vec();
    for job in &ready {
        output::line(worker.shell_command(file, out, &job.id)?)?;
    }
    if ready.len() < pending.len() {
        let waiting = pending.len() - ready.len();
        output::note(format_args!("Jobs that wait for these: {waiting}. List again afterwards."));
    }
    Ok(())
}
