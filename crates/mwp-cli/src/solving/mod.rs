//! What the commands that run models share.

mod flags;
pub mod hub;
mod report;

pub use flags::{MachineFlags, SolverFlags, open_device, read_model};
pub use report::Report;
