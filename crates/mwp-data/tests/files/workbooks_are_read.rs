use crate::{
    assert_refused, problems, rows, sound, texts, try_rows,
    workbook::{text, workbook},
};

fn sheet(question: &str) -> String {
    text("A1", "Week 1") + &text("B3", "Question") + &text("C3", "Answer") + &text("B5", question)
}

#[test]
fn numbers_are_what_excel_shows() {
    let cells = sheet("Add 0.1 and 0.2.") + r#"<c r="C5"><f>0.1+0.2</f><v>0.30000000000000004</v></c>"#;
    assert_eq!(problems("a.xlsx", workbook(&[("S", cells)], ""))[0].answer(), Some(&"0.3".parse().unwrap()));
}

#[test]
fn a_fraction_that_became_a_date_is_reported() {
    let cells = sheet("Halve 1.") + r#"<c r="C5" s="1"><v>45293</v></c>"#;
    let fault = rows("a.xlsx", workbook(&[("S", cells)], ""))[0].faults()[0].to_string();
    assert!(fault.contains("line 5") && fault.contains("\"2024-01-02\": it is a date"), "{fault}");
}

#[test]
fn the_sheet_with_problems_is_found_or_asked_for() {
    let mut sheets = vec![("Notes", text("A1", "Read me")), ("One", sheet("Halve 8."))];
    assert_eq!(texts(&problems("a.xlsx", workbook(&sheets, ""))), ["Halve 8."]);
    sheets.push(("Two", sheet("Halve 6.")));
    assert_refused("a.xlsx", workbook(&sheets, ""), "\"One\", \"Two\" all hold problems; choose one with --sheet");
    let chosen = try_rows("a.xlsx", workbook(&sheets, ""), |options| options.sheet = Some("two".into()));
    assert_eq!(texts(&sound(chosen.unwrap())), ["Halve 6."]);
}

#[test]
fn one_column_needs_no_header() {
    let cells = text("A1", "Halve 8.") + &text("A2", "Halve 6.");
    assert_eq!(texts(&problems("a.xlsx", workbook(&[("S", cells)], ""))), ["Halve 8.", "Halve 6."]);
}

#[test]
fn a_formula_that_was_never_calculated_is_reported() {
    let cells = sheet("Halve 8.") + r#"<c r="C5"><f>D5/2</f></c><c r="B6"><f>B5</f><v/></c>"#;
    let rows = rows("a.xlsx", workbook(&[("S", cells)], ""));
    assert!(
        rows.len() == 2 && rows.iter().all(|row| row.faults()[0].message().contains("without a stored value")),
        "{rows:?}"
    );
    assert!(rows[0].problem().is_some() && rows[1].problem().is_none());
}
