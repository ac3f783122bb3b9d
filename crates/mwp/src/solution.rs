//! An answer and its explanation.

use std::fmt;

use itertools::Itertools;
use mwp_normalize::{Expr, Op, Rational, Visit};
use mwp_text::{Answer, Language, Quantity};

use crate::Doubt;

/// A problem's answer, how it was reached, and how far to trust it.
#[derive(Debug, Clone, PartialEq)]
pub struct Solution {
    answer: Answer,
    parts: Vec<Part>,
    pub(crate) alternatives: Vec<Part>,
    pub(crate) unsure: bool,
    pub(crate) doubt: Option<Doubt>,
    language: Language,
    quantities: Vec<Quantity>,
}

impl Solution {
    /// A sure solution of one part at least.
    pub(crate) fn new(parts: Vec<Part>, language: Language, quantities: Vec<Quantity>) -> Self {
        let answer = Answer::of_parts(parts.iter().map(|part| part.answer.clone()).collect());
        Self { answer, parts, alternatives: Vec::new(), unsure: false, doubt: None, language, quantities }
    }

    /// The exact answer: a number, a time, a ratio, yes or no, a name, or several of these.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The answer as the question wants it written: a decimal if that is exact and else a fraction, but `25%` for
    /// 百分之几, `1/4` for "what fraction" and 不够 for 够吗.
    pub fn display(&self) -> String {
        self.parts.iter().map(Part::display).join("; ")
    }

    /// One part for each thing asked, in order.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The equation over numbers, such as `(19 - 10) / 6`. Of several [parts](Solution::parts), it is the first one's.
    pub fn equation(&self) -> &Expr {
        &self.parts[0].equation
    }

    /// That equation over [`Solution::quantities`], such as `(n1 - n3) / n2`.
    pub fn template(&self) -> &Expr {
        &self.parts[0].template
    }

    /// The calculations that lead to the answer, each once. There are none if the text states the answer.
    pub fn steps(&self) -> Vec<Step> {
        self.parts.iter().flat_map(Part::steps).unique().collect()
    }

    /// The estimated chance that all of the answer is right, from 0 to 1.
    pub fn confidence(&self) -> f64 {
        self.parts.iter().map(Part::confidence).product()
    }

    /// Whether the confidence is below the solver's threshold.
    pub fn is_unsure(&self) -> bool {
        self.unsure
    }

    /// Why the confidence was lowered, if the text is unlike the problems that the model knows.
    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt
    }

    /// The next best answers, all different, the likeliest first. A solution of several parts has none.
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
pub type Alternative = Part;

/// The answer to one of the things that a problem asks for.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    answer: Answer,
    display: String,
    equation: Expr,
    template: Expr,
    confidence: f64,
}

impl Part {
    pub(crate) fn new(answer: Answer, display: String, template: Expr, operands: &[Rational], confidence: f64) -> Self {
        Self { answer, display, equation: template.substitute(operands), template, confidence }
    }

    /// The exact answer.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// As [`Solution::display`].
    pub fn display(&self) -> &str {
        &self.display
    }

    /// The calculations of its equation, each once.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        _ = self.equation.fold(|visit| match visit {
            Visit::Leaf(leaf) => leaf.as_number().cloned().ok_or(()),
            Visit::Apply(op, left, right) => {
                let result = op.apply(&left, &right).map_err(drop)?;
                steps.push(Step { left, op, right, result: result.clone() });
                Ok(result)
            }
        });
        steps.into_iter().unique().collect()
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
        if self.op.is_comparison() {
            let sign = ["<", "=", ">"][(self.left.cmp(&self.right) as isize + 1) as usize];
            return write!(f, "{} {sign} {}", self.left.to_decimal_or_fraction(), self.right.to_decimal_or_fraction());
        }
        let calculation = Expr::binary(self.op, Expr::number(self.left.clone()), Expr::number(self.right.clone()));
        write!(f, "{calculation} = {}", self.result.to_decimal_or_fraction())
    }
}
