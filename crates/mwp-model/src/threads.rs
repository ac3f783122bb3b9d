use mwp_layers::{Weight, is_cpu};

/// The fewest items that a thread may take of any work on these weights: off the CPU, all of them.
///
/// A GPU backend gives each thread a queue of its own, and one queue does not wait for another's update in place. So
/// there, everything stays on the calling thread.
pub(crate) fn grain(weights: &[Weight]) -> usize {
    if weights.iter().all(|weight| is_cpu(&weight.device())) { 1 } else { usize::MAX }
}
