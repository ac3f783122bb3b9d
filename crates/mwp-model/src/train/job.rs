use mwp_data::{Problem, Reader};
use mwp_normalize::Rational;
use rayon::prelude::*;
use serde::Serialize;

use super::{Event, Training, checkpoint::Identity, folder::Folder};
use crate::{Catalog, Error, Example, ModelFile, Recipe};

/// A run under way, as an architecture that trains itself sees it.
pub struct Job<'a> {
    pub(super) training: &'a Training,
    pub(super) catalog: &'a Catalog,
    pub(super) folder: &'a Folder,
    pub(super) observer: &'a mut dyn FnMut(Event<'_>),
    pub(super) problems: &'a [Problem],
    pub(super) validation: &'a [Problem],
    /// Whether the validation problems choose the epoch.
    pub(super) chooses: bool,
    pub(super) identity: Identity,
    /// Whether it goes on from a checkpoint.
    pub(super) resumes: bool,
    /// Whether the architecture learns more than numbers.
    pub(super) every_kind: bool,
    pub(super) examples: Vec<Example>,
    /// How many problems the model learns from, once that is known.
    pub(super) learnt: Option<usize>,
}

impl<'a> Job<'a> {
    /// The recipe.
    pub fn recipe(&self) -> &'a Recipe {
        &self.training.recipe
    }

    /// The architectures and the device.
    pub fn catalog(&self) -> &'a Catalog {
        self.catalog
    }

    /// The training problems whose equations could be bound: one at least.
    pub fn examples(&self) -> &[Example] {
        &self.examples
    }

    /// The problems that may choose among models.
    pub fn validation(&self) -> &'a [Problem] {
        self.validation
    }

    /// A model file for this run.
    ///
    /// # Errors
    /// As [`ModelFile::new`].
    pub fn file(&self, settings: &impl Serialize, tables: &impl Serialize) -> Result<ModelFile, Error> {
        let mut file = ModelFile::new(self.recipe().architecture(), self.reader(), settings, tables)?;
        file.header.constants = self.constants().to_vec();
        Ok(file)
    }

    fn reader(&self) -> Reader {
        self.training.start.as_ref().map_or_else(|| self.recipe().reader(), |start| *start.reader())
    }

    fn constants(&self) -> &[Rational] {
        self.training.start.as_ref().map_or(&self.recipe().constants, ModelFile::constants)
    }

    pub(super) fn bind(&self, problems: &[Problem]) -> Vec<Example> {
        let (reader, constants) = (self.reader(), self.constants());
        let every_kind = self.every_kind;
        let examples = |problem: &Problem| match reader.read(problem.text()) {
            Ok(reading) if every_kind && reading.is_school() => {
                problem.lessons(&reading).into_iter().filter_map(|it| Example::of_lesson(it, constants)).collect()
            }
            reading => Vec::from_iter(reading.ok().and_then(|reading| Example::new(problem, &reading, constants))),
        };
        let numbered = |(index, problem)| examples(problem).into_iter().map(move |it| it.of_problem(index));
        problems.par_iter().enumerate().flat_map_iter(numbered).collect()
    }

    pub(super) fn report(&mut self, event: Event<'_>) {
        (self.observer)(event);
    }

    /// Takes the folder over, now that nothing stands in the way of training. `origins` has each example's problem.
    pub(super) fn begin(&mut self, mut origins: Vec<usize>) -> Result<(), Error> {
        origins.dedup();
        let problems = origins.len();
        if problems == 0 {
            return Err(Error::NothingToLearn { total: self.problems.len() });
        }
        if !self.resumes {
            self.folder.clear()?;
        }
        self.folder.note_recipe(self.recipe(), self.training.keeps_recipe_file)?;
        self.learnt = Some(problems);
        self.report(Event::Prepared {
            problems,
            left_out: self.problems.len() - problems,
            validation: self.validation.len(),
        });
        Ok(())
    }
}
