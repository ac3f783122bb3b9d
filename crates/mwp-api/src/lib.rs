//! The JSON of [mwp](https://docs.rs/mwp), without any transport. The command, the server, the Python wheel and the npm
//! package all reply with it, so they cannot differ.
//!
//! ```
//! let request: mwp_api::Equiv = mwp_api::parse(br#"{"a": "(a + b) * c", "b": "c*b + a*c"}"#)?;
//! assert_eq!(request.reply()?["equivalent"], true);
//! # Ok::<(), mwp_api::Error>(())
//! ```

mod answers;
mod error;
mod expressions;
mod quantities;
#[cfg(feature = "solver")]
mod report;
mod request;
#[cfg(feature = "solver")]
mod solving;

pub use crate::{
    answers::{Check, distance, verdict_json},
    error::{Error, Failure, describe},
    expressions::{Equiv, Normalize, compare, normal_form_json},
    quantities::{Entry, entries},
    request::parse,
};
#[cfg(feature = "solver")]
pub use crate::{
    report::{Fault, Report},
    solving::{Solve, Work},
};
