mod many;

use std::{io, path::PathBuf};

use itertools::Itertools;
use mwp::{Part, Solution, model::Search};
use mwp_api::Report;
use mwp_data::Source;

use crate::{
    destination::Inputs,
    input::{DATA_HELP, InputFlags},
    outcome::{Failure, Outcome},
    output,
    solving::SolverFlags,
};

/// Solve a word problem, or a file of them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mwp solve \"Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?\"
  mwp solve --input homework.xlsx --csv solved.csv")]
pub struct Args {
    /// The problem, in English or Chinese
    #[arg(allow_hyphen_values = true, required_unless_present = "input", conflicts_with = "input")]
    text: Option<String>,
    #[arg(long, value_name = "DATA", help = DATA_HELP)]
    input: Option<Source>,
    /// Show up to K different answers [default: 3 if unsure or in JSON, else 1]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=Search::MAX_BEAM as i64))]
    top: Option<u8>,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
    /// Write the input's rows, with the answers added, to a CSV file, or - for standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "text"])]
    csv: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    reading: InputFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let destination =
            Inputs::default().data(&self.input).files(&self.solver.model).destination(self.csv.as_deref())?;
        let top = self.top.map(usize::from);
        let solver = self.solver.start(top.unwrap_or(1))?.with_alternatives(top.unwrap_or(3) - 1);
        if let Some(source) = &self.input {
            many::solve(&solver, self.reading.stream(source)?, self.json, self.csv.and(Some(destination)))?;
            return Ok(Outcome::Yes);
        }
        let text = self.text.unwrap_or_default();
        let result = solver.solve(&text);
        let report = Report::new(&text, &result);
        if self.json {
            output::json(&report)?;
        }
        match result {
            Ok(_) if self.json => Ok(Outcome::Yes),
            Ok(solution) => Ok(print(&solution, top.is_some()).map(|()| Outcome::Yes)?),
            Err(error) if report.error.is_some_and(|fault| fault.is_bad_input()) => Err(error.into()),
            Err(error) => {
                output::note(format_args!("No answer: {error}."));
                Ok(Outcome::No)
            }
        }
    }
}

fn print(solution: &Solution, with_alternatives: bool) -> io::Result<()> {
    let endless = solution.answer().number().filter(|number| number.to_decimal().is_none());
    let rounded = endless.map(|number| format!(" (about {:.4})", number.to_f64())).unwrap_or_default();
    let amounts = solution.parts().iter().map(Part::amount).join("; ");
    let sentence = Some(solution.sentence()).filter(|sentence| *sentence != amounts);
    list("Answer", [amounts + &rounded].into_iter().chain(sentence))?;
    list("Equation", solution.parts().iter().map(|part| part.written().into()))?;
    list("Steps", solution.steps().iter().map(|step| step.explained().into()))?;
    let remark = match solution.doubt() {
        Some(doubt) => format!(" (unsure: {doubt})"),
        None if solution.is_unsure() => " (unsure)".to_owned(),
        None => String::new(),
    };
    output::line(format_args!("Confidence  {}{remark}", percent(solution.confidence())))?;
    let others = solution.alternatives().iter().filter(|_| with_alternatives || solution.is_unsure());
    list(
        "Or",
        others.map(|other| format!("{} = {} ({})", other.written(), other.display(), percent(other.confidence()))),
    )
}

fn list(label: &str, lines: impl Iterator<Item = String>) -> io::Result<()> {
    lines.enumerate().try_for_each(|(index, line)| {
        output::line(format_args!("{:12}{}", if index == 0 { label } else { "" }, line.replace(char::is_control, " ")))
    })
}

/// Rounded down, so that only a certainty shows as 100%.
fn percent(confidence: f64) -> String {
    format!("{}%", (confidence * 100.0).floor())
}
