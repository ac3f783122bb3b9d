//! Training runs.

mod batches;
mod checkpoint;
mod event;
mod fit;
mod folder;
mod job;
mod legibility;
mod pace;
#[cfg(feature = "plots")]
mod plot;
mod reuse;
mod step;
mod validation;

use std::path::{Path, PathBuf};

use itertools::Itertools;
use mwp_data::Problem;

pub use self::{
    batches::length_batches,
    event::{EpochMetrics, Event},
    job::Job,
};
use self::{checkpoint::Identity, folder::Folder, validation::Draw};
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
    ancestor: Option<ModelFile>,
    reused: Option<ModelFile>,
    existing: Existing,
    keeps_recipe_file: bool,
    locator: Box<Locator>,
}

impl Training {
    /// The names of all the files that a run writes in its folder.
    pub const FILES: [&'static str; 7] = folder::FILES;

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
            ancestor: None,
            reused: None,
            existing: Existing::default(),
            keeps_recipe_file: false,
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

    /// Adds problems that choose the epoch. Without any, a tenth of the data is set aside by the seed, 1,000 at most,
    /// with its twins.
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
        Self { start: Some(self.member_of(model, 0)), ..self }
    }

    /// Builds the recipe's model, and starts it from the weights of a narrower one of the same sizes, as a `school`
    /// model from a `deductive` one. Of an ensemble's members that would suit, the seed so far chooses one.
    #[must_use]
    pub fn growing_from(self, model: ModelFile) -> Self {
        Self { ancestor: Some(self.member_of(model, self.seed)), ..self }
    }

    fn member_of(&self, model: ModelFile, turn: u64) -> ModelFile {
        let is_alike = |member: &&ModelFile| {
            let recipe = member.provenance().recipe.parse::<Recipe>();
            recipe.is_ok_and(|recipe| recipe.groups.keys().eq(self.recipe.groups.keys()))
        };
        let mut members = model.members().iter().filter(|member| member.architecture() == self.recipe.architecture());
        let alike = members.clone().filter(is_alike).collect_vec();
        let member = alike.get((turn % alike.len().max(1) as u64) as usize).copied().or_else(|| members.next());
        member.map(|member| model.detach(member)).unwrap_or(model)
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

    /// Leaves the folder's `recipe.toml` as it is, for a run whose recipe was read from there.
    #[must_use]
    pub fn keeping_recipe_file(self) -> Self {
        Self { keeps_recipe_file: true, ..self }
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
        if let Some(other) =
            self.start.as_ref().or(self.ancestor.as_ref()).map(ModelFile::architecture).filter(|&other| other != name)
        {
            return Err(Error::setting(
                "architecture",
                format_args!("it is `{name}`, but the model to start from is `{other}`"),
            ));
        }
        if let Some(start) = &self.start {
            legibility::check(start, &self.problems)?;
        }
        let folder = &Folder::open(folder, self.existing)?;
        if self.existing == Existing::Resume && folder.model().exists() && !folder.checkpoint().exists() {
            return self.finished(folder);
        }
        let resumes = self.existing == Existing::Resume && folder.checkpoint().exists();
        let stored = resumes.then(|| Identity::read(&folder.checkpoint())).transpose()?;
        let draw = stored.as_ref().map_or(Draw::TwinsTogether, |stored| stored.draw);
        let identity = self.identity(draw);
        if let Some(what) = stored.and_then(|stored| stored.difference(&identity)) {
            return Err(Error::RunDiffers { path: folder.path.clone(), what });
        }
        let parts = self.validation.is_empty().then(|| draw.split(&self.problems, self.seed));
        let (problems, validation, chooses) = match &parts {
            Some(parts) => (&parts.problems, &parts.validation, parts.chooses),
            None => (&self.problems, &self.validation, true),
        };
        let mut job = Job {
            training: self,
            catalog,
            folder,
            observer,
            problems,
            validation,
            chooses,
            identity,
            resumes,
            every_kind: catalog.find(name)?.every_kind,
            examples: Vec::new(),
            learnt: None,
        };
        job.examples = job.bind(problems);
        if job.examples.is_empty() {
            return Err(Error::NothingToLearn { total: problems.len() });
        }

        let mut file = train(&mut job)?;
        if job.learnt.is_none() {
            job.begin(job.examples.iter().map(|example| example.problem).collect())?;
        }
        let provenance = &mut file.header.provenance;
        provenance.data.extend(self.names.iter().cloned());
        provenance.problems += job.learnt.unwrap_or_default();
        (provenance.recipe, provenance.seed) = (self.recipe.to_string(), self.seed);
        provenance.checksum = Some(self.checksum());
        for seen in [problems, validation, &self.calibration] {
            file.add_training_texts(seen);
        }
        let unseen = if self.calibration.is_empty() { validation } else { &self.calibration };
        file.set_calibration(Calibration::fit(&*catalog.load(&file)?, unseen));
        folder.finish(&file)?;
        Ok(file)
    }

    /// The result of a run that has ended and left no checkpoint.
    fn finished(&self, folder: &Folder) -> Result<ModelFile, Error> {
        let file = ModelFile::read(folder.model())?;
        let made = file.provenance();
        // A file without a checksum still knows the texts that it learnt, which are nine tenths at least.
        let learnt = || self.problems.iter().filter(|problem| file.has_training_twin(problem.text())).count();
        let has_data =
            made.checksum.map_or_else(|| 10 * learnt() >= 9 * self.problems.len(), |it| it == self.checksum());
        if made.recipe.parse().ok().as_ref() != Some(&self.recipe)
            || made.seed != self.seed
            || !made.data.ends_with(&self.names)
            || !has_data
        {
            return Err(Error::RunDiffers { path: folder.path.clone(), what: "another recipe, seed or data" });
        }
        Ok(file)
    }

    /// Of all that decides the model, besides the recipe and the seed.
    fn checksum(&self) -> u32 {
        let mut all = labelled_checksum([&self.problems, &self.validation, &self.calibration]);
        all.update(&self.start_checksum().unwrap_or_default().to_le_bytes());
        all.finalize()
    }

    fn start_checksum(&self) -> Option<u32> {
        let models = self.start.iter().chain(&self.ancestor).chain(&self.reused);
        models.map(|model| crc32fast::hash(&model.to_bytes())).reduce(|a, b| a.rotate_left(1) ^ b)
    }

    fn identity(&self, draw: Draw) -> Identity {
        let mut data = crc32fast::Hasher::new();
        for set in [&self.problems, &self.validation] {
            data.update(&(set.len() as u64).to_le_bytes());
            for problem in set {
                data.update(problem.text().as_bytes());
                data.update(problem.equation().map(ToString::to_string).unwrap_or_default().as_bytes());
            }
        }
        Identity {
            recipe: self.recipe.to_string(),
            seed: self.seed,
            data: data.finalize(),
            labelled_data: Some(labelled_checksum([&self.problems, &self.validation]).finalize()),
            start: self.start_checksum(),
            draw,
        }
    }
}

/// Of the problems whole: their ids link variants, and their answers choose the epoch.
fn labelled_checksum<const N: usize>(sets: [&Vec<Problem>; N]) -> crc32fast::Hasher {
    let mut hasher = crc32fast::Hasher::new();
    for set in sets {
        hasher.update(&(set.len() as u64).to_le_bytes());
        set.iter().for_each(|problem| hasher.update(problem.to_json_line().as_bytes()));
    }
    hasher
}
