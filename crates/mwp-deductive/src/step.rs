//! The steps that a pool offers, and their places among the scores.

use mwp_normalize::Op;
use mwp_text::Refusal;

/// Each operator, whether the pair's later member stands on its left, and the action of plain arithmetic whose way of
/// making a result's vector it shares. Model files depend on this order.
const ACTIONS: [(Op, bool, usize); 27] = {
    use Op::*;
    const ON: bool = false;
    const BACK: bool = true;
    [
        (Add, ON, 0),
        (Mul, ON, 1),
        (Sub, ON, 2),
        (Sub, BACK, 3),
        (Div, ON, 4),
        (Div, BACK, 5),
        (DivDown, ON, 4),
        (DivDown, BACK, 5),
        (DivUp, ON, 4),
        (DivUp, BACK, 5),
        (Rem, ON, 2),
        (Rem, BACK, 3),
        (Gcd, ON, 0),
        (Lcm, ON, 1),
        (Min, ON, 0),
        (Max, ON, 0),
        (Round, ON, 2),
        (Round, BACK, 3),
        (Root, ON, 4),
        (Root, BACK, 5),
        (Pow, ON, 1),
        (Pow, BACK, 1),
        (AtLeast, ON, 2),
        (AtLeast, BACK, 3),
        (More, ON, 2),
        (More, BACK, 3),
        (Same, ON, 0),
    ]
};
pub const ARITHMETIC_ACTIONS: usize = 6;
pub const SCHOOL_ACTIONS: usize = ACTIONS.len();
/// The reasons to take no step at all.
const REFUSALS: [Refusal; 3] = [Refusal::NoQuestion, Refusal::Unanswerable, Refusal::Unsupported];

/// An operator on two members of a pool, which holds constants, then quantities, then results.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub op: Op,
    pub left: usize,
    pub right: usize,
}

impl Step {
    pub fn new(op: Op, left: usize, right: usize) -> Self {
        if op.commutes() && left > right { Self { op, left: right, right: left } } else { Self { op, left, right } }
    }

    pub fn action(self) -> usize {
        let is_own = |&(op, is_back, _): &(Op, bool, usize)| (op, is_back) == (self.op, self.left > self.right);
        ACTIONS.iter().position(is_own).expect("a step has an operator that its pool offers")
    }

    pub fn arithmetic_action(self) -> usize {
        arithmetic_action(self.action())
    }
}

pub fn arithmetic_action(action: usize) -> usize {
    ACTIONS[action].2
}

/// What a pool can do next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Go(Step),
    Stop(Step),
    Refuse(Refusal),
}

/// The rows of a pool's scores: in school one for refusals, and then the unordered pairs of its members, but for those
/// of two constants.
#[derive(Debug, Clone, Copy)]
pub struct Pairs {
    pub constants: usize,
    pub is_school: bool,
}

fn triangle(side: usize) -> usize {
    side * (side + 1) / 2
}

impl Pairs {
    fn actions(self) -> &'static [(Op, bool, usize)] {
        &ACTIONS[..if self.is_school { SCHOOL_ACTIONS } else { ARITHMETIC_ACTIONS }]
    }

    pub fn offers(self, op: Op) -> bool {
        self.actions().iter().any(|action| action.0 == op)
    }

    /// A row's scores: for each action, to go on and to stop.
    pub fn options(self) -> usize {
        2 * self.actions().len()
    }

    /// Each row's pair, its earlier member first.
    pub fn of(self, members: usize) -> impl Iterator<Item = Option<(usize, usize)>> {
        let pairs = (self.constants..members).flat_map(|later| (0..=later).map(move |earlier| Some((earlier, later))));
        self.is_school.then_some(None).into_iter().chain(pairs)
    }

    pub fn count(self, members: usize) -> usize {
        usize::from(self.is_school) + triangle(members) - triangle(self.constants)
    }

    pub fn index(self, step: Step) -> usize {
        self.count(step.left.max(step.right)) + step.left.min(step.right)
    }

    /// The place of a move among its pool's scores.
    pub fn option(self, chosen: Move) -> usize {
        let go = |step: Step| self.index(step) * self.options() + 2 * step.action();
        match chosen {
            Move::Go(step) => go(step),
            Move::Stop(step) => go(step) + 1,
            Move::Refuse(refusal) => REFUSALS.iter().position(|&known| known == refusal).unwrap_or(1),
        }
    }

    /// The reverse of [`Pairs::option`]. Most places in the row for refusals are no move.
    pub fn choice(self, option: usize) -> Option<Move> {
        let Some(row) = (option / self.options()).checked_sub(self.is_school.into()) else {
            return REFUSALS.get(option).copied().map(Move::Refuse);
        };
        let index = row + triangle(self.constants);
        let later = ((8 * index + 1).isqrt() - 1) / 2;
        let (earlier, (op, is_back, _)) = (index - triangle(later), ACTIONS[option % self.options() / 2]);
        let step = if is_back { Step::new(op, later, earlier) } else { Step::new(op, earlier, later) };
        Some(if option % 2 == 1 { Move::Stop(step) } else { Move::Go(step) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_and_steps_correspond_in_the_order_of_the_pairs() {
        for pairs in [false, true].map(|is_school| Pairs { constants: 3, is_school }) {
            assert_eq!(pairs.of(9).count(), pairs.count(9));
            for (index, pair) in pairs.of(9).enumerate() {
                let Some((earlier, later)) = pair else { continue };
                for &op in Op::ALL.iter().filter(|&&op| pairs.offers(op)) {
                    for step in [Step::new(op, earlier, later), Step::new(op, later, earlier)] {
                        assert_eq!(pairs.index(step), index);
                        for chosen in [Move::Go(step), Move::Stop(step)] {
                            assert_eq!(pairs.choice(pairs.option(chosen)), Some(chosen));
                        }
                    }
                }
            }
        }
    }
}
