use serde_json::{Value, json};

use crate::mwp;

#[test]
fn json_spans_count_characters() {
    let (status, output, _) = mwp(&["quantities", "用去２８万元的一半", "--json"], "");
    let expected = json!({"quantities": [
        {"text": "２８万", "value": "280000", "start": 2, "end": 5, "kind": "integer", "written": "28"},
        {"text": "一半", "value": "1/2", "start": 7, "end": 9, "kind": "fraction"},
    ]});
    assert_eq!((status, serde_json::from_str::<Value>(&output).unwrap()), (0, expected));
}

#[test]
fn each_quantity_gets_a_line() {
    assert_eq!(mwp(&["quantities", "-4 and half"], "").1, "n1\t-4\t-4\nn2\thalf\t1/2\n");
    assert_eq!(mwp(&["quantities", "--digits", "-4 and half"], "").1, "n1\t-4\t-4\n");
}

#[test]
fn no_numbers_is_an_empty_list_and_no_text_an_error() {
    assert_eq!(mwp(&["quantities", "--json", "Hello"], ""), (0, "{\"quantities\":[]}\n".into(), String::new()));
    assert_eq!(mwp(&["quantities", " "], ""), (2, String::new(), "error: the text is empty\n".into()));
}

#[test]
fn a_misspelt_flag_is_not_taken_for_the_text() {
    let (status, _, message) = mwp(&["quantities", "--jsn"], "");
    assert!(status == 2 && message.contains("there is no such flag"), "{message}");
}
