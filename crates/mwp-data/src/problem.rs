//! A word problem with its labels.

use mwp_normalize::{Expr, Rational};
use serde::{Deserialize, Serialize};

/// A word problem, with its equation and answer where they are known.
///
/// It serializes as one line of the project's JSON Lines format.
///
/// ```
/// use mwp_data::Problem;
///
/// let problem = Problem::new("7", "Ana has 3 pens and buys 4. How many has she now?")
///     .with_equation("3 + 4".parse()?)
///     .with_answer(7.into());
/// assert!(serde_json::to_string(&problem)?.ends_with(r#""equation":"3 + 4","answer":"7"}"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    #[serde(default)]
    id: String,
    text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    equation: Option<Expr>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answer: Option<Rational>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    percent: bool,
}

impl Problem {
    /// A problem without labels.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), equation: None, answer: None, percent: false }
    }

    /// Labels the problem with an equation over numbers, such as `(19 - 10) / 6`.
    #[must_use]
    pub fn with_equation(self, equation: Expr) -> Self {
        Self { equation: Some(equation), ..self }
    }

    /// Labels the problem with its answer.
    #[must_use]
    pub fn with_answer(self, answer: Rational) -> Self {
        Self { answer: Some(answer), percent: false, ..self }
    }

    /// Labels the problem with an answer that was written as a percentage: 1/4 for `25%`.
    #[must_use]
    pub fn with_percent_answer(self, share: Rational) -> Self {
        Self { answer: Some(share), percent: true, ..self }
    }

    /// The problem's id in its file, or its position there, counted from 1.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The text, as a person would type it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The equation, over numbers rather than `n1`, `n2`, ….
    pub fn equation(&self) -> Option<&Expr> {
        self.equation.as_ref()
    }

    /// The published answer, which need not be the equation's value.
    pub fn answer(&self) -> Option<&Rational> {
        self.answer.as_ref()
    }

    /// Whether the answer was written as a percentage.
    pub fn has_percent_answer(&self) -> bool {
        self.percent
    }

    /// The problem as a line of the project's JSON Lines format, with its line end.
    pub fn to_json_line(&self) -> String {
        serde_json::to_string(self).expect("every field serializes as a string") + "\n"
    }
}
