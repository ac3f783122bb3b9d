//! Beam search over many problems at once. It knows nothing of networks or of expressions.

use itertools::Itertools;
use mwp_model::layers::log_sum_exp;

use crate::alphabet::EDGE;

/// A hypothesis this much less likely than a finished one, in nats, cannot matter to an answer or its confidence.
const HOPELESS: f32 = 12.0;

#[derive(Debug, Clone)]
pub struct Hypothesis<S> {
    pub owner: usize,
    /// From the start token on, without the end token.
    pub tokens: Vec<usize>,
    pub log_probability: f32,
    /// Its index among the previous step's hypotheses.
    pub parent: usize,
    pub state: S,
}

/// For each problem, up to `width` finished hypotheses, the likeliest first.
///
/// `scores` gives the scores of each hypothesis's next token, row by row. `advance` gives the state after a token, or
/// forbids it; in the end it must forbid all but the end token.
pub fn search<S: Clone + Default>(
    problems: usize,
    width: usize,
    mut scores: impl FnMut(&[Hypothesis<S>]) -> Vec<f32>,
    advance: impl Fn(&Hypothesis<S>, usize) -> Option<S>,
) -> Vec<Vec<Hypothesis<S>>> {
    let start =
        |owner| Hypothesis { owner, tokens: vec![EDGE], log_probability: 0.0, parent: owner, state: S::default() };
    let mut live: Vec<_> = (0..problems).map(start).collect();
    let mut finished: Vec<Vec<Hypothesis<S>>> = vec![Vec::new(); problems];
    while !live.is_empty() {
        let scores = scores(&live);
        let rows = scores.chunks_exact(scores.len() / live.len());
        let mut next = Vec::new();
        for (owner, group) in &live.iter().zip(rows).enumerate().chunk_by(|(_, (hypothesis, _))| hypothesis.owner) {
            let options = group.flat_map(|(parent, (hypothesis, row))| {
                let base = hypothesis.log_probability - log_sum_exp(row);
                row.iter().enumerate().map(move |(token, score)| (base + score, parent, token))
            });
            let allowed =
                options.sorted_by(|a, b| b.0.total_cmp(&a.0)).filter_map(|(log_probability, parent, token)| {
                    let state = advance(&live[parent], token)?;
                    let tokens = live[parent].tokens.iter().copied().chain(Some(token).filter(|&token| token != EDGE));
                    Some((
                        token == EDGE,
                        Hypothesis { owner, tokens: tokens.collect(), log_probability, parent, state },
                    ))
                });
            let (ended, going): (Vec<_>, Vec<_>) = allowed.take(width).partition(|(ended, _)| *ended);

            let done = &mut finished[owner];
            done.extend(ended.into_iter().map(|(_, hypothesis)| hypothesis));
            done.sort_by(|a, b| b.log_probability.total_cmp(&a.log_probability));
            done.truncate(width);
            let level = |rank: usize| done.get(rank).map_or(f32::NEG_INFINITY, |hypothesis| hypothesis.log_probability);
            let floor = level(width - 1).max(level(0) - HOPELESS);
            next.extend(going.into_iter().map(|(_, hypothesis)| hypothesis).filter(|it| it.log_probability > floor));
        }
        live = next;
    }
    finished
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The likeliest first token, 1, leads to less likely endings than token 2 does.
    fn probabilities(tokens: &[usize]) -> [f32; 3] {
        match tokens[1..] {
            [] => [0.1, 0.5, 0.4],
            [1] => [0.3, 0.36, 0.34],
            _ => [0.9, 0.05, 0.05],
        }
    }

    fn outputs(width: usize) -> Vec<(Vec<usize>, f32)> {
        let scores =
            |live: &[Hypothesis<()>]| live.iter().flat_map(|it| probabilities(&it.tokens).map(f32::ln)).collect();
        let found = search(1, width, scores, |it, token| (token == EDGE || it.tokens.len() < 4).then_some(())).concat();
        found.into_iter().map(|it| (it.tokens[1..].to_vec(), (it.log_probability.exp() * 1e3).round())).collect()
    }

    #[test]
    fn a_beam_of_one_is_greedy_and_a_wide_one_finds_the_likeliest_outputs() {
        assert_eq!(outputs(1), [(vec![1, 1], 162.0)]);
        assert_eq!(outputs(3), [(vec![2], 360.0), (vec![1, 1], 162.0), (vec![1, 2], 153.0)]);
    }
}
