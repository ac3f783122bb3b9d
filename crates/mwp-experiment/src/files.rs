//! Files and folders, with errors that name them.

use std::{fs, path::Path};

use serde::de::DeserializeOwned;

use crate::Error;

pub fn lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, Error> {
    let text = fs::read_to_string(path).map_err(naming(path))?;
    text.lines().map(|line| serde_json::from_str(line).map_err(naming(path))).collect()
}

pub fn create_folder(path: &Path) -> Result<(), Error> {
    fs::create_dir_all(path).map_err(naming(path))
}

pub fn naming<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> Error {
    move |error| Error::File { path: path.to_owned(), cause: error.to_string() }
}
