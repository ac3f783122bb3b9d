//! A word problem with its labels.

use mwp_normalize::{Expr, Rational};
use mwp_text::{Answer, Refusal};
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
    #[serde(default, rename = "equation", with = "joined", skip_serializing_if = "Vec::is_empty")]
    equations: Vec<Expr>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answer: Option<Answer>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    percent: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    any_order: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    refusal: Option<Refusal>,
}

/// Equations as one text, with `; ` between them.
mod joined {
    use itertools::Itertools;
    use mwp_normalize::Expr;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(equations: &[Expr], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&equations.iter().format("; "))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Expr>, D::Error> {
        let text = Option::<String>::deserialize(deserializer)?;
        text.iter().flat_map(|text| text.split(';')).map(|part| part.parse().map_err(D::Error::custom)).collect()
    }
}

impl Problem {
    /// A problem without labels.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        let (equations, answer, percent, any_order, refusal) = Default::default();
        Self { id: id.into(), text: text.into(), equations, answer, percent, any_order, refusal }
    }

    /// Labels the problem with an equation over numbers, such as `(19 - 10) / 6`.
    #[must_use]
    pub fn with_equation(self, equation: Expr) -> Self {
        self.with_equations(vec![equation])
    }

    /// Labels the problem with an equation for each of its answers.
    #[must_use]
    pub fn with_equations(self, equations: Vec<Expr>) -> Self {
        Self { equations, ..self }
    }

    /// Labels the problem with its answer.
    #[must_use]
    pub fn with_answer(self, answer: Rational) -> Self {
        self.with_label(answer.into())
    }

    /// Labels the problem with an answer of any kind.
    #[must_use]
    pub fn with_label(self, answer: Answer) -> Self {
        Self { answer: Some(answer), percent: false, ..self }
    }

    /// Labels the problem with an answer that was written as a percentage: 1/4 for `25%`.
    #[must_use]
    pub fn with_percent_answer(self, share: Rational) -> Self {
        Self { percent: true, ..self.with_answer(share) }
    }

    /// Says that the label lists its answers in no fixed order.
    #[must_use]
    pub fn in_any_order(self) -> Self {
        Self { any_order: true, ..self }
    }

    /// Labels the problem as one that must get no answer.
    #[must_use]
    pub fn with_refusal(self, refusal: Refusal) -> Self {
        Self { refusal: Some(refusal), ..self }
    }

    /// The problem's id in its file, or its position there, counted from 1.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The text, as a person would type it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The equation, over numbers rather than `n1`, `n2`, …, if the answer is one number.
    pub fn equation(&self) -> Option<&Expr> {
        let is_number = self.refusal.is_none() && self.answer.as_ref().is_none_or(|answer| answer.number().is_some());
        self.equations.first().filter(|_| is_number && self.equations.len() == 1)
    }

    /// The equation of each answer, whatever its kind.
    pub fn equations(&self) -> &[Expr] {
        &self.equations
    }

    /// The published answer, if it is one number. It need not be the equation's value.
    pub fn answer(&self) -> Option<&Rational> {
        self.answer.as_ref()?.number()
    }

    /// The published answer, whatever its kind.
    pub fn label(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// Whether the label lists its answers in no fixed order.
    pub fn has_any_order(&self) -> bool {
        self.any_order
    }

    /// Why the problem must get no answer, if that is its label.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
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
