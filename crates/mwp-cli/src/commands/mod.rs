//! One file for each command.

mod calc;
mod check;
mod completions;
mod data;
#[cfg(feature = "solver")]
mod devices;
#[cfg(feature = "solver")]
mod ensemble;
mod equiv;
#[cfg(feature = "solver")]
mod eval;
#[cfg(feature = "solver")]
mod experiment;
mod normalize;
pub mod quantities;
#[cfg(feature = "solver")]
mod recipes;
#[cfg(feature = "solver")]
mod serve;
#[cfg(feature = "solver")]
mod solve;
#[cfg(feature = "solver")]
mod train;

use crate::outcome::{Failure, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    #[cfg(feature = "solver")]
    Solve(Box<solve::Args>),
    #[cfg(feature = "solver")]
    Serve(Box<serve::Args>),
    Quantities(quantities::Args),
    Calc(calc::Args),
    Normalize(normalize::Args),
    Equiv(equiv::Args),
    Check(Box<check::Args>),
    Completions(completions::Args),
    Data(Box<data::Args>),
    #[cfg(feature = "solver")]
    Train(Box<train::Args>),
    #[cfg(feature = "solver")]
    Eval(Box<eval::Args>),
    #[cfg(feature = "solver")]
    Ensemble(Box<ensemble::Args>),
    #[cfg(feature = "solver")]
    Experiment(experiment::Args),
    #[cfg(feature = "solver")]
    Recipes(recipes::Args),
    #[cfg(feature = "solver")]
    Devices(devices::Args),
}

impl Command {
    pub fn run(self) -> Result<Outcome, Failure> {
        match self {
            #[cfg(feature = "solver")]
            Self::Solve(args) => args.run(),
            #[cfg(feature = "solver")]
            Self::Serve(args) => args.run(),
            #[cfg(feature = "solver")]
            Self::Train(args) => args.run(),
            #[cfg(feature = "solver")]
            Self::Eval(args) => args.run(),
            #[cfg(feature = "solver")]
            Self::Ensemble(args) => args.run(),
            #[cfg(feature = "solver")]
            Self::Experiment(args) => args.run(),
            #[cfg(feature = "solver")]
            Self::Recipes(args) => args.run(),
            #[cfg(feature = "solver")]
            Self::Devices(args) => args.run(),
            Self::Quantities(args) => args.run(),
            Self::Calc(args) => args.run(),
            Self::Normalize(args) => args.run(),
            Self::Equiv(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Completions(args) => args.run(),
            Self::Data(args) => args.run(),
        }
    }
}
