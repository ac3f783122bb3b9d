//! Any text, in every notation, keeps the invariants that the tests check. See `docs/normalize.md` for the command.

#![no_main]

#[path = "../tests/expressions/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|text: &str| invariants::check_text(text));
