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
        let left = self.0.checked_sub(steps as u64);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(Exhausted)
    }

    /// Does one operation and pays for it by the length of its numbers.
    pub fn apply(&mut self, op: Op, left: &Rational, right: &Rational) -> Result<Rational, EvalError> {
        // The price is known only afterwards, so a caller that goes on after a refusal must get no more work done.
        if self.0 == 0 {
            return Err(Exhausted.into());
        }
        let result = op.apply(left, right);
        self.spend(match (op, &result) {
            (Op::Pow | Op::Root, Ok(power)) => power.words().max(left.words()).pow(2),
            (Op::Pow | Op::Root, Err(_)) => left.words().pow(2),
            // Rounding goes through a power of ten, which may be the longest that there is.
            (Op::Round, _) => 32 * (left.words() + right.to_f64().abs().min(1e4) as usize / 19).pow(2),
            (Op::Add | Op::Sub | Op::Mul, _) if left.is_integer() && right.is_integer() => left.words() * right.words(),
            // Reducing a fraction takes a pass for each bit of the shorter number, unless that is one word.
            _ => left.words() * right.words() + 32 * (left.words().min(right.words()) - 1),
        })?;
        result
    }
}
