//! What the evaluator, ensembles and the server see of a model.

use mwp_data::{Problem, Reader, Reading, Scoring};
use mwp_normalize::{Expr, Rational};
use mwp_text::{Form, Refusal};

/// Anything that proposes equations for problems.
pub trait Solver: Send + Sync {
    /// How this solver's problems must be read.
    fn reader(&self) -> &Reader;

    /// One prediction for each reading, in order. None depends on the others.
    fn predict(&self, readings: &[Reading], search: &Search) -> Vec<Prediction>;

    /// Named checks of the solver's inner stages on a labelled problem, for the evaluator to tally.
    fn diagnose(&self, _problem: &Problem, _reading: &Reading, _prediction: &Prediction) -> Vec<(&'static str, bool)> {
        Vec::new()
    }
}

/// Candidates, best first and at least one, or the reason that there are none.
pub type Prediction = Result<Vec<Candidate>, Failure>;

/// How widely a solver searches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Search {
    beam: usize,
    constrained: bool,
}

impl Search {
    /// The widest beam.
    pub const MAX_BEAM: usize = 64;

    /// A constrained search with this many hypotheses, held between 1 and [`Search::MAX_BEAM`].
    pub fn with_beam(beam: usize) -> Self {
        Self { beam: beam.clamp(1, Self::MAX_BEAM), constrained: true }
    }

    /// Whether only well-formed trees over the existing quantities are searched, and candidates without a value
    /// skipped. Without that, as in the papers, a problem fails when its likeliest output does.
    #[must_use]
    pub fn constrained(self, constrained: bool) -> Self {
        Self { constrained, ..self }
    }

    /// The number of hypotheses kept.
    pub fn beam(&self) -> usize {
        self.beam
    }

    /// See [`Search::constrained`].
    pub fn is_constrained(&self) -> bool {
        self.constrained
    }

    /// Makes a prediction of ranked outputs, some of which may have failed.
    ///
    /// # Errors
    /// If all failed, or the first did in an unconstrained search.
    pub fn collect(&self, outputs: impl IntoIterator<Item = Result<Candidate, Failure>>) -> Prediction {
        let mut outputs = outputs.into_iter();
        let first = outputs.next().unwrap_or(Err(Failure::NoCandidate));
        let rest = outputs.flatten();
        let candidates: Vec<_> = first.iter().cloned().chain(rest).collect();
        match first {
            Err(failure) if !self.constrained || candidates.is_empty() => Err(failure),
            _ => Ok(candidates),
        }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::with_beam(5)
    }
}

/// An equation for a problem, and its value.
#[derive(Debug, Clone, PartialEq)]
pub struct Candidate {
    template: Expr,
    answer: Rational,
    log_probability: Option<f32>,
    form: Form,
    continues: bool,
    agreement: Option<f32>,
}

impl Candidate {
    /// Evaluates a template over a problem's operands.
    ///
    /// # Errors
    /// If it has no exact value there.
    pub fn new(template: Expr, operands: &[Rational]) -> Result<Self, Failure> {
        let answer = template.evaluate(operands).map_err(|_| Failure::Undefined)?;
        Ok(Self { template, answer, log_probability: None, form: Form::Number, continues: false, agreement: None })
    }

    /// The proposal to give no answer. Its template is 0.
    pub fn refusal(refusal: Refusal) -> Self {
        let zero = Self::new(Expr::number(Rational::ZERO), &[]).expect("a number has a value");
        zero.in_form(Form::Refusal(refusal), false)
    }

    /// Says what the value stands for, and whether the question asks for another answer after this one.
    #[must_use]
    pub fn in_form(self, form: Form, continues: bool) -> Self {
        Self { form, continues, ..self }
    }

    /// Adds the probability that the least convinced member of an ensemble gives it.
    #[must_use]
    pub fn with_agreement(self, probability: f32) -> Self {
        Self { agreement: Some(probability), ..self }
    }

    /// What the value stands for.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// See [`Candidate::in_form`].
    pub fn continues(&self) -> bool {
        self.continues
    }

    pub(crate) fn agreement(&self) -> Option<f32> {
        self.agreement
    }

    /// Adds the natural logarithm of the probability that the model gives it.
    #[must_use]
    pub fn with_log_probability(self, log_probability: f32) -> Self {
        Self { log_probability: Some(log_probability), ..self }
    }

    /// The equation over `n1`, `n2`, …, which are all of the reading's quantities.
    pub fn template(&self) -> &Expr {
        &self.template
    }

    /// The exact value.
    pub fn answer(&self) -> &Rational {
        &self.answer
    }

    /// See [`Candidate::with_log_probability`].
    pub fn log_probability(&self) -> Option<f32> {
        self.log_probability
    }

    pub(crate) fn template_mut(&mut self) -> &mut Expr {
        &mut self.template
    }
}

/// Why a solver has no candidate.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Failure {
    #[error("{0}")]
    Unreadable(String),
    #[error("the text holds no numbers to calculate with")]
    NoQuantities,
    #[error("the text has {found} {what}, and a problem may have {limit}")]
    TooLarge { what: &'static str, found: usize, limit: usize },
    #[error("the model wrote something that is not an expression over the problem's numbers")]
    IllFormed,
    #[error("the model's equation has no exact value; it may divide by zero")]
    Undefined,
    #[error("the model found no equation")]
    NoCandidate,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Reads texts as a solver wants them read, and predicts. A text that cannot be read has no reading, and fails.
pub fn predict_texts<'a>(
    solver: &dyn Solver,
    texts: impl IntoIterator<Item = &'a str>,
    search: &Search,
) -> Vec<(Option<Reading>, Prediction)> {
    let mut readings = Vec::new();
    let faults: Vec<_> =
        texts.into_iter().map(|text| solver.reader().read(text).map(|read| readings.push(read))).collect();
    let predictions = solver.predict(&readings, search);
    let mut results = readings.into_iter().map(Some).zip(predictions);
    let result = |fault: Result<(), mwp_data::ReadError>| match fault {
        Ok(()) => results.next().unwrap_or((None, Err(Failure::NoCandidate))),
        Err(error) => (None, Err(Failure::Unreadable(error.to_string()))),
    };
    faults.into_iter().map(result).collect()
}

/// Whether an answer meets the problem's label, [as that was meant](Scoring::AsMeant).
pub fn is_right(answer: &Rational, problem: &Problem) -> bool {
    Scoring::AsMeant.accepts(&answer.clone().into(), problem)
}
