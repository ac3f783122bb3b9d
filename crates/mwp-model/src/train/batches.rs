use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

/// Problems are sorted by length within groups of this many batches, so that batches differ from epoch to epoch.
const BUCKET: usize = 20;

/// One pass over problems of the given lengths, as batches of their indices, each of problems of similar length.
///
/// The result depends on the arguments alone.
pub fn length_batches(lengths: &[usize], batch_size: usize, seed: u64, pass: usize) -> Vec<Vec<usize>> {
    let batch_size = batch_size.max(1);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(pass as u64);
    let mut order: Vec<usize> = (0..lengths.len()).collect();
    order.shuffle(&mut rng);
    for bucket in order.chunks_mut(BUCKET.saturating_mul(batch_size)) {
        bucket.sort_by_key(|&index| lengths[index]);
    }
    let mut batches: Vec<Vec<usize>> = order.chunks(batch_size).map(<[usize]>::to_vec).collect();
    batches.shuffle(&mut rng);
    batches
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_pass_holds_each_problem_once_among_others_of_its_length() {
        let lengths: Vec<usize> = (0..1_000).map(|index| index % 100).collect();
        let batches = length_batches(&lengths, 10, 7, 0);
        assert!(batches.concat().into_iter().sorted().eq(0..1_000));
        assert!(batches.iter().all(|batch| lengths[batch[9]] - lengths[batch[0]] < 20));
        assert_ne!(batches, length_batches(&lengths, 10, 7, 1));
    }
}
