//! `mwp data`, with one file for each of its commands.

mod convert;

use crate::outcome::{Failure, Outcome};

/// Download, convert, describe, check and split sets of problems
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp data fetch svamp && mwp data stats svamp:train")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Convert(convert::Args),
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        match self.command {
            Command::Convert(args) => args.run(),
        }
    }
}
