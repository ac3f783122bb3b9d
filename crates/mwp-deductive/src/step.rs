//! The steps that a pool offers, and their places among the scores.

use mwp_normalize::Op;

/// Each operator, and whether the pair's later member stands on its left.
const ACTIONS: [(Op, bool); 6] =
    [(Op::Add, false), (Op::Mul, false), (Op::Sub, false), (Op::Sub, true), (Op::Div, false), (Op::Div, true)];
pub const ACTION_COUNT: usize = ACTIONS.len();
/// A pair's scores: for each action, to go on and to stop.
pub const OPTIONS: usize = 2 * ACTION_COUNT;

/// An operator on two members of a pool, which holds constants, then quantities, then results.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub op: Op,
    pub left: usize,
    pub right: usize,
}

impl Step {
    pub fn new(op: Op, left: usize, right: usize) -> Self {
        let swap = matches!(op, Op::Add | Op::Mul) && left > right;
        if swap { Self { op, left: right, right: left } } else { Self { op, left, right } }
    }

    pub fn action(self) -> usize {
        ACTIONS.iter().position(|&action| action == (self.op, self.left > self.right)).expect("steps have no powers")
    }

    /// The result, roughly: only the final answer needs to be exact.
    pub fn value(self, values: &[f64]) -> f64 {
        let (left, right) = (values[self.left], values[self.right]);
        match self.op {
            Op::Add => left + right,
            Op::Sub => left - right,
            Op::Mul => left * right,
            _ => left / right,
        }
    }
}

/// The unordered pairs of a pool's members, but for those of two constants.
#[derive(Debug, Clone, Copy)]
pub struct Pairs {
    pub constants: usize,
}

fn triangle(side: usize) -> usize {
    side * (side + 1) / 2
}

impl Pairs {
    /// Each pair, its earlier member first.
    pub fn of(self, members: usize) -> impl Iterator<Item = (usize, usize)> {
        (self.constants..members).flat_map(|later| (0..=later).map(move |earlier| (earlier, later)))
    }

    pub fn count(self, members: usize) -> usize {
        triangle(members) - triangle(self.constants)
    }

    pub fn index(self, step: Step) -> usize {
        self.count(step.left.max(step.right)) + step.left.min(step.right)
    }

    /// The place of a step, and of the choice to stop after it, among its pool's scores.
    pub fn option(self, step: Step, stop: bool) -> usize {
        self.index(step) * OPTIONS + 2 * step.action() + usize::from(stop)
    }

    /// The reverse of [`Pairs::option`].
    pub fn choice(self, option: usize) -> (Step, bool) {
        let index = option / OPTIONS + triangle(self.constants);
        let later = ((8 * index + 1).isqrt() - 1) / 2;
        let (earlier, (op, reversed)) = (index - triangle(later), ACTIONS[option % OPTIONS / 2]);
        (if reversed { Step::new(op, later, earlier) } else { Step::new(op, earlier, later) }, option % 2 == 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_and_steps_correspond_in_the_order_of_the_pairs() {
        let pairs = Pairs { constants: 3 };
        assert_eq!(pairs.of(9).count(), pairs.count(9));
        for (index, (earlier, later)) in pairs.of(9).enumerate() {
            for (op, stop) in [(Op::Add, true), (Op::Sub, false), (Op::Mul, false), (Op::Div, true)] {
                for step in [Step::new(op, earlier, later), Step::new(op, later, earlier)] {
                    assert_eq!((pairs.index(step), pairs.choice(pairs.option(step, stop))), (index, (step, stop)));
                }
            }
        }
    }
}
