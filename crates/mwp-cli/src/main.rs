//! The `mwp` command.

mod commands;
mod download;
mod expression;
mod input;
mod outcome;
mod output;
#[cfg(feature = "solver")]
mod solving;

use std::process::ExitCode;

use clap::Parser;

// Training frees and takes large buffers at every step, which the system's allocator maps afresh each time.
#[cfg(feature = "solver")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
