use mwp_normalize::{Notation, Rules};

use crate::{
    expression::{self, Report},
    outcome::{Failure, Outcome},
};

/// Print the normal form of an expression
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mwp normalize 'n3*n2 + n1*n3'\n  \
    mwp normalize --rules math-en --from prefix --to postfix < templates.txt")]
pub struct Args {
    /// The expression; without it, one on each line of standard input
    #[arg(value_name = "EXPR", allow_hyphen_values = true, value_parser = expression::argument)]
    expression: Option<String>,
    /// canonical, math-en, t-rnn, none, or a list out of se,oe,eb
    #[arg(long, value_name = "R", default_value_t)]
    rules: Rules,
    /// The notation of the input: infix, prefix or postfix
    #[arg(long, value_name = "N", default_value_t)]
    from: Notation,
    /// The notation of the output
    #[arg(long, value_name = "N", default_value_t)]
    to: Notation,
    /// Hide the operators: print postfix with <op> for each
    #[arg(long, conflicts_with = "to")]
    skeleton: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        expression::report_each(self.expression, self.from, self.json, |expr| {
            let normal = expr.normalize(self.rules)?;
            let text = if self.skeleton { normal.skeleton().to_string() } else { normal.to_string_in(self.to) };
            Ok(Report { json: mwp_api::normal_form_json(&normal, self.to), text })
        })
    }
}
