use std::{fmt, sync::Arc};

/// A matrix of 8-bit steps with a scale for each row, in memory that it shares with its file.
#[derive(Clone)]
pub struct Quantized {
    pub steps: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub scales: Arc<[f32]>,
    pub cols: usize,
}

impl Quantized {
    fn steps(&self) -> &[i8] {
        bytemuck::cast_slice((*self.steps).as_ref())
    }

    /// `None` if its rows are too long for integer sums.
    pub fn packed(&self) -> Option<mwp_int8::Matrix> {
        mwp_int8::Matrix::new(self.steps(), &self.scales)
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        let scale = self.scales[row];
        self.steps()[row * self.cols..][..self.cols].iter().map(move |&step| f32::from(step) * scale)
    }

    pub fn floats(&self) -> Vec<f32> {
        let mut floats = Vec::with_capacity(self.scales.len() * self.cols);
        (0..self.scales.len()).for_each(|row| floats.extend(self.row(row)));
        floats
    }
}

impl fmt::Debug for Quantized {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quantized[{}, {}]", self.scales.len(), self.cols)
    }
}
