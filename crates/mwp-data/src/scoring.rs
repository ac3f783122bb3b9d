//! Whether an answer meets a problem's label.

use mwp_normalize::Rational;
use serde::{Deserialize, Serialize};

use crate::{Language, Problem};

/// Chinese ways to ask for a percentage, which are answered with the share itself.
const ASKS_FOR_SHARE: [&str; 6] =
    ["百分之几", "百分之多少", "出勤率是多少", "合格率是多少", "成活率是多少", "发芽率是多少"];
/// A label with this many decimal places was printed from a float.
const FLOAT_PLACES: usize = 6;

/// How an answer is compared with the published one, or with the equation's value where none is published.
///
/// ```
/// use mwp_data::{Problem, Scoring};
///
/// let problem = Problem::new("1", "Share 10 litres among 3 jugs.").with_answer("3.33".parse()?);
/// assert!(Scoring::AsMeant.accepts(&"10/3".parse()?, &problem));
/// assert!(!Scoring::Papers.accepts(&"10/3".parse()?, &problem));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Scoring {
    /// Exactly, unless the label is a rounding or a percentage. `docs/evaluation.md` has the rules.
    #[default]
    AsMeant,
    /// Within 1e-4, whatever the label's size, as the papers do.
    Papers,
}

impl Scoring {
    /// Whether the answer is right. Without a label, none is.
    pub fn accepts(self, answer: &Rational, problem: &Problem) -> bool {
        let worked = problem.equation().and_then(|equation| equation.evaluate(&[]).ok());
        let Some(label) = problem.answer().or(worked.as_ref()) else { return false };
        if self == Self::Papers {
            return answers_match(answer, label);
        }
        let meets = |value: &Rational| {
            value == label || problem.answer().is_some() && stands_for(label, value, worked.as_ref())
        };
        let hundred = 100.into();
        let rescaled = match problem.has_percent_answer() {
            true if takes_points(problem.text()) => answer.checked_div(&hundred).ok(),
            false if asks_for_share(problem.text()) && label.abs() >= Rational::ONE => {
                answer.checked_mul(&hundred).ok()
            }
            _ => None,
        };
        meets(answer) || rescaled.as_ref().is_some_and(meets)
    }
}

/// Whether a text asks for a percentage in a way that is answered with the share, as 1/4 for 25%. Chinese datasets do
/// that, while English ones answer "what percent" with 25.
pub fn asks_for_share(text: &str) -> bool {
    ASKS_FOR_SHARE.iter().any(|phrase| text.contains(phrase))
}

/// Whether 25 is a way to answer 25%. In Chinese it is only where the text has the sign ready, as in 占（ ）%.
fn takes_points(text: &str) -> bool {
    let is_ready = |(at, _)| !text[..at].trim_end().ends_with(char::is_numeric);
    Language::of(text) != Language::Chinese || text.match_indices(['%', '％']).any(is_ready)
}

/// Whether a decimal label is a rounding of the value. `worked` is the value of the label's equation.
fn stands_for(label: &Rational, value: &Rational, worked: Option<&Rational>) -> bool {
    let Some(decimal) = label.abs().to_decimal() else { return false };
    let Some((whole, decimals)) = decimal.split_once('.') else { return false };
    let (places, digits) = (decimals.len(), format!("{whole}{decimals}").trim_start_matches('0').len());
    let Ok(gap) = value.checked_sub(label).map(|gap| gap.abs()) else { return false };
    let is_within = |units: &str| format!("{units}e-{places}").parse().is_ok_and(|limit: Rational| gap <= limit);

    if places >= FLOAT_PLACES && gap.checked_mul(&1_000_000.into()).is_ok_and(|scaled| scaled <= label.abs()) {
        return true;
    }
    let is_cut = places >= 3 && value.abs() > label.abs() && is_within("0.999");
    // Without an equation to say so, 12.5 is likelier exact than a rounding of 187/15.
    let needs_rounding =
        value.to_decimal().is_none() && digits >= 2 && (places >= 2 || value.denominator() < 10.into());
    (is_within("0.5") || is_cut) && (worked == Some(value) || needs_rounding && worked != Some(label))
}

/// Whether an answer is within 1e-4 of the published one, as the papers compare them.
///
/// ```
/// assert!(mwp_data::answers_match(&"2/3".parse()?, &"0.6667".parse()?));
/// assert!(!mwp_data::answers_match(&"2/3".parse()?, &"0.667".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn answers_match(given: &Rational, published: &Rational) -> bool {
    given == published
        || (given.checked_sub(published))
            .and_then(|gap| gap.abs().checked_mul(&10_000.into()))
            .is_ok_and(|scaled| scaled <= 1.into())
}
