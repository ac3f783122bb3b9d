//! The built-in recipes.

use mwp_model::Recipe;

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltInRecipe { name: $name, text: include_str!(concat!("../recipes/", $name, ".toml")) }),*]
    };
}

const RECIPES: &[BuiltInRecipe] = built_in![
    "dns",
    "bilstm",
    "convs2s",
    "transformer",
    "transformer-narrow",
    "t-rnn",
    "classifier",
    "classifier-attention",
    "lstm",
    "cnn",
    "retrieval",
    "retrieval-cosine",
    "deductive",
    "deductive-minilm",
    "school",
    "school-minilm"
];

/// A recipe that comes with mwp.
#[derive(Debug, Clone, Copy)]
pub struct BuiltInRecipe {
    name: &'static str,
    text: &'static str,
}

impl BuiltInRecipe {
    /// The name that [`recipe`] takes.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it is, in a line.
    pub fn description(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// Its TOML, with comments.
    pub fn text(&self) -> &'static str {
        self.text
    }
}

/// All built-in recipes.
pub fn recipes() -> &'static [BuiltInRecipe] {
    RECIPES
}

/// The built-in recipe with this name.
pub fn recipe(name: &str) -> Option<Recipe> {
    RECIPES.iter().find(|recipe| recipe.name == name)?.text.parse().ok()
}
