//! Trains Math-EN's three networks at tiny sizes, and combines them under both rules.
//!
//! `cargo run --release -p mwp-examples --bin ensemble`

use mwp::{
    Device, Solver,
    ensemble::{Rule, combine},
    model::Training,
};
use mwp_examples::{QUESTION, problems, tiny};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let catalog = mwp::catalog(&Device::default());
    let recipes = [
        tiny("bilstm", &[("embedding", "16"), ("hidden", "32"), ("layers", "1")])?,
        tiny("convs2s", &[("width", "16"), ("encoder_layers", "1"), ("decoder_layers", "1")])?,
        tiny("transformer", &[("width", "16"), ("layers", "1"), ("heads", "2"), ("value_size", "8")])?,
    ];
    let mut members = Vec::new();
    for recipe in recipes {
        members.push(Training::new(recipe).with_data("stories", problems()?).run(
            &catalog,
            tempfile::tempdir()?,
            |_| {},
        )?);
    }
    for rule in [Rule::Max, Rule::Sum] {
        let solution = Solver::new(combine(members.clone(), rule)?, &catalog)?.solve(QUESTION)?;
        println!("{rule:?}, confidence {:.2}: {} = {}", solution.confidence(), solution.equation(), solution.answer());
    }
    Ok(())
}
