use std::path::PathBuf;

use itertools::Itertools;
use mwp_data::Dataset;
use serde_json::json;

use crate::{
    download::Download,
    outcome::{Failure, Outcome},
    output,
};

/// Download public datasets from their authors' repositories
///
/// Files go to $MWP_DATA, else to the user's cache folder. Each is checked against its SHA-256, and one that is
/// already there is kept.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp data fetch mawps svamp")]
pub struct Args {
    /// The datasets, as `mwp data list` names them
    #[arg(required = true, value_name = "NAME", value_parser = dataset)]
    datasets: Vec<&'static Dataset>,
    /// A server that has the files under OWNER/REPOSITORY/COMMIT/PATH
    #[arg(long, value_name = "URL", env = "MWP_MIRROR", hide_env_values = true)]
    #[arg(default_value = "https://raw.githubusercontent.com")]
    mirror: String,
    /// Print a JSON object for each dataset
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let folder = folder()?;
        for dataset in self.datasets {
            output::note(format_args!("{}, by {}. Licence: {}", dataset.name(), dataset.credit(), dataset.licence()));
            let mut downloaded = 0;
            for file in dataset.files() {
                let download = Download {
                    url: &format!("{}/{}", self.mirror.trim_end_matches('/'), file.origin()),
                    path: &folder.join(file.path()),
                    max_bytes: file.bytes(),
                    sha256: Some(file.sha256()),
                    token: None,
                };
                if mwp_data::sha256_of(download.path).as_deref() != Some(file.sha256()) {
                    download
                        .run()
                        .map_err(|error| format!("{error}\nTry again, or name another server with --mirror."))?;
                    downloaded += 1;
                }
            }
            let (name, files) = (dataset.name(), dataset.files().len());
            if self.json {
                let folder = folder.to_string_lossy();
                output::json(&json!({"name": name, "folder": folder, "files": files, "downloaded": downloaded}))?;
            } else {
                output::line(format_args!(
                    "{name} is in {} (files downloaded: {downloaded} of {files})",
                    folder.display()
                ))?;
            }
        }
        Ok(Outcome::Yes)
    }
}

pub fn folder() -> Result<PathBuf, Failure> {
    Ok(Dataset::folder().ok_or("there is no cache folder; set MWP_DATA to the folder for datasets")?)
}

/// A split such as `svamp:train` stands for its dataset.
fn dataset(name: &str) -> Result<&'static Dataset, String> {
    Dataset::named(name.split(':').next().unwrap_or(name))
        .ok_or_else(|| format!("the datasets are {}", Dataset::all().iter().map(Dataset::name).join(", ")))
}
