//! Pretrained encoders, from a hub of the test's own on loopback.

#![cfg(unix)]

use std::{fs, path::Path, sync::mpsc};

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

use crate::loopback::{response, serve};

const CACHED: &str = "mwp/encoders/ana/bert";

fn file(path: &str) -> Vec<u8> {
    let tiny = Path::new(env!("CARGO_MANIFEST_DIR")).join("../mwp-deductive/tests/tiny-bert");
    fs::read(tiny.join(path.rsplit('/').next().unwrap())).unwrap()
}

fn ok(body: &[u8]) -> Vec<u8> {
    response(200, body.len(), body)
}

fn folder(problem: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.csv"), format!("question,equation\n{problem},3 + 8\n")).unwrap();
    folder
}

/// Returns standard error.
#[track_caller]
fn train(folder: &TempDir, hub: &str, variables: &[(&str, &str)], status: i32) -> String {
    let line = "train --recipe deductive --set encoder=ana/bert --set vocabulary=5 --train mine.csv --out run --epochs 1 --overwrite";
    let mut command = cargo_bin_cmd!("mwp");
    command.current_dir(folder).args(line.split(' ')).env("XDG_CACHE_HOME", folder.path()).env("HF_ENDPOINT", hub);
    command.env("NO_PROXY", "*").env_remove("HF_HUB_OFFLINE").env_remove("HF_TOKEN").envs(variables.iter().copied());
    String::from_utf8(command.assert().code(status).get_output().stderr.clone()).unwrap()
}

const ENGLISH: &str = "Tom has 3 apples and 8 more. How many?";

#[test]
fn a_token_is_sent_a_busy_hub_is_asked_again_and_offline_nothing_is() {
    let (folder, (sender, requests)) = (folder(ENGLISH), mpsc::channel());
    let mut is_busy = true;
    let hub = serve(move |path, headers| {
        sender.send(()).unwrap();
        match headers.iter().any(|line| line.eq_ignore_ascii_case("authorization: Bearer s3cret")) {
            false => response(401, 0, b""),
            true if std::mem::take(&mut is_busy) => response(503, 0, b""),
            true => ok(&file(path)),
        }
    });
    assert!(train(&folder, &hub, &[("HF_HUB_OFFLINE", "1")], 2).contains("HF_HUB_OFFLINE"));
    assert_eq!(requests.try_iter().count(), 0);
    assert!(train(&folder, &hub, &[], 2).contains("HF_TOKEN"));
    assert!(!train(&folder, &hub, &[("HF_TOKEN", "s3cret")], 0).contains("s3cret"));
    train(&folder, &hub, &[("HF_HUB_OFFLINE", "1")], 0);
    assert_eq!(requests.try_iter().count(), 5);
}

#[test]
fn what_is_no_model_file_is_not_cached_and_a_bad_cached_file_is_replaced() {
    let folder = folder(ENGLISH);
    let weights = folder.path().join(CACHED).join("model.safetensors");
    for body in ["<html>Log in</html>", "Access denied"] {
        let hub = serve(move |path, _| if path.ends_with("tensors") { ok(body.as_bytes()) } else { ok(&file(path)) });
        train(&folder, &hub, &[], 2);
        assert!(!weights.exists());
    }
    fs::write(&weights, "<html>Log in</html>").unwrap();
    train(&folder, &serve(|path, _| ok(&file(path))), &[], 0);
}

#[test]
fn an_encoder_of_another_kind_case_or_language_is_named_as_such() {
    for (problem, from, to, cause) in [
        (ENGLISH, "\"bert\"", "\"roberta\"", "roberta"),
        (ENGLISH, "[SEP]", "[SEP]\nTom", "cased"),
        ("树上结了3枚果又结8枚共几枚", "", "", "their language"),
    ] {
        let text = move |path: &str| String::from_utf8(file(path)).unwrap().replace(from, to).into_bytes();
        let hub = serve(move |path, _| ok(&if path.ends_with("tensors") { file(path) } else { text(path) }));
        let said = train(&folder(problem), &hub, &[], 2);
        assert!(
            said.contains(cause) && !said.contains("Fetching model") || from.is_empty() && said.contains(cause),
            "{said}"
        );
    }
}
