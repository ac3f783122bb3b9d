//! Layers that treat each row by itself.

use burn::tensor::Tensor;

use crate::{
    Init, Pass, Weight, WeightError, Weights, matrix,
    ops::{Affine, Kernel, Normalize},
    sum_rows,
};

/// An affine map, with the weights `weight` `[outputs, inputs]` and `bias` `[1, outputs]`.
#[derive(Debug, Clone)]
pub struct Linear {
    weight: Weight,
    bias: Weight,
}

impl Linear {
    /// Makes the layer's weights.
    ///
    /// # Errors
    /// As [`Weights::get`].
    pub fn new(weights: &Weights<'_>, inputs: usize, outputs: usize) -> Result<Self, WeightError> {
        Self::with_gain(weights, inputs, outputs, 0.5)
    }

    /// Makes a layer whose outputs start with `gain` times the variance of its inputs. [`Linear::new`] has 0.5.
    ///
    /// # Errors
    /// As [`Weights::get`].
    pub fn with_gain(weights: &Weights<'_>, inputs: usize, outputs: usize, gain: f32) -> Result<Self, WeightError> {
        Ok(Self {
            weight: weights.get("weight", [outputs, inputs], Init::Random((inputs as f32 / gain).sqrt().recip()))?,
            bias: weights.get("bias", [1, outputs], Init::Constant(0.0))?,
        })
    }

    /// `[rows, inputs]` to `[rows, outputs]`.
    pub fn forward(&self, x: Tensor<2>, pass: &mut Pass) -> Tensor<2> {
        let (affine, bias) = (Affine(self.weight.packings(), pass.products()), pass.weight(&self.bias));
        let shortcut = pass.is_inference().then(|| affine.apply_in_integers(&x, &bias)).flatten();
        shortcut.unwrap_or_else(|| affine.apply([x, pass.weight(&self.weight), bias]))
    }
}

/// A table of vectors, in the weight `weight` `[entries, width]`.
#[derive(Debug, Clone)]
pub struct Embedding(Weight);

impl Embedding {
    /// Makes a table whose values have the given standard deviation.
    ///
    /// # Errors
    /// As [`Weights::get`].
    pub fn new(weights: &Weights<'_>, entries: usize, width: usize, deviation: f32) -> Result<Self, WeightError> {
        weights.get("weight", [entries, width], Init::Random(deviation)).map(Self)
    }

    /// One row for each id.
    pub fn forward(&self, ids: impl IntoIterator<Item = usize>, pass: &mut Pass) -> Tensor<2> {
        self.sums(ids.into_iter().map(Some), pass)
    }

    /// One row for each group of ids: the sum of their vectors.
    pub fn sums<G: IntoIterator<Item = usize>>(
        &self,
        groups: impl IntoIterator<Item = G>,
        pass: &mut Pass,
    ) -> Tensor<2> {
        let packings = self.0.packings();
        let Some(table) = packings.quantized().filter(|_| pass.is_inference()) else {
            return sum_rows(pass.weight(&self.0), groups);
        };
        let mut sums = Vec::new();
        for group in groups {
            let start = sums.len();
            sums.resize(start + table.cols, 0.0);
            for id in group {
                sums[start..].iter_mut().zip(table.row(id)).for_each(|(sum, value)| *sum += value);
            }
        }
        matrix(sums, table.cols, &self.0.device())
    }
}

/// Layer normalization, with the weights `weight` and `bias` `[1, width]`.
#[derive(Debug, Clone)]
pub struct LayerNorm {
    gain: Weight,
    bias: Weight,
    epsilon: f32,
}

impl LayerNorm {
    /// Makes the layer's weights, with an epsilon of 1e-5.
    ///
    /// # Errors
    /// As [`Weights::get`].
    pub fn new(weights: &Weights<'_>, width: usize) -> Result<Self, WeightError> {
        Ok(Self {
            gain: weights.get("weight", [1, width], Init::Constant(1.0))?,
            bias: weights.get("bias", [1, width], Init::Constant(0.0))?,
            epsilon: 1e-5,
        })
    }

    /// Sets what is added to the variance.
    #[must_use]
    pub fn with_epsilon(self, epsilon: f32) -> Self {
        Self { epsilon, ..self }
    }

    /// `[rows, width]` to the same.
    pub fn forward(&self, x: Tensor<2>, pass: &mut Pass) -> Tensor<2> {
        Normalize { epsilon: self.epsilon }.apply([x, pass.weight(&self.gain), pass.weight(&self.bias)])
    }
}
