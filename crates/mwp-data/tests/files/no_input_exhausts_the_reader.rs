use std::io::{Cursor, Write};

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    assert_refused, problems, rows, try_rows,
    workbook::{text, workbook},
};

#[test]
fn an_endless_line_costs_one_row() {
    let long = "x".repeat(3 << 20);
    for (name, text) in [
        ("a.txt", format!("Halve 8.\n{long}\nHalve 6.")),
        ("a.csv", format!("question,answer\nHalve 8.,4\n{long},1\nHalve 6.,3")),
        ("a.jsonl", ["Halve 8.", &long, "Halve 6."].map(|text| json!({"text": text}).to_string()).join("\n")),
    ] {
        let rows = rows(name, text);
        assert_eq!(rows.iter().map(|row| row.problem().is_some()).collect::<Vec<_>>(), [true, false, true]);
        assert!(rows[1].faults()[0].message().contains("limit of 1 MiB"));
    }
}

#[test]
fn deep_nesting() {
    assert_refused("a.xml", "<a>".repeat(100_000), "nest deeper");
    let nested = format!("{{\"text\": \"Halve 8.\", \"x\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    assert_eq!(problems("a.jsonl", nested).len(), 1);
}

#[test]
fn xml_entities_are_not_expanded() {
    assert_refused("a.xml", "<?xml version=\"1.0\"?><!DOCTYPE a [<!ENTITY b \"c\">]><a><text>&b;</text></a>", "DTD");
}

#[test]
fn a_chain_of_steps_that_doubles() {
    let steps: String = (0..60).map(|n| format!("<<{0}+{0}={1}>>", 1_u64 << n, 2_u64 << n)).collect();
    let line = json!({"question": "Double it.", "answer": format!("{steps}#### {}", 1_u64 << 60)});
    assert_eq!(problems("a.jsonl", line.to_string())[0].equation(), None);
}

#[test]
fn a_workbook_that_unpacks_too_far() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("xl/sharedStrings.xml", SimpleFileOptions::default().compression_level(Some(1))).unwrap();
    let spaces = vec![b' '; 1 << 20];
    (0..257).for_each(|_| zip.write_all(&spaces).unwrap());
    assert_refused("a.xlsx", zip.finish().unwrap().into_inner(), "unpacked workbook is larger than the limit");
}

#[test]
fn a_workbook_whose_cells_share_one_long_text() {
    let cells: String = (2..400).map(|row| format!(r#"<c r="A{row}" t="s"><v>0</v></c>"#)).collect();
    let bytes = workbook(&[("S", text("A1", "question") + &cells)], &"x".repeat(1 << 20));
    assert_refused("a.xlsx", bytes, "sheet is larger than the limit");
}

#[test]
fn a_workbook_with_a_cell_in_the_far_corner() {
    let cells = text("A1", "question") + &text("A2", "Halve 8.") + &text("XFD1048576", "stray");
    let rows = rows("a.xlsx", workbook(&[("S", cells)], ""));
    assert_eq!((rows[0].problem().is_some(), rows[1].line()), (true, 1_048_576));
}

const PIECES: &[&str] = &[
    "question",
    "answer",
    "equation",
    "numbers",
    "number0",
    "题目",
    "\"text\":",
    "\"answer\":",
    ",",
    ";",
    "\t",
    "，",
    "\"",
    "\n",
    "\n",
    "\r",
    "{",
    "}",
    "[",
    "]",
    "<a>",
    "</a>",
    "<<",
    ">>",
    "####",
    "=",
    "(",
    ")",
    "1",
    "250",
    ".",
    "-",
    "/",
    "%",
    "e",
    "é",
    " ",
    "\0",
    "\u{FEFF}",
    "```",
    "sep=",
    "\x1b[",
    "'",
    "²",
    "r",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_file_gives_ordered_rows_or_an_error(
        start in prop::sample::select(&["", "question,equation,answer,numbers\n", "question;answer\nA;", "question\tequation\nA\t"][..]),
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..30),
        tail in prop::collection::vec(any::<u8>(), 0..3),
        name in prop::sample::select(&["a.csv", "a.txt", "a.json", "a.jsonl"][..]),
    ) {
        if let Ok(rows) = try_rows(name, [start.as_bytes(), pieces.concat().as_bytes(), &tail].concat(), |_| {}) {
            prop_assert!(rows.is_sorted_by_key(|row| row.line()));
            prop_assert!(rows.iter().all(|row| row.problem().is_none() == row.faults().iter().any(|fault| fault.loses_row())));
        }
    }

    #[test]
    fn cells_are_what_the_csv_crate_wrote(cells in prop::collection::vec(("[a-c,;\" \n题]{0,8}", "[a-c,;\" \n题]{0,8}"), 1..6)) {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["id", "text", "note"]).unwrap();
        cells.iter().for_each(|(text, note)| writer.write_record(["1", text, note]).unwrap());
        let read = rows("a.csv", writer.into_inner().unwrap());
        prop_assert_eq!(read.iter().map(|row| (row.cells()[1].clone(), row.cells()[2].clone())).collect::<Vec<_>>(), cells);
    }
}
