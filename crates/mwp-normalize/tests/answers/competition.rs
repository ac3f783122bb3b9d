//! Each answer of MATH matches itself, and neither one of its parts nor itself with a number changed.

use std::{collections::BTreeSet, ops::Range};

use mwp_normalize::Checker;

use crate::outcome;

/// What the last box of each solution holds.
fn answers() -> BTreeSet<String> {
    let path = format!("{}/math/test.jsonl", std::env::var("MWP_DATA").expect("MWP_DATA is set"));
    let boxed = |line: &str| {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        let (_, rest) = row["solution"].as_str()?.rsplit_once(r"\boxed{")?;
        let mut depth = 1;
        let closes = |c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        };
        Some(rest[..rest.find(closes)?].to_owned())
    };
    std::fs::read_to_string(path).unwrap().lines().filter_map(boxed).collect()
}

fn numbers(text: &str) -> Vec<Range<usize>> {
    let starts =
        text.match_indices(char::is_numeric).map(|it| it.0).filter(|&at| !text[..at].ends_with(char::is_numeric));
    starts.map(|at| at..text.len() - text[at..].trim_start_matches(char::is_numeric).len()).collect()
}

/// Whether all but one whole number is a name, a unit or zeros after the point.
fn is_just(answer: &str, number: &Range<usize>) -> bool {
    let (before, after) = (answer[..number.start].trim(), answer[number.end..].trim_start_matches(['.', '0']));
    let after = after.trim_start_matches([' ', '\\', ',', ';']);
    (matches!(before, "" | r"\$" | r"\text{") || before.ends_with('=') && before.len() <= 3)
        && (matches!(after, "" | "}")
            || [r"^\circ", r"^{\circ}", "text", "mbox"].iter().any(|it| after.starts_with(it)))
        && numbers(after.split('^').next().unwrap()).is_empty()
}

#[test]
#[ignore = "needs MWP_DATA"]
fn an_answer_matches_itself_and_no_part_or_alteration() {
    let (answers, checker) = (answers(), Checker::new());
    assert!(answers.len() > 1500);
    let matches = |given: &str, expected: &str| outcome(&checker, &format!("\\boxed{{{given}}}"), expected) == "match";
    for answer in &answers {
        assert!(matches(answer, answer), "{answer}");
        for number in numbers(answer) {
            let part = &answer[number.clone()];
            assert!(is_just(answer, &number) || !matches(part, answer) && !matches(answer, part), "{part} in {answer}");
            let altered =
                format!("{}{}{}", &answer[..number.start], part.parse::<u128>().unwrap() + 1, &answer[number.end..]);
            assert!(!matches(&altered, answer), "{altered} for {answer}");
        }
    }
}
