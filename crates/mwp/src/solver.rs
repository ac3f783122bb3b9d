//! From texts to solutions.

use std::{fmt, path::Path};

use itertools::Itertools;
use mwp_data::{Problem, Reading, Twins};
use mwp_explain::Explanation;
use mwp_model::{Asked, Calibration, Catalog, Error, Failure, Guards, ModelFile, Search, ask};

use crate::{
    Device, Doubt, Part, Solution, SolveError, arithmetic, catalog,
    doubt::TRUST,
    models::{Loaded, Models},
};

/// Solves problems with the embedded models or one of yours. Threads can share it.
///
/// ```
/// # #[cfg(feature = "chinese")] {
/// let solver = mwp::Solver::embedded(&mwp::Device::default()).with_alternatives(4);
/// let solutions = solver.solve_all(["一本书有120页，小明看了45页，还剩多少页？", "What is 12 × 7?", "Hello"]);
/// let answers: Vec<_> = solutions.iter().map(|result| result.as_ref().ok().map(|it| it.answer().to_string())).collect();
/// assert_eq!(answers, [Some("75".into()), Some("84".into()), None]);
/// # }
/// ```
pub struct Solver {
    pub(crate) models: Models,
    search: Search,
    pub(crate) alternatives: usize,
    unsure_below: f64,
    calculator: bool,
}

/// What became of a text, with what the evaluator needs to know besides.
pub(crate) struct Attempt<'a> {
    pub result: Result<Solution, SolveError>,
    /// The model, if one was asked, with what it read and what it proposed for each part.
    pub asked: Option<(&'a Loaded, Vec<Asked>)>,
}

enum Route<'a> {
    Calculated(Solution),
    Model(&'a Loaded, Reading),
}

impl Solver {
    /// The default of [`Solver::unsure_below`].
    pub const UNSURE_BELOW: f64 = 0.8;

    /// The embedded models. A text's script chooses one, which is loaded when first needed.
    pub fn embedded(device: &Device) -> Self {
        Self::of(Models::embedded(catalog(device)))
    }

    /// The model in a file.
    ///
    /// # Errors
    /// If the file cannot be read, or is foreign, damaged or too new.
    pub fn open(path: impl AsRef<Path>, device: &Device) -> Result<Self, Error> {
        Self::new(ModelFile::read(path)?, &catalog(device))
    }

    /// A model of any architecture in a catalog.
    ///
    /// # Errors
    /// If the catalog lacks its architecture, or its contents do not fit that.
    pub fn new(model: ModelFile, catalog: &Catalog) -> Result<Self, Error> {
        Ok(Self::of(Models::Given(Box::new(Loaded::new(model, catalog)?))))
    }

    /// A solver that has no model file, such as one that recalls stored predictions. Its confidence is calibrated on the
    /// validation problems, and evaluation counts their twins and those of the training problems.
    pub fn around(solver: Box<dyn mwp_model::Solver>, training: &[Problem], validation: &[Problem]) -> Self {
        let (calibration, twins) = (Calibration::fit(&*solver, validation), [training, validation].map(Twins::of));
        let has_training_twin =
            Box::new(move |text: &str| twins.iter().any(|twins| twins.contains(&Problem::new("", text))));
        Self::of(Models::Given(Box::new(Loaded { solver, calibration, guards: Guards::default(), has_training_twin })))
    }

    fn of(models: Models) -> Self {
        Self { models, search: Search::default(), alternatives: 2, unsure_below: Self::UNSURE_BELOW, calculator: true }
    }

    /// Sets how widely models search. The default is a constrained beam of 5, for which confidence is calibrated.
    #[must_use]
    pub fn with_search(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// Sets how many other answers a solution lists at most: 2 by default. The beam bounds their number too.
    #[must_use]
    pub fn with_alternatives(self, alternatives: usize) -> Self {
        Self { alternatives, ..self }
    }

    /// Sets the confidence below which a solution is unsure.
    #[must_use]
    pub fn unsure_below(self, unsure_below: f64) -> Self {
        Self { unsure_below, ..self }
    }

    /// Sets whether a bare expression, such as "What is 12 × 7?", is calculated without a model. By default it is.
    #[must_use]
    pub fn with_calculator(self, calculator: bool) -> Self {
        Self { calculator, ..self }
    }

    /// Solves one problem.
    ///
    /// # Errors
    /// If the text gets no answer; the error says why.
    pub fn solve(&self, text: &str) -> Result<Solution, SolveError> {
        self.solve_all([text]).pop().expect("each text has a result")
    }

    /// Solves many problems, in batches, on the threads of the current `rayon` pool. Each gets the result that it
    /// would get alone.
    pub fn solve_all(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Result<Solution, SolveError>> {
        self.attempt_all(texts).into_iter().map(|attempt| attempt.result).collect()
    }

    pub(crate) fn attempt_all(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Attempt<'_>> {
        let (mut attempts, mut asked) = (Vec::new(), Vec::new());
        for (index, text) in texts.into_iter().enumerate() {
            match self.route(text.as_ref()) {
                Ok(Route::Model(model, reading)) => asked.push((model, index, reading)),
                Ok(Route::Calculated(solution)) => {
                    attempts.push((index, Attempt { result: Ok(solution), asked: None }))
                }
                Err(error) => attempts.push((index, Attempt { result: Err(error), asked: None })),
            }
        }
        for group in asked.into_iter().into_group_map_by(|(model, ..)| std::ptr::from_ref(*model)).into_values() {
            let model = group[0].0;
            let (indices, readings): (Vec<_>, Vec<_>) =
                group.into_iter().map(|(_, index, reading)| (index, reading)).unzip();
            for (index, parts) in indices.into_iter().zip(ask(&*model.solver, &readings, &self.search)) {
                attempts.push((index, Attempt { result: self.conclude(model, &parts), asked: Some((model, parts)) }));
            }
        }
        attempts.into_iter().sorted_by_key(|(index, _)| *index).map(|(_, attempt)| attempt).collect()
    }

    fn route(&self, text: &str) -> Result<Route<'_>, SolveError> {
        let reader = self.models.reader();
        let reading = reader.read(text)?;
        if let Some(result) = self.calculator.then(|| arithmetic::calculate(text)).flatten() {
            return result.map(Route::Calculated);
        }
        if reading.quantities().is_empty() {
            return Err(Failure::NoQuantities.into());
        }
        let model = self.models.choose(reading.language())?;
        let own = model.solver.reader();
        Ok(Route::Model(model, if *own == reader { reading } else { own.read(text)? }))
    }

    fn conclude(&self, model: &Loaded, asked: &[Asked]) -> Result<Solution, SolveError> {
        let (mut parts, mut others, mut doubt) = (Vec::new(), Vec::new(), None);
        for question in asked {
            let (ranked, own) = rank(model, question, self.alternatives.saturating_add(1))?;
            let mut ranked = ranked.into_iter();
            parts.extend(ranked.next());
            (others, doubt) = (ranked.collect(), doubt.or(own));
        }
        // "How much does he spend? Find the total." asks for one thing. Two real questions with one equation are a slip.
        let is_command =
            |asked: &Asked| asked.reading.tokens()[asked.reading.question()].iter().all(|it| it.text() != "?");
        if asked.len() == 2 && is_command(&asked[1]) {
            parts.dedup_by(|a, b| a.template() == b.template());
        }
        if !parts.iter().map(|part| (part.template(), part.answer())).all_unique() {
            doubt = doubt.or(Some(Doubt::SameAnswer));
            parts[0].confidence *= TRUST;
        }
        let reading = &asked[0].reading;
        let mut solution = Solution::new(parts, reading.language(), reading.quantities().to_vec());
        solution.alternatives = if solution.parts().len() == 1 { others } else { Vec::new() };
        (solution.unsure, solution.doubt) = (solution.confidence() < self.unsure_below, doubt);
        Ok(solution)
    }
}

/// A question's best answers, up to `count`, and any reason to doubt that one.
fn rank(model: &Loaded, asked: &Asked, count: usize) -> Result<(Vec<Part>, Option<Doubt>), Failure> {
    let (proposals, reading) = (asked.proposals()?, &asked.reading);
    let doubt = Doubt::of(&proposals[0].answer, reading, model.guards.language);
    let trust = if doubt.is_some() { TRUST } else { 1.0 };
    let confidences = model.calibration.confidences(&proposals, reading);
    let parts = proposals.into_iter().zip(confidences).take(count).map(|(proposal, confidence)| {
        let is_alone = reading.part() == 0 && !proposal.candidate.continues();
        let explanation = Explanation::new(reading, proposal.candidate.template(), &proposal.answer, is_alone);
        Part::new(proposal.answer, reading, explanation.template.clone(), explanation, confidence * trust)
    });
    Ok((parts.collect(), doubt))
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("search", &self.search).finish_non_exhaustive()
    }
}
