use mwp_normalize::{Expr, NormalizeError, Notation};
use serde_json::json;

use crate::{
    expression,
    outcome::{Failure, Outcome},
    output,
};

/// Say whether two expressions are the same function
#[derive(clap::Args)]
#[command(
    after_help = "The status is 0 if they are, 1 if they are not, and 2 if that cannot be decided. Up to three letters are a \
    product, as in `2ab`; a longer run is a name.\n\n\
    Examples:\n  mwp equiv '(a + b) * c' 'c*b + a*c'\n  mwp equiv --up-to-order '10 - 5 - 2' '10 - (2 + 5)'"
)]
pub struct Args {
    /// An expression, or - for the next line of standard input
    #[arg(allow_hyphen_values = true, value_parser = expression::argument)]
    a: String,
    /// Another
    #[arg(allow_hyphen_values = true, value_parser = expression::argument)]
    b: String,
    /// Allow only order and brackets to differ: nothing distributed, collected or cancelled
    #[arg(long)]
    up_to_order: bool,
    /// The notation of both: infix, prefix or postfix
    #[arg(long, value_name = "N", default_value_t)]
    from: Notation,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let (Some(a), Some(b)) = (self.read(&self.a, "A")?, self.read(&self.b, "B")?) else {
            return Ok(Outcome::BadInput);
        };
        let (same, method) = mwp_api::compare(&a, &b, self.up_to_order)?;
        if method == "fingerprint" {
            output::note("note: too large to expand, so they were compared at a random point");
        }
        let qualifier = if self.up_to_order { " up to order and brackets" } else { "" };
        match same {
            _ if self.json => output::json(&json!({ "equivalent": same, "method": method }))?,
            Some(same) => output::line(format_args!("{}equivalent{qualifier}", if same { "" } else { "not " }))?,
            None => output::line(NormalizeError::Undecided)?,
        }
        Ok(same.map_or(Outcome::BadInput, |same| if same { Outcome::Yes } else { Outcome::No }))
    }

    /// The expression, or nothing once its fault has been reported.
    fn read(&self, argument: &str, name: &str) -> Result<Option<Expr>, Failure> {
        let text = if argument == "-" { expression::next_line()?.unwrap_or_default() } else { argument.to_owned() };
        Ok(Expr::parse(&text, self.from).map_err(|error| expression::complain(&text, Some(name), &error.into())).ok())
    }
}
