//! Trains a tiny BiLSTM on a few stories, saves it, loads it and solves a new problem.
//!
//! `cargo run --release -p mwp-examples --bin train_tiny`

use mwp::{
    Device, Solver,
    model::{Event, Training},
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let recipe = mwp_examples::tiny("bilstm", &[("embedding", "16"), ("hidden", "32"), ("layers", "1")])?;
    let (device, folder) = (Device::default(), tempfile::tempdir()?);
    let training = Training::new(recipe).with_data("stories", mwp_examples::problems()?);
    training.run(&mwp::catalog(&device), folder.path(), |event| {
        if let Event::Epoch(metrics) = event {
            println!("epoch {}: loss {:.3}", metrics.epoch, metrics.loss);
        }
    })?;

    let solver = Solver::open(folder.path().join("model.mwp"), &device)?;
    let solution = solver.solve(mwp_examples::QUESTION)?;
    println!("{} = {}", solution.equation(), solution.answer());
    Ok(())
}
