//! Normal forms and equivalence.

use mwp_normalize::{Expr, NormalizeError, Notation, Rules};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Error;

/// A request for an expression's normal form.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Normalize {
    expression: String,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    from: Notation,
    #[serde(default)]
    to: Notation,
}

impl Normalize {
    /// # Errors
    /// If the expression is malformed, or has no normal form.
    pub fn reply(self) -> Result<Value, Error> {
        let expr = parse("expression", &self.expression, self.from)?;
        let normal = expr.normalize(self.rules).map_err(|error| Error::field("expression", &self.expression, error))?;
        Ok(normal_form_json(&normal, self.to))
    }
}

/// A normal form, as `--json` prints it.
pub fn normal_form_json(normal: &Expr, notation: Notation) -> Value {
    json!({ "expression": normal.to_string_in(notation), "operators": normal.operator_count() })
}

fn parse(field: &'static str, text: &str, notation: Notation) -> Result<Expr, Error> {
    Expr::parse(text, notation).map_err(|error| Error::field(field, text, error))
}

/// A request to compare two expressions.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Equiv {
    a: String,
    b: String,
    #[serde(default)]
    up_to_order: bool,
    #[serde(default)]
    from: Notation,
}

impl Equiv {
    /// # Errors
    /// If an expression is malformed, undefined everywhere or past a limit.
    pub fn reply(self) -> Result<Value, Error> {
        let (a, b) = (parse("a", &self.a, self.from)?, parse("b", &self.b, self.from)?);
        let (equivalent, method) = compare(&a, &b, self.up_to_order).map_err(Error::Incomparable)?;
        Ok(json!({ "equivalent": equivalent, "method": method }))
    }
}

/// The verdict, if there is one, and the name of the method.
///
/// # Errors
/// If an expression is undefined everywhere, or past a limit.
pub fn compare(a: &Expr, b: &Expr, up_to_order: bool) -> Result<(Option<bool>, &'static str), NormalizeError> {
    if up_to_order {
        return Ok((Some(a.is_rearrangement_of(b)), "order"));
    }
    match a.compare(b) {
        Ok(comparison) => {
            Ok((Some(comparison.is_equivalent()), if comparison.is_exact() { "key" } else { "fingerprint" }))
        }
        Err(NormalizeError::Undecided) => Ok((None, "undecided")),
        Err(error) => Err(error),
    }
}
