use mwp_data::Format;

use crate::{case, problems, texts, try_rows};

#[track_caller]
fn check(sheet: &str, expected: &[&str]) {
    assert_eq!(texts(&problems("a.txt", sheet)), expected);
}

#[test]
fn the_cases_give_their_problems() {
    let read = |name: &str| problems(name, case(name));
    let english = read("worksheet-en.txt");
    assert_eq!(english.len(), 3);
    assert_eq!(
        english[0].text(),
        "A baker made 48 rolls and sold 12 of them. She packed the rest in bags of 6. How many bags did she fill?"
    );
    assert_eq!(texts(&read("worksheet-zh.txt"))[0], "一本书有120页，小明第一天看了45页，第二天看了30页，还剩多少页？");
    assert_eq!([read("worksheet-zh.txt").len(), read("numbered-with-tabs.txt").len()], [2, 2]);
}

#[test]
fn headings_and_lines_to_write_on_are_no_problems() {
    let sheet = "Word Problems\nGrade 3, week 4\nCan you solve both? Show your work.\n\nPart A\nQ7) Bo has 3 figs and\nbuys 4. How many?\nAnswer: ______\n\n\
        Part B\n\nQ8) Al has 9 pens.\n\nHe loses 2. How many are left?\nPage 1\n";
    check(sheet, &["Bo has 3 figs and buys 4. How many?", "Al has 9 pens. He loses 2. How many are left?"]);
    assert_eq!(problems("a.txt", sheet)[1].id(), "8");
}

#[test]
fn a_number_that_starts_a_line_need_not_start_a_problem() {
    check(
        "1. Eggs come in boxes of\n12. A cake needs\n2.5 boxes.\n(1) How many eggs?\n(2) And for 3 cakes?\n2. Halve 8.\n",
        &["Eggs come in boxes of 12. A cake needs 2.5 boxes. (1) How many eggs? (2) And for 3 cakes?", "Halve 8."],
    );
}

#[test]
fn paragraphs_need_no_numbers() {
    check(
        "Week 4\n\nBo has 3 figs and\nbuys 4. How many?\n\nAl has 9 pens. He loses\n2. How many are left?\n",
        &["Bo has 3 figs and buys 4. How many?", "Al has 9 pens. He loses 2. How many are left?"],
    );
}

#[test]
fn a_list_keeps_one_problem_a_line() {
    let lines = ["Bo has 3 figs and buys 4. How many?", "12 + 5", "Halve 8.", "3.5 kg cost 7. What does 1 cost?"];
    check(&lines.join("\n"), &lines);
    check(&lines.join("\n\n"), &lines);
    check(
        "1. Halve 8.\n2. Halve 6. What is it?\nAl has 9 pens and loses 2. How many?",
        &["Halve 8.", "Halve 6. What is it?", "Al has 9 pens and loses 2. How many?"],
    );
    let forced = try_rows("a.txt", case("worksheet-zh.txt"), |options| options.format = Some(Format::Text));
    assert_eq!(forced.unwrap().len(), 5);
}
