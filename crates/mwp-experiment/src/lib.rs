//! Grids of training runs, with their records, tables and plots. `docs/experiments.md` describes an experiment's file.
//!
//! The file is expanded to a [`Plan`] of jobs. A [`Worker`] runs each through the `mwp` command, and each leaves a
//! record. The tables are made of those.
//!
//! ```no_run
//! use mwp_experiment::{Plan, Worker, run_jobs, write_tables};
//!
//! let (file, out) = (std::path::absolute("grid.toml")?, std::path::absolute("runs/grid")?);
//! let plan = Plan::read(&file, &out, out.join("tables.md"), |line| eprintln!("{line}"))?;
//! let failed = run_jobs(&plan, &plan.pending(&[])?, 2, &Worker::new("mwp", 1, "flex"))?;
//! write_tables(&plan)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checksum;
mod data;
mod definition;
mod disagreement;
mod error;
mod figure;
mod file;
mod files;
mod grid;
mod job;
mod markdown;
mod places;
mod plan;
mod plot;
mod queue;
mod record;
mod replay;
mod results;
mod table;
mod tether;
mod work;

pub use crate::{
    data::refuse_leaks,
    error::Error,
    plan::Plan,
    queue::{replay_jobs, run_job, run_jobs, shell_commands},
    results::write_tables,
    tether::end_with_parent,
    work::Worker,
};
