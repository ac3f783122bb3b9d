//! Work is bounded by counting, so that an input is accepted or refused alike on every machine.

use crate::{EvalError, Op, Rational};

/// The steps that one call may still take. A step is worth some tens of nanoseconds.
pub(crate) struct Budget(u64);

/// The budget is spent.
#[derive(Debug)]
pub(crate) struct Exhausted;

impl Budget {
    pub fn new() -> Self {
        Self(8_000_000)
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), Exhausted> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(Exhausted)?;
        Ok(())
    }

    /// Does one operation and pays for it by the length of its numbers.
    pub fn apply(&mut self, op: Op, left: &Rational, right: &Rational) -> Result<Rational, EvalError> {
        let result = op.apply(left, right);
        self.spend(match (op, &result) {
            (Op::Pow, Ok(power)) => power.words().max(left.words()).pow(2),
            (Op::Pow, Err(_)) => left.words().pow(2),
            _ => left.words() * right.words(),
        })?;
        result
    }
}
