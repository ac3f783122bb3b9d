//! The loss: each step is rewarded for the probability of all right moves together, and takes the one that it likes best.

use std::ops::Range;

use itertools::Itertools;
use mwp_model::{
    Input,
    layers::{Choice, Pass, Tensor, choice_loss, gather, values},
};
use mwp_normalize::Rational;
use mwp_text::{Form, Refusal};

use crate::{
    derivation::Derivations,
    encoder::{Encoding, Text},
    ending::{ENDING_SCORES, ENDINGS, Ending},
    reasoner::{Memory, Pools, Reasoner, Scored},
    step::Move,
};

/// An example as the loss wants it.
pub struct Encoded {
    pub(crate) input: Input,
    pub(crate) text: Text,
    /// The ways to the answer, or the reason to take no step.
    pub(crate) ways: Result<Derivations, Refusal>,
    pub(crate) form: Form,
    pub(crate) continues: bool,
}

/// A derivation that has taken its last step.
struct Finished {
    pool: usize,
    /// That step's row among the scores.
    pair: usize,
    value: Rational,
    /// The member that has the same value, as the winner of a choice has.
    winner: Option<usize>,
}

pub struct Teacher<'a> {
    pub reasoner: &'a Reasoner,
    pub batch: &'a [&'a Encoded],
    pub text: Encoding,
}

impl Teacher<'_> {
    pub fn loss(&self, pass: &mut Pass) -> Tensor<2> {
        let (reasoner, options) = (self.reasoner, self.reasoner.pairs.options());
        let (memory, mut pools) =
            reasoner.start(&self.batch.iter().map(|it| &it.input).collect_vec(), &self.text, pass);
        let mut open = self.batch.iter().map(|it| it.ways.clone()).collect_vec();
        let mut losses = Vec::new();
        loop {
            let scored = reasoner.score(&memory, &pools, pass);
            let scores = values(scored.scores.clone());
            let (mut choices, mut steps, mut still_open, mut finished) =
                (Vec::new(), Vec::new(), Vec::new(), Vec::new());
            for (pool, (ways, pairs)) in open.iter().zip(scored.pairs.iter()).enumerate() {
                let right = ways.as_ref().map_or_else(|&refusal| vec![Move::Refuse(refusal)], Derivations::moves);
                let place = |&chosen: &Move| pairs.start * options + reasoner.pairs.option(chosen);
                choices
                    .push(Choice::new(pairs.start * options..pairs.end * options, right.iter().map(place).collect()));
                match (right.iter().max_by(|a, b| scores[place(a)].total_cmp(&scores[place(b)])), ways) {
                    (Some(&Move::Go(step)), Ok(ways)) => {
                        steps.push((pool, step, ways.value(step).to_f64()));
                        still_open.push(Ok(ways.after(step)));
                    }
                    (Some(&Move::Stop(step)), Ok(ways)) => {
                        let value = ways.value(step);
                        let winner = (reasoner.pairs.constants..ways.values.len()).find(|&it| ways.values[it] == value);
                        finished.push(Finished { pool, pair: pairs.start + reasoner.pairs.index(step), value, winner });
                    }
                    _ => {}
                }
            }
            losses.push(choice_loss(scored.scores.clone(), choices, pass.label_smoothing()));
            losses.extend(self.ending_loss(&finished, &pools, &scored, pass));
            losses.extend(self.name_loss(&finished, &memory, &pools, pass));
            if steps.is_empty() {
                return Tensor::cat(losses, 0).sum_dim(0);
            }
            (pools, open) = (reasoner.advance(&memory, &pools, scored, &steps, pass), still_open);
        }
    }

    fn ending_loss(&self, finished: &[Finished], pools: &Pools, scored: &Scored, pass: &mut Pass) -> Option<Tensor<2>> {
        let school = self.reasoner.school.as_ref().filter(|_| !finished.is_empty())?;
        let scores = school.endings(gather(scored.hidden.clone(), finished.iter().map(|it| it.pair)), pass);
        let choices = finished.iter().enumerate().flat_map(|(row, finished)| {
            let example = self.batch[pools.pools[finished.pool].owner];
            let (start, middle) = (row * ENDING_SCORES, row * ENDING_SCORES + ENDINGS);
            [
                Choice::new(start..middle, vec![start + Ending::of(&example.form, &finished.value) as usize]),
                Choice::new(middle..middle + 2, vec![middle + usize::from(example.continues)]),
            ]
        });
        Some(choice_loss(scores, choices.collect(), 0.0))
    }

    /// Any place where the text has the name is right.
    fn name_loss(&self, finished: &[Finished], memory: &Memory, pools: &Pools, pass: &mut Pass) -> Option<Tensor<2>> {
        let named = finished.iter().filter_map(|finished| {
            let owner = pools.pools[finished.pool].owner;
            let Form::Name(bytes) = &self.batch[owner].form else { return None };
            let places = Some(self.batch[owner].input.places_of(bytes)).filter(|places| !places.is_empty())?;
            let edges = |word: fn(&Range<usize>) -> usize| {
                places.iter().map(|it| self.text.token(owner, word(it))).dedup().collect_vec()
            };
            Some(((finished.pool, finished.winner?), [edges(|place| place.start), edges(|place| place.end - 1)]))
        });
        let (members, edges): (Vec<_>, Vec<_>) = named.unzip();
        let (scores, runs) = self.reasoner.name_edges(memory, pools, &members, pass)?;
        let choices = runs.iter().zip(edges).flat_map(|(run, edges)| {
            edges.into_iter().zip([run.start, runs.rows() + run.start]).map(move |(right, start)| {
                Choice::new(start..start + run.len(), right.into_iter().map(|token| start + token).collect())
            })
        });
        Some(choice_loss(scores, choices.collect(), 0.0))
    }
}
