use encoding_rs::{BIG5, GBK, WINDOWS_1252};
use mwp_data::{Format, Problem, Source};

use crate::{assert_refused, problem, problems, sound, texts, try_rows};

const CLEAN: &str =
    "question,equation,answer\n\"Zoé has 3 figs, and buys 4.\",3+4,7\n\"Halve \"\"5\"\" pies.\",5/2,2.5\n";
const CHINESE: &str = "题目,算式,答案\n小舟有3个桃，又买了4个，一共有几个？,3+4,7\n";

fn clean() -> Vec<Problem> {
    vec![problem("1", "Zoé has 3 figs, and buys 4.", "3+4", "7"), problem("2", "Halve \"5\" pies.", "5/2", "5/2")]
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn layouts_of_a_table() {
    let tabs = "Question\tEquation\tAnswer\n\"Zoé has 3 figs, and buys 4.\"\t3+4\t7\nHalve \"5\" pies.\t5/2\t2.5\n";
    let semicolons = tabs.replace('\t', ";").replace("2.5", "2,5");
    for (name, text) in [
        ("a.csv", CLEAN.to_owned()),
        ("no-extension", CLEAN.to_owned()),
        ("a.csv", CLEAN.replace('\n', "\r\n")),
        ("a.csv", CLEAN.replace('\n', "\r")),
        ("a.csv", CLEAN.replace('\n', ",,\n\n,,,,\n")),
        ("a.csv", CLEAN.replace("question,equation,answer", " PROBLEM , Equation ,Answer (number)")),
        ("a.csv", format!("Problems\nWeek 3, class 2,\n\n{CLEAN}")),
        ("a.csv", format!("```csv\n{CLEAN}```\n")),
        ("a.csv", CLEAN.replace("7\n", "7\n\u{FEFF}question,equation,answer\n")),
        ("a.csv", semicolons.clone()),
        ("a.csv", format!("sep=;\n{semicolons}")),
        ("a.tsv", tabs.to_owned()),
        ("a.md", tabs.replace('\t', " | ").replace("Answer\n", "Solution\n--- | :-- | --:\n")),
        ("a.txt", format!("Week 3\t\t\n{tabs}")),
    ] {
        assert_eq!(problems(name, &text), clean(), "{text}");
    }
}

#[test]
fn layouts_of_json() {
    let first = r#"{"Question": "Zoé has 3 figs, and buys 4.", "equation": "x=3+4", "answer": 7.0}"#;
    let second = r#"{"text": "Halve \"5\" pies.", "equation": "5/2", "answer": "5/2", "tags": [1]}"#;
    for text in [
        format!("{first}\n\n{second}"),
        format!("[{first},{second}]"),
        format!("[\n{first},\n{second}\n]"),
        format!("{first}{second}").replace('{', "{\n"),
        format!("{{\"version\": 1, \"data\": [{first}, {second}]}}"),
        format!("{{\"z\": {first},\n \"a\": {second}}}"),
    ] {
        for name in ["a.json", "a.jsonl", "a.txt"] {
            // One line that is no problem is a bad row in a file that claims to be JSON Lines.
            if name != "a.jsonl" || !text.contains("\"version\"") && !text.contains("\"z\"") {
                assert_eq!(problems(name, &text), clean(), "{name}: {text}");
            }
        }
    }
    assert_eq!(texts(&problems("a.json", r#"["Add 3 and 4.", "Halve 5."]"#)), ["Add 3 and 4.", "Halve 5."]);
}

#[test]
fn json_stored_by_column() {
    let lists = r#"{"text": ["Zoé has 3 figs, and buys 4.", "Halve \"5\" pies."],
        "equation": ["3+4", "5/2"], "answer": [7, 2.5]}"#;
    let maps = r#"{"text": {"9": "Zoé has 3 figs, and buys 4.", "10": "Halve \"5\" pies."},
        "equation": {"10": "5/2", "9": "3+4"}, "answer": {"9": 7, "10": 2.5}}"#;
    assert_eq!([problems("a.json", lists), problems("a.json", maps)], [clean(), clean()]);
    assert_refused("a.json", lists.replace(", 2.5", ""), "\"answer\" has no value for this row");
}

#[test]
fn a_story_in_its_own_column_joins_its_question() {
    assert_eq!(texts(&problems("a.csv", "Story,Question\nBo has 3 and 4.,How many?")), ["Bo has 3 and 4. How many?"]);
    assert_eq!(texts(&problems("a.csv", "题干,问题\n有3个和4个。,共几个？")), ["有3个和4个。 共几个？"]);
    assert_eq!(texts(&problems("a.csv", "题干,答案\n3加4是几？,7")), ["3加4是几？"]);
    assert_refused("a.csv", "题目,问题\n有3个和4个。,共几个？", "--text-column");
}

#[test]
fn encodings() {
    let chinese = vec![problem("1", "小舟有3个桃，又买了4个，一共有几个？", "3+4", "7")];
    for (text, legacy, expected) in [(CLEAN, WINDOWS_1252, clean()), (CHINESE, GBK, chinese)] {
        let marked = format!("\u{FEFF}{text}");
        for bytes in
            [text.into(), marked.clone().into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]
        {
            assert_eq!(problems("a.csv", bytes), expected);
        }
        assert_refused("a.csv", utf16(text, u16::to_le_bytes), "--encoding");
        assert_eq!(problems("a.csv", legacy.encode(text).0), expected);
    }
}

#[test]
fn an_encoding_shows_however_late() {
    let text = "Add 3 and 4.\n".repeat(20_000) + "小舟有3个桃，吃了1个，还剩几个？\n";
    assert_eq!(problems("a.txt", GBK.encode(&text).0)[20_000].text(), "小舟有3个桃，吃了1个，还剩几个？");
}

#[test]
fn another_encoding_must_be_named() {
    let text = "小舟有3個桃子，又買了4個，請問現在一共有幾個桃子？";
    assert_refused("a.txt", BIG5.encode(text).0, "--encoding");
    let rows = try_rows("a.txt", BIG5.encode(text).0, |options| options.encoding = Some("big5".into()));
    assert_eq!(texts(&sound(rows.unwrap())), [text]);
}

#[test]
fn plain_text_is_never_taken_for_something_else() {
    for lines in [
        ["Ana has 3, Bo has 4; add them.", "Cy has 5, Di has 6; add them."],
        ["[1] Add 3 and 4.", "[2] Halve 5."],
        ["Problem (1): add 3 and 4 (in all)", "Problem (2): halve 5"],
        ["Question, for 2 points: add 3 and 4.", "Halve 5."],
        ["\"Add 3 and 4,\" said Ana.", "\"Halve 5."],
        ["Add 3 and 4.", "Problem"],
        ["<Week 1>", "Halve 5."],
    ] {
        assert_eq!(texts(&problems("a.txt", lines.join("\n"))), lines);
    }
}

#[test]
fn one_column_needs_neither_header_nor_quotes() {
    let expected = ["Ana has 3, Bo has 4.", "Halve 5."];
    for text in [
        "question\nAna has 3, Bo has 4.\nHalve 5.",
        "Problems\nText\n\"Ana has 3, Bo has 4.\"\nHalve 5.",
        "\"Ana has 3, Bo has 4.\"\nHalve 5.",
    ] {
        assert_eq!(texts(&problems("a.csv", text)), expected);
    }
    assert_eq!(texts(&problems("a.txt", "\"Ana has 3, Bo has 4.\"\n\x1b[32mHalve 5.\x1b[0m\0")), expected);
}

#[test]
fn what_is_ambiguous_names_the_option_that_settles_it() {
    let read = |text, set: fn(&mut mwp_data::ReadOptions)| sound(try_rows("a.csv", text, set).unwrap()).remove(0);
    let unknown = "Aufgabe,Lösung\nAdd 3 and 4.,7";
    assert_refused("a.csv", unknown, "\"Aufgabe\", \"Lösung\"; name it with --text-column");
    let named = read(unknown, |o| (o.text_column, o.answer_column) = (Some("aufgabe".into()), Some("Lösung".into())));
    assert_eq!(named, Problem::new("1", "Add 3 and 4.").with_answer(7.into()));

    let two = "problem,question\nA,Add 3 and 4.";
    assert_refused("a.csv", two, "both \"problem\" and \"question\"");
    assert_eq!(read(two, |o| o.text_column = Some("question".into())).text(), "Add 3 and 4.");

    let bare = "Add 3 and 4,7";
    assert_refused("a.csv", bare, "--no-header");
    assert_eq!(read(bare, |o| (o.no_header, o.answer_column) = (true, Some("2".into()))).answer(), Some(&7.into()));
    assert_eq!(read(bare, |o| o.format = Some(Format::Text)).text(), bare);
}

#[test]
fn files_of_the_first_release_stay_readable() {
    let text = include_str!("problems-v1.jsonl");
    let read = problems("a.jsonl", text);
    assert_eq!(read[1], problem("z1", "气温从4度下降了9.5度，现在是多少度？", "4-9.5", "-5.5"));
    assert_eq!(read.iter().map(Problem::to_json_line).collect::<String>(), text.replace('\r', ""));
    assert_eq!(text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Problem>>(), read);
}

#[test]
fn the_samples_agree() {
    let load =
        |name| Source::file(format!("{}/../../datasets/samples/{name}", env!("CARGO_MANIFEST_DIR"))).load().unwrap();
    let expected = load("english.jsonl");
    assert_eq!((load("english.csv"), load("english.xlsx")), (expected.clone(), expected.clone()));
    assert_eq!(texts(&load("english.txt")), texts(&expected));
    for problem in expected.iter().chain(&load("chinese.tsv")) {
        assert_eq!(problem.equation().unwrap().evaluate(&[]).ok().as_ref(), problem.answer());
    }
}
