//! The working of a word problem as a teacher writes it: steps with their units, and a closing sentence.
//!
//! It needs no model, only the problem's reading and an equation over its quantities.
//!
//! ```
//! use mwp_explain::Explanation;
//! use mwp_text::{Numbers, Reader, Tokens};
//!
//! let text = "A 6 m ribbon is cut into 40 cm pieces. How many pieces are there?";
//! let reading = Reader::new(Numbers::School, Tokens::Characters).read(text)?;
//! let explanation = Explanation::new(&reading, &"n1 / n2 * 100".parse()?, &15.into(), true);
//! let steps: Vec<_> = explanation.steps.iter().map(|step| step.explained()).collect();
//! assert_eq!(steps, ["6 m × 100 = 600 cm (100 cm in 1 m)", "600 cm ÷ 40 cm = 15 pieces"]);
//! assert_eq!(explanation.sentence, "There are 15 pieces.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A wrong unit is worse than none, so a step has one only where it follows from its operands or from the question.

mod amount;
mod arrange;
mod chinese;
mod constants;
mod english;
mod explanation;
mod phrase;
mod step;
mod story;
mod unit;
mod words;
mod working;

pub use crate::{explanation::Explanation, step::Step};
