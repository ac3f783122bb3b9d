//! Quantities, tokens, datasets and problem files for arithmetic word problems.

mod atomic;
mod audit;
mod augment;
mod bind;
mod csv_writer;
mod dataset;
mod date;
mod files;
mod generate;
mod limited;
mod part;
mod problem;
mod scoring;
mod source;
mod split;
mod stats;
mod text;
mod twins;

pub use atomic::{AtomicFile, write_atomically};
pub use audit::{Audit, Finding, Flaw};
pub use augment::{Augmenter, UnknownVariation, Variation, origin_id};
pub use bind::{BindError, Binding, bind};
pub use csv_writer::CsvWriter;
pub use dataset::{Dataset, DatasetFile};
pub use date::is_date;
pub use files::{
    DecimalMark, Fault, FaultKind, Format, LoadError, LoadErrorKind, ReadOptions, Row, Rows, UnknownFormat,
};
pub use generate::{Generator, StoryError};
pub use limited::{read_limited, read_text_limited};
pub use problem::Problem;
pub use scoring::{Scoring, answers_match, asks_for_share};
pub use source::Source;
pub use split::{Split, SplitError, Splitter};
pub use stats::{Stats, TemplateStats};
pub use text::{Kind, Language, Numbers, Quantity, ReadError, Reader, Reading, Token, Tokens};
pub use twins::{Twins, twin_key};
