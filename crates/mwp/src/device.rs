//! The only place that chooses a backend.

use std::{fmt, panic, str::FromStr};

use mwp_layers::{Device as Inner, matrix, values};

/// Each device's name, the feature that brings it, and whether this build has that.
const BACKENDS: [(&str, &str, bool); 5] = [
    ("flex", "", true),
    ("tch", "tch", cfg!(feature = "tch")),
    ("tch-cuda", "tch", cfg!(feature = "tch")),
    ("wgpu", "wgpu", cfg!(feature = "wgpu")),
    ("cuda", "cuda", cfg!(feature = "cuda")),
];

/// Where models run. The default is `flex`, the CPU, which needs nothing installed.
///
/// Parsing a name opens the device and tries it. The names are `flex` (or `cpu`), `tch`, `tch-cuda`, `wgpu` and
/// `cuda`; the two for CUDA take a card's index, as in `cuda:1`.
#[derive(Debug, Clone)]
pub struct Device {
    name: String,
    inner: Inner,
}

/// Why a device cannot be used.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum DeviceError {
    #[error("unknown device `{}`; the devices are {}", .0.escape_debug(), Device::names().collect::<Vec<_>>().join(", "))]
    Unknown(String),
    #[error("`{name}` is not in this build; build with `--features {feature}`")]
    NotBuilt { name: String, feature: &'static str },
    #[error("`{name}` (feature `{feature}`) does not work on this machine: {reason}")]
    Failed { name: String, feature: &'static str, reason: String },
}

impl Device {
    /// The names of all devices, whether or not this build has them.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BACKENDS.iter().map(|&(name, ..)| name)
    }

    pub(crate) fn inner(&self) -> &Inner {
        &self.inner
    }
}

impl Default for Device {
    fn default() -> Self {
        Self { name: "flex".to_owned(), inner: Inner::flex() }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl FromStr for Device {
    type Err = DeviceError;

    fn from_str(text: &str) -> Result<Self, DeviceError> {
        let (name, unknown) = (text.to_owned(), || DeviceError::Unknown(text.to_owned()));
        let (backend, card) = match text.split_once(':') {
            // LibTorch keeps an index in a signed byte, and takes -1 for any card.
            Some((backend @ ("cuda" | "tch-cuda"), card)) => {
                (backend, card.parse::<u8>().ok().filter(|&card| card < 128).ok_or_else(unknown)?)
            }
            _ if text == "cpu" => ("flex", 0),
            _ => (text, 0),
        };
        let &(_, feature, built) = BACKENDS.iter().find(|(known, ..)| *known == backend).ok_or_else(unknown)?;
        if !built {
            return Err(DeviceError::NotBuilt { name, feature });
        }
        // Backends report a missing driver or card by panicking.
        match panic::catch_unwind(|| tried(open(backend, card.into()))) {
            Ok(inner) => Ok(Self { name, inner }),
            Err(cause) => {
                let reason =
                    cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
                let reason = reason.map_or("it gave no reason", gist).to_owned();
                Err(DeviceError::Failed { name, feature, reason })
            }
        }
    }
}

/// The first line of a backend's panic. LibTorch's quotes its message, with a stack trace.
fn gist(message: &str) -> &str {
    let message = message.split_once("Torch(\"").map_or(message, |(_, quoted)| quoted);
    message.lines().next().and_then(|line| line.split("\\n").next()).unwrap_or(message)
}

#[allow(deprecated, reason = "Burn has deprecated its LibTorch backend, which still works")]
fn open(backend: &str, card: usize) -> Inner {
    #[allow(clippy::match_single_binding, reason = "features add the other arms")]
    match (backend, card) {
        #[cfg(feature = "tch")]
        ("tch", _) => Inner::libtorch(),
        #[cfg(feature = "tch")]
        ("tch-cuda", card) => Inner::libtorch_cuda(card),
        #[cfg(feature = "wgpu")]
        ("wgpu", _) => Inner::wgpu(Default::default()),
        #[cfg(feature = "cuda")]
        ("cuda", card) => Inner::cuda(card),
        _ => Inner::flex(),
    }
}

fn tried(device: Inner) -> Inner {
    let x = matrix(vec![1.0, 2.0], 2, &device);
    assert!(values(x.clone() + x) == [2.0, 4.0], "it calculates wrongly");
    device
}
