use itertools::Itertools;
use mwp_data::{Dataset, DatasetFile};
use serde_json::json;

use crate::{
    outcome::{Failure, Outcome},
    output,
};

/// List the public datasets, with their splits and licences
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp data list")]
pub struct Args {
    /// Print a JSON object for each dataset
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let folder = super::fetch::folder()?;
        for dataset in Dataset::all() {
            let name = dataset.name();
            let fetched = dataset.files().iter().all(|file| folder.join(file.path()).is_file());
            let bytes: u64 = dataset.files().iter().map(DatasetFile::bytes).sum();
            if self.json {
                output::json(&json!({
                    "name": name,
                    "description": dataset.description(),
                    "splits": dataset.splits().collect_vec(),
                    "credit": dataset.credit(),
                    "licence": dataset.licence(),
                    "bytes": bytes,
                    "fetched": fetched,
                }))?;
            } else {
                let state = if fetched { "fetched" } else { "not fetched" };
                let mut splits = dataset.splits().chain(["fold0:test …"]).map(|split| format!("{name}:{split}"));
                output::line(format_args!(
                    "{name}: {} ({:.1} MB, {state})",
                    dataset.description(),
                    bytes as f64 / 1e6
                ))?;
                output::line(format_args!("  splits   {}", splits.join(", ")))?;
                output::line(format_args!("  credit   {}\n  licence  {}\n", dataset.credit(), dataset.licence()))?;
            }
        }
        if !self.json {
            output::line(format_args!("Folder: {}", folder.display()))?;
        }
        Ok(Outcome::Yes)
    }
}
