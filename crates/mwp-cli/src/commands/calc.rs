use mwp_normalize::{Expr, Notation};
use serde_json::json;

use crate::{
    expression::{self, Report},
    outcome::{Failure, Outcome},
};

/// Print the exact value of an expression, or of the unknown in an equation
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mwp calc '0.1 + 0.2'\n  mwp calc '3x + 4 = 19'")]
pub struct Args {
    /// The expression or equation; without it, one on each line of standard input
    #[arg(value_name = "EXPR", allow_hyphen_values = true, value_parser = expression::argument)]
    expression: Option<String>,
    /// The notation of the input: infix, prefix or postfix
    #[arg(long, value_name = "N", default_value_t)]
    from: Notation,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        expression::report_each(self.expression, self.from, self.json, calculate)
    }
}

fn calculate(expr: &Expr) -> Result<Report, Failure> {
    let value = expr.calculate(&[])?;
    let answer = value.exact().map(ToString::to_string);
    let json = json!({ "answer": answer, "value": value.to_f64(), "exact": answer.is_some() });
    Ok(Report { text: if answer.is_some() { value.to_string() } else { format!("{value} (approximate)") }, json })
}
