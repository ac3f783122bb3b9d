//! Writing that survives a closed pipe, which `println!` does not.

use std::{
    fmt::Display,
    io::{self, Write},
};

/// Writes a line of results to standard output.
pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{text}")
}

/// Writes one JSON object as a line of standard output.
pub fn json(value: &impl serde::Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// Writes progress or a warning to standard error.
pub fn note(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{text}");
}
