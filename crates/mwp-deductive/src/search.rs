//! Beam search over derivations. Those that reach equivalent results are merged, and their probabilities added.

use itertools::Itertools;
use mwp_model::{
    Candidate, Input, Search,
    layers::{Pass, log_sum_exp, values},
};
use mwp_normalize::{Expr, Fingerprint, Op, Rational};
use mwp_text::Form;

use crate::{
    encoder::Encoding,
    ending::{ENDING_SCORES, Ending},
    reasoner::{Memory, Pools, Reasoner},
    step::{Move, Step},
};

/// A derivation this much less likely than another, in nats, hardly matters to an answer or its confidence. A wider beam
/// goes one further for each hypothesis, since it is there to find unlikely equations too.
const HOPELESS: f32 = 5.0;
const MAX_NAME_WORDS: usize = 6;
/// Past this a power is no school problem's, and would only slow the search.
const MAX_EXPONENT: f64 = 64.0;

/// Plain division, where rounding the quotient would change nothing.
pub fn plainest(op: Op, left: &Rational, right: &Rational) -> Op {
    let is_even = || left.checked_div(right).is_ok_and(|quotient| quotient.is_integer());
    if matches!(op, Op::DivDown | Op::DivUp) && is_even() { Op::Div } else { op }
}

#[derive(Clone, Default)]
struct Derivation {
    members: Vec<(Expr, Rational)>,
    /// The results that no later step has used yet, by member. Of a finished derivation, only the last.
    unused: Vec<(usize, Option<Fingerprint>)>,
    log_probability: f32,
    form: Form,
    continues: bool,
    /// The pool and the member whose name is still to be found.
    winner: Option<(usize, usize)>,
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
        if matches!(step.op, Op::Pow | Op::Round | Op::Root)
            && !(right.1.is_integer() && right.1.to_f64().abs() <= MAX_EXPONENT)
        {
            return None;
        }
        let op = plainest(step.op, &left.1, &right.1);
        let value = op.apply(&left.1, &right.1).ok()?;
        let result = Expr::binary(op, left.0.clone(), right.0.clone());
        let mut next = Self { log_probability, ..self.clone() };
        next.unused.retain(|&(member, _)| member != step.left && member != step.right);
        next.unused.push((self.members.len(), result.fingerprint(0).ok()));
        next.members.push((result, value));
        Some(next)
    }

    /// Ends it in the likeliest form by a row of ending scores, or without one as a number.
    fn finish(mut self, pool: usize, scores: Option<&[f32]>) -> Option<Self> {
        self.unused.drain(..self.unused.len() - 1);
        let Some(scores) = scores else { return Some(self) };
        let (result, value) = self.members.last()?;
        let (ending, continues, log_probability) = Ending::likeliest(scores, result.operators().last()?, value)?;
        let options = Form::options(result).filter(|_| ending == Ending::Name).unwrap_or_default();
        let winners = self.members.iter().positions(|(member, own)| own == value && options.contains(member));
        let winner = winners.exactly_one().ok().map(|member| (pool, member));
        Some(Self {
            form: ending.form(),
            continues,
            winner,
            log_probability: self.log_probability + log_probability,
            ..self
        })
    }

    /// What two derivations share when all that follows from one follows from the other.
    fn essence(&self) -> Vec<Option<Fingerprint>> {
        self.unused.iter().map(|&(_, fingerprint)| fingerprint).sorted().collect()
    }

    fn into_candidate(mut self, input: &Input) -> Option<Candidate> {
        let candidate = match (self.members.pop(), &self.form) {
            (None, Form::Refusal(refusal)) => Candidate::refusal(*refusal),
            (result, _) => Candidate::new(result?.0, &input.operands()).ok()?.in_form(self.form, self.continues),
        };
        Some(candidate.with_log_probability(self.log_probability))
    }
}

/// Adds a derivation to a list, or its probability to an equivalent one there.
fn merge<T>(list: &mut Vec<(Derivation, T)>, new: (Derivation, T)) {
    let essence = new.0.essence();
    let is_same = |old: &Derivation| !essence.contains(&None) && old.essence() == essence && old.form == new.0.form;
    match list.iter_mut().find(|(old, _)| is_same(old)) {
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

/// A pool's index, its scores and, in school, its ending scores.
type Row<'s> = (usize, &'s [f32], Option<&'s [f32]>);
type Finished = Vec<(Derivation, ())>;

pub struct Beam<'a> {
    pub reasoner: &'a Reasoner,
    pub inputs: &'a [&'a Input],
    pub text: Encoding,
    pub max_steps: usize,
    pub width: usize,
}

impl Beam<'_> {
    /// For each problem, up to `width` candidates that are not equivalent, the likeliest first.
    pub fn search(&self) -> Vec<Vec<Candidate>> {
        let (pass, options) = (&mut Pass::inference(), self.reasoner.pairs.options());
        let (memory, mut pools) = self.reasoner.start(self.inputs, &self.text, pass);
        let mut live = self.inputs.iter().map(|input| self.start(input)).collect_vec();
        let mut finished = vec![Vec::new(); self.inputs.len()];
        for steps_left in (0..self.max_steps).rev() {
            let scored = self.reasoner.score(&memory, &pools, pass);
            let scores = values(scored.scores.clone());
            let endings =
                self.reasoner.school.as_ref().map(|school| values(school.endings(scored.hidden.clone(), pass)));
            let row = |index: usize| {
                let pairs = scored.pairs.range(index);
                let endings = endings.as_ref().map(|all| &all[pairs.start * ENDING_SCORES..pairs.end * ENDING_SCORES]);
                (index, &scores[pairs.start * options..pairs.end * options], endings)
            };
            let mut going = Vec::new();
            for (owner, group) in &(0..live.len()).chunk_by(|&index| pools.pools[index].owner) {
                going.extend(self.expand(&live, &group.map(row).collect_vec(), steps_left > 0, &mut finished[owner]));
            }
            self.find_names(&mut finished, &memory, &pools);
            if going.is_empty() {
                break;
            }
            let steps: Vec<_>;
            (live, steps) = going.into_iter().unzip();
            pools = self.reasoner.advance(&memory, &pools, scored, &steps, pass);
        }
        let candidates = finished.into_iter().zip(self.inputs);
        candidates
            .map(|(all, input)| all.into_iter().filter_map(|(it, ())| it.into_candidate(input)).collect())
            .collect()
    }

    fn start(&self, input: &Input) -> Derivation {
        let numbers = self.reasoner.numbers(input).into_iter().map(|number| (Expr::number(number.clone()), number));
        let quantities = input.operands().into_iter().enumerate().map(|(index, value)| (Expr::quantity(index), value));
        Derivation { members: numbers.chain(quantities).collect(), ..Derivation::default() }
    }

    /// Takes the best moves from one problem's derivations. Returns those that go on, each with its parent, its step
    /// and that step's value.
    fn expand(
        &self,
        live: &[Derivation],
        rows: &[Row<'_>],
        may_go_on: bool,
        finished: &mut Finished,
    ) -> Vec<(Derivation, (usize, Step, f64))> {
        let pairs = self.reasoner.pairs;
        let options = rows.iter().enumerate().flat_map(|(row, &(parent, scores, _))| {
            let base = live[parent].log_probability - log_sum_exp(scores);
            let allowed = scores.iter().enumerate().filter(move |(option, _)| may_go_on || option % 2 == 1);
            allowed.map(move |(option, score)| (base + score, row, option))
        });
        // A few spare ones stand in for those that divide by zero.
        let best = options.k_smallest_by(self.width + 8, |a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        let taken = best.filter_map(|(log_probability, row, option)| {
            let (parent, _, endings) = rows[row];
            Some(match pairs.choice(option)? {
                Move::Go(step) => (live[parent].after(step, log_probability)?, Some((parent, step))),
                Move::Stop(step) => {
                    let endings = endings.map(|all| &all[pairs.index(step) * ENDING_SCORES..][..ENDING_SCORES]);
                    (live[parent].after(step, log_probability)?.finish(parent, endings)?, None)
                }
                Move::Refuse(refusal) => {
                    (Derivation { form: Form::Refusal(refusal), log_probability, ..Derivation::default() }, None)
                }
            })
        });
        let mut going = Vec::new();
        for (derivation, next) in taken.take(self.width) {
            match next {
                None => merge(finished, (derivation, ())),
                Some((parent, step)) => {
                    let value = derivation.members.last().map_or(0.0, |(_, value)| value.to_f64());
                    merge(&mut going, (derivation, (parent, step, value)));
                }
            }
        }
        finished.sort_by(|a, b| b.0.log_probability.total_cmp(&a.0.log_probability));
        finished.truncate(self.width);
        let level = |rank: usize| finished.get(rank).map_or(f32::NEG_INFINITY, |(it, ())| it.log_probability);
        let best = going.iter().map(|(it, _)| it.log_probability).fold(level(0), f32::max);
        let extra = self.width.saturating_sub(Search::default().beam());
        let floor = level(self.width - 1).max(best - HOPELESS - extra as f32);
        going.retain(|(derivation, _)| derivation.log_probability > floor);
        going
    }

    /// Gives each choice that has just finished the run of words that best names its winner.
    fn find_names(&self, finished: &mut [Finished], memory: &Memory, pools: &Pools) {
        let nameless = finished.iter_mut().flatten().filter_map(|(it, ())| Some((it.winner.take()?, it)));
        let (members, derivations): (Vec<_>, Vec<_>) = nameless.unzip();
        let Some((scores, runs)) = self.reasoner.name_edges(memory, pools, &members, &mut Pass::inference()) else {
            return;
        };
        let scores = values(scores);
        for (((pool, _), derivation), run) in members.into_iter().zip(derivations).zip(runs.iter()) {
            let (owner, input) = (pools.pools[pool].owner, self.inputs[pools.pools[pool].owner]);
            let [starts, ends] = [0, runs.rows()].map(|edge| &scores[edge..][run.clone()]);
            let (words, total) = (input.words().len(), log_sum_exp(starts) + log_sum_exp(ends));
            let chance = |(first, last)| {
                (starts[self.text.token(owner, first)] + ends[self.text.token(owner, last)] - total).exp()
            };
            let spans =
                (0..words).flat_map(|first| (first..words.min(first + MAX_NAME_WORDS)).map(move |last| (first, last)));
            // Of the words that one token joins, the run takes all.
            let best = spans.max_by(|&a, &b| chance(a).total_cmp(&chance(b)).then((a.1 - a.0).cmp(&(b.1 - b.0))));
            let Some(bytes) = best.and_then(|(first, last)| input.span(first..last + 1)) else { continue };
            let places = input.places_of(&bytes);
            let either =
                places.iter().cartesian_product(&places).map(|(a, b)| chance((a.start, b.end - 1))).sum::<f32>();
            derivation.log_probability += either.clamp(f32::MIN_POSITIVE, 1.0).ln();
            derivation.form = Form::Name(bytes);
        }
    }
}
