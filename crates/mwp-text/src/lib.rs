//! Reads a word problem once, into all that later stages need of it.
//!
//! A [`Reader`] folds the text's case and width, scans it for quantities, cuts the rest into tokens, and with
//! [`Numbers::School`] finds its questions and the [`Conversion`]s that its units call for. [`bind`] writes an equation
//! over the quantities, and a [`Form`] turns an equation's value into an [`Answer`].
//!
//! ```
//! use mwp_text::{Numbers, Reader, Tokens};
//!
//! let reader = Reader::new(Numbers::School, Tokens::Words);
//! let reading = reader.read("A lap is 250 metres. How many kilometres are eight laps?")?;
//! assert_eq!(reading.operands(), [250.into(), 8.into()]);
//! assert_eq!(reading.conversions()[0].value(), &1000.into());
//! # Ok::<(), mwp_text::ReadError>(())
//! ```

mod answer;
mod bind;
mod calendar;
mod conversions;
mod form;
mod pattern;
mod plurals;
mod questions;
mod reader;
mod reading;
mod request;
mod tokens;

pub use mwp_number::{Kind, Language, Numbers, Quantity};

pub use crate::{
    answer::{Answer, Refusal},
    bind::{BindError, Binding, bind},
    conversions::Conversion,
    form::Form,
    pattern::Pattern,
    plurals::{plural, singular},
    reader::{ReadError, Reader},
    reading::Reading,
    request::{Style, asks_for_share},
    tokens::{Token, Tokens},
};
