use std::fmt;

use mwp_normalize::{Op, Rational};

/// One calculation. It prints as bare arithmetic, `24 - 9 = 15`, with its numbers in the problem's own forms.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Step {
    pub(crate) left: Rational,
    pub(crate) op: Op,
    pub(crate) right: Rational,
    pub(crate) result: Rational,
    pub(crate) unit: Option<String>,
    pub(crate) bare: String,
    pub(crate) explained: String,
}

impl Step {
    /// The first operand.
    pub fn left(&self) -> &Rational {
        &self.left
    }

    /// The operator.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The second operand.
    pub fn right(&self) -> &Rational {
        &self.right
    }

    /// The exact result.
    pub fn result(&self) -> &Rational {
        &self.result
    }

    /// The result's unit, if it is known.
    pub fn unit(&self) -> Option<&str> {
        self.unit.as_deref()
    }

    /// As a teacher writes it, in the problem's language: `24 pencils − 9 pencils = 15 pencils`, with the reason for a
    /// rounding and the meaning of a constant.
    pub fn explained(&self) -> &str {
        &self.explained
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.bare)
    }
}
