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

/// The built-in recipe with this name, or else the one in this TOML file.
///
/// # Errors
/// If there is neither, or the file holds no recipe.
pub fn find_recipe(name: &str) -> Result<Recipe, RecipeError> {
    if let Some(recipe) = recipe(name) {
        return Ok(recipe);
    }
    if !std::path::Path::new(name).exists() {
        return Err(RecipeError::Unknown(name.to_owned()));
    }
    let text =
        mwp_data::read_text_limited(name, 1 << 20).map_err(|cause| RecipeError::Unreadable(name.to_owned(), cause))?;
    text.parse().map_err(|cause| RecipeError::Invalid(name.to_owned(), cause))
}

/// Why [`find_recipe`] found none under a name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// It is neither a built-in recipe's nor a file's.
    #[error("no recipe or file `{}`; the built-in recipes are {}", .0.escape_debug(), RECIPES.iter().map(BuiltInRecipe::name).collect::<Vec<_>>().join(", "))]
    Unknown(String),
    /// The file cannot be read.
    #[error("{0}: {1}")]
    Unreadable(String, std::io::Error),
    /// The file holds no recipe.
    #[error("{0}: {1}")]
    Invalid(String, mwp_model::Error),
}
