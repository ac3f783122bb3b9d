use std::{fmt, sync::Arc};

/// A matrix of 8-bit steps with a scale for each row, in memory that it shares with its file.
#[derive(Clone)]
pub struct Quantized {
    pub steps: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub scales: Arc<[f32]>,
    pub cols: usize,
}

impl Quantized {
    pub fn steps(&self, row: usize) -> &[i8] {
        bytemuck::cast_slice(&(*self.steps).as_ref()[row * self.cols..][..self.cols])
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        let scale = self.scales[row];
        self.steps(row).iter().map(move |&step| f32::from(step) * scale)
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
