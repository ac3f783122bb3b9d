//! One file for each command.

mod completions;
mod data;

use crate::outcome::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    Completions(completions::Args),
    Data(Box<data::Args>),
}

impl Command {
    pub fn run(self) -> Result<Outcome, Failure> {
        match self {
            Self::Completions(args) => args.run(),
            Self::Data(args) => args.run(),
        }
    }
}
