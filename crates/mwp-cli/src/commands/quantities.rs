use mwp_data::{Kind, Numbers, Quantity, Reader, Tokens};
use mwp_normalize::Rational;

use crate::{
    expression,
    outcome::{Failure, Outcome},
    output,
};

/// List the numbers in a text, with their exact values
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp quantities 'Two thirds of the $1,250 went on 2½ tons of sand.'")]
pub struct Args {
    /// The text, in English or Chinese
    #[arg(allow_hyphen_values = true, value_parser = expression::argument)]
    text: String,
    /// Leave out number words and Chinese numerals, as the papers do
    #[arg(long)]
    digits: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// A quantity as JSON has it, with its span in characters.
#[derive(serde::Serialize)]
pub struct Entry<'a> {
    text: &'a str,
    value: &'a Rational,
    start: usize,
    end: usize,
    kind: Kind,
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<&'a Rational>,
}

/// The entries for the `quantities` of `text`, which are in text order.
pub fn entries<'a>(text: &'a str, quantities: &'a [Quantity]) -> Vec<Entry<'a>> {
    let (mut bytes, mut end) = (0, 0);
    let entry = |quantity: &'a Quantity| {
        let span = quantity.span();
        let start = end + text[bytes..span.start].chars().count();
        (bytes, end) = (span.end, start + text[span.clone()].chars().count());
        let written = Some(quantity.written()).filter(|&written| written != quantity.value());
        Entry { text: &text[span], value: quantity.value(), start, end, kind: quantity.kind(), written }
    };
    quantities.iter().map(entry).collect()
}

#[derive(serde::Serialize)]
struct Report<'a> {
    quantities: Vec<Entry<'a>>,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let numbers = if self.digits { Numbers::Digits } else { Numbers::Words };
        let found = Reader::new(numbers, Tokens::default()).quantities(&self.text)?;
        let quantities = entries(&self.text, &found);
        if self.json {
            output::json(&Report { quantities })?;
        } else if quantities.is_empty() {
            output::note("The text has no numbers.");
        } else {
            for (entry, number) in quantities.iter().zip(1..) {
                let text = entry.text.replace(char::is_control, " ");
                let written = entry.written.map(|written| format!(" ({written} in equations)")).unwrap_or_default();
                output::line(format_args!("n{number}\t{text}\t{}{written}", entry.value))?;
            }
        }
        Ok(Outcome::Yes)
    }
}
