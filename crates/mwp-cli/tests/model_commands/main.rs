//! The commands that solve and train, as scripts call them.

#![cfg(all(feature = "english", feature = "chinese"))]

mod encoders;
mod inputs_are_spared;
#[path = "../common/loopback.rs"]
mod loopback;
mod solving;
mod training;

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn succeeds(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self
    }

    #[track_caller]
    fn fails(self, status: i32, message: &str) {
        assert!(self.status == Some(status) && self.err.contains(message), "{:?}: {}", self.status, self.err);
    }
}

fn mwp_in(folder: &Path, args: &[&str], input: &str) -> Run {
    let output = cargo_bin_cmd!("mwp").current_dir(folder).args(args).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), out, err }
}

fn mwp(args: &[&str]) -> Run {
    mwp_in(Path::new("."), args, "")
}
