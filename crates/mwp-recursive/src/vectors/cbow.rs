//! word2vec's continuous bag of words, with negative sampling (Mikolov et al., 2013).

use itertools::Itertools;
use rand::{RngExt, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::random;

const EPOCHS: usize = 5;
/// Words on each side, at most.
const REACH: usize = 5;
const NEGATIVES: usize = 5;
const RATE: f32 = 0.05;
/// Words with more than this share of the text are thinned out.
const COMMON: f32 = 1e-3;

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(sum: &mut [f32], factor: f32, vector: &[f32]) {
    for (sum, x) in sum.iter_mut().zip(vector) {
        *sum += factor * x;
    }
}

/// Each word's vector as context, and as the word to be guessed.
struct Tables {
    contexts: Vec<Vec<f32>>,
    guesses: Vec<Vec<f32>>,
}

impl Tables {
    /// Moves the context's mean towards the word that stands there, and away from the others.
    fn learn(&mut self, context: &[usize], word: usize, others: impl Iterator<Item = usize>, rate: f32) {
        let mut mean = vec![0.0; self.guesses[word].len()];
        let mut change = mean.clone();
        for &near in context {
            add(&mut mean, (context.len() as f32).recip(), &self.contexts[near]);
        }
        for guess in [word].into_iter().chain(others.filter(|&other| other != word)) {
            let probability = (1.0 + (-dot(&mean, &self.guesses[guess])).exp()).recip();
            let step = rate * (f32::from(guess == word) - probability);
            add(&mut change, step, &self.guesses[guess]);
            add(&mut self.guesses[guess], step, &mean);
        }
        for &near in context {
            add(&mut self.contexts[near], 1.0, &change);
        }
    }
}

/// A vector for each id below `words`, from texts of such ids. Their mean is zero.
pub fn train(texts: &[Vec<usize>], words: usize, width: usize, rng: &mut ChaCha8Rng) -> Vec<Vec<f32>> {
    let mut counts = vec![0.0f32; words];
    texts.iter().flatten().for_each(|&word| counts[word] += 1.0);
    let common = COMMON * counts.iter().sum::<f32>();
    let chances = counts.iter().map(|count| (common / count).sqrt() + common / count).collect_vec();
    let noise = (0..words).flat_map(|word| vec![word; counts[word].powf(0.75) as usize]).collect_vec();

    let contexts = (0..words).map(|_| random(width, (width as f32).recip(), rng)).collect();
    let mut tables = Tables { contexts, guesses: vec![vec![0.0; width]; words] };
    let mut order = texts.iter().collect_vec();
    for epoch in 0..EPOCHS {
        order.shuffle(rng);
        for (index, text) in order.iter().enumerate() {
            let rate = RATE * (1.0 - (epoch as f32 + index as f32 / texts.len() as f32) / EPOCHS as f32);
            let kept = text.iter().copied().filter(|&word| rng.random::<f32>() < chances[word]).collect_vec();
            for (at, &word) in kept.iter().enumerate() {
                let reach = rng.random_range(1..=REACH);
                let context = [&kept[at.saturating_sub(reach)..at], &kept[at + 1..kept.len().min(at + 1 + reach)]];
                let others = (0..NEGATIVES).map(|_| noise[rng.random_range(0..noise.len())]);
                tables.learn(&context.concat(), word, others, rate);
            }
        }
    }

    // On little text, all vectors lean one way, which says nothing about any word.
    let mut mean = vec![0.0; width];
    tables.contexts.iter().for_each(|vector| add(&mut mean, (words as f32).recip(), vector));
    tables.contexts.iter_mut().for_each(|vector| add(vector, -1.0, &mean));
    tables.contexts
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn each_word_ends_nearest_to_one_of_its_own_topic() {
        const TOPIC: usize = 20;
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let text = |index: usize| (0..15).map(|_| index % 5 * TOPIC + rng.random_range(0..TOPIC)).collect();
        let texts = (0..500).map(text).collect_vec();
        let vectors = train(&texts, 5 * TOPIC, 16, rng);
        for (word, vector) in vectors.iter().enumerate() {
            let nearness = |other: usize| dot(vector, &vectors[other]) / dot(&vectors[other], &vectors[other]).sqrt();
            let others = (0..vectors.len()).filter(|&other| other != word);
            let nearest = others.max_by(|&a, &b| nearness(a).total_cmp(&nearness(b))).unwrap();
            assert_eq!(nearest / TOPIC, word / TOPIC, "word {word}");
        }
    }
}
