//! One file for each command.

mod calc;
mod check;
mod completions;
mod data;
mod equiv;
mod normalize;
mod quantities;

use crate::outcome::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    Quantities(quantities::Args),
    Calc(calc::Args),
    Normalize(normalize::Args),
    Equiv(equiv::Args),
    Check(Box<check::Args>),
    Completions(completions::Args),
    Data(Box<data::Args>),
}

impl Command {
    pub fn run(self) -> Result<Outcome, Failure> {
        match self {
            Self::Quantities(args) => args.run(),
            Self::Calc(args) => args.run(),
            Self::Normalize(args) => args.run(),
            Self::Equiv(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Data(args) => args.run(),
        }
    }
}
