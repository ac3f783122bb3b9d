use std::{
    fs,
    path::{Path, PathBuf},
};

use mwp_data::{Problem, Source, Split, Splitter, write_atomically};
use serde_json::json;

use crate::{
    destination::Inputs,
    input::{DATA_HELP, InputFlags},
    outcome::{Failure, Outcome},
    output,
};

/// Write a seeded split, or folds, as JSON Lines
///
/// Twins, whose texts differ only in numbers and punctuation, stay in one part, as do the variants of one problem.
///
/// A split is DIR/train.jsonl and DIR/test.jsonl. Folds are DIR/fold0/train.jsonl, DIR/fold0/test.jsonl, and so on.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp data split mawps --folds 5 --out mawps-folds")]
pub struct Args {
    #[arg(help = DATA_HELP)]
    data: Source,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The share of problems to hold out
    #[arg(long, value_name = "SHARE", default_value_t = 0.2, conflicts_with = "folds")]
    test: f64,
    /// Write this many folds instead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=100))]
    folds: Option<u8>,
    /// The seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Place each problem on its own, as the papers do, so that the test part may have twins in training
    #[arg(long, overrides_with = "twins_together")]
    twins_apart: bool,
    /// Keep twins in one part, which is the default
    #[arg(long)]
    twins_together: bool,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// Print a JSON object for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputFlags,
}

const FILES: [&str; 2] = ["train.jsonl", "test.jsonl"];

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let names =
            self.folds.map_or(vec![PathBuf::new()], |count| (0..count).map(|n| format!("fold{n}").into()).collect());
        let files = names.iter().flat_map(|name| FILES.map(|file| name.join(file)));
        Inputs::default().data([&self.data]).spare_in(&self.out, files)?;
        let folders: Vec<_> = names.iter().map(|name| self.out.join(name)).collect();
        let mut paths = folders.iter().flat_map(|folder| FILES.map(|name| folder.join(name)));
        if let Some(path) = paths.find(|path| !self.force && path.exists()) {
            return Err(format!("{} exists; pass --force to replace it", path.display()).into());
        }

        let problems = self.input.load(&self.data)?;
        let splitter = Splitter::new(self.seed).twins_together(!self.twins_apart);
        if self.folds.is_some() {
            let splits = splitter.folds(&problems, folders.len())?;
            splits.zip(&folders).try_for_each(|(split, folder)| self.write(&split, folder))?;
        } else {
            self.write(&splitter.hold_out(&problems, self.test)?, &self.out)?;
        }
        Ok(Outcome::Yes)
    }

    fn write(&self, split: &Split, folder: &Path) -> Result<(), Failure> {
        fs::create_dir_all(folder).map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
        for (name, problems) in FILES.into_iter().zip([&split.train, &split.test]) {
            let path = folder.join(name);
            write_atomically(&path, problems.iter().map(Problem::to_json_line).collect::<String>())?;
            // The files are the result, so a closed pipe must not stop the rest from being written.
            let _ = if self.json {
                output::json(&json!({"path": path.to_string_lossy(), "total": problems.len()}))
            } else {
                output::line(format_args!("{:>7}  {}", problems.len(), path.display()))
            };
        }
        Ok(())
    }
}
