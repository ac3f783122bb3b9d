//! Recurrent layers.

use burn::tensor::Tensor;

use crate::{
    Cell, Init, Linear, Pass, Segments, Weight, WeightError, Weights, gather,
    ops::{Kernel, Recurrence},
};

/// One recurrent layer. A state is `[h, c]` for an LSTM and `h` for a GRU.
#[derive(Debug, Clone)]
pub struct Rnn {
    cell: Cell,
    size: usize,
    backwards: bool,
    input: Linear,
    hidden: Weight,
}

impl Rnn {
    /// Makes a layer that reads `inputs` columns from first row to last and has `size` hidden units.
    ///
    /// # Errors
    /// As [`Weights::get`].
    pub fn new(weights: &Weights<'_>, cell: Cell, inputs: usize, size: usize) -> Result<Self, WeightError> {
        let wide = size.saturating_mul(cell.gates());
        let input = Linear::new(&weights.at("input"), inputs, wide)?;
        let hidden = weights.get("hidden", [wide, size], Init::Random((3.0 * size as f32).sqrt().recip()))?;
        Ok(Self { cell, size, backwards: false, input, hidden })
    }

    /// The outputs `[rows, size]` and each sequence's last state, from its `first` state or else from zeros.
    /// No sequence may be empty.
    pub fn forward(
        &self,
        x: Tensor<2>,
        sequences: &Segments,
        first: Option<Tensor<2>>,
        pass: &mut Pass,
    ) -> (Tensor<2>, Tensor<2>) {
        let first =
            first.unwrap_or_else(|| Tensor::zeros([sequences.count(), self.cell.states() * self.size], &x.device()));
        let input = self.input.forward(x, pass); // [rows, gates × size]
        let mut recurrence = Recurrence::new(self.cell, self.hidden.packings(), sequences, self.backwards)
            .with_products(pass.products());
        let shortcut = pass.is_inference().then(|| recurrence.apply_in_integers(&input, &first)).flatten();
        let states = shortcut.unwrap_or_else(|| recurrence.apply([input, pass.weight(&self.hidden), first]));
        let last = sequences.iter().map(|rows| if self.backwards { rows.start } else { rows.end - 1 });
        (states.clone().narrow(1, 0, self.size), gather(states, last))
    }
}

/// A recurrent layer in each direction, side by side.
#[derive(Debug, Clone)]
pub struct BiRnn([Rnn; 2]);

impl BiRnn {
    /// Makes a layer with `size` hidden units in each direction.
    ///
    /// # Errors
    /// As [`Weights::get`].
    pub fn new(weights: &Weights<'_>, cell: Cell, inputs: usize, size: usize) -> Result<Self, WeightError> {
        let forward = Rnn::new(&weights.at("forward"), cell, inputs, size)?;
        let backward = Rnn { backwards: true, ..Rnn::new(&weights.at("backward"), cell, inputs, size)? };
        Ok(Self([forward, backward]))
    }

    /// The outputs `[rows, 2 × size]`, and the last states as one state of a layer twice the size.
    pub fn forward(&self, x: Tensor<2>, sequences: &Segments, pass: &mut Pass) -> (Tensor<2>, Tensor<2>) {
        let [(ahead, end), (behind, start)] =
            self.0.each_ref().map(|rnn| rnn.forward(x.clone(), sequences, None, pass));
        let Rnn { cell, size, .. } = self.0[0];
        let parts =
            (0..cell.states()).flat_map(|part| [&end, &start].map(|last| last.clone().narrow(1, part * size, size)));
        (Tensor::cat(vec![ahead, behind], 1), Tensor::cat(parts.collect(), 1))
    }
}
