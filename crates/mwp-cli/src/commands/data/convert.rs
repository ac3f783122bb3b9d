use std::{io::Write, path::PathBuf};

use mwp_data::Source;

use crate::{
    destination::Inputs,
    input::{self, DATA_HELP, InputFlags},
    outcome::{Failure, Outcome},
    output,
};

/// Print problems as JSON Lines
///
/// A bad row is reported with its line. The rest go on, and the status ends as 2 if any row held no problem.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mwp data convert worksheet.xlsx
  mwp data convert ape210k --without-twins-of math23k:test --out ape.jsonl")]
pub struct Args {
    #[arg(help = DATA_HELP)]
    data: Source,
    /// Drop problems that differ from one of these only in numbers, case, spacing and punctuation; may be repeated
    #[arg(long, value_name = "DATA")]
    without_twins_of: Vec<Source>,
    /// Drop near twins too: texts that share half their pairs of adjacent words, as when only the names differ
    #[arg(long, requires = "without_twins_of")]
    near: bool,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        Inputs::default()
            .data([&self.data])
            .data(&self.without_twins_of)
            .destination(self.out.as_deref())?
            .write(|out| self.write(out))
    }

    fn write(&self, out: &mut dyn Write) -> Result<Outcome, Failure> {
        let twins = input::load_twins(&self.without_twins_of, self.near)?;
        let (mut read, mut dropped, mut outcome) = (0, 0, Outcome::Yes);
        for row in self.input.stream(&self.data)? {
            let row = row?;
            row.faults().iter().for_each(input::warn);
            read += usize::from(row.problem().is_some());
            match row.problem() {
                None => outcome = Outcome::BadInput,
                Some(problem) if twins.contains(problem) => dropped += 1,
                Some(problem) => out.write_all(problem.to_json_line().as_bytes())?,
            }
        }
        if read == 0 {
            return Err(format!("{}: it holds no problems", self.data).into());
        }
        if !self.without_twins_of.is_empty() {
            output::note(format_args!("Twins dropped: {dropped} of {read} problems"));
        }
        Ok(outcome)
    }
}
