//! The counts are those of the datasets' papers, and of independent scripts.

use itertools::Itertools;
use mwp_data::{Audit, Dataset, Flaw, Problem, Source, Twins};

fn source(name: &str) -> Source {
    name.parse().unwrap()
}

fn load(name: &str) -> Vec<Problem> {
    source(name).load().unwrap()
}

fn audit(name: &str, against: &[Problem]) -> Audit {
    Audit::of(source(name).stream().unwrap(), &Twins::of(against)).unwrap()
}

#[test]
fn names_print_as_they_parse() {
    for name in ["-", "mawps", "math23k:valid", "mawps:fold2:test", "asdiv-a:safe-fold4:train", "week:1.csv"] {
        assert_eq!(source(name).to_string(), name);
    }
    assert_eq!(source("math23k:test").training_split(), Some(source("math23k:train")));
    assert_eq!(source("mawps:fold2:test").training_split(), Some(source("mawps:fold2:train")));
}

#[test]
#[ignore = "needs MWP_DATA"]
fn by_name_with_every_answer() {
    for (name, count) in [
        ("math23k", 23_162),
        ("math23k:train", 21_162),
        ("math23k:valid", 1000),
        ("math23k:test", 1000),
        ("mawps", 2373),
        ("mawps-single", 1987),
        ("asdiv-a", 1218),
        ("asdiv-a:fold4:test", 266),
        ("asdiv-a:fold4:train", 952),
        ("svamp:train", 3138),
        ("svamp:test", 1000),
        ("gsm8k", 8792),
        ("gsm8k:train", 7473),
        ("gsm8k:test", 1319),
        ("ape210k", 5000),
    ] {
        let problems = load(name);
        assert_eq!(
            problems.iter().filter(|problem| problem.answer().is_some()).map(Problem::id).unique().count(),
            count,
            "{name}"
        );
        assert_eq!(problems.len(), count, "{name}");
    }
}

#[test]
#[ignore = "needs MWP_DATA"]
fn by_path_and_back_from_json_lines() {
    // The other datasets have layouts of their own, which only their names select.
    let general = ["math23k", "mawps", "mawps-single", "asdiv-a", "svamp", "gsm8k", "ape210k", "cmath"]
        .map(|name| Dataset::named(name).unwrap());
    let files = general.into_iter().flat_map(Dataset::files).filter(|file| !file.path().ends_with("templates.json"));
    for file in files {
        let problems = Source::file(Dataset::folder().unwrap().join(file.path())).load().unwrap();
        let written: String = problems.iter().map(Problem::to_json_line).collect();
        let meaning = |p: &Problem| {
            (p.id().to_owned(), p.text().to_owned(), p.answer().cloned(), p.equation().map(|e| e.evaluate(&[])))
        };
        assert!(
            crate::problems("a.jsonl", written).iter().map(meaning).eq(problems.iter().map(meaning)),
            "{}",
            file.path()
        );
    }
}

#[test]
#[ignore = "needs MWP_DATA"]
fn the_known_faults_are_found() {
    let math23k = audit("math23k", &[]);
    assert_eq!(math23k.ids(Flaw::WrongAnswer), ["4303", "9718", "9761", "12495", "22085"]);
    assert_eq!(math23k.ids(Flaw::Malformed), ["10431", "17520"]);
    assert_eq!(audit("svamp", &[]).ids(Flaw::WrongAnswer), ["chal-680"]);
    assert_eq!(audit("mawps", &[]).distinct(), 1905);
    assert_eq!(audit("asdiv-a", &[]).ids(Flaw::Malformed).len(), 28);
}

#[test]
#[ignore = "needs MWP_DATA"]
fn the_known_leaks_are_found() {
    let leaks = |name, against| audit(name, &load(against)).ids(Flaw::Leaked).len();
    assert_eq!(leaks("math23k:test", "math23k:train"), 74);
    assert_eq!((leaks("ape210k", "math23k"), leaks("ape210k", "math23k:test")), (557, 72));
    assert_eq!((leaks("asdiv-a", "mawps"), leaks("mawps", "asdiv-a"), leaks("svamp", "mawps")), (215, 341, 0));
    assert_eq!(leaks("mawps:safe-fold0:test", "mawps:safe-fold0:train"), 0);
}

#[test]
#[ignore = "needs MWP_DATA"]
fn the_folds_of_mawps_never_change() {
    let folds = (0..5).map(|fold| load(&format!("mawps:fold{fold}:test"))).collect_vec();
    assert_eq!(folds.iter().flatten().map(Problem::id).unique().count(), 2373);
    let sums =
        folds.iter().map(|fold| fold.iter().map(|problem| problem.id().parse::<usize>().unwrap()).sum::<usize>());
    assert_eq!(sums.collect_vec(), [559_995, 562_239, 552_489, 559_924, 582_104]);
}

#[test]
#[ignore = "needs MWP_DATA"]
fn most_of_gsm8k_is_chained() {
    let audit = audit("gsm8k:train", &[]);
    assert!(audit.checked() >= 7000 && audit.ids(Flaw::WrongAnswer).is_empty(), "{}", audit.checked());
}
