//! `mwp check`: statuses, messages, JSON and files of pairs.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// The status, standard output and standard error.
fn check(args: &[&str], input: &str) -> (i32, String, String) {
    let output = cargo_bin_cmd!("mwp").arg("check").args(args).write_stdin(input).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_published_cases_hold() {
    let cases =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../datasets/cases/answers.jsonl")).unwrap();
    for case in objects(&cases) {
        let (status, ..) = check(&[case["given"].as_str().unwrap(), case["expected"].as_str().unwrap()], "");
        assert!(if case["match"] == true { status == 0 } else { matches!(status, 1 | 2) }, "{case}: {status}");
    }
}

#[test]
fn it_says_why_an_answer_does_not_match() {
    assert_eq!(check(&["-4", "-8/2"], ""), (0, "match\n".into(), String::new()));
    assert_eq!(check(&["--", "-4", "4"], ""), (1, "no match: -4 is not 4: the signs differ\n".into(), String::new()));
    assert_eq!(check(&["5 or 6", "6"], "").1, "no match: the text offers both `5` and `6`\n");
    assert_eq!(check(&["", "6"], "").0, 1);
    let unusable = "error: the expected answer is unusable: `1/0` is undefined: division by zero\n";
    assert_eq!(check(&["1", "1/0"], ""), (2, String::new(), unusable.into()));
    assert_eq!(check(&["1"], "").0, 2);
}

#[test]
fn a_solution_can_come_from_standard_input() {
    assert_eq!(check(&["-", "48"], "6 * 8 = 48\n#### 48\n").0, 0);
}

#[test]
fn json_counts_spans_in_characters() {
    let (status, out, _) = check(&["答案是５０％。", "-0.5", "--json"], "");
    let expected = json!({
        "match": false,
        "given": {"text": "５０％", "value": "1/2", "start": 3, "end": 6},
        "expected": {"text": "-0.5", "value": "-1/2", "start": 0, "end": 4},
        "reason": {"code": "sign", "message": "the signs differ"},
    });
    assert_eq!((status, objects(&out)), (1, vec![expected]));
}

#[test]
fn each_flag_turns_its_case() {
    for (given, expected, flag) in [
        ("3.01", "3", "--tolerance=0.01"),
        ("1001", "1000", "--relative-tolerance=1e-3"),
        ("0.33", "1/3", "--places=2"),
        ("45%", "45", "--ignore-percent"),
        ("5 km", "5 m", "--ignore-units"),
        ("5", "5", "--marked-only"),
    ] {
        assert_eq!(check(&[given, expected], "").0 + check(&[given, expected, flag], "").0, 1, "{flag}");
    }
    assert_eq!(check(&["1", "1", "--tolerance=-1"], "").0, 2);
}

#[test]
fn a_bad_row_is_named_and_the_rest_go_on() {
    let rows = r#"{"id": 7, "given": "0.1 + 0.2", "expected": 0.3}

{"given": 9007199254740993, "expected": 9007199254740992}
not json
{"given": null, "expected": "1"}
{"given": "1"}
"#;
    let (status, out, err) = check(&["--input", "-", "--json"], rows);
    let results: Vec<Value> =
        objects(&out).iter().map(|row| json!([row["line"], row["id"], row["match"], row["reason"]["code"]])).collect();
    let expected = json!([
        [1, "7", true, null],
        [3, null, false, "value"],
        [4, null, false, null],
        [5, null, false, "missing"],
        [6, null, false, null]
    ]);
    assert_eq!((status, Value::from(results)), (2, expected));
    assert_eq!(
        err,
        "error: line 4: not a JSON object in UTF-8\nerror: line 6: there is no field \"expected\"\n1 of 5 match\n"
    );
    assert_eq!(check(&["--input", "-"], rows.lines().next().unwrap()).0, 0);
    assert_eq!(check(&["--input", "-"], "").0, 2);
}

#[test]
fn a_table_is_read_by_its_column_names() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.csv");
    let args = ["--input", path.to_str().unwrap(), "--given-field", "pupil", "--expected-field", "key"];
    std::fs::write(&path, "\u{feff}Key,Pupil\n1200,\"1,200\"\n2,3\n").unwrap();
    assert_eq!(check(&args, ""), (1, "2: match\n3: no match: 3 is not 2\n".into(), "1 of 2 match\n".into()));
    assert!(check(&args[..2], "").2.contains("\"expected\""));
    std::fs::write(&path, "Week 3\r\nkey;pupil\r\n2;\r\n1/2;0.5\r\n").unwrap();
    assert_eq!(check(&args, "").1, "3: no match: the text gives no answer\n4: match\n");
    std::fs::write(&path, "key,pupil\n1,1,200\n").unwrap();
    assert_eq!(check(&args, "").0, 2);
}

#[test]
fn long_replies_and_decimal_commas_are_read() {
    let case = |name: &str| format!("{}/../../datasets/cases/files/{name}", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(check(&["--input", &case("pairs-long-reply.csv")], "").2, "3 of 3 match\n");
    let verdicts = |args: &[&str]| {
        let rows = objects(&check(&[&["--json", "--input"], args].concat(), "").1);
        rows.iter()
            .map(|row| {
                if row["error"].is_string() {
                    'E'
                } else if row["match"] == true {
                    '1'
                } else {
                    '0'
                }
            })
            .collect::<String>()
    };
    assert_eq!(verdicts(&[&case("pairs-decimal-comma.csv")]), "11101");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.csv");
    let written = |rows: &str, flags: &[&str]| {
        std::fs::write(&path, format!("given;expected\n{rows}")).unwrap();
        verdicts(&[&[path.to_str().unwrap()], flags].concat())
    };
    assert_eq!(written("7,5;7,5\nSo 2,5 kg.;2,50\nIt is 1,250.;1.250\n1,250;1,25", &[]), "1111");
    assert_eq!([written("5/4;1,250", &[]), written("5/4;1,250", &["--decimal", "comma"])], ["E", "1"]);
}

#[test]
fn a_harness_file_has_nested_fields_lists_and_replies_that_run_on() {
    let rows = [
        json!({"responses": ["\\boxed{(1, 2)}"], "reward_model": {"ground_truth": "x = 1, y = 2"}}),
        json!({"responses": ["A: 18\n\nQ: And then?\nA: 7"], "reward_model": {"ground_truth": [17, "18"]}}),
        json!({"responses": ["\\boxed{3}"], "reward_model": {"ground_truth": ["(3, \\infty)"]}}),
    ];
    let fields = ["--given-field", "responses.0", "--expected-field", "reward_model.ground_truth"];
    let input = rows.map(|row| format!("{row}\n")).concat();
    let (status, out, _) = check(&[&["--input", "-", "--json", "--stop", "Q:"][..], &fields].concat(), &input);
    let verdicts = objects(&out);
    assert_eq!(verdicts.iter().map(|it| it["match"] == true).collect::<Vec<_>>(), [true, true, false]);
    assert_eq!((status, &verdicts[1]["expected"]["text"]), (1, &json!("18")));
}
