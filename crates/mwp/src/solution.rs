//! An answer and its explanation.

use std::fmt;

use itertools::Itertools;
use mwp_data::{Language, Quantity};
use mwp_model::Candidate;
use mwp_normalize::{Expr, Node, Op, Rational};

use crate::{Doubt, style::Style};

/// A problem's answer, how it was reached, and how far to trust it.
#[derive(Debug, Clone, PartialEq)]
pub struct Solution {
    pub(crate) best: Alternative,
    pub(crate) alternatives: Vec<Alternative>,
    pub(crate) style: Style,
    pub(crate) unsure: bool,
    pub(crate) doubt: Option<Doubt>,
    pub(crate) language: Language,
    pub(crate) quantities: Vec<Quantity>,
}

impl Solution {
    /// The exact answer.
    pub fn answer(&self) -> &Rational {
        &self.best.answer
    }

    /// The answer as the question wants it written: a decimal if that is exact and else a fraction, but `25%` for
    /// 百分之几 and `1/4` for "what fraction".
    pub fn display(&self) -> String {
        self.style.write(self.answer())
    }

    /// The equation over numbers, such as `(19 - 10) / 6`.
    pub fn equation(&self) -> &Expr {
        &self.best.equation
    }

    /// The equation over [`Solution::quantities`], such as `(n1 - n3) / n2`.
    pub fn template(&self) -> &Expr {
        &self.best.template
    }

    /// The calculations that lead to the answer, each once. There are none if the text states the answer.
    pub fn steps(&self) -> Vec<Step> {
        let (mut stack, mut steps) = (Vec::new(), Vec::new());
        for node in self.equation().nodes() {
            match node {
                Node::Op(op) => {
                    let Some((right, left)) = stack.pop().zip(stack.pop()) else { break };
                    let Ok(result) = op.apply(&left, &right) else { break };
                    stack.push(result.clone());
                    steps.push(Step { left, op: *op, right, result });
                }
                Node::Number(number) => stack.push(number.clone()),
                _ => break,
            }
        }
        steps.into_iter().unique().collect()
    }

    /// The estimated chance that the answer is right, from 0 to 1.
    pub fn confidence(&self) -> f64 {
        self.best.confidence
    }

    /// Whether the confidence is below the solver's threshold.
    pub fn is_unsure(&self) -> bool {
        self.unsure
    }

    /// Why the confidence was lowered, if the text is unlike the problems that the model knows.
    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt
    }

    /// The next best answers, all different, the likeliest first.
    pub fn alternatives(&self) -> &[Alternative] {
        &self.alternatives
    }

    /// The text's language, judged by its script.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The numbers found in the text: `n1`, `n2`, ….
    pub fn quantities(&self) -> &[Quantity] {
        &self.quantities
    }
}

/// Another possible answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Alternative {
    answer: Rational,
    equation: Expr,
    template: Expr,
    confidence: f64,
}

impl Alternative {
    pub(crate) fn new(candidate: &Candidate, operands: &[Rational], confidence: f64) -> Self {
        let template = candidate.template().clone();
        Self { answer: candidate.answer().clone(), equation: template.substitute(operands), template, confidence }
    }

    /// The exact answer.
    pub fn answer(&self) -> &Rational {
        &self.answer
    }

    /// The equation over numbers.
    pub fn equation(&self) -> &Expr {
        &self.equation
    }

    /// The equation over the problem's quantities.
    pub fn template(&self) -> &Expr {
        &self.template
    }

    /// The estimated chance that this answer is right.
    pub fn confidence(&self) -> f64 {
        self.confidence
    }
}

/// One calculation. It prints as `24 - 9 = 15`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Step {
    left: Rational,
    op: Op,
    right: Rational,
    result: Rational,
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
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let calculation = Expr::binary(self.op, Expr::number(self.left.clone()), Expr::number(self.right.clone()));
        write!(f, "{calculation} = {}", Style::Plain.write(&self.result))
    }
}
