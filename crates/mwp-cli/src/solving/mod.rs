//! What the commands that run models share.

mod by_id;
mod flags;
pub mod hub;

pub use by_id::read_by_id;
pub use flags::{MachineFlags, SolverFlags, open_device, read_model};
