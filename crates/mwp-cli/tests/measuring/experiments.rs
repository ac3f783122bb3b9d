use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    thread,
    time::Duration,
};

use crate::{counts, folder, mwp, parse, read};

const DATA: &str = "[data.toy]\nfolds = [0, 1]\ntrain = 'train.jsonl'\ntest = 'test{fold}.jsonl'\n";
const RUNS: &str = "
[[run]]
recipe = 'retrieval'
vary = { similarity = ['jaccard', 'cosine'] }

[[run]]
name = 'both'
members = ['retrieval-jaccard', 'retrieval-cosine']

[[table]]
name = 'main'
title = 'A <b> | c'
details = true
columns = [{ title = 'Toy', data = 'toy' }]
rows = [
    { title = 'Jaccard', run = 'retrieval-jaccard', paper = [60.25] },
    { title = 'Both', run = 'both', against = 'retrieval-cosine', paper = [nan] },
    { title = 'Sums', run = 'retrieval-jaccard', figure = 'template:n2+n1' },
    { title = 'Alone', run = 'retrieval-jaccard', figure = 'unlike:retrieval-cosine' },
]
";
const SINGLE: &str = "[data.toy]\ntrain = 'train.jsonl'\ntest = 'test0.jsonl'\n[[run]]\nrecipe = 'retrieval'\n";
const COMMAND: &str = "experiment grid.toml --out out";

fn define(folder: &Path, text: &str) {
    fs::write(folder.join("grid.toml"), text).unwrap();
}

#[test]
fn a_grid_runs_in_parts_and_its_tables_need_no_models() {
    let folder = folder();
    let at = folder.path();
    define(at, &format!("{DATA}{RUNS}"));
    assert!(mwp(at, &format!("{COMMAND} --only retrieval-jaccard,toy/both.fold0"), 0).1.contains("Jobs done: 4."));
    let page = read(at, "out/tables.md");
    assert!(page.contains("| Jaccard | 66.7 (30.0–90.3) | 60.25 | 33.3 | 66.7 |"), "{page}");
    assert!(
        page.contains("| Both | not run (1 of 2 jobs done) | – |") && page.contains("| Alone | not run |"),
        "{page}"
    );
    assert!(page.contains(r"## A \<b\> \| c") && read(at, "out/plots/main.svg").contains("A &lt;b&gt; | c"));

    assert!(mwp(at, COMMAND, 0).1.contains("Jobs done: 2."));
    assert!(read(at, "out/tables.md").contains("| +0.0 (p = 1.000) |"));
    let tables = read(at, "out/tables.json");
    let cell = |row: usize| counts(&parse(&tables)["tables"][0]["rows"][row]["cells"][0]["ours"]["seeds"][0]);
    assert_eq!([0, 1, 2, 3].map(cell), [(4, 6), (4, 6), (3, 3), (0, 6)]);

    fs::remove_dir_all(at.join("out/models")).unwrap();
    fs::remove_file(at.join("out/tables.json")).unwrap();
    assert!(mwp(at, COMMAND, 0).1.contains("Jobs done: 0."));
    assert_eq!(read(at, "out/tables.json"), tables);
}

#[test]
#[cfg(unix)]
fn listed_commands_run_alone_from_any_folder_and_members_come_first() {
    let folder = folder();
    let at = folder.path();
    define(at, &format!("{DATA}{RUNS}"));
    for expected in [2, 1, 0] {
        let (list, _) = mwp(at, &format!("{COMMAND} --list --only toy/both.fold1"), 0);
        assert_eq!(list.lines().count(), expected, "{list}");
        for line in list.lines().rev() {
            assert_cmd::Command::new("sh").args(["-c", line]).assert().success();
        }
    }
    assert_eq!(parse(&read(at, "out/toy/both.fold1.json"))["verdicts"], "11");
}

#[test]
fn a_failed_job_stops_only_those_that_need_it_and_a_trained_model_is_never_lost() {
    let folder = folder();
    let at = folder.path();
    let grid = |hidden: usize| {
        format!(
            "[data.toy]\ntrain = 'train.jsonl'\ntest = 'test0.jsonl'
             [[run]]\nname = 'misspelt'\nrecipe = 'bilstm'\nset = {{ hiden = 4 }}
             [[run]]\nrecipe = 'bilstm'
             set = {{ epochs = 2, significance = false, model = {{ embedding = 4, hidden = {hidden}, layers = 1 }} }}
             [[run]]\nname = 'both'\nmembers = ['misspelt', 'bilstm']"
        )
    };
    define(at, &grid(4));
    let (_, said) = mwp(at, COMMAND, 1);
    assert!(said.contains("hiden") && said.contains("it needs toy/misspelt, which is not finished"), "{said}");
    assert!(said.contains("Jobs done: 1. Failed: 2."), "{said}");
    let record = read(at, "out/toy/bilstm.json");
    assert_eq!(parse(&record)["training"]["epochs"], 2);

    // Broken off after training: the same seconds show that it is not trained again.
    fs::remove_file(at.join("out/toy/bilstm.json")).unwrap();
    mwp(at, &format!("{COMMAND} --only bilstm"), 0);
    assert_eq!(read(at, "out/toy/bilstm.json"), record);

    define(at, &grid(8));
    assert!(mwp(at, &format!("{COMMAND} --only bilstm"), 1).1.contains("holds a model of other settings"));
    assert!(read(at, "out/tables.md").contains("| toy/bilstm | test0.jsonl | – | not run |"));
}

#[test]
fn a_run_that_reuses_another_waits_for_it_and_is_outdated_with_it() {
    let folder = folder();
    let at = folder.path();
    let grid = |epochs: usize| {
        format!(
            "set = {{ epochs = 1, significance = false, embedding = 4, hidden = 4, layers = 1 }}
             [data.toy]\ntrain = 'train.jsonl'\ntest = 'test0.jsonl'
             [[run]]\nrecipe = 'bilstm'\nset = {{ epochs = {epochs} }}
             [[run]]\nname = 'again'\nrecipe = 'bilstm'\nreuse = 'bilstm'\nset = {{ groups.words.learning_rate = 0 }}"
        )
    };
    define(at, &grid(2));
    assert!(mwp(at, &format!("{COMMAND} --only again --jobs 2"), 0).1.contains("Jobs done: 2."));
    let words = |run: &str| {
        let model = mwp::model::ModelFile::read(at.join(format!("out/models/toy/{run}/model.mwp"))).unwrap();
        model.weight("words.weight").unwrap().data().to_vec()
    };
    assert_eq!(words("again"), words("bilstm"));

    define(at, &grid(3));
    mwp(at, &format!("{COMMAND} --tables"), 0);
    assert!(read(at, "out/tables.md").contains("| toy/again | test0.jsonl | – | not run |"));
}

/// The records are written out, so this also holds their format still.
#[test]
fn seeds_are_averaged_and_do_not_narrow_the_interval() {
    let folder = folder();
    let at = folder.path();
    define(at, "seeds = [1, 2]\n[data.toy]\ntrain = 'a'\ntest = 'b'\n[[run]]\nrecipe = 'dns'");
    fs::create_dir_all(at.join("out/toy")).unwrap();
    for (name, seed, right) in [("dns", 1, 40), ("dns.seed2", 2, 60)] {
        let record = format!(
            r#"{{"definition":{{"recipe":"dns","set":{{}},"train":["a"],"valid":[],"test":["b"],"seed":{seed}}},
                "training":{{"epochs":9,"chosen_epoch":7,"seconds":45.0,"threads":1,"device":"flex"}},
                "verdicts":"","figures":{{"answers":[{right},100]}}}}"#
        );
        fs::write(at.join(format!("out/toy/{name}.json")), record).unwrap();
    }
    mwp(at, &format!("{COMMAND} --tables"), 0);
    let page = read(at, "out/tables.md");
    assert!(
        page.contains("| toy/dns | b | 100 | 50.0 (40.6–59.4) | – | – | – | 1: 40.0, 2: 60.0 | 9 | 1.5 | flex |"),
        "{page}"
    );
}

#[test]
fn an_ensemble_is_replayed_from_predictions_that_fit_the_data() {
    let folder = folder();
    let at = folder.path();
    let replay = format!("{COMMAND} --replay");
    define(at, &format!("{DATA}{RUNS}"));
    assert!(mwp(at, &replay, 1).1.contains("it needs toy/retrieval-jaccard.fold0, which is not finished"));
    mwp(at, COMMAND, 0);
    let of_models = read(at, "out/toy/both.fold0.jsonl");
    let forget = || ["json", "jsonl"].map(|it| fs::remove_file(at.join(format!("out/toy/both.fold0.{it}"))).unwrap());
    forget();
    fs::remove_dir_all(at.join("out/models")).unwrap();
    assert!(mwp(at, &replay, 0).1.contains("Jobs done: 1."));
    assert_eq!(read(at, "out/toy/both.fold0.jsonl"), of_models);

    forget();
    const PREDICTIONS: &str = "out/toy/retrieval-jaccard.fold0.jsonl";
    let problems = read(at, PREDICTIONS);
    let changes = [
        (problems.replacen(r#""31""#, r#""32""#, 1), "line 2 does not fit"),
        (problems.repeat(2), "8 predictions for 4"),
    ];
    for (changed, message) in changes {
        fs::write(at.join(PREDICTIONS), changed).unwrap();
        let (_, said) = mwp(at, &replay, 1);
        assert!(said.contains(message) && said.contains("retrieval-jaccard.fold0.jsonl"), "{said}");
    }
}

#[test]
fn a_result_belongs_to_the_contents_of_its_data() {
    let folder = folder();
    let at = folder.path();
    define(at, SINGLE);
    mwp(at, COMMAND, 0);
    let record = || parse(&read(at, "out/toy/retrieval.json"));
    assert_eq!(record()["verdicts"], "1100");
    // As a release without checksums stored it.
    let mut stored = record();
    stored.as_object_mut().unwrap().retain(|key, _| key != "checksums" && key != "scoring");
    fs::write(at.join("out/toy/retrieval.json"), stored.to_string()).unwrap();
    assert!(mwp(at, COMMAND, 0).1.contains("Jobs done: 0."));

    fs::copy(at.join("test1.jsonl"), at.join("test0.jsonl")).unwrap();
    assert!(mwp(at, &format!("{COMMAND} --tables --page -"), 0).0.contains("not run"));
    assert!(mwp(at, COMMAND, 0).1.contains("Jobs done: 1.") && record()["verdicts"] == "11");

    fs::write(at.join("train.jsonl"), read(at, "train.jsonl").replace("birds", "crows")).unwrap();
    assert!(mwp(at, COMMAND, 1).1.contains("holds a model of other settings or data"));
    assert!(read(at, "out/tables.md").contains("not run"));
}

#[test]
fn test_rows_in_the_training_data_are_refused_under_any_name() {
    let folder = folder();
    let at = folder.path();
    define(at, SINGLE);
    fs::write(at.join("train.jsonl"), read(at, "train.jsonl") + &read(at, "test0.jsonl")).unwrap();
    assert!(mwp(at, COMMAND, 2).1.contains("4 of the 4 problems of test0.jsonl") && !at.join("out").exists());
}

#[test]
#[ignore = "needs MWP_DATA"]
fn a_whole_dataset_may_not_train_for_one_of_its_folds() {
    let folder = folder();
    define(folder.path(), &SINGLE.replace("train.jsonl", "mawps").replace("test0.jsonl", "mawps:fold2:test"));
    assert!(mwp(folder.path(), COMMAND, 2).1.contains("test data may not train"));
}

#[test]
fn an_experiment_names_its_columns() {
    let folder = folder();
    let at = folder.path();
    for name in ["train.jsonl", "test0.jsonl"] {
        fs::write(at.join(name), read(at, name).replace("\"text\"", "\"Aufgabe\"").replace("equation", "Weg")).unwrap();
    }
    define(at, &SINGLE.replace("[[run]]", "text_column = 'Aufgabe'\nequation_column = 'Weg'\n[[run]]"));
    mwp(at, COMMAND, 0);
    assert_eq!(parse(&read(at, "out/toy/retrieval.json"))["verdicts"], "1100");
}

#[test]
fn a_killed_experiment_takes_its_trainers_with_it() {
    let folder = folder();
    let at = folder.path();
    let endless = "bilstm'\nset = { epochs = 1000000, significance = false, embedding = 4, hidden = 4, layers = 1 }";
    define(at, &SINGLE.replace("retrieval'", endless));
    let mut experiment =
        Command::new(env!("CARGO_BIN_EXE_mwp")).current_dir(at).args(COMMAND.split(' ')).spawn().unwrap();
    let comes_true = |condition: &dyn Fn() -> bool| {
        (0..1200).map(|_| thread::sleep(Duration::from_millis(50))).any(|()| condition())
    };
    let run = at.join("out/models/toy/bilstm");
    let has_started = comes_true(&|| run.join("metrics.jsonl").exists());
    experiment.kill().unwrap();
    experiment.wait().unwrap();
    // A trainer holds this lock for as long as it lives.
    assert!(has_started && comes_true(&|| fs::File::open(run.join(".lock")).unwrap().try_lock().is_ok()));
}

/// Copies the papers' experiment and its results, and returns the repository's root.
fn copy_published(at: &Path) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    fs::copy(root.join("benches/experiments/papers.toml"), at.join("papers.toml")).unwrap();
    for data in ["benches/results/math23k", "benches/results/mawps"] {
        fs::create_dir_all(at.join(data)).unwrap();
        for file in fs::read_dir(root.join(data)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), at.join(data).join(file.file_name())).unwrap();
        }
    }
    root
}

#[test]
#[ignore = "needs MWP_DATA"]
fn the_published_ensembles_and_hybrids_follow_from_their_members_predictions() {
    let folder = folder();
    let at = folder.path();
    let root = copy_published(at);
    let runs = ["ensemble", "ensemble-sum", "ensemble-none", "t-rnn-retrieval", "dns-retrieval"];
    let records = runs.map(|run| format!("benches/results/math23k/{run}.json"));
    records.iter().for_each(|record| fs::remove_file(at.join(record)).unwrap());
    mwp(at, "experiment papers.toml --out benches/results --replay", 0);
    for record in &records {
        let [ours, published] = [at, &root].map(|folder| parse(&read(folder, record)));
        assert!(ours["verdicts"] == published["verdicts"], "{record}");
        assert_eq!(ours["figures"]["without-twins"], published["figures"]["without-twins"], "{record}");
    }
}

#[test]
fn the_published_page_is_what_the_committed_results_give() {
    let folder = folder();
    let at = folder.path();
    let root = copy_published(at);
    fs::create_dir(at.join("docs")).unwrap();
    mwp(at, "experiment papers.toml --out benches/results --tables --page docs/results.md", 0);
    assert!(read(at, "docs/results.md") == read(&root, "docs/results.md"), "write it again: see docs/experiments.md");
}

#[test]
fn faults_of_the_file_are_named_before_anything_runs() {
    let folder = folder();
    let at = folder.path();
    let sound = format!("{DATA}{RUNS}");
    let many = format!("{:?}", (0..200).collect::<Vec<_>>());
    let faults = [
        ("folds =", "fols =", "unknown field `fols`"),
        ("test{fold}", "test0", "need each other"),
        ("'train.jsonl'", "'test{fold}.jsonl'", "test data may not train"),
        ("name = 'both'", "name = '../both'", "cannot be a name"),
        ("name = 'both'", "name = 'retrieval-cosine'", "defined twice"),
        ("'retrieval-cosine']", "'later']", "no run `later` on the data `toy` comes before it"),
        ("vary =", "reuse = 'both'\nvary =", "no run `both` on the data `toy` comes before it"),
        ("name = 'both'", "name = 'both'\nreuse = 'retrieval-cosine'", "give either a `recipe`"),
        ("recipe = 'retrieval'", "recipe = 'retreival'", "no recipe or file"),
        ("vary =", "set = { dropout = 2 }\nvary =", "dropout"),
        ("run = 'both'", "run = 'neither'", "table `main`: no run `neither`"),
        ("[60.25]", "[60, 25]", "an entry for each column"),
        ("template:", "templet:", "expected answers"),
        ("vary = {", &format!("vary = {{ a = {many}, b = {many}, c = {many},"), "10000 jobs at most"),
    ];
    for (right, wrong, message) in faults {
        define(at, &sound.replacen(right, wrong, 1));
        let (_, said) = mwp(at, COMMAND, 2);
        assert!(said.contains(message) && !at.join("out").exists(), "{wrong}: {said}");
    }
}

#[test]
fn the_papers_experiment_is_sound() {
    let folder = folder();
    let at = folder.path();
    define(at, include_str!("../../../../benches/experiments/papers.toml"));
    let (list, _) = mwp(at, &format!("{COMMAND} --list --only math23k/ensemble"), 0);
    let jobs: Vec<_> = list.lines().filter_map(|line| line.split(' ').next_back()).collect();
    assert_eq!(jobs, ["math23k/bilstm", "math23k/convs2s", "math23k/transformer"]);
}
