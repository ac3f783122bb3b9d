//! Weights outside any device.

use std::sync::{Arc, OnceLock};

use burn::tensor::{Device, Tensor};

use crate::{WeightError, cpu::Quantized, matrix, values};

/// A matrix in ordinary memory.
#[derive(Debug, Clone)]
pub struct Values {
    shape: [usize; 2],
    /// One of the two at least is there.
    floats: OnceLock<Vec<f32>>,
    pub(crate) quantized: Option<Quantized>,
}

impl Values {
    /// A matrix with `cols` columns, from its values row by row.
    ///
    /// # Panics
    /// If the values do not fill whole rows.
    pub fn new(data: Vec<f32>, cols: usize) -> Self {
        assert!(cols > 0 && data.len().is_multiple_of(cols), "values must fill whole rows");
        Self { shape: [data.len() / cols, cols], floats: data.into(), quantized: None }
    }

    /// A matrix from signed bytes, row by row, and the factor of each row. Inference on the CPU keeps it in that form,
    /// and multiplies by it in integers.
    ///
    /// # Panics
    /// If the bytes do not fill the rows evenly.
    pub fn quantized(steps: impl AsRef<[u8]> + Send + Sync + 'static, scales: Vec<f32>) -> Self {
        let (size, rows) = (steps.as_ref().len(), scales.len());
        assert!(size > 0 && size.is_multiple_of(rows), "values must fill whole rows");
        let quantized = Quantized { steps: Arc::new(steps), scales: scales.into(), cols: size / rows };
        Self { shape: [rows, quantized.cols], floats: OnceLock::new(), quantized: Some(quantized) }
    }

    /// Rows and columns.
    pub fn shape(&self) -> [usize; 2] {
        self.shape
    }

    /// The values, row by row.
    pub fn data(&self) -> &[f32] {
        self.floats.get_or_init(|| self.quantized.as_ref().map(Quantized::floats).unwrap_or_default())
    }

    pub(crate) fn of(tensor: Tensor<2>) -> Self {
        let cols = tensor.dims()[1];
        Self::new(values(tensor), cols)
    }

    pub(crate) fn with_shape(self, name: &str, expected: [usize; 2]) -> Result<Self, WeightError> {
        match self.shape {
            found if found == expected => Ok(self),
            found => Err(WeightError::Shape { name: name.to_owned(), found, expected }),
        }
    }

    pub(crate) fn into_tensor(self, device: &Device) -> Tensor<2> {
        self.data();
        matrix(self.floats.into_inner().unwrap_or_default(), self.shape[1], device)
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.data() == other.data()
    }
}
