use std::fs;

use serde_json::Value;

use crate::{data, run};

const TABLE: &str = "id,question,equation\n\
    a,Ana had 9 figs. She ate 4 of them. How many figs does she have left?,9-4\n\
    b,Add 5 and 1.,5+1\n";

#[test]
fn only_the_variants_are_written_and_they_pass_the_audit() {
    let folder = tempfile::tempdir().unwrap();
    let command = |arguments| data(folder.path(), arguments);
    let (out, err) =
        run(command("augment - --only reversal,reordering --limit 1 --out new.jsonl").write_stdin(TABLE), 0);
    assert_eq!((out.as_str(), err.trim()), ("", "Variants: 2, from 1 of 2 problems"));
    let written = fs::read_to_string(folder.path().join("new.jsonl")).unwrap();
    let ids: Vec<_> = written.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["id"].clone()).collect();
    assert_eq!(ids, ["a~reversal1", "a~reordering1"]);
    run(&mut command("audit new.jsonl"), 0);
}

#[test]
fn unlabelled_problems_and_unknown_variations_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (_, err) = run(data(folder.path(), "augment - --out new.jsonl").write_stdin("Add 5 and 1.\n"), 2);
    assert!(err.contains("no problem has an equation"), "{err}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    let (_, err) = run(data(folder.path(), "augment - --only rhyme").write_stdin(TABLE), 2);
    assert!(err.contains("choose from reversal, reordering, distractor, question"), "{err}");
}
