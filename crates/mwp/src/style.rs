//! How a question wants its answer written. The value is the same in every style.

use mwp_data::asks_for_share;
use mwp_normalize::Rational;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Fraction,
    /// The value is the share: 1/4 is written as 25%.
    Percent,
}

impl Style {
    pub fn asked_by(text: &str) -> Self {
        let text = text.to_ascii_lowercase();
        let has = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
        if asks_for_share(&text) {
            Self::Percent
        } else if has(&["几分之几", "what fraction"]) {
            Self::Fraction
        } else {
            Self::Plain
        }
    }

    pub fn write(self, number: &Rational) -> String {
        match self {
            Self::Plain => number.to_decimal_or_fraction(),
            Self::Fraction => number.to_string(),
            Self::Percent => {
                let percent = number.checked_mul(&100.into()).ok().and_then(|it| it.to_decimal());
                percent.map_or_else(|| number.to_string(), |it| it + "%")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_question_chooses_the_style_where_that_is_exact() {
        let write = |text: &str, number: &str| Style::asked_by(text).write(&number.parse().unwrap());
        assert_eq!([write("How much?", "1/8"), write("What fraction is left?", "1/8")], ["0.125", "1/8"]);
        assert_eq!([write("降低了百分之几？", "1/8"), write("降低了百分之几？", "1/3")], ["12.5%", "1/3"]);
    }
}
