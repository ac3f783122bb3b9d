use mwp_deductive::Deductive;
use mwp_model::{Architecture, Catalog};
use mwp_recursive::{Classifier, TRnn};
use mwp_seq2seq::{ConvS2S, Recurrent, Seq2Seq, Transformer};

use crate::Device;

const ARCHITECTURES: &[Architecture] = &[
    Architecture::neural::<Seq2Seq<Recurrent>>("recurrent"),
    Architecture::neural::<Seq2Seq<ConvS2S>>("convs2s"),
    Architecture::neural::<Seq2Seq<Transformer>>("transformer"),
    Architecture::neural::<TRnn>("t-rnn"),
    Architecture::neural::<Classifier>("classifier"),
    Architecture::neural::<Deductive>("deductive"),
    mwp_ensemble::RETRIEVAL,
    mwp_ensemble::ENSEMBLE,
    mwp_ensemble::HYBRID,
];

/// All built-in architectures, on a device. [`Catalog::with`] adds your own.
pub fn catalog(device: &Device) -> Catalog {
    ARCHITECTURES.iter().copied().fold(Catalog::new(device.inner()), Catalog::with)
}
