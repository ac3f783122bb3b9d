//! Training runs.

mod batches;
mod checkpoint;
mod event;
mod fit;
mod folder;
mod job;
mod pace;
mod plot;
mod reuse;
mod step;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use mwp_data::Problem;
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

pub use self::{
    batches::length_batches,
    event::{EpochMetrics, Event},
    job::Job,
};
use self::{checkpoint::Identity, folder::Folder};
pub(crate) use self::{fit::fit, step::Stepper};
use crate::{Calibration, Catalog, Error, ModelFile, Recipe, model::Locator};

/// What to do when the folder already holds a run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Fail.
    #[default]
    Refuse,
    /// Go on from its last finished epoch, or start if there is none.
    Resume,
    /// Replace it.
    Overwrite,
}

/// A recipe, data and a seed. On one machine these and the number of threads decide the model, byte for byte.
pub struct Training {
    recipe: Recipe,
    names: Vec<String>,
    problems: Vec<Problem>,
    validation: Vec<Problem>,
    calibration: Vec<Problem>,
    seed: u64,
    start: Option<ModelFile>,
    reused: Option<ModelFile>,
    existing: Existing,
    locator: Box<Locator>,
}

impl Training {
    /// A run with seed 1 and no data yet.
    pub fn new(recipe: Recipe) -> Self {
        let folder =
            |name: &str| Some(PathBuf::from(name)).filter(|path| path.is_dir()).ok_or(format!("no folder `{name}`"));
        Self {
            recipe,
            names: Vec::new(),
            problems: Vec::new(),
            validation: Vec::new(),
            calibration: Vec::new(),
            seed: 1,
            start: None,
            reused: None,
            existing: Existing::default(),
            locator: Box::new(folder),
        }
    }

    /// Adds problems to learn from, under a name that the model file records.
    #[must_use]
    pub fn with_data(mut self, name: impl Into<String>, problems: Vec<Problem>) -> Self {
        self.names.push(name.into());
        self.problems.extend(problems);
        self
    }

    /// Adds problems that choose the epoch. Without any, a tenth of the data is set aside by the seed, 1,000 at most.
    #[must_use]
    pub fn with_validation(mut self, problems: Vec<Problem>) -> Self {
        self.validation.extend(problems);
        self
    }

    /// Adds problems to calibrate confidence on. Without any, the validation problems serve.
    #[must_use]
    pub fn with_calibration(mut self, problems: Vec<Problem>) -> Self {
        self.calibration.extend(problems);
        self
    }

    /// Sets the seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Fine-tunes a model. It keeps its sizes, vocabularies, constants and reading; the recipe gives the schedule.
    ///
    /// Of an ensemble, the first member of the recipe's architecture is taken, if possible one that was trained with
    /// the same groups of weights.
    #[must_use]
    pub fn starting_from(self, model: ModelFile) -> Self {
        let is_alike = |member: &&ModelFile| {
            let recipe = member.provenance().recipe.parse::<Recipe>();
            recipe.is_ok_and(|recipe| recipe.groups.keys().eq(self.recipe.groups.keys()))
        };
        let members = model.members().iter().filter(|member| member.architecture() == self.recipe.architecture());
        let member = members.find_or_first(is_alike).cloned();
        Self { start: Some(member.unwrap_or(model)), ..self }
    }

    /// Takes the weights that the recipe freezes from a model of the same architecture and vocabularies. The rest
    /// start afresh and may have other settings, so an ablation of one part need not train the others again.
    #[must_use]
    pub fn reusing(self, model: ModelFile) -> Self {
        Self { reused: Some(model), ..self }
    }

    /// Says what to do with a run that is already in the folder.
    #[must_use]
    pub fn if_existing(self, existing: Existing) -> Self {
        Self { existing, ..self }
    }

    /// Sets how a pretrained model's name becomes a folder. Without this, the name must be one.
    #[must_use]
    pub fn with_locator(self, locator: impl Fn(&str) -> Result<PathBuf, String> + Send + Sync + 'static) -> Self {
        Self { locator: Box::new(locator), ..self }
    }

    /// Trains in a folder, writes `model.mwp` there and returns it.
    ///
    /// # Errors
    /// If the recipe or data is unusable, the folder holds another run or cannot be written, or the loss diverges.
    pub fn run(
        &self,
        catalog: &Catalog,
        folder: impl AsRef<Path>,
        mut observer: impl FnMut(Event<'_>),
    ) -> Result<ModelFile, Error> {
        self.run_observed(catalog, folder.as_ref(), &mut observer)
    }

    fn run_observed(
        &self,
        catalog: &Catalog,
        folder: &Path,
        observer: &mut dyn FnMut(Event<'_>),
    ) -> Result<ModelFile, Error> {
        let name = self.recipe.architecture();
        let train = catalog.find(name)?.train.ok_or_else(|| Error::NotTrainable(name.to_owned()))?;
        if let Some(other) = self.start.as_ref().map(ModelFile::architecture).filter(|&other| other != name) {
            return Err(Error::setting(
                "architecture",
                format_args!("it is `{name}`, but the model to start from is `{other}`"),
            ));
        }
        let folder = &Folder::open(folder, self.existing)?;
        if self.existing == Existing::Resume && folder.model().exists() && !folder.checkpoint().exists() {
            return self.finished(folder);
        }
        let split = self.validation.is_empty().then(|| self.split());
        let (problems, validation) = split.as_ref().map_or((&self.problems, &self.validation), |(a, b)| (a, b));
        let mut job =
            Job { training: self, catalog, folder, observer, problems, validation, examples: Vec::new(), learnt: None };
        job.examples = job.bind(problems);
        if job.examples.is_empty() {
            return Err(Error::NothingToLearn { total: problems.len() });
        }

        let mut file = train(&mut job)?;
        if job.learnt.is_none() {
            job.begin(job.examples.len(), true)?;
        }
        let provenance = &mut file.header.provenance;
        provenance.data.extend(self.names.iter().cloned());
        provenance.problems += job.learnt.unwrap_or_default();
        (provenance.recipe, provenance.seed) = (self.recipe.to_string(), self.seed);
        file.add_training_texts(problems);
        let unseen = if self.calibration.is_empty() { validation } else { &self.calibration };
        file.set_calibration(Calibration::fit(&*catalog.load(&file)?, unseen));
        folder.finish(&file)?;
        Ok(file)
    }

    /// The result of a run that has ended and left no checkpoint.
    fn finished(&self, folder: &Folder) -> Result<ModelFile, Error> {
        let file = ModelFile::read(folder.model())?;
        let made = file.provenance();
        if made.recipe.parse().ok().as_ref() != Some(&self.recipe)
            || made.seed != self.seed
            || !made.data.ends_with(&self.names)
        {
            return Err(Error::RunDiffers { path: folder.path.clone(), what: "another recipe, seed or data" });
        }
        Ok(file)
    }

    /// Training and validation problems. Fewer than ten problems serve as both.
    fn split(&self) -> (Vec<Problem>, Vec<Problem>) {
        let mut problems = self.problems.clone();
        problems.shuffle(&mut ChaCha8Rng::seed_from_u64(self.seed));
        let validation = match (problems.len() / 10).min(1_000) {
            0 => problems.clone(),
            count => problems.split_off(problems.len() - count),
        };
        (problems, validation)
    }

    fn identity(&self) -> Identity {
        let mut data = crc32fast::Hasher::new();
        for set in [&self.problems, &self.validation] {
            data.update(&(set.len() as u64).to_le_bytes());
            for problem in set {
                data.update(problem.text().as_bytes());
                data.update(problem.equation().map(ToString::to_string).unwrap_or_default().as_bytes());
            }
        }
        let models = self.start.iter().chain(&self.reused);
        let start = models.map(|model| crc32fast::hash(&model.to_bytes())).reduce(|a, b| a.rotate_left(1) ^ b);
        Identity { recipe: self.recipe.to_string(), seed: self.seed, data: data.finalize(), start }
    }
}
