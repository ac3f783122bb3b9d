//! One time step of a recurrent layer, after its two matrix products.

use crate::cpu::{add_to, fill, sigmoid, tanh};

/// The kind of a recurrent layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cell {
    /// Long short-term memory. Its gates are input, forget, output and candidate; its state is `[h, c]`.
    Lstm,
    /// Gated recurrent unit. Its gates are reset, update and candidate; its state is `h`.
    Gru,
}

/// One row of one step.
pub(super) struct Step<'a> {
    /// The input's product, `[gates × hidden]`.
    pub input: &'a [f32],
    pub previous: &'a [f32],
}

#[inline(always)]
fn parts<const N: usize>(values: &[f32], size: usize) -> [&[f32]; N] {
    let mut parts = [&values[..size]; N];
    for (index, part) in parts.iter_mut().enumerate() {
        *part = &values[index * size..][..size];
    }
    parts
}

impl Cell {
    pub(crate) fn gates(self) -> usize {
        match self {
            Self::Lstm => 4,
            Self::Gru => 3,
        }
    }

    /// How many vectors of the hidden size make a state. The first is the output.
    pub(crate) fn states(self) -> usize {
        match self {
            Self::Lstm => 2,
            Self::Gru => 1,
        }
    }

    /// `gates` comes in as the previous output's product, and goes out as what `backward` needs.
    #[inline(always)]
    pub(super) fn forward(self, step: Step<'_>, gates: &mut [f32], next: &mut [f32]) {
        let n = next.len() / self.states();
        let switches = (self.gates() - 1) * n;
        for (gate, input) in gates[..switches].iter_mut().zip(step.input) {
            *gate = sigmoid(*gate + input);
        }
        let input = &step.input[switches..][..n];
        match self {
            Self::Lstm => {
                for (gate, input) in gates[switches..].iter_mut().zip(input) {
                    *gate = tanh(*gate + input);
                }
                let ([write, keep, show, candidate], [_, memory]) = (parts(gates, n), parts(step.previous, n));
                let (h, c) = next.split_at_mut(n);
                let c = &mut c[..n];
                fill!(c, i => keep[i] * memory[i] + write[i] * candidate[i]);
                fill!(h, i => show[i] * tanh(c[i]));
            }
            Self::Gru => {
                let ([reset, keep, carried], [h]) = (parts(gates, n), parts(step.previous, n));
                fill!(next[..n], i => {
                    let candidate = tanh(input[i] + reset[i] * carried[i]);
                    candidate + keep[i] * (h[i] - candidate)
                });
            }
        }
    }

    /// `dstate` comes in as the gradient of the next state, and goes out as the previous state's, less what flows
    /// through its product. `dinput` and `dproduct` receive the gradients of the two products.
    #[inline(always)]
    pub(super) fn backward(
        self,
        step: Step<'_>,
        gates: &[f32],
        dstate: &mut [f32],
        [dinput, dproduct]: [&mut [f32]; 2],
    ) {
        let n = dstate.len() / self.states();
        match self {
            Self::Lstm => {
                let ([write, keep, show, candidate], [_, memory]) = (parts(gates, n), parts(step.previous, n));
                let (dh, dc) = dstate.split_at_mut(n);
                let (dc, squashed) = (&mut dc[..n], &mut dproduct[..n]);
                fill!(squashed, i => tanh(keep[i] * memory[i] + write[i] * candidate[i]));
                fill!(dinput[2 * n..][..n], i => dh[i] * squashed[i] * show[i] * (1.0 - show[i]));
                for i in 0..n {
                    dh[i] *= show[i] * (1.0 - squashed[i] * squashed[i]);
                }
                add_to(dc, dh);
                fill!(dinput[..n], i => dc[i] * candidate[i] * write[i] * (1.0 - write[i]));
                fill!(dinput[n..][..n], i => dc[i] * memory[i] * keep[i] * (1.0 - keep[i]));
                fill!(dinput[3 * n..][..n], i => dc[i] * write[i] * (1.0 - candidate[i] * candidate[i]));
                dproduct.copy_from_slice(dinput);
                dh.fill(0.0);
                for (dc, keep) in dc.iter_mut().zip(keep) {
                    *dc *= keep;
                }
            }
            Self::Gru => {
                let ([reset, keep, carried], [h], [_, _, input]) =
                    (parts(gates, n), parts(step.previous, n), parts(step.input, n));
                let (dswitches, dcandidate) = dinput.split_at_mut(2 * n);
                let (dh, dcandidate, candidate) = (&mut dstate[..n], &mut dcandidate[..n], &mut dproduct[..n]);
                fill!(candidate, i => tanh(input[i] + reset[i] * carried[i]));
                fill!(dcandidate, i => dh[i] * (1.0 - keep[i]) * (1.0 - candidate[i] * candidate[i]));
                fill!(dswitches[..n], i => dcandidate[i] * carried[i] * reset[i] * (1.0 - reset[i]));
                fill!(dswitches[n..][..n], i => dh[i] * (h[i] - candidate[i]) * keep[i] * (1.0 - keep[i]));
                dproduct[..2 * n].copy_from_slice(dswitches);
                fill!(dproduct[2 * n..][..n], i => dcandidate[i] * reset[i]);
                for (dh, keep) in dh.iter_mut().zip(keep) {
                    *dh *= keep;
                }
            }
        }
    }
}
