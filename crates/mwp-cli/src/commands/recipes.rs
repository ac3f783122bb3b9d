use std::{fs::File, io::Read, path::Path};

use itertools::Itertools;
use mwp::{BuiltInRecipe, model::Recipe};

use crate::{
    outcome::{Failure, Outcome},
    output,
};

const MAX_BYTES: u64 = 1 << 20;

/// List the built-in recipes, or print one
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp recipes bilstm > my-recipe.toml")]
pub struct Args {
    /// The recipe to print, as TOML
    name: Option<String>,
    /// Print one JSON object for each recipe
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let chosen =
            mwp::recipes().iter().filter(|it| self.name.as_ref().is_none_or(|name| name == it.name())).collect_vec();
        if let (Some(name), []) = (&self.name, &chosen[..]) {
            return Err(format!("no recipe `{}`; {}", name.escape_debug(), known()).into());
        }
        for recipe in chosen {
            let (name, description, text) = (recipe.name(), recipe.description(), recipe.text());
            match self.name {
                _ if self.json => {
                    output::json(&serde_json::json!({"name": name, "description": description, "toml": text}))?
                }
                Some(_) => output::line(text.trim_end())?,
                None => output::line(format_args!("{name:22}{description}"))?,
            }
        }
        Ok(Outcome::Yes)
    }
}

fn known() -> String {
    format!("the built-in recipes are {}", mwp::recipes().iter().map(BuiltInRecipe::name).join(", "))
}

/// A built-in recipe, or else the one in a TOML file.
pub fn find(name: &str) -> Result<Recipe, Failure> {
    if let Some(recipe) = mwp::recipe(name) {
        return Ok(recipe);
    }
    if !Path::new(name).exists() {
        return Err(format!("no recipe or file `{}`; {}", name.escape_debug(), known()).into());
    }
    let mut text = String::new();
    let read = File::open(name).and_then(|file| file.take(MAX_BYTES + 1).read_to_string(&mut text));
    if read.map_err(|error| format!("{name}: {error}"))? as u64 > MAX_BYTES {
        return Err(format!("{name}: a recipe may have {} MiB at most", MAX_BYTES >> 20).into());
    }
    text.trim_start_matches('\u{feff}').parse().map_err(|error| format!("{name}: {error}").into())
}
