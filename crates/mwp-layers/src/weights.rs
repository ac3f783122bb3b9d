//! Named weights, drawn from a seed or read from a file as a network is built.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fmt,
    rc::Rc,
    sync::{Arc, OnceLock, PoisonError, RwLock},
};

use burn::tensor::{Device, Tensor};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    Values, WeightError,
    error::{MAX_PARAMETERS, MAX_WEIGHTS},
    is_cpu, matrix,
    ops::Packings,
};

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
    device: Device,
    shape: [usize; 2],
    value: RwLock<Value>,
}

struct Value {
    /// Empty until it is needed, if the packings have the weight in 8 bits.
    tensor: OnceLock<Tensor<2>>,
    packings: Arc<Packings>,
}

impl Weight {
    fn new(name: String, values: Values, device: &Device) -> Self {
        let shape = values.shape();
        let value = match values.quantized.clone().filter(|_| is_cpu(device)) {
            Some(quantized) => Value { tensor: OnceLock::new(), packings: Arc::new(Packings::of(quantized)) },
            None => Value { tensor: values.into_tensor(device).into(), packings: Arc::default() },
        };
        Self(Arc::new(Shared { name, device: device.clone(), shape, value: RwLock::new(value) }))
    }

    /// The full name, such as `encoder.0.forward.hidden`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The device that it is on.
    pub fn device(&self) -> Device {
        self.0.device.clone()
    }

    /// A copy of the present values.
    pub fn values(&self) -> Values {
        Values::of(self.tensor())
    }

    /// Replaces the values.
    ///
    /// # Errors
    /// If the shape differs.
    pub fn set(&self, values: Values) -> Result<(), WeightError> {
        let new = values.with_shape(self.name(), self.0.shape)?.into_tensor(&self.0.device);
        self.update(|_| new);
        Ok(())
    }

    pub(crate) fn tensor(&self) -> Tensor<2> {
        let value = self.0.value.read().unwrap_or_else(PoisonError::into_inner);
        let expand = || {
            let quantized = value.packings.quantized().expect("a weight has one form at least");
            matrix(quantized.floats(), quantized.cols, &self.0.device)
        };
        value.tensor.get_or_init(expand).clone()
    }

    pub(crate) fn packings(&self) -> Arc<Packings> {
        Arc::clone(&self.0.value.read().unwrap_or_else(PoisonError::into_inner).packings)
    }

    /// Hands over the only reference to the tensor, so that it can change in place.
    pub(crate) fn update(&self, change: impl FnOnce(Tensor<2>) -> Tensor<2>) {
        let old = self.tensor();
        let mut value = self.0.value.write().unwrap_or_else(PoisonError::into_inner);
        value.tensor.take();
        *value = Value { tensor: change(old).into(), packings: Arc::default() };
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
        let weight = Weight::new(name.clone(), values.with_shape(&name, shape)?, self.device());
        Ok(made.entry(name).or_insert(weight).clone())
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
