//! Word problems in bulk: files, public datasets, splits, audits, variants and a generator.
//!
//! A [`Source`] loads [`Problem`]s, a [`Splitter`] divides them without leaks, and an [`Augmenter`] and a [`Generator`]
//! make more. Without the default feature `tools`, only problems, their scoring and their splits remain.
//!
//! ```
//! use mwp_data::{Generator, Splitter};
//!
//! let problems = Generator::new().problems(1).take(50).collect::<Result<Vec<_>, _>>()?;
//! let split = Splitter::new(1).hold_out(&problems, 0.2)?;
//! assert_eq!(split.train.len() + split.test.len(), 50);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
#[cfg(feature = "tools")]
mod audit;
#[cfg(feature = "tools")]
mod augment;
#[cfg(feature = "tools")]
mod csv_writer;
#[cfg(feature = "tools")]
mod dataset;
#[cfg(feature = "tools")]
mod files;
#[cfg(feature = "tools")]
mod generate;
mod lesson;
mod limited;
#[cfg(feature = "tools")]
mod part;
mod problem;
mod scoring;
#[cfg(feature = "tools")]
mod source;
mod split;
#[cfg(feature = "tools")]
mod stats;
mod twins;
mod variation;

pub use atomic::{AtomicFile, write_atomically};
#[cfg(feature = "tools")]
pub use audit::{Audit, Finding, Flaw};
#[cfg(feature = "tools")]
pub use augment::Augmenter;
#[cfg(feature = "tools")]
pub use csv_writer::CsvWriter;
#[cfg(feature = "tools")]
pub use dataset::{Dataset, DatasetFile, sha256_of};
#[cfg(feature = "tools")]
pub use files::{
    DecimalMark, Fault, FaultKind, Format, LoadError, LoadErrorKind, ReadOptions, Row, Rows, UnknownFormat,
};
#[cfg(feature = "tools")]
pub use generate::{Generator, StoryError};
pub use lesson::Lesson;
pub use limited::{read_limited, read_text_limited};
pub use mwp_text::{
    Answer, BindError, Binding, Kind, Language, Numbers, Quantity, ReadError, Reader, Reading, Refusal, Token, Tokens,
    bind,
};
pub use problem::Problem;
pub use scoring::{Scoring, answers_match};
#[cfg(feature = "tools")]
pub use source::Source;
pub use split::{Split, SplitError, Splitter};
#[cfg(feature = "tools")]
pub use stats::{Stats, TemplateStats};
pub use twins::{Twins, twin_key};
pub use variation::{UnknownVariation, Variation, origin_id};
