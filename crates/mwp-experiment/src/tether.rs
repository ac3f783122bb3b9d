//! Child processes that end with their parent, even if it is killed outright.
//!
//! The parent holds the child's standard input open, and the system closes it when the parent ends.

use std::{
    env, io,
    process::{self, Command, Output, Stdio},
    thread,
};

const VARIABLE: &str = "MWP_TETHERED";

/// Runs another `mwp` to its end, and takes its standard output.
pub fn output(command: &mut Command) -> io::Result<Output> {
    let mut child = command.env(VARIABLE, "1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let _held_open = child.stdin.take();
    child.wait_with_output()
}

/// In a command that a [`Worker`](crate::Worker) started, ends the process when the worker's own has gone.
pub fn end_with_parent() {
    if env::var_os(VARIABLE).is_some() {
        thread::spawn(|| {
            // An error, too, means that the pipe is gone.
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            process::exit(2)
        });
    }
}
