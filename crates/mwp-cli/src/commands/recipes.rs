use std::path::Path;

use itertools::Itertools;
use mwp::{BuiltInRecipe, model::Recipe};
use mwp_data::read_text_limited;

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
    let text = read_text_limited(name, MAX_BYTES).map_err(|error| format!("{name}: {error}"))?;
    text.parse().map_err(|error| format!("{name}: {error}").into())
}
