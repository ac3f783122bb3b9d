//! Random choices that are the same on every machine, and whatever other problems are in the set.

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64, topic: &str) -> Self {
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&topic.bytes().fold(0xcbf2_9ce4_8422_2325, fnv).to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items.into_iter().sorted_by_cached_key(|_| self.0.next_u64()).collect()
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.shuffled(items).pop()
    }
}
