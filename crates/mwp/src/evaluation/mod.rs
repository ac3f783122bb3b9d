//! How well a solver does on labelled problems.
//!
//! ```
//! use mwp::{data::Problem, evaluation::Summary};
//!
//! let problems = [
//!     Problem::new("1", "What is 12 × 7?").with_answer(84.into()),
//!     Problem::new("2", "How many legs has a cat?").with_answer(4.into()),
//! ];
//! let marks = mwp::Solver::embedded(&mwp::Device::default()).evaluate(&problems);
//! assert_eq!(Summary::of(&marks).answers.to_string(), "50.0% (1 of 2; 95% interval 9.5 to 90.5)");
//! ```

mod label;
mod mark;
mod paired;
mod share;
mod summary;

pub use self::{
    mark::Mark,
    paired::Paired,
    share::Share,
    summary::{ConfidenceBand, Group, Summary},
};
