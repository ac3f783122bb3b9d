//! The `mwp data` commands.

mod augmenting;
mod fetching;
mod files;
mod generating;
mod labelling;
#[path = "../common/loopback.rs"]
mod loopback;

use std::path::Path;

use assert_cmd::{Command, cargo::cargo_bin_cmd};

/// `mwp data`, run in a folder that also holds its datasets.
fn data(folder: &Path, arguments: &str) -> Command {
    let mut command = cargo_bin_cmd!("mwp");
    command.current_dir(folder).env("MWP_DATA", folder).arg("data").args(arguments.split(' '));
    command
}

/// Checks the status, and returns standard output and standard error.
#[track_caller]
fn run(command: &mut Command, status: i32) -> (String, String) {
    let output = command.assert().code(status).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}
