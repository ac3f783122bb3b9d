use std::path::PathBuf;

use itertools::Itertools;
use mwp::{
    ensemble,
    model::{Calibration, Catalog, ModelFile},
};
use mwp_data::{Problem, Source};
use serde::{Deserialize, Serialize};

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

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// Math-EN's rule: the highest generation probability wins
    Max,
    /// Equivalent equations pool their probability, across members and beams
    Sum,
    /// Of a retrieval model and another: retrieval where a training problem is similar enough
    Hybrid,
}

impl Rule {
    /// One model of several, fitted to the validation problems if there are any.
    pub fn combine(
        self,
        members: Vec<ModelFile>,
        validation: &[Problem],
        catalog: &Catalog,
    ) -> Result<ModelFile, Failure> {
        let rule = match self {
            Self::Max => ensemble::Rule::Max,
            Self::Sum => ensemble::Rule::Sum,
            Self::Hybrid => {
                let members = members.into_iter().sorted_by_key(|it| it.architecture() != ensemble::RETRIEVAL.name());
                let (retrieval, model) = members.collect_tuple().ok_or("a hybrid is made of two models")?;
                return Ok(ensemble::hybrid(retrieval, model, validation, catalog)?);
            }
        };
        let mut file = ensemble::combine(members, rule)?;
        let solver = catalog.load(&file)?;
        if !validation.is_empty() {
            file.set_calibration(Calibration::fit(&*solver, validation));
        }
        Ok(file)
    }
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
        self.rule.combine(members, &validation, &catalog)?.write(&self.out)?;
        output::line(self.out.display())?;
        Ok(Outcome::Yes)
    }
}
