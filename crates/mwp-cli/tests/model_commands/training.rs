use std::fs;

use tempfile::TempDir;

use crate::{Run, mwp, mwp_in};

const TINY: &str = "--set hidden=24 --set embedding=12 --set layers=1 --set significance=false --set dropout=0 \
    --set learning_rate=0.02 --set steps_per_epoch=30 --epochs 2 --threads 1";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let rows =
        "question,equation\nAdd 3 to 8.,3 + 8\nTake 2 from 9.,9 - 2\nShare 12 among 4.,12 / 4\nUnbound 5.,77 * 5\n";
    fs::write(folder.path().join("mine.csv"), rows).unwrap();
    folder
}

fn run(folder: &TempDir, line: &str) -> Run {
    mwp_in(folder.path(), &line.split_whitespace().collect::<Vec<_>>(), "")
}

fn answer(folder: &TempDir, model: &str, text: &str) -> serde_json::Value {
    mwp_in(folder.path(), &["solve", text, "--model", model, "--json"], "").succeeds().json()[0]["answer"].clone()
}

#[test]
fn a_run_reports_writes_its_files_and_is_kept() {
    let folder = folder();
    let train = format!("train --recipe bilstm --train mine.csv --out run {TINY}");
    let first = run(&folder, &train).succeeds();
    assert!(first.err.contains("can write: 1.") && first.err.contains("epoch   2"), "{}", first.err);
    assert!(fs::read_to_string(folder.path().join("run/progress.svg")).unwrap().contains("<polyline"));
    assert_eq!(answer(&folder, "run/model.mwp", "Take 5 from 50."), "45");
    run(&folder, &train).fails(2, "--overwrite");
    assert!(!run(&folder, &format!("{train} --resume")).succeeds().err.contains("epoch   1"));
}

#[test]
fn a_printed_recipe_trains_and_a_misspelt_key_does_not() {
    let folder = folder();
    let recipe = mwp(&["recipes", "retrieval"]).succeeds().out;
    fs::write(folder.path().join("good.toml"), &recipe).unwrap();
    fs::write(folder.path().join("bad.toml"), format!("epocs = 3\n{recipe}")).unwrap();
    run(&folder, "train --recipe good.toml --train mine.csv --out good").succeeds();
    run(&folder, "train --recipe bad.toml --train mine.csv --out bad").fails(2, "epocs");
    run(&folder, "train --recipe bilstm --train mine.csv --out bad --set droput=0").fails(2, "droput");
    run(&folder, "train --recipe bilstn --train mine.csv --out bad").fails(2, "bilstm");
    run(&folder, "train --recipe deductive --train mine.csv --out bad --set encoder=../nowhere").fails(2, "no folder");
}

#[test]
fn a_run_may_start_from_the_model_and_the_recipe_in_its_own_folder() {
    let folder = folder();
    run(&folder, &format!("train --recipe bilstm --train mine.csv --out run {TINY}")).succeeds();
    let read = |name: &str| fs::read_to_string(folder.path().join("run").join(name)).unwrap();
    let recipe = read("recipe.toml");
    let again = "train --recipe run/recipe.toml --init run/model.mwp --train mine.csv --out run --overwrite --epochs 1";
    run(&folder, again).succeeds();
    assert!(read("recipe.toml") == recipe && read("recipe-used.toml").contains("epochs = 1\n"));
    assert_eq!(answer(&folder, "run/model.mwp", "Take 5 from 50."), "45");

    fs::write(folder.path().join("run/recipe.toml"), format!("# Mine\n{recipe}")).unwrap();
    run(&folder, "train --recipe retrieval --train mine.csv --out run --overwrite").succeeds();
    assert!(read("recipe.toml").starts_with("# Mine"));
}

#[test]
fn models_of_different_architectures_combine_under_every_rule() {
    let folder = folder();
    run(&folder, &format!("train --recipe bilstm --train mine.csv --out a {TINY}")).succeeds();
    run(&folder, "train --recipe retrieval-cosine --train mine.csv --out b").succeeds();
    for rule in ["max", "sum", "hybrid", "hybrid-confidence"] {
        run(&folder, &format!("ensemble a/model.mwp b/model.mwp --rule {rule} --valid mine.csv --out both.mwp"))
            .succeeds();
        assert_eq!(answer(&folder, "both.mwp", "Share 30 among 5."), "6", "{rule}");
    }
    run(&folder, "ensemble a/model.mwp a/model.mwp --rule hybrid --valid mine.csv --out x.mwp").fails(2, "retrieval");
}

#[test]
fn each_member_of_an_embedded_model_can_be_fine_tuned() {
    let folder = folder();
    fs::write(folder.path().join("zh.csv"), "题目,算式\n有9个桃，吃了2个，还剩几个？,9-2\n").unwrap();
    let (english, chinese) =
        ("Mia had 120 pens and lost 45. How many are left?", "一本书有120页，看了45页，还剩多少页？");
    for (recipe, model, text) in
        [("deductive", "zh", chinese), ("deductive", "en", english), ("deductive-minilm", "en", english)]
    {
        let train =
            format!("train --recipe {recipe} --init embedded:{model} --out tuned --epochs 1 --overwrite --train");
        let (own, other) = if model == "en" { ("mine.csv", "zh.csv") } else { ("zh.csv", "mine.csv") };
        run(&folder, &format!("{train} {other}")).fails(2, "cannot read these problems");
        run(&folder, &format!("{train} {own}")).succeeds();
        assert_eq!(answer(&folder, "tuned/model.mwp", text), "75");
        assert_eq!(answer(&folder, &format!("embedded:{model}"), text), "75");
        let is_large = fs::metadata(folder.path().join("tuned/model.mwp")).unwrap().len() > 12_000_000;
        assert_eq!(is_large, recipe == "deductive-minilm", "the member that suits {recipe} is taken");
    }
}

#[test]
fn a_problem_with_two_answers_counts_once() {
    let folder = folder();
    let both = r#"{"text": "A rug is 3 m by 8 m. Find its area and its perimeter.", "equation": "3 * 8; (3 + 8) * 2"}"#;
    let bare = r#"{"text": "Add 3 to 8.", "answer": 11}"#;
    fs::write(folder.path().join("two.jsonl"), format!("{both}\n{bare}\n")).unwrap();
    let report =
        run(&folder, "train --recipe school --train two.jsonl --valid mine.csv --out run --epochs 1").succeeds().err;
    assert!(report.contains("Training on 1 problems") && report.contains("can write: 1."), "{report}");
}

#[test]
fn an_ensemble_may_remember_fewer_twins_but_never_more() {
    let folder = folder();
    fs::write(folder.path().join("kept.txt"), "Add 1 to 2.\nNever seen 7.\n").unwrap();
    let asked = "question,answer\nAdd 5 to 6.,11\nTake 1 from 4.,3\nNever seen 7.,7\n";
    fs::write(folder.path().join("asked.csv"), asked).unwrap();
    run(&folder, "train --recipe retrieval --train mine.csv --out a").succeeds();
    for (flags, expected) in [("", [true, true, false]), ("--keep-twins-of kept.txt", [true, false, false])] {
        run(&folder, &format!("ensemble a/model.mwp --out one.mwp {flags}")).succeeds();
        run(&folder, "eval asked.csv --model one.mwp --predictions marks.jsonl").succeeds();
        let marks = fs::read_to_string(folder.path().join("marks.jsonl")).unwrap();
        assert_eq!(marks.lines().map(|mark| mark.contains(r#""twin":true"#)).collect::<Vec<_>>(), expected, "{flags}");
    }
}
