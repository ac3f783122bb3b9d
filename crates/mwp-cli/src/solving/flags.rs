use std::{
    panic,
    path::{Path, PathBuf},
};

use mwp::{
    Device, DeviceError, Solver,
    model::{ModelFile, Search},
};

use crate::outcome::Failure;

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Where to run")]
pub struct MachineFlags {
    /// One of those that `mwp devices` lists
    #[arg(long, value_name = "D", default_value = "flex")]
    device: String,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl MachineFlags {
    /// Starts the threads and opens the device. Call it once.
    pub fn start(&self) -> Result<Device, Failure> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        Ok(open_device(&self.device)?)
    }
}

/// Opens a device without the backtrace that a failing backend would print before our message.
pub fn open_device(name: &str) -> Result<Device, DeviceError> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let device = name.parse();
    panic::set_hook(hook);
    device
}

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "The model")]
pub struct SolverFlags {
    /// A model file, embedded:en or embedded:zh [default: the embedded model for the text's language]
    #[arg(long)]
    pub model: Option<PathBuf>,
    /// How many hypotheses the search keeps
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=Search::MAX_BEAM as i64))]
    beam: u8,
    /// Search as the papers do: the likeliest output stands, even if it is ill-formed or divides by zero
    #[arg(long)]
    unconstrained: bool,
    /// Give bare expressions, such as "What is 12 × 7?", to the model too
    #[arg(long)]
    no_calculator: bool,
    /// The confidence below which an answer is unsure
    #[arg(long, value_name = "P", default_value_t = Solver::UNSURE_BELOW, value_parser = probability)]
    unsure_below: f64,
    #[command(flatten)]
    machine: MachineFlags,
}

impl SolverFlags {
    /// The solver, with a beam that can find `answers` different answers.
    pub fn start(&self, answers: usize) -> Result<Solver, Failure> {
        let device = self.machine.start()?;
        let solver = match &self.model {
            Some(path) => open(path, &device)?,
            None => Solver::embedded(&device),
        };
        Ok(self.apply(solver, answers))
    }

    /// Another model that searches as the first does. Call it after [`SolverFlags::start`].
    pub fn rival(&self, model: &Path) -> Result<Solver, Failure> {
        Ok(self.apply(open(model, &open_device(&self.machine.device)?)?, 1))
    }

    fn apply(&self, solver: Solver, answers: usize) -> Solver {
        let search = Search::with_beam(answers.max(self.beam.into())).constrained(!self.unconstrained);
        solver.with_search(search).with_calculator(!self.no_calculator).unsure_below(self.unsure_below)
    }
}

fn open(model: &Path, device: &Device) -> Result<Solver, Failure> {
    Ok(Solver::new(read_model(model)?, &mwp::catalog(device))?)
}

/// A model file, or an embedded model by its name.
pub fn read_model(path: &Path) -> Result<ModelFile, Failure> {
    Ok(match path.to_str() {
        Some("embedded:en") => mwp::embedded_model(mwp_data::Language::English)?,
        Some("embedded:zh") => mwp::embedded_model(mwp_data::Language::Chinese)?,
        _ => ModelFile::read(path)?,
    })
}

fn probability(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("it must be a number from 0 to 1")
}
