//! What is timed, and on which expressions.

use std::{
    collections::{BTreeSet, HashMap},
    error::Error,
    hint::black_box,
    path::Path,
};

use mwp_normalize::{Expr, Notation, Rules};

/// The work on one expression, which says whether it succeeded.
pub type Task = fn(&Expr) -> bool;

/// The tasks by name.
pub const TASKS: [(&str, Task); 5] = [
    ("key", |expr| black_box(expr.key()).is_ok()),
    ("canonical", |expr| black_box(expr.canonical()).is_ok()),
    ("fingerprint", |expr| black_box(expr.fingerprint(black_box(1))).is_ok()),
    ("math-en", |expr| black_box(expr.normalize(Rules::MATH_EN)).is_ok()),
    ("print-and-parse", |expr| black_box(expr.to_string().parse::<Expr>()).is_ok()),
];

/// The distinct templates of Math23K, from the folder that `MWP_DATA` names.
///
/// # Errors
/// If the file is missing or malformed.
pub fn templates() -> Result<Vec<Expr>, Box<dyn Error>> {
    let folder = std::env::var_os("MWP_DATA").ok_or("set MWP_DATA to the folder of `mwp data fetch math23k`")?;
    let path = Path::new(&folder).join("math23k/templates.json");
    let file = std::fs::read(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let by_problem: HashMap<String, Vec<String>> = serde_json::from_slice(&file)?;
    let distinct: BTreeSet<String> = by_problem.values().map(|tokens| tokens.join(" ")).collect();
    Ok(distinct.iter().map(|text| Expr::parse(&with_quantities(text), Notation::Postfix)).collect::<Result<_, _>>()?)
}

/// The file has `temp_a` for `n1`.
fn with_quantities(text: &str) -> String {
    ('a'..='z')
        .zip(1..)
        .fold(text.into(), |text, (letter, at)| text.replace(&format!("temp_{letter}"), &format!("n{at}")))
}
