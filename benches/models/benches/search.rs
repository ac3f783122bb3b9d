//! Encoding and beam search, for one problem and for a batch, with models briefly trained on generated problems.
//!
//! `cargo bench -p mwp-benches --features criterion --bench search`

use std::{cell::LazyCell, error::Error};

use criterion::{Criterion, Throughput};
use mwp::{
    Device,
    data::{Generator, Problem, Reading},
    model::{Search, Solver, Training},
};

// As in the `mwp` command.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const BATCH: usize = 64;

/// An untrained model would search to its limit of length. A hundred steps teach it when to stop.
fn prepare(name: &str) -> Result<(Box<dyn Solver>, Vec<Reading>), Box<dyn Error>> {
    let mut problems: Vec<Problem> = Generator::new().problems(1).take(1_000).collect::<Result<_, _>>()?;
    let unseen = problems.split_off(problems.len() - BATCH);
    let mut recipe = mwp::recipe(name).ok_or("no such recipe")?;
    for (key, value) in [("epochs", "1"), ("steps_per_epoch", "100"), ("batch_size", "16"), ("warmup_steps", "10")] {
        recipe.set(key, value)?;
    }
    let catalog = mwp::catalog(&Device::default());
    let training = Training::new(recipe).with_data("generated", problems);
    let solver = catalog.load(&training.run(&catalog, tempfile::tempdir()?, |_| {})?)?;
    let readings = unseen.iter().map(|problem| solver.reader().read(problem.text())).collect::<Result<_, _>>()?;
    Ok((solver, readings))
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for name in ["bilstm", "convs2s", "transformer-narrow", "deductive"] {
        // Lazy, so that a model that the command line filters out is not trained.
        let prepared = LazyCell::new(|| prepare(name).unwrap());
        let mut group = criterion.benchmark_group(name);
        for (beam, count) in [(1, 1), (5, 1), (5, BATCH)] {
            group.throughput(Throughput::Elements(count as u64));
            group.bench_function(format!("beam {beam}, batch {count}"), |bencher| {
                let (solver, readings) = &*prepared;
                bencher.iter(|| solver.predict(&readings[..count], &Search::with_beam(beam)));
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
