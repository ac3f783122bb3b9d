//! Whether an answer meets a problem's label.

use itertools::Itertools;
use mwp_normalize::Rational;
use mwp_text::{Answer, Language, asks_for_share};
use serde::{Deserialize, Serialize};

use crate::Problem;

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
    pub fn accepts(self, answer: &Answer, problem: &Problem) -> bool {
        let labels = match (answer, problem.label()) {
            (Answer::Number(number), None | Some(Answer::Number(_))) => return self.accepts_number(number, problem),
            (_, label) => label.map_or(&[][..], Answer::parts),
        };
        let given = answer.parts();
        let mut orders = given.iter().permutations(given.len()).take(if problem.has_any_order() { 24 } else { 1 });
        given.len() == labels.len() && orders.any(|given| given.iter().zip(labels).all(|(a, b)| meets_in_kind(a, b)))
    }

    fn accepts_number(self, answer: &Rational, problem: &Problem) -> bool {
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

/// Whether an answer meets a label, where one of them at least is not a single number.
fn meets_in_kind(given: &Answer, label: &Answer) -> bool {
    // Written with a colon, a label may be a time or a ratio.
    let terms = |answer: &Answer| match answer {
        Answer::Time(minutes) => Some([minutes / 60, minutes % 60].map(|term| Rational::from(i64::from(term)))),
        Answer::Ratio(first, second) => Some([first.clone(), second.clone()]),
        _ => None,
    };
    match (given, label, terms(label)) {
        (Answer::Number(value), Answer::Number(label), _) => value == label || stands_for(label, value, None),
        (Answer::Ratio(a, b), _, Some([c, d])) => a.checked_mul(&d) == b.checked_mul(&c),
        (Answer::Time(time), _, Some([hour, minutes])) => {
            let is_open = matches!(label, Answer::Ratio(..)) || (10.into()..13.into()).contains(&hour);
            let written =
                hour.to_i64().zip(minutes.to_i64()).map(|(hour, minutes)| 60 * hour.min(99) + minutes.min(99));
            written.is_some_and(|it| (i64::from(*time) - it) % if is_open { 12 * 60 } else { 24 * 60 } == 0)
        }
        (Answer::Words(given), Answer::Words(label), _) => name(given) == name(label),
        _ => given == label,
    }
}

/// A name without its case, its article and what it owns: "Ezra's class" is Ezra.
fn name(words: &str) -> String {
    let lower = words.to_lowercase().replace("周", "星期").replace("星期天", "星期日").replace('号', "日");
    let owner = lower.split(['\'', '’']).next().unwrap_or_default().trim_start_matches("the ");
    let is_tie = ["equal", "same", "neither", "一样", "相等", "相同"].iter().any(|word| lower.contains(word));
    if is_tie { "equal".into() } else { owner.replace(['.', ' '], "").trim_end_matches('s').to_owned() }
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
