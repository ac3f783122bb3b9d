//! The examples do what they say.

use std::process::Command;

#[test]
fn each_example_learns_to_solve_the_question() {
    for program in
        [env!("CARGO_BIN_EXE_train_tiny"), env!("CARGO_BIN_EXE_ensemble"), env!("CARGO_BIN_EXE_own_architecture")]
    {
        let output = Command::new(program).output().unwrap();
        assert!(output.status.success() && output.stdout.ends_with(b"24 - 9 = 15\n"), "{program}: {output:?}");
    }
}
