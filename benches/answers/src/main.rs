//! `repeat-check ROUNDS` checks pairs again and again, so that `math_verify_peer.py` can read its CPU time.
//! Given and expected texts take turns on standard input, parted by NUL. It prints how many checks matched.

use std::{error::Error, io};

use mwp_normalize::Checker;

fn main() -> Result<(), Box<dyn Error>> {
    let rounds: usize = std::env::args().nth(1).ok_or("usage: repeat-check ROUNDS")?.parse()?;
    let input = io::read_to_string(io::stdin())?;
    let texts: Vec<&str> = input.split('\0').collect();
    let checker = Checker::new().ignore_percent(true);
    let mut matches = 0;
    for [given, expected] in (0..rounds).flat_map(|_| texts.as_chunks().0) {
        matches += usize::from(checker.check(given, expected)?.is_match());
    }
    println!("{matches}");
    Ok(())
}
