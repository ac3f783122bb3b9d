//! T-RNN's switches, ranking, stages and word vectors, on a few made-up problems.

use std::fs;

use itertools::Itertools;
use mwp_data::Problem;
use mwp_model::{
    Architecture, Candidate, Catalog, Error, Failure, ModelFile, Recipe, Search, Solver, Training, is_right,
    layers::Device, predict_texts,
};
use mwp_recursive::{Classifier, TRnn};

const STORIES: [(&str, &str); 6] = [
    ("Add 12 apples to 3 more", "12 + 3"),
    ("Remove from 12 apples just 3 pears", "12 - 3"),
    ("Share 12 cakes among 3 boys", "12 / 3"),
    ("Square plots of 12 metres raised to 2 powers", "12 ^ 2"),
    ("Fill 3 boxes using 5 red and 7 blue pens", "3 * (5 + 7)"),
    ("Nothing happens with 12 stones", "12"),
];
const T_RNN: &str = "architecture = 't-rnn'
    [model]
    answer_embedding = 16
    answer_hidden = 16
    answer_layers = 1";

fn problem((text, equation): (&str, &str)) -> Problem {
    Problem::new(text, text).with_equation(equation.parse().unwrap())
}

fn catalog() -> Catalog {
    let catalog = Catalog::new(&Device::flex()).with(Architecture::neural::<TRnn>("t-rnn"));
    catalog.with(Architecture::neural::<Classifier>("classifier"))
}

fn training(recipe: &str, changes: &[(&str, &str)]) -> Result<Training, Error> {
    let mut recipe: Recipe = recipe.parse()?;
    let sizes = [("embedding", "16"), ("hidden", "16"), ("layers", "1")];
    let schedule = [("epochs", "1"), ("steps_per_epoch", "80"), ("dropout", "0.0"), ("learning_rate", "0.02")];
    for (key, value) in sizes.iter().chain(&schedule).chain(changes) {
        recipe.set(key, value)?;
    }
    Ok(Training::new(recipe).with_data("stories", STORIES.map(problem).to_vec()))
}

fn run(training: Training) -> Result<ModelFile, Error> {
    training.run(&catalog(), tempfile::tempdir().unwrap().path(), |_| {})
}

fn train(recipe: &str, changes: &[(&str, &str)]) -> Result<ModelFile, Error> {
    run(training(recipe, changes)?)
}

fn solver(recipe: &str, changes: &[(&str, &str)]) -> Box<dyn Solver> {
    catalog().load(&train(recipe, changes).unwrap()).unwrap()
}

fn solve(solver: &dyn Solver, text: &str, search: Search) -> Result<Vec<Candidate>, Failure> {
    predict_texts(solver, [text], &search).remove(0).1
}

#[test]
fn each_ablation_learns_without_the_weights_that_it_removes() {
    let parts = ["answer.encoder", "answer.attention"];
    // Without the BiLSTM a quantity attends mostly to itself. With no context at all, half would be right.
    let cases = [("rules", "none", [true, true], 0.99), ("bilstm", "false", [false, true], 0.5)];
    for (key, value, kept, floor) in cases.into_iter().chain([("self_attention", "false", [true, false], 0.99)]) {
        let file = train(T_RNN, &[(key, value)]).unwrap();
        assert_eq!(parts.map(|part| file.weight_names().any(|name| name.starts_with(part))), kept, "{key}");
        assert!(file.provenance().validation_accuracy > Some(floor), "{key}");
    }
}

#[test]
fn an_ablation_reuses_the_skeleton_predictor_and_learns_its_own_operators() {
    let whole = train(T_RNN, &[]).unwrap();
    let frozen = ("groups.skeleton.learning_rate", "0");
    let reusing = |changes: &[(&str, &str)]| training(T_RNN, changes).unwrap().reusing(whole.clone());
    let ablated = run(reusing(&[frozen, ("self_attention", "false")])).unwrap();
    // No story uses a constant, so their vectors stay as they start.
    for name in ablated.weight_names().filter(|name| !name.starts_with("answer.constants")) {
        let is_same = ablated.weight(name).unwrap().data() == whole.weight(name).unwrap().data();
        assert_eq!(is_same, name.starts_with("skeleton."), "{name}");
    }
    assert_eq!(ablated.provenance().validation_accuracy, Some(1.0));

    let more = vec![problem(("Halve 8 plums for 2 girls", "8 / 2"))];
    let refusals = [
        (reusing(&[]), "freezes no weight"),
        (reusing(&[frozen]).with_data("more", more), "vocabularies differ"),
        (reusing(&[frozen, ("layers", "2")]), "cannot be reused"),
        (reusing(&[frozen, ("hidden", "8")]), "cannot be reused"),
        (training("architecture = 'classifier'", &[]).unwrap().reusing(whole.clone()), "it is a `t-rnn`"),
    ];
    for (training, reason) in refusals {
        let error = run(training).err().unwrap().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn skeletons_and_operators_are_ranked_jointly_unless_the_search_is_the_papers() {
    // Barely trained, so that the skeletons are close.
    let solver = solver(T_RNN, &[("steps_per_epoch", "12")]);
    let mut second_thoughts = 0;
    for (text, _) in STORIES {
        let candidates = solve(&*solver, text, Search::with_beam(64)).unwrap();
        let probabilities = candidates.iter().map(|it| it.log_probability().unwrap().exp()).collect_vec();
        assert!(probabilities.is_sorted_by(|a, b| a >= b) && probabilities.iter().sum::<f32>() <= 1.0001);
        let runs = candidates.iter().map(|it| it.template().skeleton()).dedup().collect_vec();
        second_thoughts += usize::from(!runs.iter().all_unique());

        let as_in_the_paper = solve(&*solver, text, Search::with_beam(64).constrained(false)).unwrap_or_default();
        assert!(as_in_the_paper.iter().map(|it| it.template().skeleton()).all_equal());
    }
    assert!(second_thoughts > 0, "one skeleton's fillings should lie between another's");
}

#[test]
fn a_wrong_answer_is_blamed_on_its_stage() {
    let solver = solver(T_RNN, &[]);
    let checks = |label: &str| {
        let problem = problem((STORIES[0].0, label));
        let (reading, prediction) = predict_texts(&*solver, [problem.text()], &Search::default()).remove(0);
        solver.diagnose(&problem, &reading.unwrap(), &prediction)
    };
    let alone = "operators_on_labelled_skeleton";
    assert_eq!(checks("3 + 12"), [("skeleton", true), ("operators", true), (alone, true)]);
    assert_eq!(checks("12 * 3"), [("skeleton", true), ("operators", false), (alone, false)]);
    assert_eq!(checks("12"), [("skeleton", false), (alone, true)]);
}

#[test]
fn a_classifier_passes_over_equations_with_too_many_quantities_only_when_constrained() {
    for hops in ["0", "2"] {
        let solver = solver("architecture = 'classifier'", &[("hops", hops)]);
        for story in STORIES {
            assert!(is_right(solve(&*solver, story.0, Search::default()).unwrap()[0].answer(), &problem(story)));
        }
        let short = "Fill 3 boxes using 5 red and blue pens";
        assert_eq!(solve(&*solver, short, Search::default().constrained(false)), Err(Failure::IllFormed));
        assert_eq!(solve(&*solver, short, Search::default()).unwrap().len(), 5);
    }
}

#[test]
fn vectors_from_a_file_start_the_model_which_then_needs_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glove.txt");
    fs::write(&path, "plums 1 0 0 0\napples 0.25 -0.25 -0.25 0.25\n").unwrap();
    let mut changes = vec![("vectors", path.to_str().unwrap()), ("groups.skeleton.words.learning_rate", "0.0")];
    let error = train(T_RNN, &changes).err().unwrap().to_string();
    assert!(error.ends_with("glove.txt: line 1 has 4 numbers, but `embedding` is 16"), "{error}");

    changes.extend([("embedding", "4"), ("steps_per_epoch", "1")]);
    let file = train(T_RNN, &changes).unwrap();
    let table = file.weight("skeleton.words.weight").unwrap();
    assert_eq!(table.data().chunks(4).filter(|row| *row == [1.0, -1.0, -1.0, 1.0]).count(), 1);
    drop(folder);
    assert!(catalog().load(&file).is_ok());
}
