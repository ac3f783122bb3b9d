//! The verdict on one problem.

use mwp_data::{Language, Problem, Reading, Scoring};
use mwp_model::{Asked, Candidate};
use mwp_normalize::Expr;
use mwp_text::Answer;
use serde::Serialize;

use super::label::Label;
use crate::{Solution, Solver, solver::Attempt};

/// Problems solved at once, which bounds the memory of their readings and beams.
const BATCH: usize = 1024;

/// What a solver answered to one problem, and whether that was right. It holds none of the problem's text, and
/// serializes as a line of `mwp eval --predictions`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Mark {
    id: String,
    #[serde(flatten)]
    best: Proposal,
    pub(super) confidence: Option<f64>,
    pub(super) correct: bool,
    pub(super) equation_correct: bool,
    pub(super) twin: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    runners_up: Vec<Proposal>,
    #[serde(skip)]
    pub(super) sure: bool,
    #[serde(skip)]
    pub(super) has_label: bool,
    #[serde(skip)]
    pub(super) label_operators: Option<usize>,
    #[serde(skip)]
    pub(super) label_template: Option<Expr>,
    #[serde(skip)]
    pub(super) stages: Vec<(&'static str, bool)>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
struct Proposal {
    answer: Option<Answer>,
    template: Option<Expr>,
    log_probability: Option<f32>,
}

impl Proposal {
    fn of(candidate: &Candidate, reading: &Reading) -> Self {
        let answer = candidate.form().answer(candidate.answer(), reading).ok();
        let template = answer.is_some().then(|| candidate.template().clone());
        Self { answer, template, log_probability: candidate.log_probability() }
    }
}

impl Mark {
    /// The mark as a line of a file of predictions, with its line end.
    pub fn to_json_line(&self) -> String {
        serde_json::to_string(self).expect("a mark is plain data") + "\n"
    }

    /// The problem's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The solver's answer, if it gave one.
    pub fn answer(&self) -> Option<&Answer> {
        self.best.answer.as_ref()
    }

    /// Whether the answer meets the label.
    pub fn is_right(&self) -> bool {
        self.correct
    }
}

impl Solver {
    /// Solves labelled problems just as [`Solver::solve_all`] does, and gives each a mark, in order. A problem without
    /// an answer from the solver, or without a label, is marked wrong. One that is labelled as having no answer is
    /// marked right unless it gets a sure one.
    pub fn evaluate(&self, problems: &[Problem]) -> Vec<Mark> {
        self.evaluate_by(Scoring::default(), problems)
    }

    /// As [`Solver::evaluate`], with another way to compare answers with labels.
    pub fn evaluate_by(&self, scoring: Scoring, problems: &[Problem]) -> Vec<Mark> {
        let attempts = problems.chunks(BATCH).flat_map(|batch| self.attempt_all(batch.iter().map(Problem::text)));
        problems.iter().zip(attempts).map(|(problem, attempt)| self.mark(problem, &attempt, scoring)).collect()
    }

    fn mark(&self, problem: &Problem, Attempt { result, asked }: &Attempt<'_>, scoring: Scoring) -> Mark {
        let (text, solution) = (problem.text(), result.as_ref().ok());
        let (operands, candidates, stages) = match asked {
            Some((model, parts)) => {
                let Asked { reading, prediction, .. } = &parts[0];
                let candidates = prediction.iter().flatten().map(|candidate| Proposal::of(candidate, reading));
                (reading.operands(), candidates.collect(), model.solver.diagnose(problem, reading, prediction))
            }
            None => {
                (self.models.reader().read(text).as_ref().map(Reading::operands).unwrap_or_default(), vec![], vec![])
            }
        };
        let label = problem.equation().and_then(|equation| Label::new(equation, operands));
        let label_template = label.as_ref().map(Label::template);
        Mark {
            id: problem.id().to_owned(),
            best: Proposal {
                answer: solution.map(Solution::answer).cloned(),
                template: solution.map(Solution::template).cloned(),
                log_probability: candidates.first().and_then(|best| best.log_probability),
            },
            confidence: solution.map(Solution::confidence),
            correct: match problem.refusal() {
                Some(_) => solution.is_none_or(Solution::is_unsure),
                None => solution.is_some_and(|solution| scoring.accepts(solution.answer(), problem)),
            },
            sure: solution.is_some_and(|solution| !solution.is_unsure()),
            equation_correct: label.as_ref().zip(solution).is_some_and(|(label, it)| label.accepts(it.template())),
            twin: self.models.choose(Language::of(text)).is_ok_and(|model| (model.has_training_twin)(text)),
            error: result.as_ref().err().map(crate::SolveError::code),
            runners_up: candidates.into_iter().skip(1).take(self.alternatives).collect(),
            has_label: problem.label().is_some()
                || problem.refusal().is_some()
                || problem.equation().is_some_and(|it| it.evaluate(&[]).is_ok()),
            label_operators: label.map(|label| label.operators()).or(problem.equation().map(Expr::operator_count)),
            label_template,
            stages,
        }
    }
}
