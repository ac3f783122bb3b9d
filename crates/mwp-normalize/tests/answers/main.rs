//! What answer checking promises.

mod bounded_work;
mod competition;
mod gsm8k;
mod invariants;
mod loosening;
mod no_false_match;
mod replies;
mod spellings;
mod whole_answers;
mod words_after_a_number;
mod worked_solutions;
mod working_is_checked;

use mwp_normalize::Checker;

/// `match`, or the code of the mismatch.
fn outcome(checker: &Checker, given: &str, expected: &str) -> &'static str {
    match checker.check(given, expected) {
        Ok(verdict) => verdict.mismatch().map_or("match", |mismatch| mismatch.code()),
        Err(_) => "bad expected",
    }
}

/// Checks lines of `given ⇒ expected`, where `⏎` is a line break, and reports all that fail.
#[track_caller]
fn check_all(checker: &Checker, cases: &str, is_right: impl Fn(&str) -> bool) {
    let failures: Vec<String> = (cases.lines().map(str::trim).filter(|line| !line.is_empty()))
        .filter_map(|line| {
            let (given, expected) = line.rsplit_once(" ⇒ ").expect("a case has an arrow");
            let given = given.replace('⏎', "\n");
            let is_wrong = !is_right(outcome(checker, &given, expected));
            is_wrong.then(|| format!("{line}\n    {:?}", checker.check(&given, expected).map(|v| v.to_string())))
        })
        .collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[track_caller]
fn accepts(cases: &str) {
    check_all(&Checker::new(), cases, |outcome| outcome == "match");
}

#[track_caller]
fn rejects(cases: &str) {
    check_all(&Checker::new(), cases, |outcome| outcome != "match" && outcome != "bad expected");
}

#[track_caller]
fn rejects_as(code: &str, cases: &str) {
    check_all(&Checker::new(), cases, |outcome| outcome == code);
}

#[test]
fn the_published_cases_hold() {
    let cases = [
        include_str!("../../../../datasets/cases/answers.jsonl"),
        include_str!("../../../../datasets/cases/whole-answers.jsonl"),
    ]
    .concat();
    let is_wrong = |line: &&str| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let outcome = outcome(&Checker::new(), case["given"].as_str().unwrap(), case["expected"].as_str().unwrap());
        (outcome == "match") != case["match"]
    };
    assert!(cases.lines().count() > 100);
    let wrong: Vec<_> = cases.lines().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
