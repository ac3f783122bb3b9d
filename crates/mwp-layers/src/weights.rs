//! Named weights, drawn from a seed or read from a file as a network is built.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fmt,
    rc::Rc,
    sync::{Arc, PoisonError, RwLock},
};

use burn::tensor::{Device, Tensor};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{matrix, ops::Packings, values};

/// More than BERT-large has, and few enough to train in 8 GB.
const MAX_PARAMETERS: usize = 400_000_000;
const MAX_WEIGHTS: usize = 10_000;

/// Why a network could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WeightError {
    #[error("the weight `{name}` is missing")]
    Missing { name: String },
    #[error("the weight `{name}` has shape {found:?}, but the settings call for {expected:?}")]
    Shape { name: String, found: [usize; 2], expected: [usize; 2] },
    #[error("the settings give `{name}` a size of zero")]
    Empty { name: String },
    #[error("at `{name}` the model passes the limit of {MAX_PARAMETERS} parameters in {MAX_WEIGHTS} weights")]
    TooLarge { name: String },
}

/// A matrix in ordinary memory.
#[derive(Debug, Clone, PartialEq)]
pub struct Values {
    data: Vec<f32>,
    cols: usize,
}

impl Values {
    /// A matrix with `cols` columns, from its values row by row.
    ///
    /// # Panics
    /// If the values do not fill whole rows.
    pub fn new(data: Vec<f32>, cols: usize) -> Self {
        assert!(cols > 0 && data.len().is_multiple_of(cols), "values must fill whole rows");
        Self { data, cols }
    }

    /// Rows and columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.data.len() / self.cols, self.cols]
    }

    /// The values, row by row.
    pub fn data(&self) -> &[f32] {
        &self.data
    }

    pub(crate) fn of(tensor: Tensor<2>) -> Self {
        let cols = tensor.dims()[1];
        Self { data: values(tensor), cols }
    }

    pub(crate) fn into_tensor(
        self,
        name: &str,
        expected: [usize; 2],
        device: &Device,
    ) -> Result<Tensor<2>, WeightError> {
        match self.shape() {
            found if found == expected => Ok(matrix(self.data, self.cols, device)),
            found => Err(WeightError::Shape { name: name.to_owned(), found, expected }),
        }
    }
}

/// How a new weight is filled.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Init {
    /// With one value.
    Constant(f32),
    /// Uniformly around zero, with this standard deviation.
    Random(f32),
}

/// A trainable matrix. Clones share it.
#[derive(Clone)]
pub struct Weight(Arc<Shared>);

struct Shared {
    name: String,
    value: RwLock<(Tensor<2>, Arc<Packings>)>,
}

impl Weight {
    /// The full name, such as `encoder.0.forward.hidden`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The device that it is on.
    pub fn device(&self) -> Device {
        self.read().0.device()
    }

    /// A copy of the present values.
    pub fn values(&self) -> Values {
        Values::of(self.read().0)
    }

    /// Replaces the values.
    ///
    /// # Errors
    /// If the shape differs.
    pub fn set(&self, values: Values) -> Result<(), WeightError> {
        let (old, _) = self.read();
        let new = values.into_tensor(self.name(), old.dims(), &old.device())?;
        self.update(|_| new);
        Ok(())
    }

    pub(crate) fn read(&self) -> (Tensor<2>, Arc<Packings>) {
        self.0.value.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Hands over the only reference to the tensor, so that it can change in place.
    pub(crate) fn update(&self, change: impl FnOnce(Tensor<2>) -> Tensor<2>) {
        let mut value = self.0.value.write().unwrap_or_else(PoisonError::into_inner);
        value.1 = Arc::default();
        value.0.inplace(change);
    }
}

impl fmt::Debug for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Makes a network's weights and remembers them. [`Weights::at`] gives a view that prefixes their names.
///
/// A new weight depends on the seed and its own name alone, never on a generator shared across the process.
#[derive(Clone)]
pub struct Weights<'a> {
    store: Rc<Store<'a>>,
    prefix: String,
}

type Lookup<'a> = Box<dyn Fn(&str) -> Option<Values> + 'a>;

struct Store<'a> {
    device: Device,
    lookup: Lookup<'a>,
    /// Without a seed, every weight must be found.
    seed: Option<u64>,
    made: RefCell<(BTreeMap<String, Weight>, usize)>,
}

impl<'a> Weights<'a> {
    /// Weights drawn from a seed.
    pub fn seeded(seed: u64, device: &Device) -> Self {
        Self::pretrained(|_| None, seed, device)
    }

    /// Weights that `lookup` finds by their full names; the others are drawn from a seed.
    pub fn pretrained(lookup: impl Fn(&str) -> Option<Values> + 'a, seed: u64, device: &Device) -> Self {
        Self::new(Box::new(lookup), Some(seed), device)
    }

    /// Weights that `lookup` must find, by their full names.
    pub fn stored(lookup: impl Fn(&str) -> Option<Values> + 'a, device: &Device) -> Self {
        Self::new(Box::new(lookup), None, device)
    }

    fn new(lookup: Lookup<'a>, seed: Option<u64>, device: &Device) -> Self {
        let store = Store { device: device.clone().without_autodiff(), lookup, seed, made: RefCell::default() };
        Self { store: Rc::new(store), prefix: String::new() }
    }

    /// The same weights, with one more part in front of every name.
    #[must_use]
    pub fn at(&self, part: impl fmt::Display) -> Self {
        Self { store: Rc::clone(&self.store), prefix: format!("{}{part}.", self.prefix) }
    }

    /// The device that the weights are on.
    pub fn device(&self) -> &Device {
        &self.store.device
    }

    /// Makes a weight. Asking for a name again gives the same weight.
    ///
    /// # Errors
    /// If a stored weight is missing or of another shape, the shape is empty, or the network grows too large.
    pub fn get(&self, name: &str, shape: [usize; 2], init: Init) -> Result<Weight, WeightError> {
        let name = format!("{}{name}", self.prefix);
        let (made, parameters) = &mut *self.store.made.borrow_mut();
        if let Some(weight) = made.get(&name) {
            return Ok(weight.clone());
        }
        let size = shape[0].saturating_mul(shape[1]);
        *parameters = parameters.saturating_add(size);
        if size == 0 {
            return Err(WeightError::Empty { name });
        } else if *parameters > MAX_PARAMETERS || made.len() >= MAX_WEIGHTS {
            return Err(WeightError::TooLarge { name });
        }
        let values = match ((self.store.lookup)(&name), self.store.seed) {
            (Some(values), _) => values,
            (None, Some(seed)) => Values::new(draw(init, size, seed, &name), shape[1]),
            (None, None) => return Err(WeightError::Missing { name }),
        };
        let value = RwLock::new((values.into_tensor(&name, shape, self.device())?, Arc::default()));
        Ok(made.entry(name.clone()).or_insert(Weight(Arc::new(Shared { name, value }))).clone())
    }

    /// Every weight made so far under any prefix, by name.
    pub fn all(&self) -> Vec<Weight> {
        self.store.made.borrow().0.values().cloned().collect()
    }
}

fn draw(init: Init, size: usize, seed: u64, name: &str) -> Vec<f32> {
    match init {
        Init::Constant(value) => vec![value; size],
        Init::Random(deviation) => {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            // The name's FNV-1a hash.
            rng.set_stream(
                name.bytes().fold(0xcbf2_9ce4_8422_2325, |h, b| (h ^ u64::from(b)).wrapping_mul(0x100_0000_01b3)),
            );
            let width = deviation * 12f32.sqrt();
            (0..size).map(|_| (rng.random::<f32>() - 0.5) * width).collect()
        }
    }
}
