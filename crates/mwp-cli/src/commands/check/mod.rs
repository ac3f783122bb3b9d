mod decimals;
mod pairs;

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use mwp_api::{distance, verdict_json};
use mwp_normalize::{Checker, Rational, Verdict};
use serde_json::json;

use crate::{
    input::DecimalMark,
    outcome::{Failure, Outcome},
    output,
};

/// The most bytes read for one pair: enough for two texts at the checker's limit, with JSON's escapes.
const MAX_PAIR_BYTES: u64 = 64 << 20;

/// Check whether an answer, as a person or a language model wrote it, matches the expected one
///
/// An answer is read whole: a number, a formula, an equation, a tuple, a set, an interval, a matrix, a time, a choice or
/// a word. The comparison is exact, except that GIVEN may round a non-terminating value to three places and three
/// significant digits. The status is 0 if every answer matches, 1 if one does not, and 2 for bad input.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mwp check 'Each gets 3/4 of a pie, so the answer is 75%.' 0.75\n  \
                        mwp check --input graded.jsonl --given-field reply --expected-field answer --json")]
pub struct Args {
    /// A number or a worked solution, or - to read it from standard input
    #[arg(allow_hyphen_values = true, required_unless_present = "input")]
    given: Option<String>,
    /// The right answer, in any form that GIVEN may take
    #[arg(allow_hyphen_values = true, required_unless_present = "input")]
    expected: Option<String>,
    /// Check the pairs of a JSON Lines, .csv, .tsv, .xlsx or .parquet file, or JSON Lines from - (standard input)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["given", "expected"])]
    input: Option<PathBuf>,
    /// The field or column of the given answer. Dots lead into nested JSON: choices.0.text
    #[arg(long, value_name = "NAME", default_value = "given", conflicts_with = "given")]
    given_field: String,
    /// The field or column of the expected answer. A JSON array lists acceptable ones
    #[arg(long, value_name = "NAME", default_value = "expected", conflicts_with = "given")]
    expected_field: String,
    /// The decimal mark of a table's numbers [default: what its expected answers show]
    #[arg(long, value_name = "MARK", conflicts_with = "given")]
    decimal: Option<DecimalMark>,
    /// Print one JSON object for each pair
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What counts as a match")]
struct RuleFlags {
    /// Accept a value at most this far from the expected one
    #[arg(long, value_name = "NUMBER", value_parser = distance)]
    tolerance: Option<Rational>,
    /// Accept a value that is off by at most this share of the expected one
    #[arg(long, value_name = "NUMBER", value_parser = distance)]
    relative_tolerance: Option<Rational>,
    /// Accept any value rounded to this many decimal places or more
    #[arg(long, value_name = "N")]
    places: Option<u32>,
    /// Let 45% match 45 as well as 0.45
    #[arg(long)]
    ignore_percent: bool,
    /// Let 5 km match 5 m
    #[arg(long)]
    ignore_units: bool,
    /// Require the given answer to be marked by a box, ####, <answer> or "the answer is"
    #[arg(long)]
    #[allow(rustdoc::invalid_html_tags, reason = "the comment is help text")]
    marked_only: bool,
    /// Also fail if a calculation that GIVEN writes out is wrong, and name the first
    #[arg(long)]
    work: bool,
    /// End the given text where this first stands. May be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    stop: Vec<String>,
}

impl RuleFlags {
    fn checker(&self) -> Checker {
        let checker = Checker::new()
            .tolerance(self.tolerance.clone().unwrap_or(Rational::ZERO))
            .relative_tolerance(self.relative_tolerance.clone().unwrap_or(Rational::ZERO))
            .ignore_percent(self.ignore_percent)
            .ignore_units(self.ignore_units)
            .marked_only(self.marked_only)
            .work(self.work);
        self.stop.iter().fold(self.places.into_iter().fold(checker, Checker::places), Checker::stop)
    }
}

impl Args {
    pub fn run(mut self) -> Result<Outcome, Failure> {
        if let Some(path) = &self.input {
            return self.check_file(path);
        }
        let (mut given, expected) = self.given.take().zip(self.expected.take()).ok_or("two answers are needed")?;
        if given == "-" {
            let mut bytes = Vec::new();
            io::stdin().take(MAX_PAIR_BYTES).read_to_end(&mut bytes)?;
            given = String::from_utf8_lossy(&bytes).into_owned();
        }
        let (verdict, expected) = check(&self.rules.checker(), &given, vec![expected])?;
        if self.json {
            output::json(&verdict_json(&verdict, &given, &expected))?;
        } else {
            output::line(&verdict)?;
        }
        Ok(if verdict.is_match() { Outcome::Yes } else { Outcome::No })
    }

    /// A bad row gets its line of output too, and stays in the total.
    fn check_file(&self, path: &Path) -> Result<Outcome, Failure> {
        let checker = self.rules.checker();
        let (mut total, mut matched, mut bad) = (0_u64, 0_u64, 0_u64);
        for row in pairs::read(path, &self.given_field, &self.expected_field, self.decimal)? {
            let row = row?;
            let checked = row.pair.and_then(|(given, acceptable)| {
                let (verdict, expected) = check(&checker, &given, acceptable)?;
                Ok((verdict, given, expected))
            });
            total += 1;
            match &checked {
                Ok((verdict, ..)) => matched += u64::from(verdict.is_match()),
                Err(error) => {
                    bad += 1;
                    output::note(format_args!("error: line {}: {error}", row.line));
                }
            }
            let mut object = match checked {
                Ok((verdict, given, expected)) if self.json => verdict_json(&verdict, &given, &expected),
                Err(error) if self.json => json!({"match": false, "error": error.to_string()}),
                checked => {
                    let result = checked.map_or_else(|_| "error".to_owned(), |(verdict, ..)| verdict.to_string());
                    output::line(format_args!("{}: {result}", row.line))?;
                    continue;
                }
            };
            object["line"] = row.line.into();
            object["id"] = row.id.into();
            output::json(&object)?;
        }
        if total == 0 {
            return Err(format!("{} holds no pairs", path.display()).into());
        }
        output::note(format_args!("{matched} of {total} match"));
        Ok(match (bad, total - matched) {
            (0, 0) => Outcome::Yes,
            (0, _) => Outcome::No,
            _ => Outcome::BadInput,
        })
    }
}

/// The verdict, and the acceptable answer that it is about.
fn check(checker: &Checker, given: &str, mut acceptable: Vec<String>) -> Result<(Verdict, String), Failure> {
    let (at, verdict) =
        checker.check_any(given, &acceptable).map_err(|error| format!("the expected answer is unusable: {error}"))?;
    Ok((verdict, acceptable.swap_remove(at)))
}
