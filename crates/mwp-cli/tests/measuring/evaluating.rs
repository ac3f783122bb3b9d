use std::fs;

use crate::{counts, folder, mwp, parse, read};

#[test]
fn several_files_are_one_set_with_twins_predictions_and_a_rival() {
    let folder = folder();
    let at = folder.path();
    mwp(at, "train --recipe retrieval --train train.jsonl --valid train.jsonl --out ours", 0);
    mwp(at, "train --recipe retrieval --train test1.jsonl --out adder", 0);
    let command = "eval test0.jsonl test1.jsonl --model ours/model.mwp --against adder/model.mwp";
    let report = parse(&mwp(at, &format!("{command} --json --predictions marks.jsonl"), 0).0);
    assert_eq!([&report, &report["without_twins"], &report["against"]].map(counts), [(4, 6), (1, 3), (3, 6)]);
    assert_eq!((&report["against"]["only_first"], &report["against"]["only_second"]), (&1.into(), &0.into()));

    let marks = read(at, "marks.jsonl");
    let verdicts: Vec<_> = marks.lines().map(|line| parse(line)["correct"] == true).collect();
    assert_eq!(verdicts, [true, true, false, false, true, true]);
    assert!(
        marks.starts_with(r#"{"id":"1","answer":"35","template":"n1 + n2","#) && !marks.contains("pens"),
        "{marks}"
    );

    let (text, _) = mwp(at, command, 0);
    assert!(text.contains("Answers        66.7% (4 of 6; 95% interval 30.0 to 90.3)"), "{text}");
}

#[test]
fn data_without_labels_is_refused_and_no_input_is_overwritten() {
    let folder = folder();
    let at = folder.path();
    fs::write(at.join("bare.txt"), "Ana has 3 pens and buys 4. How many has she now?\n").unwrap();
    assert!(mwp(at, "eval bare.txt", 2).1.contains("no problem has an answer"));
    assert!(mwp(at, "eval test0.jsonl --predictions ./test0.jsonl", 2).1.contains("would overwrite"));
}
