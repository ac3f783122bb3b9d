use std::path::PathBuf;

use itertools::Itertools;
use mwp::{
    ensemble::{self, Combination},
    model::{Guards, ModelFile},
};
use mwp_data::{Language, Source};

use crate::{
    destination::{Destination, Inputs},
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
    /// The file to write, or - for standard output
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// How to choose among the members
    #[arg(long, value_name = "R", default_value = "max")]
    rule: Rule,
    /// Problems to calibrate confidence on, and to choose a hybrid's threshold
    #[arg(long, value_name = "DATA", num_args = 1.., required_if_eq_any([("rule", "hybrid"), ("rule", "hybrid-confidence")]))]
    valid: Vec<Source>,
    /// Give sure answers only in this language [default: the one that all members are held to]
    #[arg(long, value_name = "LANGUAGE", value_parser = ["en", "zh"])]
    guards: Option<String>,
    /// Shrink the file: of the members' training texts, remember only the twins of these problems and of --valid
    #[arg(long, value_name = "DATA", num_args = 1..)]
    keep_twins_of: Vec<Source>,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    reading: InputFlags,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Rule {
    /// Math-EN's rule: the highest generation probability wins
    Max,
    /// Equivalent equations pool their probability, across members and beams
    Sum,
    /// Of a retrieval model and another: retrieval where a training problem is similar enough
    Hybrid,
    /// The same, with more similarity needed the surer the other model is
    HybridConfidence,
}

impl From<Rule> for Combination {
    fn from(rule: Rule) -> Self {
        match rule {
            Rule::Max => Self::Max,
            Rule::Sum => Self::Sum,
            Rule::Hybrid => Self::Hybrid,
            Rule::HybridConfidence => Self::HybridConfidence,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let inputs = Inputs::default().files(&self.members).data(&self.valid).data(&self.keep_twins_of);
        let destination = inputs.destination(Some(&self.out))?;
        let catalog = mwp::catalog(&self.machine.start()?);
        let members: Vec<ModelFile> = self.members.iter().map(|path| read_model(path)).try_collect()?;
        let load = |sources: &[Source]| -> Result<Vec<_>, _> {
            sources.iter().map(|source| self.reading.load(source)).flatten_ok().collect()
        };
        let (validation, remembered) = (load(&self.valid)?, load(&self.keep_twins_of)?);
        let mut file = Combination::from(self.rule).file(members, &validation, &catalog)?;
        if !self.keep_twins_of.is_empty() {
            file.keep_twins_of(&[validation, remembered].concat());
        }
        if let Some(code) = &self.guards {
            file.set_guards(Guards::only(if code == "zh" { Language::Chinese } else { Language::English }));
        }
        match ensemble::retrieved_share(&file) {
            Some(0.0) => output::note(
                "warning: retrieval gains nothing on the validation problems, so this hybrid never retrieves",
            ),
            Some(share) => {
                output::note(format_args!("Retrieval answers {:.1}% of the validation problems.", 100.0 * share))
            }
            None => {}
        }
        destination.write(|out| Ok(out.write_all(&file.to_bytes()).and_then(|()| out.flush())?))?;
        if let Destination::File(path) = destination {
            output::line(path.display())?;
        }
        Ok(Outcome::Yes)
    }
}
