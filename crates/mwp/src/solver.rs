//! From texts to solutions.

use std::{fmt, path::Path};

use itertools::Itertools;
use mwp_data::Reading;
use mwp_model::{Catalog, Error, Failure, ModelFile, Prediction, Search};

use crate::{
    Alternative, Device, Solution, SolveError, arithmetic, catalog,
    models::{Loaded, Models},
    screen,
    style::Style,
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
    /// The model, if one was asked, with what it read and what it proposed.
    pub asked: Option<(&'a Loaded, Reading, Prediction)>,
}

enum Route<'a> {
    Calculated(Solution),
    Model(&'a Loaded, Reading),
}

impl Solver {
    /// The default of [`Solver::unsure_below`].
    pub const UNSURE_BELOW: f64 = 0.7;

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
            let predictions = model.solver.predict(&readings, &self.search);
            for (index, reading, mut prediction) in itertools::izip!(indices, readings, predictions) {
                if let Ok(candidates) = &mut prediction
                    && model.file.guards().negatives
                    && screen::rules_out_negatives(&reading)
                {
                    candidates.sort_by_key(|candidate| candidate.answer().is_negative());
                }
                let result = self.conclude(model, &reading, &prediction);
                attempts.push((index, Attempt { result, asked: Some((model, reading, prediction)) }));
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

    fn conclude(&self, model: &Loaded, reading: &Reading, prediction: &Prediction) -> Result<Solution, SolveError> {
        let candidates = prediction.as_ref().map_err(Clone::clone)?;
        let doubt = model.file.guards().wording.then(|| screen::doubt(reading)).flatten();
        let trust = if doubt.is_some() { screen::TRUST } else { 1.0 };
        let operands = reading.operands();
        let answers = model.file.calibration().confidences(candidates).into_iter();
        let mut answers =
            answers.map(|(candidate, confidence)| Alternative::new(candidate, &operands, confidence * trust));
        let best = answers.next().ok_or(Failure::NoCandidate)?;
        Ok(Solution {
            style: Style::asked_by(reading.text()),
            unsure: best.confidence() < self.unsure_below,
            best,
            alternatives: answers.take(self.alternatives).collect(),
            doubt,
            language: reading.language(),
            quantities: reading.quantities().to_vec(),
        })
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("search", &self.search).finish_non_exhaustive()
    }
}
