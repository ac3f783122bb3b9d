//! The promises of a training run.

use std::{fs, panic, path::Path};

use mwp::{
    Solver,
    data::{Generator, Problem},
    model::{Error, Event, Existing, ModelFile, Recipe, Training},
};

use crate::common::*;

/// With dropout, a classifier of numbers and several batches in a pass, so that all randomness is in play.
fn noisy() -> Recipe {
    with(tiny("bilstm"), "epochs=3 steps_per_epoch=5 batch_size=3 dropout=0.3 significance=true")
}

fn run(training: &Training, folder: &Path) -> Result<ModelFile, Error> {
    training.run(&catalog(), folder, |_| {})
}

/// Stops in the middle of the second epoch, as a kill would.
pub fn interrupt(training: &Training, folder: &Path) {
    let stop = |event: Event<'_>| {
        if let Event::Step { done: 8, .. } = event {
            panic::resume_unwind(Box::new(()));
        }
    };
    assert!(panic::catch_unwind(panic::AssertUnwindSafe(|| training.run(&catalog(), folder, stop))).is_err());
}

#[test]
fn a_resumed_run_ends_on_the_bytes_of_an_unbroken_one_and_another_seed_does_not() {
    let [whole, broken, other] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let expected = run(&training(noisy()), whole.path()).unwrap().to_bytes();
    interrupt(&training(noisy()), broken.path());
    assert!(!broken.path().join("model.mwp").exists());
    let resumed = training(noisy()).if_existing(Existing::Resume);
    let mut steps = 0;
    let model =
        resumed.run(&catalog(), broken.path(), |event| steps += usize::from(matches!(event, Event::Step { .. })));
    assert_eq!((model.unwrap().to_bytes() == expected, steps), (true, 10));
    assert_eq!(fs::read_to_string(broken.path().join("metrics.jsonl")).unwrap().lines().count(), 3);

    let reseeded = run(&training(noisy()).with_seed(2), other.path()).unwrap();
    assert_ne!(reseeded.weight("output.weight"), ModelFile::from_bytes(&expected).unwrap().weight("output.weight"));
}

#[test]
fn several_threads_give_the_same_model_every_time() {
    let many = || {
        Training::new(with(noisy(), "batch_size=32 significance=false")).with_data("tiny", vec![problems(); 5].concat())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let bytes = || pool.install(|| run(&many(), tempfile::tempdir().unwrap().path())).unwrap().to_bytes();
    assert!(bytes() == bytes());
}

#[test]
fn a_run_is_never_replaced_unasked_nor_resumed_with_other_settings() {
    let folder = tempfile::tempdir().unwrap();
    let quick = || with(noisy(), "significance=false");
    let first = run(&training(quick()), folder.path()).unwrap().to_bytes();
    assert!(matches!(run(&training(quick()), folder.path()), Err(Error::RunExists(_))));
    for changed in [training(with(quick(), "dropout=0.1")), training(quick()).with_seed(9), training(tiny("retrieval"))]
    {
        assert!(matches!(run(&changed.if_existing(Existing::Resume), folder.path()), Err(Error::RunDiffers { .. })));
    }
    let misspelt = training(with(quick(), "hiden=8")).if_existing(Existing::Overwrite);
    assert!(run(&misspelt, folder.path()).unwrap_err().to_string().contains("hiden"));
    assert!(fs::read(folder.path().join("model.mwp")).unwrap() == first);
    assert!(
        run(&training(quick()).with_seed(9).if_existing(Existing::Overwrite), folder.path()).unwrap().to_bytes()
            != first
    );
}

#[test]
fn a_finished_model_stays_until_its_successor_is_finished() {
    let folder = tempfile::tempdir().unwrap();
    let stored = || fs::read(folder.path().join("model.mwp")).unwrap();
    let first = run(&training(with(noisy(), "epochs=1")), folder.path()).unwrap();
    interrupt(&training(noisy()).if_existing(Existing::Resume), folder.path());
    assert!(stored() == first.to_bytes());

    // This one stops in its first epoch, so only the old model could pass for its result.
    let tuning =
        |existing| training(with(noisy(), "steps_per_epoch=9")).starting_from(first.clone()).if_existing(existing);
    interrupt(&tuning(Existing::Overwrite), folder.path());
    assert!(stored() == first.to_bytes());
    let draft = folder.path().join(".mwp-killed.part");
    fs::write(&draft, "half").unwrap();
    let tuned = run(&tuning(Existing::Resume), folder.path()).unwrap();
    assert!(stored() == tuned.to_bytes() && tuned.provenance().data.len() == 2 && !draft.exists());
}

#[test]
fn a_run_is_not_resumed_on_other_data_of_the_same_name() {
    let mut relabelled = problems();
    relabelled[0] = relabelled[0].clone().with_answer(0.into());
    for recipe in [with(noisy(), "significance=false"), tiny("retrieval")] {
        let folder = tempfile::tempdir().unwrap();
        let resume = |problems| {
            run(&Training::new(recipe.clone()).with_data("tiny", problems).if_existing(Existing::Resume), folder.path())
        };
        resume(problems()).unwrap();
        for _ in ["with its checkpoint", "without"] {
            assert!(resume(problems()).is_ok());
            assert!(matches!(resume(relabelled.clone()), Err(Error::RunDiffers { .. })));
            let _ = fs::remove_file(folder.path().join("checkpoint.bin"));
        }
    }
}

#[test]
fn the_epoch_that_is_kept_is_the_best_on_the_validation_problems() {
    // A model that starts out right on these unlearns them.
    let text = problems()[0].text().to_owned();
    let relabelled = vec![Problem::new("1", text).with_equation("7 * 5".parse().unwrap())];
    let training = Training::new(with(tiny("deductive"), "epochs=30 steps_per_epoch=2 learning_rate=0.002"))
        .with_data("mine", relabelled)
        .with_validation(problems())
        .starting_from(train(tiny("deductive")));
    let mut accuracies = Vec::new();
    let record = |event: Event<'_>| {
        if let Event::Epoch(metrics) = event {
            accuracies.push(metrics.validation_accuracy);
        }
    };
    let model = training.run(&catalog(), tempfile::tempdir().unwrap(), record).unwrap();
    assert!(accuracies[0] == 1.0 && accuracies[29] < 1.0, "{accuracies:?}");
    assert_eq!(model.provenance().epoch, accuracies.iter().rposition(|&it| it == 1.0).map(|index| index + 1));
    assert_solves_all(model, "the best epoch");
}

#[test]
fn a_run_validates_on_no_twin_of_what_it_learns_and_counts_those_problems_as_seen() {
    // Each story has an equation of its own, so retrieval is right only on the twin of a problem that it holds.
    let story = |(n, name): (usize, String)| {
        let equation = format!("{} + 2{}", n + 3, " + 1".repeat(name.len()));
        Problem::new("", format!("{name} has {} and 2.", n + 3)).with_equation(equation.parse().unwrap())
    };
    let names = (1..=10).map(|length| "a".repeat(length));
    let all: Vec<_> = (0..4).flat_map(|n| names.clone().map(move |name| (n, name))).map(story).collect();
    let training = Training::new(tiny("retrieval")).with_data("twins", all.clone());
    let model = run(&training, tempfile::tempdir().unwrap().path()).unwrap();
    let marks = Solver::new(model.clone(), &catalog()).unwrap().evaluate(&all);
    assert_eq!(marks.iter().filter(|mark| !mark.is_right()).count(), 4);
    assert!(all.iter().all(|problem| model.has_training_twin(problem.text())));
}

#[test]
fn a_small_file_is_learnt_under_the_defaults() {
    let small: Vec<_> = Generator::new().problems(5).take(50).map(Result::unwrap).collect();
    let training = Training::new(mwp::recipe("school").unwrap()).with_data("small", small.clone());
    let model = run(&training, tempfile::tempdir().unwrap().path()).unwrap();
    let marks = Solver::new(model, &catalog()).unwrap().evaluate(&small);
    let right = marks.iter().filter(|mark| mark.is_right()).count();
    assert!(right >= 40, "{right} of 50");
}

#[test]
fn label_smoothing_leaves_a_model_less_sure_of_what_it_has_learnt() {
    let sureness = |changes| {
        let mut model = train(with(tiny("bilstm"), changes));
        model.set_calibration(Default::default());
        Solver::new(model, &catalog()).unwrap().solve(problems()[0].text()).unwrap().confidence()
    };
    assert!(sureness("label_smoothing=0.2") < 0.8 && sureness("label_smoothing=0") > 0.9);
}

#[test]
fn fine_tuning_starts_from_the_given_weights() {
    let start = train(tiny("deductive"));
    let text = "Ann has 7 pens and gets 5 more. How many now?";
    let tune = |changes| {
        let relabelled = vec![Problem::new("1", text).with_equation("7 * 5".parse().unwrap())];
        let training =
            Training::new(with(tiny("deductive"), changes)).with_data("mine", relabelled).starting_from(start.clone());
        run(&training, tempfile::tempdir().unwrap().path()).unwrap()
    };
    assert_solves_all(tune("epochs=1 steps_per_epoch=1 learning_rate=1e-6"), "barely tuned");
    let tuned = tune("epochs=1");
    assert_eq!(tuned.provenance().data, ["tiny", "mine"]);
    assert_eq!(*Solver::new(tuned, &catalog()).unwrap().solve(text).unwrap().answer(), 35.into());
}

#[test]
fn insignificant_numbers_are_dropped_and_the_equation_still_counts_them() {
    let model = train(with(tiny("bilstm"), "significance=true"));
    let solution = Solver::new(model, &catalog()).unwrap().solve(problems()[6].text()).unwrap();
    assert_eq!(solution.template().to_string(), "n2 - n3");
}

#[test]
fn unusable_runs_are_refused_with_their_cause() {
    let refusal = |training: Training| run(&training, tempfile::tempdir().unwrap().path()).unwrap_err().to_string();
    let unlabelled = Training::new(tiny("bilstm")).with_data("x", vec![Problem::new("1", "Add 1 and 2.")]);
    assert!(refusal(unlabelled).contains("none of the 1 training problems"));
    assert!(refusal(training(with(tiny("bilstm"), "hidden=0"))).contains("zero"));
    assert!(refusal(training(with(tiny("bilstm"), "hidden=100000000"))).contains("limit"));
    assert!(refusal(training(with(tiny("bilstm"), "architecture=other"))).contains("unknown architecture"));
    assert!(refusal(training(with(tiny("transformer"), "learning_rate=1e30 clip=0"))).contains("learning_rate"));
}
