//! Each task over all of Math23K's distinct templates.
//!
//! `MWP_DATA=$PWD/data cargo bench -p mwp-normalize-bench --features criterion`

use criterion::{Criterion, Throughput};
use mwp_normalize_bench::{TASKS, templates};

fn main() {
    let templates = match templates() {
        Ok(templates) => templates,
        Err(error) => return eprintln!("skipped: {error}"),
    };
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("templates");
    group.throughput(Throughput::Elements(templates.len() as u64));
    for (name, task) in TASKS {
        group.bench_function(name, |bencher| bencher.iter(|| assert!(templates.iter().all(task))));
    }
    group.finish();
    criterion.final_summary();
}
