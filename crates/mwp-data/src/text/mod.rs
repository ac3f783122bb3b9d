//! From raw text to quantities and tokens.

mod folded;
mod language;
mod quantity;
mod reader;
mod scan;
mod tokens;
mod traditional;

pub use language::Language;
pub use quantity::{Kind, Quantity};
pub use reader::{Numbers, ReadError, Reader, Reading};
pub use tokens::{Token, Tokens};
