use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{data, run};

const TABLE: &str = "id,question,equation,answer\na,Add 3 and 4.,3+4,7\nb,Add 5 and 1.,1+5,6\nc,Halve 9.,9/2,4\n";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.csv"), TABLE).unwrap();
    fs::write(folder.path().join("b.txt"), "Add 8 and 8!\n").unwrap();
    folder
}

fn json_of(folder: &TempDir, arguments: &str) -> Value {
    serde_json::from_str(&run(&mut data(folder.path(), arguments), 0).0).unwrap()
}

#[test]
fn convert_goes_on_past_a_bad_row() {
    let (out, err) = run(
        data(folder().path(), "convert - --text-column Aufgabe").write_stdin("Aufgabe;answer\n;1\nHalve 9.;4,5\n"),
        2,
    );
    assert_eq!(out, "{\"id\":\"2\",\"text\":\"Halve 9.\",\"answer\":\"9/2\"}\n");
    assert_eq!(err, "warning: standard input: line 2: the problem's text is empty (row skipped)\n");
}

#[test]
fn convert_answers_a_line_before_the_input_ends() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mwp"));
    let mut child =
        command.args(["data", "convert", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{{\"text\": \"一半是9\"}}").unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(line, "{\"id\":\"1\",\"text\":\"一半是9\"}");
    // Its output is closed now, which is no error.
    writeln!(child.stdin.take().unwrap(), "{{\"text\": \"Halve 9.\"}}").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn convert_drops_twins() {
    let folder = folder();
    let (_, err) = run(&mut data(folder.path(), "convert a.csv --without-twins-of b.txt --out c.jsonl"), 0);
    assert_eq!(err, "Twins dropped: 2 of 3 problems\n");
    assert_eq!(
        json_of(&folder, "convert c.jsonl"),
        json!({"id": "c", "text": "Halve 9.", "equation": "9 / 2", "answer": "4"})
    );
}

#[test]
fn near_twins_count_only_when_asked_for() {
    let folder = folder();
    fs::write(folder.path().join("b.txt"), "Now halve 7.\n").unwrap();
    assert_eq!(json_of(&folder, "audit a.csv --against b.txt --json")["leaked"], json!([]));
    assert_eq!(json_of(&folder, "audit a.csv --against b.txt --near --json")["leaked"], json!(["c"]));
    let (_, err) = run(&mut data(folder.path(), "convert a.csv --without-twins-of b.txt --near"), 0);
    assert_eq!(err, "Twins dropped: 1 of 3 problems\n");
}

#[test]
fn audit_reports_ids() {
    let folder = folder();
    let report = json_of(&folder, "audit a.csv --against b.txt --json");
    let found = ["total", "wrong_answer", "malformed", "leaked"].map(|key| &report[key]);
    assert_eq!(json!(found), json!([3, ["c"], [], ["a", "b"]]));
    let (out, _) = run(&mut data(folder.path(), "audit a.csv --strict"), 1);
    assert!(out.contains("c (line 4): 9 / 2 is 4.5, but the answer is 4"), "{out}");
    run(&mut data(folder.path(), "audit b.txt --strict"), 0);
}

#[test]
fn stats_count_templates_under_each_set_of_rules() {
    let folder = folder();
    let stats = json_of(&folder, "stats a.csv --against a.csv --json");
    assert_eq!(stats["templates"], json!({"none": 3, "math-en": 2, "t-rnn": 2, "canonical": 2}));
    assert_eq!(stats["oracle_accuracy"]["canonical"], 1.0);
    assert_eq!(json_of(&folder, "stats a.csv --constants 1 --json")["bound"], 2);
    assert!(run(&mut data(folder.path(), "stats a.csv"), 0).0.contains("canonical"));
}

#[test]
fn folds_read_back_and_are_not_overwritten() {
    let folder = folder();
    let split = "split a.csv --folds 2 --twins-together --out folds";
    run(&mut data(folder.path(), split), 0);
    assert_eq!(json_of(&folder, "convert folds/fold0/train.jsonl"), json_of(&folder, "convert folds/fold1/test.jsonl"));
    assert_eq!(json_of(&folder, "audit folds/fold0/test.jsonl --json")["total"], 2);
    assert!(run(&mut data(folder.path(), split), 2).1.contains("--force"));
    run(data(folder.path(), split).arg("--force"), 0);
}

#[test]
fn a_missing_dataset_names_the_command_that_fetches_it() {
    let folder = folder();
    assert!(run(&mut data(folder.path(), "stats svamp:train"), 2).1.contains("`mwp data fetch svamp`"));
    assert!(run(&mut data(folder.path(), "list"), 0).0.contains("svamp:train"));
}
