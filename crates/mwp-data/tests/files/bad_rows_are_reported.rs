use mwp_data::{FaultKind, LoadErrorKind, Source};

use crate::{assert_refused, rows, with_file};

/// For each row: its line, and either "ok" or a part of its fault's message.
#[track_caller]
fn check(name: &str, bytes: impl AsRef<[u8]>, expected: &[(usize, &str)]) {
    let rows = rows(name, bytes);
    assert_eq!(rows.len(), expected.len(), "{rows:#?}");
    for (row, &(line, cause)) in rows.iter().zip(expected) {
        let message = row.faults().first().map_or("ok", |fault| fault.message());
        assert!(row.line() == line && message.contains(cause), "{row:?}");
    }
}

#[test]
fn in_a_table() {
    let text = "Week 1\n\nquestion,answer\n\"Add 3\nand 4.\",7\n,5\nAdd 1, 2 and 3.,6\nHalve 8.\nTotal,18\n";
    check("a.csv", text, &[(4, "ok"), (6, "empty"), (7, "3 cells"), (8, "ok"), (9, "a total")]);
}

#[test]
fn an_unclosed_quote_costs_one_row() {
    let text = "question,answer\n\"Add 3 and 4.,7\nHalve 8.,4\n\"Add 1, 2.\",3\n\"Halve 6.,3\nHalve 2.,1\n";
    check("a.csv", text, &[(2, "quote"), (3, "ok"), (4, "ok"), (5, "quote"), (6, "ok")]);
}

#[test]
fn in_json_lines_even_the_first() {
    let text = "oops\n{\"text\": \"Halve 8.\"}\n\n{\"text\": 5}\n[1]\n{\"id\": 3}\n{\"text\": \"Add";
    let expected = [
        (1, "not valid JSON"),
        (2, "ok"),
        (4, "not a string"),
        (5, "not a JSON object"),
        (6, "no \"text\""),
        (7, "not valid JSON"),
    ];
    check("a.jsonl", text, &expected);
    check("no-extension", text, &expected);
}

#[test]
fn in_json_and_xml() {
    check("a.json", "[\n{\"text\": \"Halve 8.\"},\n\n{\"text\": null},\n7]", &[(2, "ok"), (4, "empty"), (5, "object")]);
    check("a.xml", "\n<Set>\n<P><Question>Halve 8.</Question></P>\n<P/>\n</Set>", &[(3, "ok"), (4, "no \"text\"")]);
}

#[test]
fn a_damaged_character_is_reported() {
    let bytes = ["小舟有3个桃。\n小舟有4".as_bytes(), b"\xFF", "个桃。".as_bytes()].concat();
    check("a.txt", bytes, &[(1, "ok"), (2, "encoding")]);
}

#[test]
fn a_bad_label_keeps_its_problem() {
    let rows = rows("a.csv", "question,equation,answer\nHalve 8.,8/,4\nHalve 6.,6/2,some\n");
    let summary = |at: usize| {
        let problem = rows[at].problem().unwrap();
        (problem.equation().is_some(), problem.answer().is_some(), rows[at].faults()[0].kind())
    };
    assert_eq!([summary(0), summary(1)], [(false, true, FaultKind::Equation), (true, false, FaultKind::Answer)]);
}

#[test]
fn loading_drops_no_row_unnoticed() {
    let text = "question,answer\n,7\nHalve 8.,4\n";
    assert_refused("a.csv", text, "line 2: the problem's text is empty");
    let mut lines = Vec::new();
    let problems = with_file("a.csv", text, |source| source.load_with(|fault| lines.push(fault.line()))).unwrap();
    assert_eq!((lines, problems.len(), problems[0].id()), (vec![2], 1, "2"));
}

#[test]
fn messages_hold_no_control_characters() {
    let message = rows("a.csv", "id,question,answer\n\x1b[2J,Halve 8.,\x1b]0;x\x07\n")[0].faults()[0].to_string();
    assert!(message.contains("\\u{1b}") && !message.contains(char::is_control), "{message:?}");
}

#[test]
fn a_file_without_problems_says_what_it_is() {
    assert_refused("a.csv", "", "no problems");
    assert_refused("a.csv", "question,answer\n", "no problems");
    assert_refused("a.json", "[{\"text\": \"Halve 8.\"},\n{\"te", "line 2");
    assert_refused("a.json", "{\"settings\": [1]}", "\"settings\"");
    assert_refused("a.xml", "<Set><P>", "not valid XML");
    assert_refused("a.xls", b"\xD0\xCF\x11\xE0\xA1\xB1", "save the problems as xlsx");
    assert_refused("a.xlsx", b"PK\x03\x04 and no more", "not valid xlsx");
    assert_refused("a.txt", (0..=255).cycle().take(4096).collect::<Vec<u8>>(), "not a text file");
}

#[test]
fn a_wrong_name_lists_the_right_ones() {
    let split = "math23k:dev".parse::<Source>().unwrap_err();
    assert!(split.to_string().contains("test, train, valid"), "{split}");
    assert!("mawps:fold5:test".parse::<Source>().is_err());
    let missing = "mawsp".parse::<Source>().unwrap().load().unwrap_err();
    assert!(missing.kind() == LoadErrorKind::NotFound && missing.to_string().contains("mawps"), "{missing}");
}
