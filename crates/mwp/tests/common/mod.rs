//! Tiny recipes and problems, for the tests of every architecture.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::path::PathBuf;

use mwp::{
    Device, Solver,
    data::Problem,
    model::{Catalog, ModelFile, Recipe, Training},
};

/// The sizes that make an architecture tiny. A new architecture gets a row here.
fn tiny_sizes(architecture: &str) -> &'static str {
    match architecture {
        "recurrent" => "embedding=16 hidden=32 layers=1",
        "convs2s" => "width=24 encoder_layers=2 decoder_layers=2",
        "transformer" => "width=24 layers=1 heads=2 key_size=6 value_size=8 expansion=2",
        "t-rnn" => {
            "embedding=16 hidden=32 layers=1 answer_embedding=8 answer_hidden=16 answer_layers=1 \
             groups.answer.learning_rate=0.05"
        }
        "classifier" => "embedding=16 hidden=16 layers=1",
        "deductive" => "embedding=16 hidden=24 width=16",
        "retrieval" => "",
        other => panic!("`{other}` needs a row in `tiny_sizes`"),
    }
}

/// A built-in recipe, small and quick enough to learn [`problems`] in a moment.
pub fn tiny(name: &str) -> Recipe {
    let mut recipe = mwp::recipe(name).unwrap();
    if name.ends_with("-minilm") {
        recipe.set("encoder", concat!(env!("CARGO_MANIFEST_DIR"), "/../mwp-deductive/tests/tiny-bert")).unwrap();
        recipe.set("groups.bert.learning_rate", "0.003").unwrap();
    }
    let schedule = "epochs=2 steps_per_epoch=100 batch_size=8 dropout=0 learning_rate=0.01 warmup_steps=5 patience=0";
    let sizes = tiny_sizes(recipe.architecture());
    with(recipe, &format!("{schedule} significance=false {sizes}"))
}

/// The recipe with `KEY=VALUE` changes.
pub fn with(mut recipe: Recipe, changes: &str) -> Recipe {
    for (key, value) in changes.split_whitespace().map(|change| change.split_once('=').unwrap()) {
        recipe.set(key, value).unwrap();
    }
    recipe
}

pub fn recipe_names() -> impl Iterator<Item = &'static str> {
    mwp::recipes().iter().map(|recipe| recipe.name())
}

pub fn problems() -> Vec<Problem> {
    let rows = [
        ("Ann has 7 pens and gets 5 more. How many now?", "7 + 5"),
        ("A jug held 19 cups until 6 were poured away. How many are left?", "19 - 6"),
        ("There are 8 boxes with 9 eggs each. How many eggs?", "8 * 9"),
        ("Share 42 nuts equally among 6 squirrels. How many does each get?", "42 / 6"),
        ("Of 50 tickets 14 are lost and the rest go to 9 clubs. How many for a club?", "(50 - 14) / 9"),
        ("Buy 5 hats at 6 coins and a scarf at 11 coins. What is the cost?", "5 * 6 + 11"),
        ("In room 17 a class needs 31 chairs but has 12. How many are missing?", "31 - 12"),
        ("5个篮子一共装了40个桃，平均每个篮子装几个？", "40 / 5"),
    ];
    let problem = |(id, (text, equation)): (usize, (&str, &str))| {
        Problem::new(id.to_string(), text).with_equation(equation.parse().unwrap())
    };
    rows.into_iter().enumerate().map(problem).collect()
}

pub fn catalog() -> Catalog {
    mwp::catalog(&Device::default())
}

pub fn training(recipe: Recipe) -> Training {
    Training::new(recipe).with_data("tiny", problems())
}

pub fn train(recipe: Recipe) -> ModelFile {
    training(recipe).run(&catalog(), tempfile::tempdir().unwrap(), |_| {}).unwrap()
}

pub fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures", name].iter().collect()
}

#[track_caller]
pub fn assert_solves_all(model: ModelFile, label: &str) {
    let solver = Solver::new(model, &catalog()).unwrap();
    for problem in problems() {
        let answer = solver.solve(problem.text()).ok().map(|solution| solution.answer().clone());
        assert_eq!(
            answer,
            problem.equation().unwrap().evaluate(&[]).ok().map(Into::into),
            "{label}: {}",
            problem.text()
        );
    }
}
