//! Pretrained encoders, from a folder or a Hugging Face hub.

use std::{env, fs, path::PathBuf};

use etcetera::BaseStrategy;
use mwp::{
    deductive::{ENCODER_FILES, check_encoder_file},
    model::Error,
};

use crate::{
    download::{Download, DownloadCause},
    output,
};

const DEFAULT_HUB: &str = "https://huggingface.co";

/// The folder with this name, or else the cached copy of the hub's model, fetched if need be.
pub fn locate(name: &str) -> Result<PathBuf, String> {
    if PathBuf::from(name).is_dir() {
        return Ok(name.into());
    }
    if !is_hub_id(name) {
        return Err(format!("`{}` is no folder, and no hub id of the form owner/name", name.escape_debug()));
    }
    let cache = etcetera::choose_base_strategy().map_err(|error| format!("there is no cache folder: {error}"))?;
    let folder = cache.cache_dir().join("mwp/encoders").join(name);
    let hub = variable("HF_ENDPOINT").unwrap_or_else(|| DEFAULT_HUB.to_owned());
    let is_offline =
        variable("HF_HUB_OFFLINE").is_some_and(|it| ["1", "on", "yes", "true"].contains(&&*it.to_lowercase()));
    let token = variable("HF_TOKEN");
    for (file, max_bytes) in ENCODER_FILES {
        let path = &folder.join(file);
        // A cached file that is unusable is fetched again.
        if check_encoder_file(file, path).is_ok() {
            continue;
        }
        if is_offline {
            return Err(format!("the cache has no usable {file} of `{name}`, and HF_HUB_OFFLINE is set"));
        }
        output::note(format_args!("Fetching {file} of {name}"));
        let url = format!("{}/{name}/resolve/main/{file}", hub.trim_end_matches('/'));
        let download = Download { url: &url, path, max_bytes, sha256: None, token: token.as_deref() };
        download.run().map_err(|error| match error.cause {
            DownloadCause::Status(401 | 403) => format!("{error}; check the name, or set HF_TOKEN for a private model"),
            DownloadCause::Status(404) => {
                format!("{error}; an encoder is a folder or hub model with a BERT's config.json, vocab.txt and model.safetensors")
            }
            _ => format!("`{name}` is no folder, and we {error}"),
        })?;
        if let Err(error) = check_encoder_file(file, path) {
            // If it stays, the next run finds it unusable and fetches it again all the same.
            let _ = fs::remove_file(path);
            return Err(match error {
                Error::Setting { reason, .. } => reason,
                other => other.to_string(),
            });
        }
    }
    Ok(folder)
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn is_hub_id(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    name.split_once('/').is_some_and(|(owner, model)| is_part(owner) && is_part(model))
}
