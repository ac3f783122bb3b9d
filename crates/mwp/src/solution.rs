//! An answer and its explanation.

use itertools::Itertools;
use mwp_explain::{Explanation, Step};
use mwp_normalize::Expr;
use mwp_text::{Answer, Language, Quantity, Reading};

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

    /// The answer in the form of the problem's own numbers, or the one that its question asks for: `5/8`, `$12.50`, `25%`,
    /// 不够. Otherwise it is a decimal if that is exact, and else a fraction.
    pub fn display(&self) -> String {
        self.parts.iter().map(Part::display).join("; ")
    }

    /// The unit, if the answer is one number and its unit is known.
    pub fn unit(&self) -> Option<&str> {
        self.parts.iter().exactly_one().ok()?.unit()
    }

    /// The closing sentence: "She fills 6 bags.", 答：还剩75页。 Where the question's grammar allows no safe sentence, it is
    /// the answer with its unit.
    pub fn sentence(&self) -> String {
        let sentences = self.parts.iter().map(Part::sentence);
        if self.language == Language::Chinese {
            return format!(
                "答：{}。",
                sentences.map(|it| it.trim_start_matches("答：").trim_end_matches('。')).join("；")
            );
        }
        let are_whole = self.parts.iter().all(|part| part.sentence() != part.amount());
        if are_whole { { sentences }.join(" ") } else { self.parts.iter().map(Part::amount).join("; ") }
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
        let calculation = |step: &Step| (step.left().clone(), step.op(), step.right().clone());
        self.parts.iter().flat_map(Part::steps).unique_by(calculation).collect()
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
    plain: String,
    equation: Expr,
    template: Expr,
    explanation: Explanation,
    pub(crate) confidence: f64,
}

impl Part {
    /// `template` is over the reading's quantities.
    pub(crate) fn new(
        answer: Answer,
        reading: &Reading,
        template: Expr,
        explanation: Explanation,
        confidence: f64,
    ) -> Self {
        let (plain, equation) = (reading.display(&answer), template.substitute(&reading.operands()));
        Self { answer, plain, equation, template, explanation, confidence }
    }

    /// The question that it answers, as that was typed.
    pub fn question(&self) -> &str {
        &self.explanation.question
    }

    /// The exact answer.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// As [`Solution::display`].
    pub fn display(&self) -> &str {
        &self.explanation.display
    }

    /// The answer for a spreadsheet's cell: a decimal if that is exact, with no currency sign.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    /// The unit of a number, if it is known: `kites`, `km/h`, 千克.
    pub fn unit(&self) -> Option<&str> {
        self.explanation.unit.as_deref()
    }

    /// The answer with its unit: `6 bags`, `$12.50`.
    pub fn amount(&self) -> &str {
        &self.explanation.amount
    }

    /// As [`Solution::sentence`].
    pub fn sentence(&self) -> &str {
        &self.explanation.sentence
    }

    /// The calculations of its equation, each once.
    pub fn steps(&self) -> Vec<Step> {
        self.explanation.steps.clone()
    }

    /// The equation with the numbers as the problem wrote them: `2/8 + 3/8`, `$12.50 * 3`.
    pub fn written(&self) -> &str {
        &self.explanation.written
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
