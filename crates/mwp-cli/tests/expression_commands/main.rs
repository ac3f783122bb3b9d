//! The commands that take expressions: calc, normalize and equiv.

use assert_cmd::Command;
use serde_json::{Value, json};

struct Ended {
    status: i32,
    output: String,
    messages: String,
}

fn mwp(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ended {
    let ended = Command::new(env!("CARGO_BIN_EXE_mwp")).args(arguments).write_stdin(input).output().unwrap();
    let [output, messages] = [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ended { status: ended.status.code().unwrap(), output, messages }
}

#[track_caller]
fn check(arguments: &[&str], status: i32, output: &str) {
    let ended = mwp(arguments, "");
    assert_eq!((ended.status, ended.output.trim_end()), (status, output), "{arguments:?}: {}", ended.messages);
    assert_eq!(ended.messages.starts_with("error: "), status == 2, "{arguments:?}: {}", ended.messages);
}

fn json_lines(ended: &Ended) -> Vec<Value> {
    ended.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn calc_prints_every_case() {
    for line in include_str!("../../../../datasets/cases/expressions.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (status, output) = case["value"].as_str().map_or((2, ""), |value| (0, value));
        check(&["calc", case["expression"].as_str().unwrap()], status, output);
    }
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let manual = include_str!("../../../../docs/normalize.md");
    let session = manual.split("```").find_map(|block| block.strip_prefix("console")).unwrap();
    let examples: Vec<_> = session.split("$ mwp ").skip(1).map(|example| example.split_once('\n').unwrap()).collect();
    assert!(!examples.is_empty());
    for (command, shown) in examples {
        // Every second piece stands in quotes.
        let pieces = command.split('\'').zip([false, true].into_iter().cycle());
        let arguments =
            pieces.flat_map(|(piece, quoted)| if quoted { vec![piece] } else { piece.split_whitespace().collect() });
        let ended = mwp(&arguments.collect::<Vec<_>>(), "");
        assert_eq!(ended.output + &ended.messages, shown, "{command}");
    }
}

#[test]
fn calc_marks_an_approximation() {
    check(&["calc", "2^(1/2)"], 0, "≈ 1.41421356237 (approximate)");
    let results = json_lines(&mwp(&["calc", "--json"], "3/2\npi\n"));
    assert_eq!(results[0], json!({"answer": "3/2", "value": 1.5, "exact": true}));
    assert_eq!(results[1], json!({"answer": null, "value": std::f64::consts::PI, "exact": false}));
}

#[test]
fn a_leading_minus_is_no_flag() {
    check(&["calc", "-7^2"], 0, "-49");
    check(&["calc", "--", "--4"], 0, "4");
    check(&["normalize", "-n1", "--to", "postfix"], 0, "0 n1 -");
    check(&["normalize", "--from", "prefix", "- n2 n1"], 0, "n2 - n1");
    check(&["equiv", "-a + b", "-(a - b)"], 0, "equivalent");
    check(&["calc", "--jsno"], 2, "");
}

#[test]
fn a_fault_is_underlined_and_its_span_counts_characters() {
    let ended = mwp(&["calc", "（1＋2）＊＊＊3", "--json"], "");
    let expected = "error: an operand is missing\n  |\n1 | （1＋2）＊＊＊3\n  |             ^^\n";
    assert_eq!(ended.messages, expected);
    let error = json!({"code": "malformed", "message": "an operand is missing", "start": 7, "end": 8});
    assert_eq!(json_lines(&ended), [json!({ "error": error })]);
}

#[test]
fn a_message_is_short_and_has_no_control_characters() {
    let ended = mwp(&["calc"], format!("{0}\u{1b}[2J{0}", "1+".repeat(5000)));
    assert!(ended.status == 2 && ended.messages.len() < 400 && !ended.messages.contains('\u{1b}'));
}

#[test]
fn normalize_takes_rules_and_notations() {
    check(&["normalize", "n3*n2 + n1*n3"], 0, "(n1 + n2) * n3");
    check(&["normalize", "n3-(n2+n1)", "--rules", "t-rnn", "--to", "postfix"], 0, "n3 n1 n2 + -");
    check(&["normalize", "n2 n1 + n3 *", "--rules", "none", "--from", "postfix", "--to", "prefix"], 0, "* + n2 n1 n3");
    check(&["normalize", "n2+n1+n3-n3", "--rules", "se,eb"], 0, "n2 + n1");
    check(&["normalize", "(n1-n3)/n2", "--skeleton"], 0, "n1 n3 <op> n2 <op>");
    check(&["normalize", "n1", "--rules", "shortest"], 2, "");
    check(&["normalize", "n1/(n2-n2)"], 2, "");
}

#[test]
fn a_bad_line_keeps_its_place() {
    let too_long = "1".repeat(3 << 20);
    let input = [b"\xef\xbb\xbfn2+n1\r\nn1+\n\xff\n".as_slice(), too_long.as_bytes(), b"\nn1*1"].concat();
    let ended = mwp(&["normalize"], input);
    assert_eq!((ended.status, ended.output.as_str()), (2, "n1 + n2\n\n\n\nn1\n"));
    let titles = ended.messages.lines().filter_map(|line| line.strip_prefix("error: ")?.split(':').next());
    assert_eq!(titles.collect::<Vec<_>>(), ["line 2", "line 3", "line 4"]);
}

#[test]
fn equiv_answers_with_its_status() {
    check(&["equiv", "(a+b)*c", "c*b+a*c"], 0, "equivalent");
    check(&["equiv", "a-b", "b-a"], 1, "not equivalent");
    check(&["equiv", "--up-to-order", "(a+b)*c", "c*b+a*c"], 1, "not equivalent up to order and brackets");
    check(&["equiv", "a", "a+"], 2, "");
    check(&["equiv", "a", "1/(a-a)"], 2, "");
    check(&["equiv", "--json", "(a+b+c)^999", "(c+b+a)^999"], 0, r#"{"equivalent":true,"method":"fingerprint"}"#);
    check(&["equiv", "√8", "2√2"], 0, "equivalent");
    let open = mwp(&["equiv", "--json", "min(a, b) + max(a, b)", "a + b"], "");
    assert_eq!((open.status, &json_lines(&open)[0]["equivalent"]), (2, &Value::Null));
    assert_eq!(mwp(&["equiv", "-", "-"], "a+a\n2a\n").status, 0);
}
