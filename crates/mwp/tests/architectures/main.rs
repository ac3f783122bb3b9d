//! What every architecture must do. That decoders cannot see the future, and that a beam of one is greedy, is tested
//! beside the networks and the search.

#[path = "../common/mod.rs"]
mod common;
mod formats;
mod school;
mod training;

use std::sync::LazyLock;

use common::*;
use mwp::{
    Solver,
    data::Problem,
    ensemble::{Rule, combine, hybrid},
    model::{ModelFile, Prediction, Search, predict_texts},
};
use rayon::prelude::*;

/// A tiny model of each built-in recipe, and those made of others.
static MODELS: LazyLock<Vec<(&str, ModelFile)>> = LazyLock::new(|| {
    let names: Vec<_> = recipe_names().collect();
    // A pool of its own, since other tests wait for this on the global one.
    let pool = rayon::ThreadPoolBuilder::new().build().unwrap();
    let mut models: Vec<_> = pool.install(|| names.into_par_iter().map(|name| (name, train(tiny(name)))).collect());
    let [bilstm, deductive, retrieval] = ["bilstm", "deductive", "retrieval"]
        .map(|wanted| models.iter().find(|(name, _)| *name == wanted).unwrap().1.clone());
    models.push(("ensemble-max", combine(vec![bilstm.clone(), retrieval.clone()], Rule::Max).unwrap()));
    models.push(("ensemble-sum", combine(vec![bilstm.clone(), deductive], Rule::Sum).unwrap()));
    models.push(("hybrid", hybrid(retrieval, bilstm, &problems(), &catalog()).unwrap()));
    models
});

/// The training texts, and some that are longer, shorter or unlike them.
fn texts() -> Vec<String> {
    let others = ["3", "Take half of 0 and 0, then 7 and two more.", "No numbers.", &"Ann has 7 pens. ".repeat(12)];
    problems().iter().map(Problem::text).chain(others).map(str::to_owned).collect()
}

fn predict(model: &ModelFile, texts: &[String], search: Search) -> Vec<Prediction> {
    let results = predict_texts(&*catalog().load(model).unwrap(), texts.iter().map(String::as_str), &search);
    results.into_iter().map(|(_, prediction)| prediction).collect()
}

#[test]
fn the_suite_covers_the_whole_table() {
    for architecture in catalog().architectures() {
        assert!(MODELS.iter().any(|(_, model)| model.architecture() == architecture.name()), "{}", architecture.name());
    }
}

#[test]
fn each_overfits_a_few_problems() {
    for (name, model) in MODELS.iter() {
        assert_solves_all(model.clone(), name);
    }
}

#[test]
fn each_answers_alike_alone_and_in_a_batch() {
    for (name, model) in MODELS.iter() {
        for (text, batched) in texts().into_iter().zip(predict(model, &texts(), Search::default())) {
            assert_eq!(predict(model, &[text], Search::default()), [batched], "{name}");
        }
    }
}

#[test]
fn each_answers_alike_after_saving_and_loading() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for (name, model) in MODELS.iter() {
        model.write(&path).unwrap();
        let read = ModelFile::read(&path).unwrap();
        assert_eq!(predict(&read, &texts(), Search::default()), predict(model, &texts(), Search::default()), "{name}");
        assert!(read.to_bytes() == model.to_bytes(), "{name}");
    }
}

#[test]
fn each_finds_with_a_beam_of_one_what_it_is_sure_of() {
    let best = |prediction: Prediction| prediction.unwrap()[0].answer().clone();
    for (name, model) in MODELS.iter() {
        let answers =
            |search| predict(model, &texts()[..problems().len()], search).into_iter().map(best).collect::<Vec<_>>();
        assert_eq!(answers(Search::with_beam(1)), answers(Search::with_beam(8)), "{name}");
        assert_eq!(answers(Search::with_beam(1).constrained(false)), answers(Search::with_beam(1)), "{name}");
    }
}

#[test]
fn each_gives_equations_worth_its_answers_and_confidences_that_fall() {
    for (name, model) in MODELS.iter() {
        let solver = Solver::new(model.clone(), &catalog()).unwrap().with_alternatives(9);
        for solution in solver.solve_all(texts()).into_iter().flatten() {
            let operands: Vec<_> = solution.quantities().iter().map(|quantity| quantity.written().clone()).collect();
            let value = solution.answer().number();
            assert_eq!(solution.template().evaluate(&operands).ok().as_ref(), value, "{name}");
            assert!(solution.steps().last().is_none_or(|step| Some(step.result()) == value), "{name}");
            let others = solution.alternatives().iter().map(|other| other.confidence());
            let confidences: Vec<_> = [1.0, solution.confidence()].into_iter().chain(others).chain([0.0]).collect();
            assert!(confidences.is_sorted_by(|a, b| a >= b), "{name}: {confidences:?}");
        }
    }
}

#[test]
fn a_seq2seq_model_learns_under_every_set_of_rules() {
    ["none", "se", "oe", "eb", "se,oe", "t-rnn", "canonical"].into_par_iter().for_each(|rules| {
        assert_solves_all(train(with(tiny("bilstm"), &format!("rules={rules}"))), rules);
    });
}

#[test]
fn a_member_that_reads_only_digits_is_restated_over_all_the_quantities() {
    let member = |wanted: &str| MODELS.iter().find(|(name, _)| *name == wanted).unwrap().1.clone();
    let model = combine(vec![member("retrieval"), member("retrieval"), member("deductive")], Rule::Sum).unwrap();
    let text = "Three times over: Ann has 7 pens and gets 5 more. How many now?";
    let candidates = predict(&model, &[text.to_owned()], Search::default()).remove(0).unwrap();
    assert_eq!(candidates[0].template().to_string(), "n2 + n3");
}
