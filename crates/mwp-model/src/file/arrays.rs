//! The stored forms of weights.

use std::collections::BTreeMap;

use bytes::Bytes;
use half::{f16, slice::HalfFloatSliceExt};
use mwp_layers::Values;
use safetensors::Dtype;
use serde::{Deserialize, Serialize};

/// How a weight's values are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Storage {
    /// Exactly.
    F32,
    /// As 16-bit floats.
    F16,
    /// As 8-bit integers with a scale for each row, which the CPU multiplies by in integers. Small weights, where that
    /// saves little, get 16 bits.
    I8,
}

const SMALL: usize = 10_000;

#[derive(Debug, Clone)]
pub struct Array {
    pub dtype: Dtype,
    pub shape: Vec<usize>,
    /// Little-endian.
    pub bytes: Bytes,
}

/// Weights and plain bytes, by name.
#[derive(Debug, Clone, Default)]
pub struct Arrays(pub BTreeMap<String, Array>);

fn scales_of(name: &str) -> String {
    format!("{name}:scales")
}

impl Arrays {
    pub fn put_weight(&mut self, name: &str, values: &Values, storage: Storage) {
        let (data, shape) = (values.data(), values.shape());
        let (dtype, bytes): (_, Vec<u8>) = match storage {
            Storage::F32 => (Dtype::F32, data.iter().flat_map(|value| value.to_le_bytes()).collect()),
            Storage::I8 if data.len() > SMALL => {
                let rows = data.chunks_exact(shape[1]);
                let scale = |row: &[f32]| row.iter().fold(f32::MIN_POSITIVE, |most, x| most.max(x.abs() / 127.0));
                let scales = Values::new(rows.clone().map(scale).collect(), 1);
                self.put_weight(&scales_of(name), &scales, Storage::F32);
                let steps =
                    rows.zip(scales.data()).flat_map(|(row, scale)| row.iter().map(move |x| (x / scale).round()));
                (Dtype::I8, steps.map(|step| (step as i8).cast_unsigned()).collect())
            }
            Storage::F16 | Storage::I8 => {
                (Dtype::F16, data.iter().flat_map(|&x| f16::from_f32(x).to_le_bytes()).collect())
            }
        };
        self.0.insert(name.to_owned(), Array { dtype, shape: shape.to_vec(), bytes: bytes.into() });
    }

    /// A weight, if it is there and well formed.
    pub fn weight(&self, name: &str) -> Option<Values> {
        let Array { dtype, shape, bytes } = self.0.get(name)?;
        let &[rows @ (1..), cols @ (1..)] = &shape[..] else { return None };
        let data = match dtype {
            Dtype::F32 => bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect(),
            Dtype::F16 => {
                let halves: Vec<f16> = bytes.as_chunks().0.iter().map(|&bytes| f16::from_le_bytes(bytes)).collect();
                let mut data = vec![0.0; halves.len()];
                halves.convert_to_f32_slice(&mut data);
                data
            }
            Dtype::I8 => {
                let scales = self.0.get(&scales_of(name)).filter(|s| s.dtype == Dtype::F32 && s.shape == [rows, 1])?;
                let scales = scales.bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
                return Some(Values::quantized(bytes.clone(), scales.collect()));
            }
            _ => return None,
        };
        Some(Values::new(data, cols))
    }

    pub fn put_bytes(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.insert(name.to_owned(), Array { dtype: Dtype::U8, shape: vec![bytes.len()], bytes: bytes.into() });
    }

    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        self.0.get(name).map(|array| &*array.bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_storage_keeps_values_to_its_precision_whatever_the_scale_of_a_row() {
        let row = |scale: f32| (0..4_000).map(move |index| scale * (index as f32).sin());
        let values = Values::new([0.0, 0.01, 30.0].into_iter().flat_map(row).collect(), 4_000);
        for (storage, bytes, precision) in [(Storage::F32, 4, 0.0), (Storage::F16, 2, 5e-4), (Storage::I8, 1, 4e-3)] {
            let mut arrays = Arrays::default();
            arrays.put_weight("w", &values, storage);
            assert_eq!(arrays.bytes("w").unwrap().len(), 12_000 * bytes);
            for (index, (read, true_value)) in arrays.weight("w").unwrap().data().iter().zip(values.data()).enumerate()
            {
                assert!((read - true_value).abs() <= precision * [0.0, 0.01, 30.0][index / 4_000], "{storage:?}");
            }
        }
    }
}
