//! Pretrained encoders, from a folder or a Hugging Face hub.

use std::{env, path::PathBuf};

use etcetera::BaseStrategy;

use crate::{download::Download, output};

const DEFAULT_HUB: &str = "https://huggingface.co";
const FILES: [(&str, u64); 3] = [("config.json", 16 << 20), ("vocab.txt", 16 << 20), ("model.safetensors", 2 << 30)];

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
    let hub = env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty()).unwrap_or_else(|| DEFAULT_HUB.to_owned());
    for (file, max_bytes) in FILES {
        let url = format!("{}/{name}/resolve/main/{file}", hub.trim_end_matches('/'));
        let download = Download { url: &url, path: &folder.join(file), max_bytes, sha256: None };
        if !download.is_done() {
            output::note(format_args!("Fetching {file} of {name}"));
            download.run().map_err(|error| format!("`{name}` is no folder, and we {error}"))?;
        }
    }
    Ok(folder)
}

fn is_hub_id(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    name.split_once('/').is_some_and(|(owner, model)| is_part(owner) && is_part(model))
}
