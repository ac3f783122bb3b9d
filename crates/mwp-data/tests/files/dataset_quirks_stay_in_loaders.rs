//! The layouts are those of the public datasets; the problems are not.

use serde_json::json;

use crate::{problem, problems, rows, texts};

#[test]
fn math23k() {
    let record = "{\n \"id\":\"9\",\n \"original_text\":\"5米的一半是多少？\",\n \"segmented_text\":\"5 米\",\n \"equation\":\"x=5/2\",\n \"ans\":\"2((1)/(2))\"\n}\n";
    assert_eq!(problems("a.json", record.repeat(2)), vec![problem("9", "5米的一半是多少？", "5/2", "2.5"); 2]);
}

#[test]
fn mawps() {
    let text = r#"[{"iIndex": 8, "sQuestion": " Add 3 and 4. ", "lEquations": ["X=(3.0+4.0)"], "lSolutions": [7.0]}]"#;
    assert_eq!(problems("a.json", text), [problem("8", "Add 3 and 4.", "3+4", "7")]);
}

#[test]
fn svamp_stories_get_their_full_stop() {
    let text = json!([
        {"Body": "Bo had 5 figs and ate 2", "Question": "How many are left?"},
        {"Body": "Bo ate 2 of 5 figs.", "Question": "How many are left?"},
        {"Body": "If Bo ate 2 of 5 figs", "Question": "how many are left?"},
    ]);
    let expected = [
        "Bo had 5 figs and ate 2. How many are left?",
        "Bo ate 2 of 5 figs. How many are left?",
        "If Bo ate 2 of 5 figs how many are left?",
    ];
    assert_eq!(texts(&problems("a.json", text.to_string())), expected);
}

#[test]
fn svamp_placeholders_are_filled() {
    let text = "Question,Numbers,Equation,Answer,Body\n\
        Take number1 from number0 .,5.0 -1.5,- number0 number1,6.5,Take number1\n\
        Add number0 and number1 .,5.0,+ number0 number1,6,Add\n";
    let rows = rows("a.csv", text);
    let first = rows[0].problem().unwrap();
    assert_eq!(first.text(), "Take -1.5 from 5 .");
    assert_eq!(first.equation().unwrap().evaluate(&[]).ok().as_ref(), first.answer());
    assert!(rows[1].faults()[0].message().contains("number1"));
}

#[test]
fn asdiv() {
    let text = "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\r\n<Corpus>\r\n<ProblemSet>\r\n\
        <Problem ID=\"a-1\" Grade=\"1\"><Body>Bo &amp; Cy have 7 and 2 figs.</Body><Question>How many in all?</Question>\r\n\
        <Solution-Type>Addition</Solution-Type><Answer>9 (figs)</Answer><Formula>7+2=9</Formula></Problem>\r\n\
        <Problem ID=\"a-2\"><Body>Bo has 7, Cy 2.</Body><Question>Who has more?</Question><Answer>Bo</Answer></Problem>\r\n\
        </ProblemSet>\r\n</Corpus>\r\n";
    let rows = rows("a.xml", text);
    assert_eq!(rows[0].problem(), Some(&problem("a-1", "Bo & Cy have 7 and 2 figs. How many in all?", "7+2", "9")));
    assert_eq!((rows.len(), rows[1].line(), rows[1].problem().unwrap().answer()), (2, 6, None));
}

#[test]
fn gsm8k_steps_are_chained() {
    for (question, solution, equation) in [
        ("3 4 500", "<<3+4=7>>7, so <<7*500=3500>>3,500\n#### 3,500", Some("(3 + 4) * 500")),
        ("9 3", "<<9-3=6>> <<6*2=12>> <<6+12=18>> #### 18", Some("9 - 3 + (9 - 3) * 2")),
        // The second 6 is the text's, since the step's 6 has been used.
        ("9 3 6", "<<9-3=6>> <<6*2=12>> <<12+6=18>> #### 18", Some("(9 - 3) * 2 + 6")),
        ("3 4", "<<3+4=7>>, and one more is 8 #### 8", None),
        ("3 4", "It is 7. #### 7", None),
    ] {
        let read = problems("a.jsonl", json!({"question": question, "answer": solution}).to_string()).remove(0);
        assert_eq!(read.equation().map(ToString::to_string).as_deref(), equation, "{solution}");
        assert!(read.answer().is_some());
    }
}
