//! On solutions that people wrote, the answer is found more often than by taking the last number.

use mwp_normalize::{Answer, Checker, Rational};

/// Each training solution whole, its prose without calculator notes, and its answer.
fn solutions() -> Vec<(String, String, String)> {
    let path = format!("{}/gsm8k/train.jsonl", std::env::var("MWP_DATA").expect("MWP_DATA is set"));
    let read = |line: &str| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let whole = row["answer"].as_str().unwrap();
        let (prose, answer) = whole.rsplit_once("####").unwrap();
        let prose = prose.split("<<").map(|part| part.split_once(">>").map_or(part, |(_, after)| after)).collect();
        (whole.to_owned(), prose, answer.trim().replace(',', ""))
    };
    std::fs::read_to_string(path).unwrap().lines().map(read).collect()
}

/// The usual baseline: the last run of digits, points and commas, with its minus sign.
fn last_number(text: &str) -> Option<Rational> {
    let text = &text[..=text.rfind(|c: char| c.is_ascii_digit())?];
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let number: Rational = text[before.len()..].replace(',', "").parse().ok()?;
    Some(if before.ends_with('-') { -number } else { number })
}

#[test]
#[ignore = "needs MWP_DATA"]
fn unmarked_solutions_are_read_better_than_by_their_last_number() {
    let solutions = solutions();
    let count = |is_right: &dyn Fn(&str, &str) -> bool| {
        solutions.iter().filter(|(_, prose, answer)| is_right(prose, answer)).count()
    };
    let matches = |checker: Checker| count(&|prose, answer| checker.check(prose, answer).unwrap().is_match());
    let baseline = count(&|prose, answer| last_number(prose) == Some(answer.parse().unwrap()));
    let (strict, loose) = (matches(Checker::new()), matches(Checker::new().ignore_percent(true)));
    let refused = count(&|prose, _| Answer::find(prose).is_err());
    println!(
        "of {}: last number {baseline}, default {strict}, ignoring percent {loose}, refused {refused}",
        solutions.len()
    );
    assert_eq!(solutions.len(), 7473);
    assert!(strict > baseline.max(7264) && loose > strict);
}

#[test]
#[ignore = "needs MWP_DATA"]
fn whole_solutions_serve_as_expected_answers() {
    for (whole, _, answer) in solutions() {
        let found = Answer::find(&whole).map(|found| found.value().cloned());
        assert_eq!(found, Ok(Some(answer.parse().unwrap())), "{whole}");
    }
}
