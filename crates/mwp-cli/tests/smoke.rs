//! The README's first command.

#![cfg(feature = "english")]

use assert_cmd::cargo::cargo_bin_cmd;

#[test]
fn a_typed_problem_gets_its_answer_equation_and_steps() {
    let text = "Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?";
    let run = cargo_bin_cmd!("mwp").args(["solve", text]).assert().success();
    let printed = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    assert!(
        printed.starts_with("Answer      15\nEquation    24 - 9\nSteps       24 - 9 = 15\nConfidence  "),
        "{printed}"
    );
}
