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
fn data_without_labels_is_refused() {
    let folder = folder();
    let at = folder.path();
    fs::write(at.join("bare.txt"), "Ana has 3 pens and buys 4. How many has she now?\n").unwrap();
    assert!(mwp(at, "eval bare.txt", 2).1.contains("no problem has an answer"));
}

#[test]
fn labels_are_scored_as_meant_unless_the_papers_protocol_is_asked_for() {
    let folder = folder();
    let at = folder.path();
    fs::write(at.join("sums.csv"), "question,answer\n10 / 3,3.33\n100 * 10 / 40,25%\n0.4 / 5000,0.00001\n").unwrap();
    let verdicts = |flags: &str| {
        let (marks, _) = mwp(at, &format!("eval sums.csv --predictions -{flags}"), 0);
        marks.lines().map(|line| parse(line)["correct"] == true).collect::<Vec<_>>()
    };
    assert_eq!([verdicts(""), verdicts(" --scoring papers")], [[true, true, false], [false, false, true]]);
}
