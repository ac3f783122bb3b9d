//! The likeliest ways to fill a skeleton with operators.

use itertools::Itertools;
use mwp_model::layers::log_sum_exp;
use mwp_normalize::Op;

/// The operators, in the order of their scores. A model that has seen no power has the first four.
pub const OPERATORS: [Op; 5] = [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow];

/// The `count` likeliest fillings with their log-probabilities, best first, from the scores of each slot.
///
/// No slot's scores depend on another's operator, so keeping the best beginnings loses nothing.
pub fn likeliest<'a>(slots: impl IntoIterator<Item = &'a [f32]>, count: usize) -> Vec<(Vec<Op>, f32)> {
    let mut best = vec![(Vec::new(), 0.0f32)];
    for scores in slots {
        let total = log_sum_exp(scores);
        let options = best.iter().cartesian_product(OPERATORS.iter().zip(scores));
        let options = options.map(|((before, sum), (&op, score))| (before, op, sum + (score - total)));
        let kept = options.sorted_by(|a, b| b.2.total_cmp(&a.2)).take(count);
        best = kept.map(|(before, op, sum)| ([&before[..], &[op]].concat(), sum)).collect();
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fillings_are_ranked_by_the_product_of_their_probabilities() {
        let slots = [[1.0, 5.0, 3.0, 1.0], [1.2, 0.1, 0.1, 0.6]].map(|odds: [f32; 4]| odds.map(f32::ln));
        let found = likeliest(slots.iter().map(|scores| &scores[..]), 3);
        let percents = found.into_iter().map(|(ops, sum)| (ops.iter().join(""), (sum.exp() * 100.0).round() as u8));
        assert_eq!(percents.collect_vec(), [("-+".into(), 30), ("*+".into(), 18), ("-/".to_owned(), 15)]);
    }
}
