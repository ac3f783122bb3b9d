//! The `mwp` command.

mod commands;
mod download;
mod expression;
mod input;
mod outcome;
mod output;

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
    outcome::exit_code(Cli::parse().command.run())
}
