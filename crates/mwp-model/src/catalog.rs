//! The table of architectures.

use itertools::Itertools;
use mwp_layers::Device;

use crate::{Error, Job, Model, ModelFile, Solver, neural, train};

type Train = fn(&mut Job<'_>) -> Result<ModelFile, Error>;
type Load = fn(&ModelFile, &Catalog) -> Result<Box<dyn Solver>, Error>;

/// A row of the table: the name that recipes and model files use, and how to train and load that kind of model.
#[derive(Debug, Clone, Copy)]
pub struct Architecture {
    name: &'static str,
    pub(crate) train: Option<Train>,
    load: Load,
    pub(crate) every_kind: bool,
}

impl Architecture {
    /// A [`Model`], trained by gradient descent.
    pub const fn neural<M: Model>(name: &'static str) -> Self {
        Self { every_kind: M::EVERY_KIND, ..Self::new(name, neural::load::<M>).trained_by(train::fit::<M>) }
    }

    /// Any other kind of solver.
    pub const fn new(name: &'static str, load: Load) -> Self {
        Self { name, train: None, load, every_kind: false }
    }

    /// Adds a way to make it from training data.
    #[must_use]
    pub const fn trained_by(self, train: Train) -> Self {
        Self { train: Some(train), ..self }
    }

    /// The name.
    pub const fn name(&self) -> &'static str {
        self.name
    }
}

/// The architectures that a program knows, and the device that it runs them on.
#[derive(Debug, Clone)]
pub struct Catalog {
    architectures: Vec<Architecture>,
    device: Device,
}

impl Catalog {
    /// A catalog with no architectures yet.
    pub fn new(device: &Device) -> Self {
        Self { architectures: Vec::new(), device: device.clone() }
    }

    /// Adds an architecture, in place of any with the same name.
    #[must_use]
    pub fn with(mut self, architecture: Architecture) -> Self {
        self.architectures.retain(|known| known.name != architecture.name);
        self.architectures.push(architecture);
        self
    }

    /// The device.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The architectures, in the order of their addition.
    pub fn architectures(&self) -> &[Architecture] {
        &self.architectures
    }

    /// Builds the solver that a file holds.
    ///
    /// # Errors
    /// If its architecture is unknown, or its contents do not fit that.
    pub fn load(&self, file: &ModelFile) -> Result<Box<dyn Solver>, Error> {
        (self.find(file.architecture())?.load)(file, self)
    }

    pub(crate) fn find(&self, name: &str) -> Result<&Architecture, Error> {
        self.architectures.iter().find(|known| known.name == name).ok_or_else(|| Error::UnknownArchitecture {
            name: name.escape_debug().to_string(),
            known: self.architectures.iter().map(Architecture::name).join(", "),
        })
    }
}
