use std::fs;

use crate::{data, run};

#[test]
fn generated_problems_can_be_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let (printed, _) = run(&mut data(folder.path(), "generate --count 20 --seed 3"), 0);
    run(&mut data(folder.path(), "generate --count 40 --seed 3 --out more.jsonl"), 0);
    let (converted, _) = run(&mut data(folder.path(), "convert more.jsonl"), 0);
    assert_eq!((printed.lines().count(), converted.lines().count()), (20, 40));
    assert!(fs::read_to_string(folder.path().join("more.jsonl")).unwrap().starts_with(&printed));
}

#[test]
fn a_faulty_story_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.txt"), "story sums\nlet a b = 2..9\n? a + b: add {a}").unwrap();
    let (_, error) = run(&mut data(folder.path(), "generate --stories mine.txt --out out.jsonl"), 2);
    assert!(error.contains("mine.txt, line 3"), "{error}");
    assert!(!folder.path().join("out.jsonl").exists());
}

#[test]
fn the_language_chooses_among_the_built_in_stories() {
    let folder = tempfile::tempdir().unwrap();
    let (printed, _) = run(&mut data(folder.path(), "generate --count 5 --language zh"), 0);
    assert_eq!(printed.lines().filter(|line| !line.is_ascii()).count(), 5);
    let (_, error) = run(&mut data(folder.path(), "generate --language zh --stories mine.txt"), 2);
    assert!(error.contains("--language"), "{error}");
}
