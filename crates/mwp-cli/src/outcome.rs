//! How a command ends, and the exit status that says so.

use std::{io, process::ExitCode};

/// A command that ran to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// Success, or "yes": status 0.
    Yes,
    /// A clean "no": status 1.
    No,
    /// Some input was bad, and the command has already said which: status 2.
    BadInput,
}

/// Why a command stopped: any library's typed error, which `main` only prints.
pub type Failure = mwp_api::Failure;

pub fn exit_code(result: Result<Outcome, Failure>) -> ExitCode {
    match result {
        Ok(Outcome::Yes) => ExitCode::SUCCESS,
        Ok(Outcome::No) => ExitCode::from(1),
        Ok(Outcome::BadInput) => ExitCode::from(2),
        Err(failure) if is_closed_pipe(failure.as_ref()) => ExitCode::SUCCESS,
        Err(failure) => {
            crate::output::note(format_args!("error: {failure}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    std::iter::successors(Some(error), |error| error.source())
        .filter_map(|error| error.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
