use std::{io::Write, path::PathBuf};

use mwp_data::{Augmenter, Source, Variation};

use crate::{
    destination::Inputs,
    input::{self, DATA_HELP, InputFlags},
    outcome::{Failure, Outcome},
    output,
};

/// Make new labelled problems from old ones, as JSON Lines
///
/// Only the new problems are written. Augment training data after splitting it: a variant gives its original away.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mwp data augment mine.csv --out variants.jsonl
  mwp data augment math23k:train --only reversal --limit 1 --seed 2")]
pub struct Args {
    #[arg(help = DATA_HELP)]
    data: Source,
    /// The variations to make, of which `unanswerable` is one more [default: reversal,reordering,distractor,question]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    only: Vec<Variation>,
    /// The most variants of each kind for one problem
    #[arg(long, value_name = "N", default_value_t = 2)]
    limit: usize,
    /// The same seed gives the same variants
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        Inputs::default().data([&self.data]).destination(self.out.as_deref())?.write(|out| self.write(out))
    }

    fn write(&self, out: &mut dyn Write) -> Result<Outcome, Failure> {
        let variations = if self.only.is_empty() { Variation::ALL } else { &self.only };
        let augmenter = Augmenter::new(self.seed).with_variations(variations.iter().copied()).with_limit(self.limit);
        let (mut read, mut labelled, mut varied, mut made, mut outcome) = (0, 0, 0, 0, Outcome::Yes);
        for row in self.input.stream(&self.data)? {
            let row = row?;
            row.faults().iter().for_each(input::warn);
            let Some(problem) = row.problem() else {
                outcome = Outcome::BadInput;
                continue;
            };
            let variants = augmenter.variants(problem);
            read += 1;
            labelled += usize::from(problem.equation().is_some());
            varied += usize::from(!variants.is_empty());
            made += variants.len();
            variants.iter().try_for_each(|variant| out.write_all(variant.to_json_line().as_bytes()))?;
        }
        if labelled == 0 {
            return Err(format!("{}: no problem has an equation, and variants need one", self.data).into());
        }
        output::note(format_args!("Variants: {made}, from {varied} of {read} problems"));
        Ok(outcome)
    }
}
