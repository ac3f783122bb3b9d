//! Quantities, tokens, datasets and problem files for arithmetic word problems.

mod atomic;
mod bind;
mod dataset;
mod files;
mod part;
mod problem;
mod source;
mod split;
mod text;
mod twins;

pub use atomic::{AtomicFile, write_atomically};
pub use bind::{BindError, Binding, bind};
pub use dataset::{Dataset, DatasetFile};
pub use files::{Fault, FaultKind, Format, LoadError, LoadErrorKind, ReadOptions, Row, Rows, UnknownFormat};
pub use problem::{Problem, answers_match};
pub use source::Source;
pub use split::{Split, SplitError, Splitter};
pub use text::{Kind, Language, Numbers, Quantity, ReadError, Reader, Reading, Token, Tokens};
pub use twins::{Twins, twin_key};
