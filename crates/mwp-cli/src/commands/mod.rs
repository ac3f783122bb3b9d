//! One file for each command.

mod completions;
mod data;
mod quantities;

use crate::outcome::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    Quantities(quantities::Args),
    Completions(completions::Args),
    Data(Box<data::Args>),
}

impl Command {
    pub fn run(self) -> Result<Outcome, Failure> {
        match self {
            Self::Quantities(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Data(args) => args.run(),
        }
    }
}
