//! Doing one job, through child processes, so that a crash or a lack of memory ends only that job.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use mwp::{evaluation::Summary, model::EpochMetrics};
use mwp_data::{Scoring, Source, write_atomically};
use serde::Deserialize;

use crate::Error;
use crate::{
    checksum::Checksums,
    data,
    definition::Making,
    files::{lines, naming},
    job::Job,
    plan::Plan,
    record::{Measures, Record, Training},
    tether,
};

const LOG: &str = "log.txt";
const METRICS: &str = "metrics.jsonl";

/// Does jobs through the `mwp` command.
pub struct Worker {
    program: PathBuf,
    threads: u16,
    device: String,
}

impl Worker {
    /// A worker that starts this program, with so many threads, on a device that `mwp devices` lists.
    pub fn new(program: impl Into<PathBuf>, threads: u16, device: &str) -> Self {
        Self { program: program.into(), threads, device: device.to_owned() }
    }

    /// A line for a POSIX shell that does one job.
    pub(crate) fn shell_command(&self, file: &Path, out: &Path, id: &str) -> Result<String, Error> {
        let mut command = self.command("experiment");
        command.arg(file).arg("--out").arg(out).args(["--job", id]);
        shell_line(&command).ok_or_else(|| "a path that is not plain text cannot be listed on one line".into())
    }

    /// Makes the model, or goes on with it, and measures it.
    pub(crate) fn run(&self, job: &Job, plan: &Plan) -> Result<Record, Error> {
        if let Some(needed) = job.needs.iter().map(|&index| &plan.jobs[index]).find(|needed| !needed.is_usable()) {
            return Err(format!("it needs {}, which is not finished", needed.id).into());
        }
        job.create_folders()?;
        claim_folder(job)?;
        let [train, valid, test] = data::for_commands(job, plan)?;

        run_logged(self.making(job, plan, &train, &valid), job)?;
        let predictions = job.result("jsonl");
        let summary = self.evaluate(job, &test, &listing(job, &predictions))?;
        let unconstrained = self.evaluate(job, &test, &["--unconstrained".as_ref()])?;
        if job.is_member {
            self.evaluate(job, &valid, &listing(job, &job.result("valid.jsonl")))?;
        }
        let verdicts = lines::<Verdict>(&predictions)?.into_iter().map(|it| it.correct);
        let training = training(job, &self.device)?;
        job.finish(Measures::new(training, verdicts, &summary, Some(&unconstrained)))
    }

    fn command(&self, name: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(name).args([format!("--threads={}", self.threads), format!("--device={}", self.device)]);
        command
    }

    fn making(&self, job: &Job, plan: &Plan, train: &[Source], valid: &[Source]) -> Command {
        let mut models = job.needs.iter().map(|&index| plan.jobs[index].model());
        let mut command;
        match &job.definition.model {
            Making::Trained { recipe, set, .. } => {
                command = self.command("train");
                command.args([
                    "--resume",
                    "--recipe",
                    &plan.places.recipe(recipe),
                    "--seed",
                    &job.definition.seed.to_string(),
                ]);
                command.args(set.iter().map(|(key, value)| format!("--set={key}={value}")));
                if let Some(reused) = models.next() {
                    command.arg("--reuse").arg(reused);
                }
                command.arg("--out").arg(job.folder()).arg("--train").args(train.iter().map(Source::to_string));
            }
            Making::Combined { rule, .. } => {
                command = self.command("ensemble");
                command.args(models);
                command.args(["--rule", rule.name(), "--out"]).arg(job.model());
            }
        }
        command.arg("--valid").args(valid.iter().map(Source::to_string));
        command
    }

    fn evaluate(&self, job: &Job, data: &[Source], flags: &[&OsStr]) -> Result<Summary, Error> {
        let mut command = self.command("eval");
        command.args(data.iter().map(Source::to_string)).arg("--model").arg(job.model());
        command.args(["--no-calculator", "--json"]).args(flags);
        command.args((job.scoring == Scoring::Papers).then_some("--scoring=papers"));
        Ok(serde_json::from_slice(&run_logged(command, job)?)?)
    }
}

/// Refuses a folder whose model was trained for another definition: it may neither pass for this one nor be lost.
fn claim_folder(job: &Job) -> Result<(), Error> {
    let (folder, definition) = (job.folder(), serde_json::to_string(&job.definition)?);
    let (path, sums) = (folder.join("definition.json"), folder.join("checksums.json"));
    let stored = fs::read(&sums).ok().and_then(|bytes| serde_json::from_slice::<Checksums>(&bytes).ok());
    let has_other_data = job.checksums.differ(&stored.unwrap_or_default(), job.definition.seen());
    let has_trained = matches!(job.definition.model, Making::Trained { .. })
        && (job.model().exists() || folder.join(METRICS).exists());
    if has_trained && (has_other_data || fs::read_to_string(&path).is_ok_and(|earlier| earlier != definition)) {
        let advice = "rename the run, or delete that folder";
        return Err(format!("{} holds a model of other settings or data; {advice}", folder.display()).into());
    }
    write_atomically(sums, serde_json::to_string(&job.checksums.to_store())?)?;
    Ok(write_atomically(path, definition)?)
}

/// The flags that write predictions. A member's list five candidates, so that other ways to combine can be studied.
fn listing<'a>(job: &Job, path: &'a Path) -> [&'a OsStr; 3] {
    [if job.is_member { "--top=5" } else { "--top=1" }.as_ref(), "--predictions".as_ref(), path.as_os_str()]
}

/// Returns the child's standard output. The command and its standard error go to the job's log.
fn run_logged(mut command: Command, job: &Job) -> Result<Vec<u8>, Error> {
    let path = job.folder().join(LOG);
    let mut log = File::options().create(true).append(true).open(&path).map_err(naming(&path))?;
    writeln!(log, "$ {}", shell_line(&command).unwrap_or_else(|| format!("{command:?}"))).map_err(naming(&path))?;
    let output = tether::output(command.stderr(log))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let log = fs::read_to_string(&path).unwrap_or_default();
    let latest = log.lines().rev().take_while(|line| !line.starts_with("$ "));
    let cause = latest.filter_map(|line| line.strip_prefix("error: ")).last();
    Err(Error::Command { cause: cause.map_or_else(|| output.status.to_string(), str::to_owned), log: path })
}

fn shell_line(command: &Command) -> Option<String> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let words = words.map(|word| word.to_str().filter(|word| !word.contains(char::is_control)));
    shlex::try_join(words.collect::<Option<Vec<_>>>()?).ok()
}

#[derive(Deserialize)]
struct Verdict {
    correct: bool,
}

fn training(job: &Job, device: &str) -> Result<Option<Training>, Error> {
    let path = job.folder().join(METRICS);
    let history: Vec<EpochMetrics> = if path.exists() { lines(&path)? } else { Vec::new() };
    Ok(history.iter().rfind(|epoch| epoch.best).map(|chosen| Training {
        epochs: history.len(),
        chosen_epoch: chosen.epoch,
        seconds: history.iter().map(|epoch| epoch.seconds).sum(),
        threads: chosen.threads,
        device: device.to_owned(),
    }))
}
