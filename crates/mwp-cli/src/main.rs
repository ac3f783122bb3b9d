//! The `mwp` command.

#[cfg(feature = "solver")]
mod allocator;
mod commands;
mod destination;
mod download;
mod expression;
mod input;
mod outcome;
mod output;
#[cfg(feature = "solver")]
mod solving;

use std::process::ExitCode;

use clap::Parser;

/// Turns an arithmetic word problem, in English or Chinese, into an equation and an exact answer.
#[derive(Parser)]
#[command(name = "mwp", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    #[cfg(feature = "solver")]
    {
        // First, since watching the parent starts a thread.
        if matches!(command, commands::Command::Train(_)) {
            allocator::keep_pages();
        }
        mwp_experiment::end_with_parent();
    }
    outcome::exit_code(command.run())
}
