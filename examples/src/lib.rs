//! What the examples share: problems and recipes small enough to train in a moment.

use std::error::Error;

use mwp::{data::Problem, model::Recipe};

/// A problem that is not among [`problems`].
pub const QUESTION: &str = "Mia had 24 pencils and lost 9. How many are left?";

/// Four stories, each with several sets of names and numbers.
///
/// # Errors
/// If an equation cannot be parsed.
pub fn problems() -> Result<Vec<Problem>, Box<dyn Error>> {
    let mut problems = Vec::new();
    for (name, b) in ["Ann", "Ben", "Mia", "Raj"].into_iter().zip(2..) {
        for (things, a) in ["pencils", "shells", "plums"].into_iter().zip([12 * b, 15 * b, 20 * b]) {
            let stories = [
                (format!("{name} had {a} {things} and found {b}. How many are there now?"), '+'),
                (format!("{name} gave away {b} of the {a} {things}. How many are left?"), '-'),
                (format!("{name} had {a} {things} and lost {b}. How many are left?"), '-'),
                (format!("{name} shared {a} {things} among {b} friends. How many did each get?"), '/'),
            ];
            for (text, op) in stories {
                problems.push(
                    Problem::new(problems.len().to_string(), text).with_equation(format!("{a} {op} {b}").parse()?),
                );
            }
        }
    }
    Ok(problems)
}

/// A built-in recipe with a short schedule and the given sizes.
///
/// # Errors
/// If there is no such recipe, or a value is invalid.
pub fn tiny(name: &str, sizes: &[(&str, &str)]) -> Result<Recipe, Box<dyn Error>> {
    let mut recipe = mwp::recipe(name).ok_or("no such recipe")?;
    let schedule =
        [("epochs", "10"), ("batch_size", "4"), ("dropout", "0"), ("learning_rate", "0.01"), ("warmup_steps", "5")];
    for (key, value) in schedule.iter().chain(sizes).chain(&[("significance", "false")]) {
        recipe.set(key, value)?;
    }
    Ok(recipe)
}
