//! What users stored with a release opens in every later one.
//!
//! The files in `tests/fixtures/v1` never change. With `MWP_WRITE_FIXTURES=1`, those that are missing are written.

use std::{env, fs};

use mwp::{
    data::Problem,
    model::{Error, Event, Existing, FileFault, ModelFile, Recipe, Training},
};

use crate::{MODELS, common::*, training::interrupt};

fn may_write(name: &str) -> bool {
    let wanted = env::var_os("MWP_WRITE_FIXTURES").is_some() && !fixture(name).exists();
    wanted && fs::create_dir_all(fixture("v1")).is_ok()
}

#[test]
fn a_stored_model_of_each_architecture_still_solves_its_problems() {
    for architecture in catalog().architectures() {
        let name = format!("v1/{}.mwp", architecture.name());
        if may_write(&name) {
            MODELS
                .iter()
                .find(|(_, it)| it.architecture() == architecture.name())
                .unwrap()
                .1
                .write(fixture(&name))
                .unwrap();
        }
        let model = ModelFile::read(fixture(&name)).unwrap();
        assert!(model.has_training_twin("ANN has 1 pens and gets 20 more, how many now"), "{name}");
        assert_solves_all(model, &name);
    }
}

#[test]
fn a_stored_recipe_and_checkpoint_still_resume() {
    let folder = tempfile::tempdir().unwrap();
    if may_write("v1/checkpoint.bin") {
        interrupt(&training(with(tiny("bilstm"), "steps_per_epoch=5 embedding=4 hidden=4")), folder.path());
        for name in ["checkpoint.bin", "recipe.toml"] {
            fs::copy(folder.path().join(name), fixture(&format!("v1/{name}"))).unwrap();
        }
    }
    fs::copy(fixture("v1/checkpoint.bin"), folder.path().join("checkpoint.bin")).unwrap();
    let recipe: Recipe = fs::read_to_string(fixture("v1/recipe.toml")).unwrap().parse().unwrap();
    let mut steps = Vec::new();
    let record = |event: Event<'_>| {
        if let Event::Step { done, .. } = event {
            steps.push(done);
        }
    };
    training(recipe).if_existing(Existing::Resume).run(&catalog(), folder.path(), record).unwrap();
    assert_eq!(steps, [6, 7, 8, 9, 10]);
}

#[test]
fn a_stored_run_goes_on_with_the_tenth_that_it_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("v1/own-tenth/checkpoint.bin"), folder.path().join("checkpoint.bin")).unwrap();
    let recipe = with(fs::read_to_string(fixture("v1/own-tenth/recipe.toml")).unwrap().parse().unwrap(), "epochs=2");
    let twin = |n| Problem::new("", format!("Add {n} and 2.")).with_equation(format!("{n} + 2").parse().unwrap());
    let training = Training::new(recipe).with_data("twins", (3..23).map(twin).collect()).if_existing(Existing::Resume);
    // A new run would part no twins, and learn all 20.
    assert_eq!(training.run(&catalog(), folder.path(), |_| {}).unwrap().provenance().problems, 18);
}

#[test]
fn a_stored_model_with_8_bit_weights_and_significant_numbers_still_solves() {
    let name = "v1/significance-i8.mwp";
    if may_write(name) {
        train(with(tiny("bilstm"), "significance=true storage=i8")).write(fixture(name)).unwrap();
    }
    assert_solves_all(ModelFile::read(fixture(name)).unwrap(), name);
}

#[test]
fn a_truncated_damaged_foreign_or_newer_file_gets_its_own_error() {
    let bytes = MODELS[0].1.to_bytes();
    let fault = |bytes: &[u8]| match ModelFile::from_bytes(bytes) {
        Err(Error::File { fault, .. }) => fault,
        other => panic!("{:?}", other.map(|_| "it opened")),
    };
    for length in (40..bytes.len()).step_by(997) {
        assert!(matches!(fault(&bytes[..length]), FileFault::Damaged(_)), "{length}");
    }
    let mut flipped = bytes.clone();
    flipped[bytes.len() - 100] ^= 1;
    assert!(matches!(fault(&flipped), FileFault::Damaged(_)));
    for foreign in [&b""[..], b"PK\x03\x04", b"{\"text\": \"a problem, not a model, and long enough\"}"] {
        assert!(matches!(fault(foreign), FileFault::Foreign));
    }
    let mut newer = bytes.clone();
    let version = bytes.windows(10).position(|window| window == br#"format\":1"#).unwrap();
    newer[version + 9] = b'2';
    assert!(matches!(fault(&newer), FileFault::Newer { found: 2, supported: 1 }));
    assert!(matches!(fault(&fs::read(fixture("v1/checkpoint.bin")).unwrap()), FileFault::Kind { .. }));
}
