//! Quantities, tokens, datasets and problem files for arithmetic word problems.

mod atomic;
mod dataset;
mod files;
mod part;
mod problem;
mod source;
mod split;
mod twins;

pub use atomic::{AtomicFile, write_atomically};
pub use dataset::{Dataset, DatasetFile};
pub use files::{Fault, FaultKind, Format, LoadError, LoadErrorKind, ReadOptions, Row, Rows, UnknownFormat};
pub use problem::{Problem, answers_match};
pub use source::Source;
pub use split::{Split, SplitError, Splitter};
pub use twins::{Twins, twin_key};
