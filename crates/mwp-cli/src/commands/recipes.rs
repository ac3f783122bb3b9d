use itertools::Itertools;

use crate::{
    outcome::{Failure, Outcome},
    output,
};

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
            let known = mwp::recipes().iter().map(|it| it.name()).join(", ");
            return Err(format!("no recipe `{}`; the built-in recipes are {known}", name.escape_debug()).into());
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
