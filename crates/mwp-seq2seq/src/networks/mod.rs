//! One file for each network.

mod convs2s;
mod recurrent;
mod transformer;

pub use convs2s::{ConvS2S, ConvS2SSettings};
pub use recurrent::{Recurrent, RecurrentSettings};
pub use transformer::{Transformer, TransformerSettings};

#[cfg(test)]
mod tests {
    use mwp_model::layers::{Cell, Device, Pass, Segments, Weights, gather, values};

    use super::*;
    use crate::{Network, Prefixes, Sizes};

    const TOKENS: usize = 6;

    /// Stepping through a prefix has no future to see, so equal scores show that `decode` does not look at it.
    #[track_caller]
    fn check<N: Network>(settings: &N::Settings) {
        let weights = Weights::seeded(1, &Device::flex());
        let network = N::build(settings, Sizes { words: 9, tokens: TOKENS }, &weights).unwrap();
        let memory = network.encode(&[1, 2, 3, 4, 5, 6, 7], Segments::new([3, 4]), &mut Pass::inference());
        let tokens = [0, 3, 1, 5, 2];
        let prefix = |length: usize| Prefixes::new([(1, &tokens[..length])].into_iter());
        let whole = values(network.decode(&memory, &prefix(tokens.len()), &mut Pass::inference()));
        assert_ne!(whole[..TOKENS], whole[TOKENS..2 * TOKENS]);
        let mut state = None;
        for (length, expected) in (1..).zip(whole.chunks(TOKENS)) {
            let scores;
            (scores, state) = network.step(&memory, &prefix(length), state.map(|state| gather(state, [0])));
            assert!(values(scores).iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "after {length} tokens");
        }
    }

    #[test]
    fn no_decoder_sees_the_future() {
        let bilstm = RecurrentSettings::default();
        check::<Recurrent>(&bilstm);
        check::<Recurrent>(&RecurrentSettings { encoder: Cell::Gru, bidirectional: false, attention: false, ..bilstm });
        check::<ConvS2S>(&ConvS2SSettings::default());
        check::<ConvS2S>(&ConvS2SSettings { balanced: true, ..ConvS2SSettings::default() });
        check::<Transformer>(&TransformerSettings { width: 32, ..TransformerSettings::default() });
    }
}
