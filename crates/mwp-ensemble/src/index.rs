//! Finds the most similar bag of words exactly, without looking at most of them.
//!
//! A query's words are taken rarest first. A bag that has none of the words taken so far can share only the rest, which
//! bounds its similarity; the search ends when that bound falls below the best found.

use std::collections::HashSet;

use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Similarity {
    /// Of the sets of words.
    #[default]
    Jaccard,
    /// Of TF-IDF vectors.
    Cosine,
}

/// Word ids in order, with their weights: 1 for Jaccard, and of unit length together for the cosine.
type Vector = Vec<(usize, f32)>;

pub struct Index {
    similarity: Similarity,
    /// For each word, the bags that hold it.
    postings: Vec<Vec<usize>>,
    count: usize,
    vectors: Vec<Vector>,
}

impl Index {
    /// The bags' ids are below `words`.
    pub fn new(bags: &[Vec<usize>], words: usize, similarity: Similarity) -> Self {
        let mut postings = vec![Vec::new(); words];
        for (index, bag) in bags.iter().enumerate() {
            bag.iter().unique().for_each(|&word| postings[word].push(index));
        }
        let index = Self { similarity, postings, count: bags.len(), vectors: Vec::new() };
        Self { vectors: bags.iter().map(|bag| index.vector(bag)).collect(), ..index }
    }

    /// The most similar bag that `allowed` takes and that shares a word with the query; among equals, the first.
    pub fn nearest(&self, query: &[usize], mut allowed: impl FnMut(usize) -> bool) -> Option<(usize, f32)> {
        let query = self.vector(query);
        let rarest_first = query.iter().copied().sorted_by_key(|&(word, _)| self.holders(word).len()).collect_vec();
        let (mut best, mut seen) = (None, HashSet::new());
        for (taken, &(word, _)) in rarest_first.iter().enumerate() {
            let rest: f32 = rarest_first[taken..].iter().map(|(_, weight)| weight * weight).sum();
            let bound = match self.similarity {
                Similarity::Jaccard => rest / query.len() as f32,
                Similarity::Cosine => rest.sqrt() + 1e-5,
            };
            if best.is_some_and(|(_, similarity)| bound < similarity) {
                break;
            }
            for &bag in self.holders(word).iter().filter(|&&bag| seen.insert(bag)) {
                let similarity = self.compare(&query, &self.vectors[bag]);
                let is_better = best.is_none_or(|(other, most)| similarity > most || similarity == most && bag < other);
                if is_better && allowed(bag) {
                    best = Some((bag, similarity));
                }
            }
        }
        best
    }

    fn holders(&self, word: usize) -> &[usize] {
        self.postings.get(word).map_or(&[], Vec::as_slice)
    }

    fn vector(&self, bag: &[usize]) -> Vector {
        let counts = bag.iter().copied().sorted().dedup_with_count();
        if self.similarity == Similarity::Jaccard {
            return counts.map(|(_, word)| (word, 1.0)).collect();
        }
        let rarity = |word| ((1 + self.count) as f32 / (1 + self.holders(word).len()) as f32).ln() + 1.0;
        let weights = counts.map(|(count, word)| (word, count as f32 * rarity(word))).collect_vec();
        let length = weights.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        weights.into_iter().map(|(word, weight)| (word, weight / length)).collect()
    }

    fn compare(&self, a: &Vector, b: &Vector) -> f32 {
        let shared = a.iter().merge_join_by(b, |a, b| a.0.cmp(&b.0)).filter_map(EitherOrBoth::both);
        let product: f32 = shared.map(|(a, b)| a.1 * b.1).sum();
        match self.similarity {
            Similarity::Jaccard => product / ((a.len() + b.len()) as f32 - product),
            Similarity::Cosine => product,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similarities_follow_their_definitions() {
        let bags = [vec![1, 2, 2, 3], vec![3, 4]];
        let nearest = |similarity| Index::new(&bags, 5, similarity).nearest(&[2, 3, 9], |_| true).unwrap();
        assert_eq!(nearest(Similarity::Jaccard), (0, 0.5));
        let (rare, unknown) = (1.5f32.ln() + 1.0, 3f32.ln() + 1.0);
        let cosine =
            (2.0 * rare * rare + 1.0) / ((5.0 * rare * rare + 1.0) * (rare * rare + 1.0 + unknown * unknown)).sqrt();
        assert!((nearest(Similarity::Cosine).1 - cosine).abs() < 1e-6);
    }

    #[test]
    fn the_index_finds_what_a_scan_finds() {
        // Small ids are far commoner than large ones, as words are.
        let word = |seed: u32| {
            ((seed.wrapping_mul(2_654_435_761).rotate_left(13).wrapping_mul(40_503) >> 24) as usize).pow(3) >> 17
        };
        let bags = (0..600).map(|bag| (0..5 + bag % 9).map(|at| word(bag * 16 + at)).collect_vec()).collect_vec();
        for similarity in [Similarity::Jaccard, Similarity::Cosine] {
            let index = Index::new(&bags[..500], 128, similarity);
            for query in &bags[450..] {
                let scan =
                    (0..500).step_by(2).map(|bag| (bag, index.compare(&index.vector(query), &index.vectors[bag])));
                let expected = scan.reduce(|best, next| if next.1 > best.1 { next } else { best });
                assert_eq!(index.nearest(query, |bag| bag % 2 == 0), expected);
            }
        }
    }
}
