//! The embedded solver, as an app uses it.

#![cfg(all(feature = "english", feature = "chinese"))]

use mwp::{
    Solver,
    data::Language,
    evaluation::Summary,
    model::{Guards, ModelFile},
    solve,
};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = solve(text).map_or_else(|error| error.code().to_owned(), |solution| solution.answer().to_string());
        assert_eq!(found, *expected, "{text}");
    }
}

#[test]
fn ordinary_problems_are_solved_in_both_languages() {
    check(&[
        ("A shelf holds 1,250 books. The library buys 75 more. How many books are there now?", "1325"),
        ("Six friends share 42 grapes equally. How many grapes does each friend get?", "7"),
        ("A ticket costs $4.50. How much do 6 tickets cost?", "27"),
        ("一本书有120页，小明已经看了45页，还剩多少页没有看？", "75"),
        ("果园里有苹果树24棵，梨树的棵数是苹果树的3倍，梨树有多少棵？", "72"),
    ]);
}

#[test]
fn a_bare_expression_is_calculated() {
    check(&[
        ("What is 12 × 7?", "84"),
        ("2^10 - 1 =", "1023"),
        ("Calculate (3 + 4.5) / 2.", "15/4"),
        ("what's twelve times seven minus 4", "80"),
        ("What is 15% of 80?", "12"),
        ("What is 3/4 of 20", "15"),
        ("How much is 1,250 divided by 50?", "25"),
        ("What is 5 squared?", "25"),
        ("Solve for x: 3x + 2 = 11", "3"),
        ("-7 + 2", "-5"),
        ("计算：36÷4+5=？", "14"),
        ("三十六除以四等于多少？", "9"),
        ("What is 1 / 0?", "undefined"),
        ("(2) 25+17", "42"),
        ("(2)25+17=", "42"),
        ("（2）（3+4）×5=（ ）", "35"),
        ("b) What is 6 x 7?", "42"),
        ("Q3: 8 - 3", "5"),
        ("①9÷3", "3"),
        ("12、30+5", "35"),
        ("(2) -5 + 3", "-2"),
        ("(2) - 5 + 4", "1"),
        ("(2)(3 + 4)", "14"),
        ("5.14 x 3", "771/50"),
        ("(1 + 2) x (3 + 4)", "21"),
        ("42 = 6 × ?", "7"),
        ("( ) x (2 + 3) = 20", "4"),
        ("2x(3 + 4) = 28", "2"),
        ("1/2 / 1/4", "2"),
        ("24/4/2", "3"),
        ("2000-12-5=", "1983"),
        ("12/29/2026", "no_question"),
        ("What is 12/29/2026?", "no_question"),
        ("17.03.2025", "no_question"),
        ("555-123-4567", "no_question"),
        ("2025-2026", "no_question"),
    ]);
    let solution = solve("What is (19 - 10) / 6?").unwrap();
    let steps: Vec<_> = solution.steps().iter().map(ToString::to_string).collect();
    assert_eq!((solution.template().to_string(), solution.confidence()), ("(n1 - n2) / n3".to_owned(), 1.0));
    assert_eq!(steps, ["19 - 10 = 9", "9 / 6 = 1.5"]);
}

fn lines(text: &str) -> impl Iterator<Item = serde_json::Value> {
    text.lines().map(|line| line.parse().unwrap())
}

/// A null answer is met by none, or by an unsure one.
#[test]
fn the_cases_hold() {
    let missed = lines(include_str!("../../../datasets/cases/problems.jsonl")).filter(|case| {
        let solution = solve(case["text"].as_str().unwrap()).ok();
        let answer =
            solution.filter(|it| case["answer"].is_string() || !it.is_unsure()).map(|it| it.answer().to_string());
        answer.as_deref() != case["answer"].as_str()
    });
    let missed: Vec<_> = missed.collect();
    assert!(missed.len() <= 6 && missed.iter().all(|case| case["kind"] != "bare"), "{missed:#?}");
}

#[test]
fn the_embedded_models_keep_their_accuracy_on_the_practice_problems() {
    let sets =
        [include_str!("../../../datasets/practice/en.jsonl"), include_str!("../../../datasets/practice/zh.jsonl")];
    for set in sets {
        let problems: Vec<_> = lines(set).map(|line| serde_json::from_value(line).unwrap()).collect();
        let summary = Summary::of(&Solver::embedded(&mwp::Device::default()).evaluate(&problems));
        let sure = summary.sure.unwrap();
        assert!(summary.answers.accuracy().unwrap() >= 0.86, "{}", summary.answers);
        assert!(sure.total() >= 150 && sure.accuracy().unwrap() >= 0.95, "{sure}");
    }
}

#[test]
fn an_embedded_model_has_its_guards_however_it_is_loaded() {
    let catalog = mwp::catalog(&mwp::Device::default());
    let stored = mwp::embedded_model(Language::English).unwrap().to_bytes();
    let mut file = ModelFile::from_bytes(&stored).unwrap();
    let guarded = Solver::new(file.clone(), &catalog).unwrap();
    file.set_guards(Guards::default());
    let bare = Solver::new(file, &catalog).unwrap();
    let outcome = |result: Result<mwp::Solution, mwp::SolveError>| {
        result.map(|it| (it.answer().clone(), it.confidence(), it.doubt())).map_err(|error| error.code())
    };
    for text in [
        "Anna hat 12 Äpfel und verschenkt 4. Wie viele hat sie noch?",
        "У Маши было 5 яблок, она съела 2. Сколько осталось?",
    ] {
        assert_eq!(outcome(guarded.solve(text)), outcome(solve(text)), "{text}");
        assert_ne!(outcome(bare.solve(text)), outcome(solve(text)), "{text}");
    }
    assert_eq!(outcome(guarded.solve("一本书有120页，看了45页，还剩多少页？")), Err("unsupported_language"));
}

#[test]
fn what_cannot_be_solved_says_why() {
    check(&[
        (" \n", "empty_text"),
        ("How many pencils are left?", "no_quantities"),
        ("У Маши было 5 яблок, она съела 2. Сколько осталось?", "unsupported_language"),
        (&"Tom has 5 pens. ".repeat(41), "too_long"),
        (&"Tom has 5 pens. ".repeat(1000), "too_long"),
    ]);
}

#[test]
fn other_languages_and_texts_without_an_answer_get_no_sure_one() {
    for text in [
        "Marie a 5 pommes et en mange 2. Combien de pommes lui reste-t-il ?",
        "Anna hat 12 Äpfel und verschenkt 4. Wie viele hat sie noch?",
        "Juan tiene 8 canicas y gana 3. ¿Cuántas tiene en total?",
        "The meeting is in room 12 on floor 3.",
        "I have 2 cats and 3 dogs. What is the capital of France?",
        "Tom had 3 pencils. He gave 50 of them away. How many pencils does he have left?",
        "我家住在3楼，门牌是12号。",
    ] {
        assert!(!solve(text).is_ok_and(|solution| !solution.is_unsure()), "{text}");
    }
}

#[test]
fn every_built_in_recipe_parses_and_names_a_known_architecture() {
    let catalog = mwp::catalog(&mwp::Device::default());
    for built_in in mwp::recipes() {
        let recipe: mwp::model::Recipe = built_in.text().parse().unwrap();
        assert!(
            catalog.architectures().iter().any(|known| known.name() == recipe.architecture()),
            "{}",
            built_in.name()
        );
    }
}
