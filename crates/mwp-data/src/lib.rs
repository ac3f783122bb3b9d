//! Word problems in bulk: files, public datasets, splits, audits, variants and a generator.
//!
//! A [`Source`] loads [`Problem`]s, a [`Splitter`] divides them without leaks, and an [`Augmenter`] and a [`Generator`]
//! make more.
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
mod audit;
mod augment;
mod csv_writer;
mod dataset;
mod date;
mod files;
mod generate;
mod lesson;
mod limited;
mod part;
mod problem;
mod scoring;
mod source;
mod split;
mod stats;
mod twins;

pub use atomic::{AtomicFile, write_atomically};
pub use audit::{Audit, Finding, Flaw};
pub use augment::{Augmenter, UnknownVariation, Variation, origin_id};
pub use csv_writer::CsvWriter;
pub use dataset::{Dataset, DatasetFile};
pub use date::is_date;
pub use files::{
    DecimalMark, Fault, FaultKind, Format, LoadError, LoadErrorKind, ReadOptions, Row, Rows, UnknownFormat,
};
pub use generate::{Generator, StoryError};
pub use lesson::Lesson;
pub use limited::{read_limited, read_text_limited};
pub use mwp_text::{
    Answer, BindError, Binding, Kind, Language, Numbers, Quantity, ReadError, Reader, Reading, Refusal, Token, Tokens,
    bind,
};
pub use problem::Problem;
pub use scoring::{Scoring, answers_match};
pub use source::Source;
pub use split::{Split, SplitError, Splitter};
pub use stats::{Stats, TemplateStats};
pub use twins::{Twins, twin_key};
