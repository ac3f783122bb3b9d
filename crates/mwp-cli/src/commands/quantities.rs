use mwp_api::{Entry, entries};
use mwp_data::{Numbers, Reader, Tokens};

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
