use std::fs;

use serde_json::json;

use crate::{mwp, mwp_in};

const PENCILS: &str = "Zoë had 24 pencils. She gave 9 of them away. How many pencils does she have left?";

#[test]
fn json_has_the_fields_of_the_contract_with_spans_in_characters() {
    let result = mwp(&["solve", PENCILS, "--json"]).succeeds().json().remove(0);
    let expected = json!({"answer": "15", "value": 15.0, "equation": "24 - 9", "template": "n1 - n2", "display": "15",
        "unsure": false, "language": "en", "error": null,
        "steps": [{"left": "24", "op": "-", "right": "9", "result": "15", "text": "24 - 9 = 15",
            "unit": "pencils", "explained": "24 pencils − 9 pencils = 15 pencils"}]});
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&result[key], value, "{key}");
    }
    assert_eq!([&result["quantities"][0]["start"], &result["quantities"][0]["end"]], [8, 10]);
    assert!(result["alternatives"][0]["confidence"].as_f64() < result["confidence"].as_f64());
    assert_eq!(mwp(&["solve", PENCILS, "--json", "--top", "1"]).json()[0]["alternatives"], json!([]));
}

#[test]
fn an_unsure_answer_says_so_and_shows_the_alternatives() {
    let out = mwp(&["solve", PENCILS, "--unsure-below", "1"]).succeeds().out;
    assert!(out.contains("(unsure)\nOr "), "{out}");
}

#[test]
fn the_status_tells_bad_input_from_no_answer() {
    mwp(&["solve", ""]).fails(2, "empty");
    mwp(&["solve", &"many 1 ".repeat(1000)]).fails(2, "4000");
    mwp(&["solve", "How many pencils?"]).fails(1, "no numbers");
    mwp(&["solve", PENCILS, "--model", "Cargo.toml"]).fails(2, "not an mwp model file");
    mwp(&["solve", PENCILS, "--device", "abacus"]).fails(2, "flex");
    let run = mwp(&["solve", "How many pencils?", "--json"]);
    assert_eq!((run.status, &run.json()[0]["error"]["code"]), (Some(1), &json!("no_quantities")));
}

#[test]
fn a_device_that_is_not_built_names_its_feature() {
    let devices = mwp(&["devices", "--json"]).succeeds().json();
    assert_eq!(devices[0], json!({"name": "flex", "available": true, "error": null}));
    if !cfg!(feature = "wgpu") {
        mwp(&["solve", PENCILS, "--device", "wgpu"]).fails(2, "--features wgpu");
    }
}

#[test]
fn every_row_gets_a_result_in_order_whatever_becomes_of_the_others() {
    let row = |id: usize| match id % 4 {
        0 => json!({"id": id, "text": format!("What is {id} + 1?")}).to_string(),
        1 => json!({"id": id, "text": "No numbers here."}).to_string(),
        2 if id == 302 => "{broken".to_owned(),
        2 if id < 20 => json!({"id": id, "text": PENCILS}).to_string(),
        3 if id < 20 => json!({"id": id, "text": "一本书有120页，小明已经看了45页，还剩多少页没有看？"}).to_string(),
        _ => json!({"id": id, "text": "2 * 3"}).to_string(),
    };
    let input: String = (0..600).map(|id| row(id) + "\n").collect();
    let run = mwp_in(".".as_ref(), &["solve", "--input", "-", "--json"], &input).succeeds();
    let results = run.json();
    let answers: Vec<_> = [0, 1, 2, 3, 302, 596].map(|index| results[index]["answer"].clone()).into();
    assert_eq!(json!(answers), json!(["1", null, "15", "75", null, "597"]));
    assert_eq!(
        (results.len(), &results[599]["id"], &results[302]["error"]["code"]),
        (600, &json!("599"), &json!("bad_row"))
    );
    assert!(run.err.contains("line 303"), "{}", run.err);
}

#[test]
fn a_table_comes_back_with_its_answers_and_no_formulas() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.csv"), "Pupil;Question\n=cmd();What is 2 - 7?\nLi;What is 1 / 3?\nAl;Hello\n")
        .unwrap();
    mwp_in(folder.path(), &["solve", "--input", "in.csv", "--csv", "out.csv"], "").succeeds();
    let written = fs::read_to_string(folder.path().join("out.csv")).unwrap();
    let expected = [
        "\u{feff}Pupil,Question,answer,equation,confidence,unsure,error",
        "'=cmd(),What is 2 - 7?,-5, 2 - 7,1.00,,",
        "Li,What is 1 / 3?, 1/3, 1 / 3,1.00,,",
        "Al,Hello,,,,,the text holds no numbers to calculate with",
    ];
    assert_eq!(written.lines().collect::<Vec<_>>(), expected);
}
