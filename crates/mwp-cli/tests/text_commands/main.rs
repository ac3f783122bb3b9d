//! The commands that read and vary a problem's text.

mod quantities_are_listed;

use assert_cmd::Command;

/// The status, standard output and standard error.
fn mwp(arguments: &[&str], input: &str) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_mwp")).args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
