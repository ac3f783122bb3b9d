use std::collections::BTreeMap;

use burn::tensor::Tensor;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    Gradients, Products, Weight,
    ops::{Dropout, Kernel},
};

/// One run through a network: for an answer, or for a gradient, with dropout.
#[derive(Debug)]
pub struct Pass(Option<Training>);

#[derive(Debug)]
struct Training {
    rng: ChaCha8Rng,
    dropout: f32,
    label_smoothing: f32,
    products: Products,
    frozen: Vec<String>,
    /// The weights used so far, as leaves of the autodiff graph.
    leaves: BTreeMap<String, Tensor<2>>,
}

impl Pass {
    /// A pass without gradients or dropout.
    pub fn inference() -> Self {
        Self(None)
    }

    /// A pass that tracks gradients, except those of the weights with the `frozen` names.
    pub fn training(seed: u64, dropout: f32, frozen: Vec<String>) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self(Some(Training {
            rng,
            dropout,
            label_smoothing: 0.0,
            products: Products::F32,
            frozen,
            leaves: BTreeMap::new(),
        }))
    }

    /// Sets the label smoothing of a training pass.
    #[must_use]
    pub fn with_label_smoothing(self, label_smoothing: f32) -> Self {
        Self(self.0.map(|training| Training { label_smoothing, ..training }))
    }

    /// Sets what a training pass multiplies matrices in.
    #[must_use]
    pub fn with_products(self, products: Products) -> Self {
        Self(self.0.map(|training| Training { products, ..training }))
    }

    pub(crate) fn products(&self) -> Products {
        self.0.as_ref().map_or(Products::F32, |training| training.products)
    }

    /// The recipe's label smoothing, for [`choice_loss`](crate::choice_loss). Outside training it is 0.
    pub fn label_smoothing(&self) -> f32 {
        self.0.as_ref().map_or(0.0, |training| training.label_smoothing)
    }

    /// A weight, as a tensor to compute with.
    pub fn weight(&mut self, weight: &Weight) -> Tensor<2> {
        let is_frozen = self.is_frozen(weight);
        match &mut self.0 {
            Some(training) if !is_frozen => {
                let leaf = training.leaves.entry(weight.name().to_owned());
                leaf.or_insert_with(|| weight.tensor().autodiff().require_grad()).clone()
            }
            _ => weight.tensor(),
        }
    }

    /// Whether this is a training pass that leaves the weight as it is.
    pub fn is_frozen(&self, weight: &Weight) -> bool {
        self.0.as_ref().is_some_and(|training| training.frozen.iter().any(|name| name == weight.name()))
    }

    pub(crate) fn is_inference(&self) -> bool {
        self.0.is_none()
    }

    /// Dropout at the recipe's rate.
    pub fn dropout(&mut self, x: Tensor<2>) -> Tensor<2> {
        self.scaled_dropout(x, 1.0)
    }

    /// Dropout at a multiple of the recipe's rate, so that a rate of zero turns all of it off.
    pub fn scaled_dropout(&mut self, x: Tensor<2>, factor: f32) -> Tensor<2> {
        match self.next_dropout(factor) {
            Some(dropout) => dropout.apply([x]),
            None => x,
        }
    }

    pub(crate) fn next_dropout(&mut self, factor: f32) -> Option<Dropout> {
        let training = self.0.as_mut().filter(|training| training.dropout * factor > 0.0)?;
        Some(Dropout { rate: (training.dropout * factor).min(0.95), seed: training.rng.random() })
    }

    /// Whether to drop one whole thing, such as a word, at a multiple of the recipe's dropout rate.
    pub fn drops(&mut self, factor: f32) -> bool {
        self.0.as_mut().is_some_and(|training| training.rng.random::<f32>() < training.dropout * factor)
    }

    /// A random index below `count` in training, and 0 otherwise.
    pub fn pick(&mut self, count: usize) -> usize {
        self.0.as_mut().filter(|_| count > 1).map_or(0, |training| training.rng.random_range(0..count))
    }

    /// The gradient of a `[1, 1]` loss for each weight that this pass tracked.
    pub fn backward(self, loss: &Tensor<2>) -> Gradients {
        let Some(training) = self.0.filter(|_| loss.is_tracked()) else { return Gradients::default() };
        let mut grads = loss.backward();
        Gradients(
            training
                .leaves
                .into_iter()
                .filter_map(|(name, leaf)| Some((name, leaf.grad_remove(&mut grads)?)))
                .collect(),
        )
    }
}
