use std::io::{self, Write};

use clap::CommandFactory;

use crate::outcome::{Failure, Outcome};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp completions bash > ~/.local/share/bash-completion/completions/mwp")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        // The generator panics on a write error, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "mwp", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Outcome::Yes)
    }
}
