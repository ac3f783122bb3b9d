use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mwp::model::{EpochMetrics, Error, Event, Existing, Training};
use mwp_data::Source;

use crate::{
    destination::Inputs,
    input::{DATA_HELP, InputFlags},
    outcome::{Failure, Outcome},
    output,
    solving::{MachineFlags, hub, read_model},
};

const MODEL: &str = "model.mwp";
const RECIPE: &str = "recipe.toml";

/// Train a model, or fine-tune one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mwp train --recipe deductive --train math23k:train --valid math23k:valid --out runs/zh
  mwp train --recipe bilstm --train mine.csv --out runs/mine --epochs 30 --set dropout=0.3")]
pub struct Args {
    /// A name that `mwp recipes` lists, or a TOML file
    #[arg(long, value_name = "R")]
    recipe: String,
    #[arg(long, value_name = "DATA", required = true, num_args = 1.., help = DATA_HELP)]
    train: Vec<Source>,
    /// Problems that choose the epoch [default: a tenth of the training problems, 1,000 at most]
    #[arg(long, value_name = "DATA", num_args = 1..)]
    valid: Vec<Source>,
    /// Problems to calibrate confidence on, best unlike the training data [default: the validation problems]
    #[arg(long, value_name = "DATA", num_args = 1..)]
    calibration: Vec<Source>,
    /// The run's folder, which gets model.mwp, metrics.jsonl and progress.svg
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Short for --set epochs=N
    #[arg(long, value_name = "N")]
    epochs: Option<usize>,
    /// Decides the first weights, the batches, dropout and the validation split
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Change a key of the recipe
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Fine-tune a model: a file, or embedded:en or embedded:zh
    #[arg(long, value_name = "MODEL")]
    init: Option<PathBuf>,
    /// Take the weights that the recipe freezes from this model, and train the rest afresh
    #[arg(long, value_name = "MODEL", conflicts_with = "init")]
    reuse: Option<PathBuf>,
    /// Start a school model from the weights of a deductive one of the same sizes
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["init", "reuse"])]
    grow: Option<PathBuf>,
    /// Go on from the last finished epoch of the run in the folder
    #[arg(long)]
    resume: bool,
    /// Replace the run in the folder
    #[arg(long, conflicts_with = "resume")]
    overwrite: bool,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    reading: InputFlags,
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.trim().into(), value.trim().into())).ok_or("write it as KEY=VALUE")
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        self.spare_inputs()?;
        let catalog = mwp::catalog(&self.machine.start()?);
        let training = self.training()?;
        let style = ProgressStyle::with_template("{wide_bar} step {pos}/{len}, {eta} left")?;
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let result = training.run(&catalog, &self.out, |event| show(event, &bar));
        drop(bar);
        let model = result.map_err(|error| match error {
            Error::RunExists(_) => format!("{error} (--resume, --overwrite, --out)").into(),
            error => Failure::from(error),
        })?;
        let (path, made) = (self.out.join(MODEL), model.provenance());
        if self.json {
            let (epoch, accuracy) = (made.epoch, made.validation_accuracy);
            output::json(
                &serde_json::json!({"model": path.to_string_lossy(), "epoch": epoch, "validation_accuracy": accuracy}),
            )?;
        } else {
            if let Some((epoch, accuracy)) = made.epoch.zip(made.validation_accuracy) {
                output::note(format_args!(
                    "Kept epoch {epoch}, with {:.1}% on the validation problems.",
                    100.0 * accuracy
                ));
            }
            output::line(path.display())?;
        }
        Ok(Outcome::Yes)
    }

    /// A run may start from the model and the recipe in its own folder: the run itself takes care of those.
    fn spare_inputs(&self) -> Result<(), Failure> {
        let files = |except: &'static str| Training::FILES.into_iter().filter(move |&name| name != except);
        Inputs::default()
            .data(self.train.iter().chain(&self.valid).chain(&self.calibration))
            .spare_in(&self.out, Training::FILES)?;
        Inputs::default()
            .files(self.init.iter().chain(&self.reuse).chain(&self.grow))
            .spare_in(&self.out, files(MODEL))?;
        Ok(Inputs::default().files([&self.recipe]).spare_in(&self.out, files(RECIPE))?)
    }

    fn training(&self) -> Result<Training, Failure> {
        let mut recipe = mwp::find_recipe(&self.recipe)?;
        let epochs = self.epochs.map(|epochs| ("epochs".to_owned(), epochs.to_string()));
        for (key, value) in self.set.iter().chain(&epochs) {
            recipe.set(key, value)?;
        }
        let existing = match self {
            Self { resume: true, .. } => Existing::Resume,
            Self { overwrite: true, .. } => Existing::Overwrite,
            _ => Existing::Refuse,
        };
        let mut training = Training::new(recipe).with_seed(self.seed).if_existing(existing).with_locator(hub::locate);
        if Inputs::default().files([&self.recipe]).spare_in(&self.out, [RECIPE]).is_err() {
            training = training.keeping_recipe_file();
        }
        if let Some(path) = &self.init {
            training = training.starting_from(read_model(path)?);
        }
        if let Some(path) = &self.grow {
            training = training.growing_from(read_model(path)?);
        }
        if let Some(path) = &self.reuse {
            training = training.reusing(read_model(path)?);
        }
        for source in &self.train {
            training = training.with_data(short_name(source), self.reading.load(source)?);
        }
        for source in &self.valid {
            training = training.with_validation(self.reading.load(source)?);
        }
        for source in &self.calibration {
            training = training.with_calibration(self.reading.load(source)?);
        }
        Ok(training)
    }
}

/// A model is passed around, so it records no folders.
fn short_name(source: &Source) -> String {
    let name = source.to_string();
    Path::new(&name).file_name().map_or_else(|| name.clone(), |file| file.to_string_lossy().into_owned())
}

fn show(event: Event<'_>, bar: &ProgressBar) {
    let line = match event {
        Event::Step { done, total, .. } => {
            let is_first = bar.length().is_none();
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            if is_first {
                bar.reset_eta();
            }
            return;
        }
        Event::Prepared { problems, left_out, validation, .. } => format!(
            "Training on {problems} problems and validating on {validation}. Left out, with no equation that the model can \
             write: {left_out}."
        ),
        Event::Significance { accuracy, .. } => {
            format!(
                "Significant numbers: {:.1}% of those in the validation problems are classed rightly.",
                100.0 * accuracy
            )
        }
        Event::Resumed { epochs, .. } => format!("Resuming after epoch {epochs}."),
        Event::Epoch(metrics) => epoch_line(metrics),
        _ => return,
    };
    bar.suspend(|| output::note(line));
}

fn epoch_line(metrics: &EpochMetrics) -> String {
    let &EpochMetrics { epoch, loss, validation_loss, validation_accuracy, best, problems, seconds, .. } = metrics;
    let validation_loss = validation_loss.map_or_else(|| "-".to_owned(), |loss| format!("{loss:.3}"));
    format!(
        "epoch {epoch:3}  loss {loss:.3}  validation loss {validation_loss}  accuracy {:.1}%  {seconds:.0} s  {:.0} problems/s{}",
        100.0 * validation_accuracy,
        problems as f64 / seconds,
        if best { "  best" } else { "" },
    )
}
