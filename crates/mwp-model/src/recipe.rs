//! How to train a model, as a TOML file.

use std::{collections::BTreeMap, fmt, str::FromStr};

use mwp_data::{Numbers, Reader, Tokens};
use mwp_layers::{Method, Products};
use mwp_normalize::Rational;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use toml::{Table, Value};

use crate::{Error, Storage};

/// The top-level keys that are written only when they are used, so that a stored recipe keeps its text and digest.
const OPTIONAL_KEYS: [&str; 5] = ["groups", "label_smoothing", "min_word_count", "percent_signs", "products"];

/// An architecture, its settings and a training schedule. `docs/training.md` lists the keys.
///
/// ```
/// let mut recipe: mwp_model::Recipe = "architecture = 'bilstm'\nepochs = 3".parse()?;
/// recipe.set("dropout", "0.2")?;
/// assert!(recipe.set("dropout", "2").is_err());
/// assert!("architecture = 'bilstm'\nepocs = 3".parse::<mwp_model::Recipe>().is_err());
/// # Ok::<(), mwp_model::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    architecture: String,
    numbers: Numbers,
    tokens: Tokens,
    #[serde(skip_serializing_if = "is_default")]
    percent_signs: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) min_word_count: usize,
    #[serde(deserialize_with = "numbers_or_strings")]
    pub(crate) constants: Vec<Rational>,
    pub(crate) significance: bool,
    pub(crate) epochs: usize,
    pub(crate) steps_per_epoch: usize,
    pub(crate) batch_size: usize,
    pub(crate) dropout: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) label_smoothing: f64,
    pub(crate) optimizer: Method,
    pub(crate) learning_rate: f64,
    pub(crate) betas: [f64; 2],
    pub(crate) weight_decay: f64,
    pub(crate) clip: f64,
    pub(crate) warmup_steps: usize,
    pub(crate) schedule: Schedule,
    pub(crate) patience: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) products: Products,
    pub(crate) storage: Storage,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) groups: BTreeMap<String, Group>,
    pub(crate) model: Table,
}

/// How the learning rate changes after warm-up.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Schedule {
    Constant,
    /// Down to zero at the last step.
    Linear,
    /// Halved whenever validation accuracy has stalled.
    Plateau,
}

/// Other optimizer settings for the weights under a name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Group {
    pub optimizer: Option<Method>,
    pub learning_rate: Option<f64>,
    pub weight_decay: Option<f64>,
}

// Stored recipes rely on these values.
impl Default for Recipe {
    fn default() -> Self {
        Self {
            architecture: String::new(),
            numbers: Numbers::Digits,
            tokens: Tokens::Words,
            percent_signs: false,
            min_word_count: 0,
            constants: ["1", "3.14"].iter().flat_map(|constant| constant.parse()).collect(),
            significance: false,
            epochs: 100,
            steps_per_epoch: 0,
            batch_size: 64,
            dropout: 0.5,
            label_smoothing: 0.0,
            optimizer: Method::Adam,
            learning_rate: 1e-3,
            betas: [0.9, 0.99],
            weight_decay: 0.0,
            clip: 5.0,
            warmup_steps: 0,
            schedule: Schedule::Constant,
            patience: 0,
            products: Products::F32,
            storage: Storage::F16,
            groups: BTreeMap::new(),
            model: Table::new(),
        }
    }
}

impl Recipe {
    /// The name of the architecture.
    pub fn architecture(&self) -> &str {
        &self.architecture
    }

    /// How the model will read text.
    pub fn reader(&self) -> Reader {
        Reader::new(self.numbers, self.tokens).with_percent_signs(self.percent_signs)
    }

    /// The `[model]` table, as an architecture's settings.
    ///
    /// # Errors
    /// If it has a key that they lack, or a value of the wrong type.
    pub fn settings<S: DeserializeOwned>(&self) -> Result<S, Error> {
        self.model.clone().try_into().map_err(|error| Error::Recipe(format!("in [model], {}", one_line(&error))))
    }

    /// Changes one key. Dots reach into tables, and a key that the top level lacks is taken to be in `[model]`.
    /// The value is TOML, or else a bare string.
    ///
    /// # Errors
    /// If the recipe would become invalid. Keys of `[model]` are checked when training starts.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let mut root = Table::try_from(&*self).map_err(|error| Error::setting(key, error))?;
        let mut path: Vec<&str> = key.split('.').collect();
        Error::require(path.len() <= 8, key, "it has too many parts")?;
        if !OPTIONAL_KEYS.contains(&path[0]) && !root.contains_key(path[0]) {
            path.insert(0, "model");
        }
        let group;
        if let ["groups", name @ .., last] = &path[..] {
            // Names of weights have dots of their own.
            group = name.join(".");
            path = vec!["groups", &group, last];
        }
        let mut table = &mut root;
        for &part in &path[..path.len() - 1] {
            let inner = table.entry(part).or_insert_with(|| Table::new().into()).as_table_mut();
            table = inner.ok_or_else(|| Error::setting(key, format_args!("`{part}` is not a table")))?;
        }
        table.insert(path[path.len() - 1].to_owned(), value.parse().unwrap_or_else(|_| Value::from(value)));
        *self = root.try_into::<Self>().map_err(|error| Error::setting(key, one_line(&error)))?.checked()?;
        Ok(())
    }

    /// The most specific group that holds a weight, which is the last in sorted order.
    pub(crate) fn group_of(&self, weight: &str) -> Group {
        self.groups.iter().rfind(|(name, _)| is_under(weight, name)).map(|(_, group)| group.clone()).unwrap_or_default()
    }

    pub(crate) fn rate_of(&self, weight: &str) -> f32 {
        self.group_of(weight).learning_rate.unwrap_or(self.learning_rate) as f32
    }

    fn checked(self) -> Result<Self, Error> {
        Error::require(!self.architecture.is_empty(), "architecture", "a recipe must name one")?;
        Error::require(self.constants.len() <= 40, "constants", "there may be 40 at most")?;
        Error::require((1..=1_000_000).contains(&self.epochs), "epochs", "it must be from 1 to 1000000")?;
        Error::require(self.steps_per_epoch <= 1 << 30, "steps_per_epoch", "it may be 2^30 at most")?;
        Error::require((1..=4096).contains(&self.batch_size), "batch_size", "it must be from 1 to 4096")?;
        let shares = [("dropout", self.dropout), ("label_smoothing", self.label_smoothing)];
        for (key, value) in shares.into_iter().chain(self.betas.map(|beta| ("betas", beta))) {
            Error::require((0.0..1.0).contains(&value), key, "it must be at least 0 and less than 1")?;
        }
        let own =
            Group { optimizer: None, learning_rate: Some(self.learning_rate), weight_decay: Some(self.weight_decay) };
        let rates = self
            .groups
            .values()
            .chain([&own])
            .flat_map(|group| [("learning_rate", group.learning_rate), ("weight_decay", group.weight_decay)]);
        for (key, value) in rates.chain([("clip", Some(self.clip))]) {
            Error::require(value.is_none_or(|value| value.is_finite() && value >= 0.0), key, "it must be 0 or more")?;
        }
        Ok(self)
    }
}

pub(crate) fn is_under(weight: &str, group: &str) -> bool {
    weight.strip_prefix(group).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one_line(error: &toml::de::Error) -> String {
    error.to_string().trim().replace('\n', " ")
}

/// People write `[1, 3.14]` as readily as `["1", "3.14"]`.
fn numbers_or_strings<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Rational>, D::Error> {
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    Vec::deserialize(deserializer)?
        .into_iter()
        .map(|value| text(value).parse().map_err(serde::de::Error::custom))
        .collect()
}

impl FromStr for Recipe {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        toml::from_str::<Self>(text).map_err(|error| Error::Recipe(error.to_string().trim_end().to_owned()))?.checked()
    }
}

impl fmt::Display for Recipe {
    /// TOML, with every top-level key that takes effect.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&toml::to_string(self).map_err(|_| fmt::Error)?)
    }
}
