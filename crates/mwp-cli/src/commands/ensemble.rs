use std::path::PathBuf;

use itertools::Itertools;
use mwp::{
    ensemble,
    model::{Calibration, ModelFile},
};
use mwp_data::Source;

use crate::{
    input::InputFlags,
    outcome::{Failure, Outcome},
    output,
    solving::{MachineFlags, read_model},
};

/// Combine models of any architecture into one model file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mwp ensemble bilstm/model.mwp convs2s/model.mwp transformer/model.mwp --out ensemble.mwp
  mwp ensemble retrieval/model.mwp t-rnn/model.mwp --rule hybrid --valid math23k:valid --out hybrid.mwp")]
pub struct Args {
    /// Model files, or embedded:en or embedded:zh
    #[arg(value_name = "MODEL", required = true)]
    members: Vec<PathBuf>,
    /// The file to write
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// How to choose among the members
    #[arg(long, value_name = "R", default_value = "max")]
    rule: Rule,
    /// Problems to calibrate confidence on, and to choose a hybrid's threshold
    #[arg(long, value_name = "DATA", num_args = 1.., required_if_eq("rule", "hybrid"))]
    valid: Vec<Source>,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    reading: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rule {
    /// Math-EN's rule: the highest generation probability wins
    Max,
    /// Equivalent equations pool their probability, across members and beams
    Sum,
    /// Of a retrieval model and another: retrieval where a training problem is similar enough
    Hybrid,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let out = self.out.canonicalize().ok();
        if out.is_some() && self.members.iter().any(|member| member.canonicalize().ok() == out) {
            return Err(format!("{} is a member, and would be overwritten", self.out.display()).into());
        }
        let catalog = mwp::catalog(&self.machine.start()?);
        let members: Vec<ModelFile> = self.members.iter().map(|path| read_model(path)).try_collect()?;
        let validation: Vec<_> =
            self.valid.iter().map(|source| self.reading.load(source)).flatten_ok().try_collect()?;
        let combine = |members, rule| -> Result<ModelFile, Failure> {
            let mut file = ensemble::combine(members, rule)?;
            let solver = catalog.load(&file)?;
            if !validation.is_empty() {
                file.set_calibration(Calibration::fit(&*solver, &validation));
            }
            Ok(file)
        };
        let file = match self.rule {
            Rule::Max => combine(members, ensemble::Rule::Max)?,
            Rule::Sum => combine(members, ensemble::Rule::Sum)?,
            Rule::Hybrid => {
                let members = members.into_iter().sorted_by_key(|it| it.architecture() != ensemble::RETRIEVAL.name());
                let (retrieval, model) = members.collect_tuple().ok_or("a hybrid is made of two models")?;
                ensemble::hybrid(retrieval, model, &validation, &catalog)?
            }
        };
        file.write(&self.out)?;
        output::line(self.out.display())?;
        Ok(Outcome::Yes)
    }
}
