//! From runs to jobs: one for each set of data, varied value, seed and fold.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use itertools::Itertools;
use toml::Value;

use crate::Error;
use crate::{
    checksum::Cache,
    definition::{Definition, Making},
    file::{Data, Experiment, Names, Run, check_name},
    job::Job,
    places::Places,
};
use mwp::ensemble::Combination;

const MAX_JOBS: usize = 10_000;

type Settings = BTreeMap<String, String>;

pub fn expand(experiment: &Experiment, places: &Places) -> Result<Vec<Job>, Error> {
    if experiment.data.is_empty() || experiment.seeds.as_ref().is_some_and(Vec::is_empty) {
        return Err("it needs some data, and a seed".into());
    }
    let mut grid = Grid { experiment, places, jobs: Vec::new(), indices: HashMap::new(), cache: Cache::default() };
    for (index, run) in experiment.runs.iter().enumerate() {
        grid.add_run(run).map_err(|error| format!("[[run]] number {}: {error}", index + 1))?;
    }
    Ok(grid.jobs)
}

/// The jobs of the runs read so far.
struct Grid<'a> {
    experiment: &'a Experiment,
    places: &'a Places,
    jobs: Vec<Job>,
    indices: HashMap<String, usize>,
    cache: Cache,
}

impl Grid<'_> {
    fn add_run(&mut self, run: &Run) -> Result<(), Error> {
        let experiment = self.experiment;
        let stem = run.recipe.as_deref().and_then(|recipe| Path::new(recipe).file_stem()?.to_str());
        let name = run.name.as_deref().or(stem).ok_or("it needs a `name` or a `recipe`")?;
        let sets = match run.data.all() {
            [] => experiment.data.keys().collect_vec(),
            named => named.iter().collect(),
        };
        if let Some((key, _)) = run.vary.iter().find(|(_, values)| values.is_empty()) {
            return Err(format!("`vary` gives `{key}` no values").into());
        }
        for set in sets {
            let data = experiment.data.get(set).ok_or_else(|| format!("no data is named `{set}`"))?;
            let folds = if data.folds.is_empty() { vec![None] } else { data.folds.iter().copied().map(Some).collect() };
            for values in run.vary.values().map(|values| values.iter()).multi_cartesian_product() {
                let name = std::iter::once(name.to_owned()).chain(values.iter().map(|value| label(value))).join("-");
                check_name(&name)?;
                let mut settings = Settings::new();
                let tables = [&experiment.set, &data.set, &run.set].into_iter().flatten();
                tables.chain(run.vary.keys().zip(values)).for_each(|(key, value)| flatten(key, value, &mut settings));
                for (&seed, &fold) in itertools::iproduct!(experiment.seeds.as_deref().unwrap_or(&[1]), &folds) {
                    self.add_job(run, &name, &settings, Place { set, data, fold, seed })?;
                }
            }
        }
        Ok(())
    }

    fn add_job(&mut self, run: &Run, name: &str, settings: &Settings, place: Place<'_>) -> Result<(), Error> {
        let earlier = |name: &String| {
            let missing = || format!("no run `{name}` on the data `{}` comes before it", place.set);
            self.indices.get(&place.id(name)).copied().ok_or_else(missing)
        };
        let needs: Vec<usize> = run.members.iter().chain(&run.reuse).map(earlier).try_collect()?;
        let mut needed =
            needs.iter().map(|&index| &self.jobs[index]).map(|it| (it.run.clone(), it.definition.digest()));
        let model = match (&run.recipe, run.members.len(), run.rule) {
            (Some(recipe), 0, None) => self.trained(recipe, settings, needed.next())?,
            (None, 2.., rule) if run.set.is_empty() && run.vary.is_empty() && run.reuse.is_none() => {
                Making::Combined { rule: rule.unwrap_or(Combination::Max), members: needed.collect() }
            }
            _ => return Err("give either a `recipe` with its settings, or two `members` or more with a `rule`".into()),
        };
        let Place { set, data, fold, seed } = place;
        let [train, valid, test] = [&data.train, &data.valid, &data.test].map(|names| place.fill(names));
        let definition = Definition { model, train, valid, test, seed, reading: data.reading.clone() };
        let sources: Vec<_> =
            definition.all_data().map(|name| self.places.source(name).map(|it| (name, it))).try_collect()?;
        let checksums = self.cache.checksums(sources);
        let id = place.id(name);
        if self.indices.insert(id.clone(), self.jobs.len()).is_some() {
            return Err(format!("`{id}` is defined twice").into());
        }
        if self.jobs.len() == MAX_JOBS {
            return Err(format!("an experiment may have {MAX_JOBS} jobs at most").into());
        }
        needs[..run.members.len()].iter().for_each(|&member| self.jobs[member].is_member = true);
        let (scoring, out) = (self.experiment.scoring, self.places.out.clone());
        let (data, run) = (set.to_owned(), name.to_owned());
        self.jobs.push(Job { id, data, run, fold, definition, checksums, scoring, needs, is_member: false, out });
        Ok(())
    }

    /// Tries the settings on the recipe, so that a fault shows before hours of other jobs.
    fn trained(&self, name: &str, settings: &Settings, reuse: Option<(String, String)>) -> Result<Making, Error> {
        let mut recipe = mwp::find_recipe(&self.places.recipe(name))?;
        let recipe_text = mwp::recipe(name).is_none().then(|| recipe.to_string());
        settings.iter().try_for_each(|(key, value)| recipe.set(key, value))?;
        Ok(Making::Trained { recipe: name.to_owned(), recipe_text, set: settings.clone(), reuse })
    }
}

/// Where in the grid a job stands, whatever its run.
#[derive(Clone, Copy)]
struct Place<'a> {
    set: &'a str,
    data: &'a Data,
    fold: Option<u32>,
    seed: u64,
}

impl Place<'_> {
    fn id(&self, run: &str) -> String {
        let fold = self.fold.map(|fold| format!(".fold{fold}")).unwrap_or_default();
        let seed = if self.seed == 1 { String::new() } else { format!(".seed{}", self.seed) };
        format!("{}/{run}{fold}{seed}", self.set)
    }

    fn fill(&self, names: &Names) -> Vec<String> {
        let fill = |name: &String| self.fold.map_or_else(|| name.clone(), |n| name.replace("{fold}", &n.to_string()));
        names.all().iter().map(fill).collect()
    }
}

/// A value as part of a run's name.
fn label(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').filter(|part| !part.is_empty()).join("-")
}

/// Writes a setting as `mwp train --set` takes it.
fn flatten(key: &str, value: &Value, settings: &mut Settings) {
    match value {
        Value::Table(table) => table.iter().for_each(|(inner, it)| flatten(&format!("{key}.{inner}"), it, settings)),
        value => drop(settings.insert(key.to_owned(), value.to_string())),
    }
}
