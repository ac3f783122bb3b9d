//! `mwp data`, with one file for each of its commands.

mod audit;
mod augment;
mod convert;
mod fetch;
mod generate;
#[cfg(feature = "solver")]
mod label;
mod list;
mod split;
mod stats;

use crate::outcome::{Failure, Outcome};

/// Download, convert, describe, check, split, augment, generate and label sets of problems
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp data fetch svamp && mwp data stats svamp:train")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    List(list::Args),
    Fetch(fetch::Args),
    Convert(convert::Args),
    Stats(stats::Args),
    Audit(audit::Args),
    Split(split::Args),
    Augment(augment::Args),
    Generate(generate::Args),
    #[cfg(feature = "solver")]
    Label(label::Args),
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        match self.command {
            Command::List(args) => args.run(),
            Command::Fetch(args) => args.run(),
            Command::Convert(args) => args.run(),
            Command::Stats(args) => args.run(),
            Command::Audit(args) => args.run(),
            Command::Split(args) => args.run(),
            Command::Augment(args) => args.run(),
            Command::Generate(args) => args.run(),
            #[cfg(feature = "solver")]
            Command::Label(args) => args.run(),
        }
    }
}
