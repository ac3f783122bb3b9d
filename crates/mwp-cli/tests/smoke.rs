//! The README's first command.

#![cfg(feature = "english")]

use assert_cmd::cargo::cargo_bin_cmd;

#[test]
fn a_typed_problem_gets_its_answer_equation_and_steps() {
    let text = "Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?";
    let run = cargo_bin_cmd!("mwp").args(["solve", text]).assert().success();
    let printed = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    assert!(
        printed.starts_with(
            "Answer      15 pencils\n            She has 15 pencils left.\nEquation    24 - 9\n\
             Steps       24 pencils − 9 pencils = 15 pencils\nConfidence  "
        ),
        "{printed}"
    );
}

/// They are copies, since a checkout on Windows has no symbolic links.
#[test]
fn every_crate_has_the_text_of_both_licences() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for folder in std::fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path()) {
        for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let own = folder.join(name);
            assert!(
                !own.is_symlink() && std::fs::read(&own).ok() == std::fs::read(root.join(name)).ok(),
                "{}",
                own.display()
            );
        }
    }
}
