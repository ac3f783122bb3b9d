use std::{
    io::{BufWriter, Write},
    path::PathBuf,
};

use mwp_data::{Generator, read_text_limited};

use crate::{
    destination::Inputs,
    outcome::{Failure, Outcome},
    output,
};

const MAX_STORY_BYTES: u64 = 4 << 20;

/// Write English or Chinese problems, with equations and answers, as JSON Lines
///
/// The same seed gives the same problems, and a smaller count gives the first of them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mwp data generate --count 5
  mwp data generate --count 5 --language zh
  mwp data generate --count 150000 --seed 1 --out generated.jsonl
  mwp data generate --stories my-stories.txt")]
pub struct Args {
    /// How many problems to write
    #[arg(long, value_name = "N", default_value_t = 1000)]
    count: usize,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The language of the built-in stories
    #[arg(long, value_enum, default_value_t = Language::En, conflicts_with = "stories")]
    language: Language,
    /// Tell the stories in this file instead of the built-in ones; may be repeated
    #[arg(long, value_name = "FILE")]
    stories: Vec<PathBuf>,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    En,
    Zh,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let destination = Inputs::default().files(&self.stories).destination(self.out.as_deref())?;
        let mut generator = match self.language {
            _ if !self.stories.is_empty() => Generator::without_stories(),
            Language::En => Generator::new(),
            Language::Zh => Generator::chinese(),
        };
        for path in &self.stories {
            let text = read_text_limited(path, MAX_STORY_BYTES)
                .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            generator.add_stories(&path.display().to_string(), &text)?;
        }
        if !self.stories.is_empty() {
            generator.unteachable().for_each(|fault| output::note(format_args!("warning: {fault}")));
        }
        destination.write(|out| self.write(&generator, &mut BufWriter::new(out)))?;
        Ok(Outcome::Yes)
    }

    fn write(&self, generator: &Generator, out: &mut impl Write) -> Result<(), Failure> {
        for problem in generator.problems(self.seed).take(self.count) {
            out.write_all(problem?.to_json_line().as_bytes())?;
        }
        Ok(out.flush()?)
    }
}
