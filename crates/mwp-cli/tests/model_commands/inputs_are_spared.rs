use std::{fs, path::Path};

use crate::{Run, mwp_in};

const TABLE: &str = "question,equation\nAdd 3 to 8.,3 + 8\nTake 2 from 9.,9 - 2\n";
const GRID: &str = "[data.toy]\ntrain = 'c.csv'\ntest = 'parts/test.jsonl'\n[[run]]\nrecipe = 'retrieval'\n";

fn run(folder: &Path, line: &str) -> Run {
    mwp_in(folder, &line.split(' ').collect::<Vec<_>>(), "")
}

#[test]
fn no_output_replaces_an_input_however_its_path_is_spelt() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    fs::create_dir(at.join("parts")).unwrap();
    for (name, text) in [("c.csv", TABLE), ("d.csv", TABLE), ("parts/test.jsonl", "{}"), ("grid.toml", GRID)] {
        fs::write(at.join(name), text).unwrap();
    }
    run(at, "train --recipe retrieval --train c.csv --out run").succeeds();
    fs::copy(at.join("run/model.mwp"), at.join("run/best.mwp")).unwrap();

    for (command, input) in [
        ("data augment c.csv --out", "c.csv"),
        ("data convert c.csv --out", "c.csv"),
        ("data convert c.csv --without-twins-of d.csv --out", "d.csv"),
        ("data generate --stories c.csv --out", "c.csv"),
        ("solve --input c.csv --csv", "c.csv"),
        ("solve --input c.csv --model run/model.mwp --csv", "run/model.mwp"),
        ("eval c.csv --predictions", "c.csv"),
        ("eval c.csv --against run/model.mwp --predictions", "run/model.mwp"),
        ("ensemble run/model.mwp --out", "run/model.mwp"),
        ("ensemble run/model.mwp --valid c.csv --out", "c.csv"),
        ("experiment grid.toml --out results --page", "grid.toml"),
        ("experiment grid.toml --out results --tables --page", "c.csv"),
    ] {
        let before = fs::read(at.join(input)).unwrap();
        fs::hard_link(at.join(input), at.join("link")).unwrap();
        for spelling in [input, &format!("parts/../{input}"), "link"] {
            run(at, &format!("{command} {spelling}")).fails(2, "would overwrite");
        }
        fs::remove_file(at.join("link")).unwrap();
        assert!(fs::read(at.join(input)).unwrap() == before && !at.join("results").exists(), "{command}");
    }
    run(at, "data split parts/test.jsonl --out parts --force").fails(2, "would overwrite");
    run(at, "train --recipe retrieval --train c.csv --init run/best.mwp --out run --overwrite")
        .fails(2, "would overwrite");

    let mut redirected = std::process::Command::new(env!("CARGO_BIN_EXE_mwp"));
    redirected.current_dir(at).args(["data", "convert", "-", "--out", "c.csv"]);
    assert_eq!(redirected.stdin(fs::File::open(at.join("c.csv")).unwrap()).output().unwrap().status.code(), Some(2));
}

#[test]
fn a_dash_is_standard_output_and_never_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    fs::write(at.join("c.csv"), TABLE).unwrap();
    for command in ["data convert c.csv --out -", "data generate --count 2 --out -", "eval c.csv --predictions -"] {
        assert_eq!(run(at, command).succeeds().json().len(), 2, "{command}");
    }
    run(at, "data split c.csv --out -").fails(2, "folder");
    run(at, "train --recipe retrieval --train c.csv --out -").fails(2, "folder");
    assert!(!at.join("-").exists());
}
