//! A recurrence in tensor operations. A GPU spends more on starting each than on computing it, so they are few: all
//! that the derivative needs of the cell is computed for every time at once.

use std::ops::Range;

use burn::tensor::{Tensor, activation};

use super::{Cell, node::as_one_node};

/// Rows in the order of their use, and the part of them that belongs to each time. Those parts never grow.
pub struct Unrolled {
    pub cell: Cell,
    pub times: Vec<Range<usize>>,
}

/// For each time: the states before it, their products with the weight, and the states after it.
#[derive(Default)]
pub struct Trace {
    previous: Vec<Tensor<2>>,
    products: Vec<Tensor<2>>,
    pub states: Vec<Tensor<2>>,
}

fn at(x: &Tensor<2>, time: &Range<usize>) -> Tensor<2> {
    x.clone().narrow(0, time.start, time.len())
}

fn part(x: &Tensor<2>, index: usize, hidden: usize) -> Tensor<2> {
    x.clone().narrow(1, index * hidden, hidden)
}

impl Unrolled {
    /// Takes and gives what [`super::Recurrence`] does.
    pub fn apply(self, inputs: [Tensor<2>; 3]) -> Tensor<2> {
        as_one_node(inputs, |[input, weight, first]| {
            let Trace { previous, products, states } = self.trace([input.clone(), weight.clone(), first]);
            let derivative = move |grad, _| {
                let [previous, products] = [&previous, &products].map(|parts| Tensor::cat(parts.clone(), 0));
                self.backward([&input, &weight], [previous, products], &grad).map(Some)
            };
            (Tensor::cat(states, 0), Box::new(derivative))
        })
    }

    pub fn trace(&self, [input, weight, mut state]: [Tensor<2>; 3]) -> Trace {
        let (hidden, weight) = (weight.dims()[1], weight.transpose());
        let mut trace = Trace::default();
        for time in &self.times {
            if time.len() < state.dims()[0] {
                state = state.narrow(0, 0, time.len());
            }
            let product = part(&state, 0, hidden).matmul(weight.clone());
            trace.previous.push(state.clone());
            trace.products.push(product.clone());
            let (switches, candidate) = self.gates(at(&input, time), product, hidden);
            let switch = |index| part(&switches, index, hidden);
            state = match self.cell {
                Cell::Lstm => {
                    let c = switch(1) * part(&state, 1, hidden) + switch(0) * candidate;
                    Tensor::cat(vec![switch(2) * c.clone().tanh(), c], 1)
                }
                Cell::Gru => candidate.clone() + switch(1) * (state - candidate),
            };
            trace.states.push(state.clone());
        }
        trace
    }

    /// The gates that lie between 0 and 1, side by side, and the candidate.
    fn gates(&self, input: Tensor<2>, product: Tensor<2>, hidden: usize) -> (Tensor<2>, Tensor<2>) {
        let total = input.clone() + product.clone();
        let switches = activation::sigmoid(total.clone().narrow(1, 0, (self.cell.gates() - 1) * hidden));
        let candidate = match self.cell {
            Cell::Lstm => part(&total, 3, hidden),
            Cell::Gru => part(&input, 2, hidden) + part(&switches, 0, hidden) * part(&product, 2, hidden),
        };
        (switches, candidate.tanh())
    }

    fn backward(&self, [input, weight]: [&Tensor<2>; 2], traced: [Tensor<2>; 2], grad: &Tensor<2>) -> [Tensor<2>; 3] {
        let ([previous, products], hidden) = (traced, weight.dims()[1]);
        let slopes = self.slopes(input.clone(), products, &previous, hidden);
        let mut carried = Tensor::zeros([self.times.last().map_or(0, Range::len), grad.dims()[1]], &grad.device());
        let mut parts = Vec::new();
        for time in self.times.iter().rev() {
            let [lanes, size] = carried.dims();
            if lanes < time.len() {
                carried = Tensor::cat(vec![carried, Tensor::zeros([time.len() - lanes, size], &grad.device())], 0);
            }
            let dstate = carried + at(grad, time);
            let dproduct;
            (dproduct, carried) = match self.cell {
                Cell::Lstm => {
                    let dh = part(&dstate, 0, hidden);
                    let dc = dh.clone() * at(&slopes.other, time) + part(&dstate, 1, hidden);
                    let dproduct =
                        Tensor::cat(vec![dc.clone(), dc.clone(), dh, dc.clone()], 1) * at(&slopes.gates, time);
                    (
                        dproduct.clone(),
                        Tensor::cat(vec![dproduct.matmul(weight.clone()), dc * at(&slopes.keep, time)], 1),
                    )
                }
                Cell::Gru => {
                    let dproduct = Tensor::cat(vec![dstate.clone(); 3], 1) * at(&slopes.gates, time);
                    (dproduct.clone(), dproduct.matmul(weight.clone()) + dstate.clone() * at(&slopes.keep, time))
                }
            };
            parts.push((dproduct, dstate));
        }
        let (dproducts, dstates): (Vec<_>, Vec<_>) = parts.into_iter().rev().unzip();
        let dproducts = Tensor::cat(dproducts, 0); // [rows, gates × hidden]
        let dweight = dproducts.clone().transpose().matmul(part(&previous, 0, hidden));
        let dinput = match self.cell {
            Cell::Lstm => dproducts,
            Cell::Gru => {
                Tensor::cat(vec![dproducts.narrow(1, 0, 2 * hidden), Tensor::cat(dstates, 0) * slopes.other], 1)
            }
        };
        [dinput, dweight, carried]
    }

    fn slopes(&self, input: Tensor<2>, products: Tensor<2>, previous: &Tensor<2>, hidden: usize) -> Slopes {
        let (switches, candidate) = self.gates(input, products.clone(), hidden);
        let switch = |index| part(&switches, index, hidden);
        // A factor times the derivative of the tanh that gave `y`.
        let through_tanh = |factor: Tensor<2>, y: &Tensor<2>| factor.clone() - factor * y.clone() * y.clone();
        let (factors, last, other) = match self.cell {
            Cell::Lstm => {
                let memory = part(previous, 1, hidden);
                let squashed = (switch(1) * memory.clone() + switch(0) * candidate.clone()).tanh();
                let (last, other) = (through_tanh(switch(0), &candidate), through_tanh(switch(2), &squashed));
                (vec![candidate, memory, squashed], last, other)
            }
            Cell::Gru => {
                let other = through_tanh(switch(1).neg() + 1.0, &candidate);
                let factors = vec![other.clone() * part(&products, 2, hidden), previous.clone() - candidate];
                (factors, other.clone() * switch(0), other)
            }
        };
        let of_switches = Tensor::cat(factors, 1) * (switches.clone() - switches.clone() * switches.clone());
        Slopes { gates: Tensor::cat(vec![of_switches, last], 1), keep: switch(1), other }
    }
}

/// A cell's derivatives at every row.
struct Slopes {
    /// By each gate's part of the product: of `h`, or for an LSTM of `c` except at its output gate.
    gates: Tensor<2>,
    /// Of the last part of the state by its earlier value.
    keep: Tensor<2>,
    /// For an LSTM, of `h` by `c`. For a GRU, of `h` by the candidate's part of the input.
    other: Tensor<2>,
}
