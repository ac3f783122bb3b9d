//! Writing that survives a closed pipe, which `println!` does not.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use mwp_data::AtomicFile;

use crate::outcome::Failure;

/// Writes a line of results to standard output.
pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{text}")
}

/// Writes one JSON object as a line of standard output.
pub fn json(value: &impl serde::Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// Lets `write` fill a file, which appears only if that succeeds, or else standard output.
pub fn to_file_or_stdout<T>(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let Some(path) = path else { return write(&mut io::stdout().lock()) };
    let mut file = AtomicFile::create(path)?;
    let result = write(&mut file)?;
    file.commit()?;
    Ok(result)
}

/// Writes progress or a warning to standard error.
pub fn note(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{text}");
}
