//! Any text, bare and in a box, keeps the invariants that the tests check. See `docs/answers.md` for the command.

#![no_main]

#[path = "../tests/answers/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|text: &str| invariants::check_text(text));
