use std::{cmp::Reverse, ops::Range, sync::Arc};

use burn::tensor::Tensor;

use super::{
    Cell, Kernel, Packings,
    cell::Step,
    gather,
    kernel::{tensor, view},
    on_cpu,
    unrolled::Unrolled,
};
use crate::{
    Segments,
    cpu::{Packed, Products, View, add_to, vectorized},
};

/// A recurrent layer over whole sequences.
///
/// It takes the inputs' products `[rows, gates × hidden]`, the recurrent weight `[gates × hidden, hidden]` and the
/// first states `[sequences, states × hidden]`, and gives the state after every row.
pub struct Recurrence {
    cell: Cell,
    packings: Arc<Packings>,
    products: Products,
    /// The sequences, longest first, so that those still running at any time come first.
    order: Vec<usize>,
    /// The rows in the order of their use: time by time, and within a time in `order`.
    rows: Vec<usize>,
    /// The part of `rows` for each time.
    times: Vec<Range<usize>>,
    /// For each of `rows`: the state before it, and its gates.
    previous: Vec<f32>,
    gates: Vec<f32>,
}

impl Recurrence {
    pub fn new(cell: Cell, packings: Arc<Packings>, sequences: &Segments, backwards: bool) -> Self {
        let mut order: Vec<usize> = (0..sequences.count()).collect();
        order.sort_by_key(|&sequence| Reverse(sequences.range(sequence).len()));
        let (mut rows, mut times) = (Vec::with_capacity(sequences.rows()), Vec::new());
        while rows.len() < sequences.rows() {
            let (start, time) = (rows.len(), times.len());
            let ranges = order.iter().map(|&sequence| sequences.range(sequence));
            rows.extend(ranges.map_while(|mut range| if backwards { range.nth_back(time) } else { range.nth(time) }));
            times.push(start..rows.len());
        }
        Self { cell, packings, products: Products::F32, order, rows, times, previous: Vec::new(), gates: Vec::new() }
    }

    pub fn with_products(self, products: Products) -> Self {
        Self { products, ..self }
    }

    /// The result by integer products, if the weight allows them.
    pub fn apply_in_integers(&mut self, input: &Tensor<2>, first: &Tensor<2>) -> Option<Tensor<2>> {
        let packings = Arc::clone(&self.packings);
        let weight = packings.integers(&[input, first])?;
        let [input, first] = [input, first].map(|it| on_cpu(it.clone()));
        let (input, first) = (view(&input), view(&first));
        let multiply = |states: View<'_>, out: &mut [f32]| weight.multiply(states.lines(), out, input.cols);
        Some(tensor(self.run(input, first, false, multiply), first.cols))
    }

    /// The states. `multiply` adds the recurrent weight's products with some outputs to their gates.
    fn run(
        &mut self,
        input: View<'_>,
        first: View<'_>,
        keeps: bool,
        multiply: impl Fn(View<'_>, &mut [f32]),
    ) -> Vec<f32> {
        let (cell, wide, size) = (self.cell, input.cols, first.cols);
        let mut out = vec![0.0; input.rows * size];
        let kept = if keeps { input.rows } else { first.rows };
        (self.gates, self.previous) = (Vec::with_capacity(kept * wide), Vec::with_capacity(kept * size));
        for (time, span) in self.times.iter().enumerate() {
            let start = if keeps { span.start } else { 0 };
            self.previous.truncate(start * size);
            for lane in 0..span.len() {
                self.previous.extend_from_slice(match time {
                    0 => first.line(self.order[lane]),
                    _ => &out[self.rows[self.times[time - 1].start + lane] * size..][..size],
                });
            }
            self.gates.truncate(start * wide);
            self.gates.resize((start + span.len()) * wide, 0.0);
            let (previous, gates) = (View::new(&self.previous[start * size..], size), &mut self.gates[start * wide..]);
            let outputs = previous.part(0..span.len(), 0..wide / cell.gates());
            if time == 0 {
                multiply_each_once(&multiply, outputs, gates, wide)
            } else {
                multiply(outputs, gates)
            }
            let rows = &self.rows[span.clone()];
            vectorized!(for (lane, (gates, &row)) in gates.chunks_exact_mut(wide).zip(rows).enumerate() {
                let step = Step { input: input.line(row), previous: previous.line(lane) };
                cell.forward(step, gates, &mut out[row * size..][..size]);
            });
        }
        out
    }

    /// Sorts the rows for a function of [`Unrolled`], and its result back.
    pub(super) fn in_order_of_use(
        &self,
        [input, weight, first]: [Tensor<2>; 3],
        function: impl FnOnce(Unrolled, [Tensor<2>; 3]) -> Tensor<2>,
    ) -> Tensor<2> {
        let sorted = [gather(input, self.rows.iter().copied()), weight, gather(first, self.order.iter().copied())];
        let mut places = vec![0; self.rows.len()];
        self.rows.iter().enumerate().for_each(|(place, &row)| places[row] = place);
        gather(function(Unrolled { cell: self.cell, times: self.times.clone() }, sorted), places)
    }
}

/// Multiplies rows that may repeat nearby: the hypotheses of a beam share their parents' states.
fn multiply_each_once(multiply: impl Fn(View<'_>, &mut [f32]), states: View<'_>, out: &mut [f32], wide: usize) {
    const NEARBY: usize = 8;
    let (mut distinct, mut places) = (Vec::<&[f32]>::new(), Vec::new());
    for state in states.lines() {
        let earlier = (0..distinct.len()).rev().take(NEARBY).find(|&place| distinct[place] == state);
        places.push(earlier.unwrap_or(distinct.len()));
        distinct.extend(earlier.is_none().then_some(state));
    }
    if distinct.len() == states.rows {
        return multiply(states, out);
    }
    let mut products = vec![0.0; distinct.len() * wide];
    multiply(View::new(&distinct.concat(), states.cols), &mut products);
    vectorized!(for (out, place) in out.chunks_exact_mut(wide).zip(places) {
        add_to(out, &products[place * wide..][..wide]);
    });
}

impl Kernel<3> for Recurrence {
    fn forward(&mut self, [input, weight, first]: [View<'_>; 3]) -> (Vec<f32>, usize) {
        let packings = Arc::clone(&self.packings);
        let weight = packings.forward(weight, self.products);
        (self.run(input, first, true, |states, out| weight.multiply(states, out, input.cols)), first.cols)
    }

    fn backward(
        &self,
        [input, weight, first]: [View<'_>; 3],
        _: View<'_>,
        grad: View<'_>,
        _: [bool; 3],
    ) -> [Vec<f32>; 3] {
        let (hidden, wide, size) = (weight.cols, weight.rows, first.cols);
        let (previous, gates) = (View::new(&self.previous, size), View::new(&self.gates, wide));
        let [mut dinput, mut dproducts] = [(); 2].map(|()| vec![0.0; input.data.len()]);
        let mut dstates = vec![0.0; first.data.len()]; // in `order`
        for span in self.times.iter().rev() {
            vectorized!(for (index, dstate) in span.clone().zip(dstates.chunks_exact_mut(size)) {
                let row = self.rows[index];
                add_to(dstate, grad.line(row));
                let step = Step { input: input.line(row), previous: previous.line(index) };
                let results = [&mut dinput[row * wide..][..wide], &mut dproducts[index * wide..][..wide]];
                self.cell.backward(step, gates.line(index), dstate, results);
            });
            let dproducts = View::new(&dproducts[span.start * wide..span.end * wide], wide);
            self.packings.backward(weight, self.products).multiply(dproducts, &mut dstates, size);
        }
        let mut dweight = vec![0.0; weight.data.len()];
        let outputs = Packed::new(previous.part(0..input.rows, 0..hidden), self.products);
        outputs.multiply(View::new(&dproducts, wide).t(), &mut dweight, hidden);
        let mut dfirst = vec![0.0; first.data.len()];
        for (&sequence, dstate) in self.order.iter().zip(dstates.chunks_exact(size)) {
            dfirst[sequence * size..][..size].copy_from_slice(dstate);
        }
        [dinput, dweight, dfirst]
    }

    fn portable(&self, inputs: [Tensor<2>; 3]) -> Tensor<2> {
        self.in_order_of_use(inputs, Unrolled::apply)
    }
}
