//! Another backend against `flex`, for every architecture. `.ci/backends` runs this with `MWP_DEVICE` set.

mod common;

use std::{env, sync::LazyLock};

use common::*;
use itertools::Itertools;
use mwp::{
    Device, DeviceError,
    data::Problem,
    model::{Candidate, Catalog, Event, ModelFile, Search, Training, predict_texts},
};

static OTHER: LazyLock<Catalog> = LazyLock::new(|| {
    let name = env::var("MWP_DEVICE").expect("MWP_DEVICE must name the device to check");
    mwp::catalog(&name.parse().unwrap_or_else(|error| panic!("{error}")))
});

/// Of different lengths, quantities and numbers of steps. Unoptimized, each takes long on a software GPU.
fn few_problems() -> Vec<Problem> {
    problems()[3..6].to_vec()
}

/// The candidates for all of [`few_problems`], searched as one batch.
fn candidates(model: &ModelFile, catalog: &Catalog) -> Vec<Candidate> {
    let (solver, problems) = (catalog.load(model).unwrap(), few_problems());
    let results = predict_texts(&*solver, problems.iter().map(Problem::text), &Search::with_beam(3));
    results.into_iter().flat_map(|(_, prediction)| prediction.unwrap()).collect()
}

#[track_caller]
fn assert_same_scores(model: &ModelFile, label: &str) {
    let differences =
        candidates(model, &catalog()).into_iter().zip_eq(candidates(model, &OTHER)).map(|(cpu, other)| {
            assert_eq!(cpu.template(), other.template(), "{label}");
            (cpu.log_probability().unwrap_or(0.0) - other.log_probability().unwrap_or(0.0)).abs()
        });
    let largest = differences.max_by(f32::total_cmp).unwrap();
    println!("{label}: log-probabilities differ by {largest:.1e} at most");
    assert!(largest < 1e-4, "{label}");
}

/// The model after a few steps, and after each epoch its loss without dropout.
fn train_on(catalog: &Catalog, name: &str) -> (ModelFile, Vec<f64>) {
    let recipe = with(tiny(name), "epochs=2 steps_per_epoch=2 warmup_steps=0 learning_rate=0.003 dropout=0.1");
    let training = Training::new(recipe).with_data("tiny", few_problems()).with_validation(few_problems());
    let mut losses = Vec::new();
    let record = |event: Event<'_>| {
        if let Event::Epoch(metrics) = event {
            losses.extend(metrics.validation_loss);
        }
    };
    (training.run(catalog, tempfile::tempdir().unwrap(), record).unwrap(), losses)
}

#[test]
fn a_stored_model_of_each_architecture_gives_the_same_scores() {
    for architecture in catalog().architectures() {
        let name = format!("v1/{}.mwp", architecture.name());
        assert_same_scores(&ModelFile::read(fixture(&name)).unwrap(), &name);
    }
}

/// Every backend draws the same weights and dropout, so equal losses show equal gradients and updates.
#[test]
fn a_few_steps_of_each_recipe_lower_the_loss_as_on_flex() {
    for name in recipe_names() {
        let ((_, expected), (model, losses)) = (train_on(&catalog(), name), train_on(&OTHER, name));
        println!("{name}: losses {losses:.5?}, on flex {expected:.5?}");
        // Retrieval has no weights, and so no loss.
        assert!(model.weight_names().all(|weight| model.weight(weight).is_none()) || losses[1] < losses[0], "{name}");
        assert!(losses.iter().zip_eq(&expected).all(|(a, b)| (a - b).abs() < 1e-3 * b), "{name}");
        assert_same_scores(&model, name);
    }
}

#[test]
fn a_card_that_is_not_there_is_refused_with_the_feature() {
    let error = "tch-cuda:99".parse::<Device>().unwrap_err();
    println!("{error}");
    assert!(matches!(error, DeviceError::Failed { feature: "tch", .. } | DeviceError::NotBuilt { feature: "tch", .. }));
}
