use std::fs;

use serde_json::Value;

use crate::{data, run};

const TABLE: &str = "id,question,equation,answer\n\
    easy,Ana had 9 figs. She ate 4 of them. How many figs does she have left?,,5\n\
    muddled,Ben has 7 pens and gets 2 more. How many has he now?,,1000\n\
    hidden,A week's pay is $70. What is the pay for 3 days?,10 * 3,30\n";

fn equations(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["equation"].clone()).collect()
}

#[test]
fn the_search_labels_only_what_it_can_get_the_answer_of() {
    let folder = tempfile::tempdir().unwrap();
    let (out, err) = run(data(folder.path(), "label -").write_stdin(TABLE), 0);
    assert_eq!(equations(&out), ["9 - 4".into(), Value::Null, "10 * 3".into()]);
    assert!(err.contains("Equations found: 1, for 2 problems"), "{err}");
}

#[test]
fn a_given_equation_replaces_the_problems_own_unless_it_misses_the_answer() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.tsv"), "easy\t9 + 4\nhidden\t70 / 7 * 3\n").unwrap();
    let (out, err) = run(data(folder.path(), "label - --equations mine.tsv --no-search").write_stdin(TABLE), 0);
    assert_eq!(equations(&out), [Value::Null, Value::Null, "70 / 7 * 3".into()]);
    assert!(err.contains("Replaced: 1"), "{err}");
}
