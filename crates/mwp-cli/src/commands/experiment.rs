use std::{env, fs, num::NonZero, path::PathBuf, thread};

use mwp_experiment::{Plan, Worker, refuse_leaks, replay_jobs, run_job, run_jobs, shell_commands, write_tables};

use crate::{
    destination::{Inputs, require_folder},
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
        let plan = Plan::read(&file, &out, std::path::absolute(&page)?, |line| output::note(line))
            .map_err(|error| format!("{}: {error}", self.file.display()))?;
        let inputs = Inputs::default().files([&file]).files(plan.inputs()?);
        inputs.destination(Some(&page))?;
        inputs.spare_in(&out, plan.outputs())?;
        let worker = Worker::new(env::current_exe()?, self.threads, &self.device);
        if let Some(id) = &self.job {
            return Ok(if run_job(&plan, id, &worker)? { Outcome::Yes } else { Outcome::No });
        }
        let pending = plan.pending(&self.only)?;
        refuse_leaks(&plan)?;
        if self.list {
            let ready = shell_commands(&plan, &pending, &worker, &file)?;
            ready.iter().try_for_each(output::line)?;
            if let waiting @ 1.. = pending.len() - ready.len() {
                output::note(format_args!("Jobs that wait for these: {waiting}. List again afterwards."));
            }
            return Ok(Outcome::Yes);
        }

        let failed = if self.tables { 0 } else { self.work(&plan, &pending, &worker)? };
        write_tables(&plan)?;
        if prints_page { output::line(fs::read_to_string(&page)?.trim_end()) } else { output::line(page.display()) }?;
        Ok(if failed == 0 { Outcome::Yes } else { Outcome::No })
    }

    /// Returns how many jobs failed.
    fn work(&self, plan: &Plan, pending: &[usize], worker: &Worker) -> Result<usize, Failure> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let at_once = self.jobs.map_or(cores / usize::from(self.threads), usize::from);
        let (tried, failed) = if self.replay {
            let done = replay_jobs(plan, pending)?;
            (done.len(), done.iter().filter(|&&is_done| !is_done).count())
        } else {
            (pending.len(), run_jobs(plan, pending, at_once, worker)?)
        };
        output::note(format_args!("Jobs done: {}. Failed: {failed}.", tried - failed));
        Ok(failed)
    }
}
