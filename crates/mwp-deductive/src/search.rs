//! Beam search over derivations. Those that reach equivalent results are merged, and their probabilities added.

use itertools::Itertools;
use mwp_model::{
    Candidate, Input,
    layers::{Pass, log_sum_exp, values},
};
use mwp_normalize::{Expr, Fingerprint, Op, Rational};

use crate::{
    encoder::Encoding,
    reasoner::Reasoner,
    step::{OPTIONS, Step},
};

/// A derivation this much less likely than a finished one, in nats, cannot matter to an answer or its confidence.
const HOPELESS: f32 = 12.0;

#[derive(Clone)]
struct Derivation {
    members: Vec<(Expr, Rational)>,
    /// The results that no later step has used yet, by member.
    unused: Vec<(usize, Option<Fingerprint>)>,
    log_probability: f32,
}

impl Derivation {
    /// `None` if the step has no exact value.
    fn after(&self, step: Step, log_probability: f32) -> Option<Self> {
        let (mut left, mut right) = (&self.members[step.left], &self.members[step.right]);
        // Earlier results read best on the left, and constants on the right.
        let place = |(expr, _): &(Expr, Rational)| (expr.operator_count() == 0, expr.nodes()[0].clone());
        if matches!(step.op, Op::Add | Op::Mul) && place(right) < place(left) {
            (left, right) = (right, left);
        }
        let value = step.op.apply(&left.1, &right.1).ok()?;
        let result = Expr::binary(step.op, left.0.clone(), right.0.clone());
        let mut next = Self { log_probability, ..self.clone() };
        next.unused.retain(|&(member, _)| member != step.left && member != step.right);
        next.unused.push((self.members.len(), result.fingerprint(0).ok()));
        next.members.push((result, value));
        Some(next)
    }

    /// What two derivations share when all that follows from one follows from the other.
    fn essence(&self, finished: bool) -> Vec<Option<Fingerprint>> {
        let skipped = if finished { self.unused.len() - 1 } else { 0 };
        self.unused[skipped..].iter().map(|&(_, fingerprint)| fingerprint).sorted().collect()
    }
}

/// Adds a derivation to a list, or its probability to an equivalent one there.
fn merge<T>(list: &mut Vec<(Derivation, T)>, new: (Derivation, T), finished: bool) {
    let essence = new.0.essence(finished);
    match list.iter_mut().find(|(old, _)| !essence.contains(&None) && old.essence(finished) == essence) {
        None => list.push(new),
        Some(old) => {
            let total = log_sum_exp(&[old.0.log_probability, new.0.log_probability]);
            if new.0.log_probability > old.0.log_probability {
                *old = new;
            }
            old.0.log_probability = total.min(0.0);
        }
    }
}

pub struct Beam<'a> {
    pub reasoner: &'a Reasoner,
    pub constants: &'a [Rational],
    pub max_steps: usize,
    pub width: usize,
}

impl Beam<'_> {
    /// For each problem, up to `width` candidates that are not equivalent, the likeliest first.
    pub fn search(&self, inputs: &[&Input], text: Encoding) -> Vec<Vec<Candidate>> {
        let pass = &mut Pass::inference();
        let (memory, mut pools) = self.reasoner.start(inputs, text, pass);
        let mut live = inputs.iter().map(|input| self.start(input)).collect_vec();
        let mut finished = vec![Vec::new(); inputs.len()];
        for steps_left in (0..self.max_steps).rev() {
            let scored = self.reasoner.score(&pools, pass);
            let scores = values(scored.scores.clone());
            let mut going = Vec::new();
            for (owner, group) in &(0..live.len()).chunk_by(|&index| pools.pools[index].owner) {
                let rows = group.map(|index| (index, scored.pairs.range(index)));
                let rows = rows.map(|(index, pairs)| (index, &scores[pairs.start * OPTIONS..pairs.end * OPTIONS]));
                going.extend(self.expand(&live, rows, steps_left > 0, &mut finished[owner]));
            }
            if going.is_empty() {
                break;
            }
            let steps: Vec<_>;
            (live, steps) = going.into_iter().unzip();
            pools = self.reasoner.advance(&memory, &pools, scored, &steps, pass);
        }
        let candidates = finished.into_iter().zip(inputs).map(|(finished, input)| {
            let operands = input.operands();
            let candidate = |(mut derivation, ()): (Derivation, ())| {
                let candidate = Candidate::new(derivation.members.pop()?.0, &operands).ok()?;
                Some(candidate.with_log_probability(derivation.log_probability))
            };
            finished.into_iter().filter_map(candidate).collect()
        });
        candidates.collect()
    }

    fn start(&self, input: &Input) -> Derivation {
        let constants = self.constants.iter().map(|constant| (Expr::number(constant.clone()), constant.clone()));
        let quantities = input.operands().into_iter().enumerate().map(|(index, value)| (Expr::quantity(index), value));
        Derivation { members: constants.chain(quantities).collect(), unused: Vec::new(), log_probability: 0.0 }
    }

    /// Takes the best steps from one problem's derivations. Returns those that go on, each with its parent and step.
    fn expand<'s>(
        &self,
        live: &[Derivation],
        scores: impl Iterator<Item = (usize, &'s [f32])>,
        may_go_on: bool,
        finished: &mut Vec<(Derivation, ())>,
    ) -> Vec<(Derivation, (usize, Step))> {
        let options = scores.flat_map(|(parent, scores)| {
            let base = live[parent].log_probability - log_sum_exp(scores);
            let allowed = scores.iter().enumerate().filter(move |(option, _)| may_go_on || option % 2 == 1);
            allowed.map(move |(option, score)| (base + score, parent, option))
        });
        // A few spare ones stand in for those that divide by zero.
        let best = options.k_smallest_by(self.width + 8, |a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        let taken = best.filter_map(|(log_probability, parent, option)| {
            let (step, stop) = self.reasoner.pairs.choice(option);
            Some((live[parent].after(step, log_probability)?, parent, step, stop))
        });
        let mut going = Vec::new();
        for (derivation, parent, step, stop) in taken.take(self.width) {
            if stop {
                merge(finished, (derivation, ()), true)
            } else {
                merge(&mut going, (derivation, (parent, step)), false)
            }
        }
        finished.sort_by(|a, b| b.0.log_probability.total_cmp(&a.0.log_probability));
        finished.truncate(self.width);
        let level = |rank: usize| finished.get(rank).map_or(f32::NEG_INFINITY, |(it, ())| it.log_probability);
        let floor = level(self.width - 1).max(level(0) - HOPELESS);
        going.retain(|(derivation, _)| derivation.log_probability > floor);
        going
    }
}
