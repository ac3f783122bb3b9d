//! `mwp eval` and `mwp experiment`, on made-up problems and tiny models.

#![cfg(feature = "solver")]

mod evaluating;
mod experiments;

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder where retrieval, trained on `train.jsonl`, gets 2 of the 4 problems of `test0.jsonl` right, and both of
/// `test1.jsonl`. Three of those six have no twin in training, and one of the three is right.
fn folder() -> TempDir {
    // The name needs quoting in a shell.
    let folder = tempfile::Builder::new().prefix("Ana's $runs ").tempdir().unwrap();
    let gets = |a, b| (format!("Ana has {a} pens and buys {b} more. How many pens has she now?"), format!("{a}+{b}"));
    let loses = |a, b| (format!("Of {a} birds on a tree, {b} fly away. How many are left?"), format!("{a}-{b}"));
    let other = |text: &str, equation: &str| (text.to_owned(), equation.to_owned());
    let write = |name: &str, problems: Vec<(String, String)>| {
        let lines =
            problems.iter().map(|(text, equation)| json!({"text": text, "equation": equation}).to_string() + "\n");
        fs::write(folder.path().join(name), lines.collect::<String>()).unwrap();
    };
    // The last has no twin, so it is what an experiment holds out.
    let lone = other("Double 9 and add 4.", "9+9+4");
    write("train.jsonl", (2..8).flat_map(|n| [gets(n + 10, n), loses(n + 20, n)]).chain([lone]).collect());
    let unseen = [other("A box holds 6 eggs. How many do 7 boxes hold?", "6*7"), other("How long is a week?", "7")];
    write("test0.jsonl", [gets(31, 4), loses(40, 9)].into_iter().chain(unseen).collect());
    write("test1.jsonl", vec![gets(50, 3), other("Bo has 8 pens and buys 5 more. How many pens has he now?", "8+5")]);
    folder
}

/// Runs `mwp`, checks the status, and returns standard output and standard error.
#[track_caller]
fn mwp(folder: &Path, arguments: &str, status: i32) -> (String, String) {
    let run = cargo_bin_cmd!("mwp").current_dir(folder).args(arguments.split(' ')).assert().code(status);
    let output = run.get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn counts(share: &Value) -> (u64, u64) {
    (share["correct"].as_u64().unwrap(), share["total"].as_u64().unwrap())
}
