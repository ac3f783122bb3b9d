//! What a finished derivation's value stands for, as classes that a network scores.

use mwp_model::layers::log_sum_exp;
use mwp_normalize::{Op, Rational};
use mwp_text::{Form, Refusal};

/// Model files depend on this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Amount,
    /// A number below zero that is right, as a temperature can be.
    Negative,
    /// One that shows the facts to be impossible.
    Contradiction,
    Ratio,
    Time,
    Weekday,
    Date,
    Truth,
    Name,
}

pub const ENDINGS: usize = 9;
/// A score for each ending, one for being the question's last answer, and one for not being that.
pub const ENDING_SCORES: usize = ENDINGS + 2;

impl Ending {
    pub fn of(form: &Form, value: &Rational) -> Self {
        match form {
            Form::Refusal(_) => Self::Contradiction,
            Form::Ratio => Self::Ratio,
            Form::Time => Self::Time,
            Form::Weekday => Self::Weekday,
            Form::Date => Self::Date,
            Form::Truth => Self::Truth,
            Form::Name(_) | Form::Tie => Self::Name,
            _ if value.is_negative() => Self::Negative,
            _ => Self::Amount,
        }
    }

    /// A name is a tie until its place in the text is known.
    pub fn form(self) -> Form {
        match self {
            Self::Amount | Self::Negative => Form::Number,
            Self::Contradiction => Form::Refusal(Refusal::Contradiction),
            Self::Ratio => Form::Ratio,
            Self::Time => Form::Time,
            Self::Weekday => Form::Weekday,
            Self::Date => Form::Date,
            Self::Truth => Form::Truth,
            Self::Name => Form::Tie,
        }
    }

    /// The likeliest ending that fits a last step, whether another answer follows, and the log-probability of both.
    pub fn likeliest(scores: &[f32], op: Op, value: &Rational) -> Option<(Self, bool, f32)> {
        let (endings, last) = scores.split_at(ENDINGS);
        // The sign is known, so the first three compete only among those that have it.
        let numeric = log_sum_exp(&endings[..3]);
        let negative = numeric - log_sum_exp(&endings[1..3]);
        let (is_number, is_whole) = (!op.is_comparison(), !op.is_comparison() && value.is_integer());
        let fitting = [
            (Self::Amount, is_number && !value.is_negative(), numeric - endings[0]),
            (Self::Negative, value.is_negative(), negative),
            (Self::Contradiction, value.is_negative(), negative),
            (Self::Ratio, op == Op::Div && !value.is_negative(), 0.0),
            (Self::Time, is_whole, 0.0),
            (Self::Weekday, is_whole, 0.0),
            (Self::Date, is_whole, 0.0),
            (Self::Truth, op.is_comparison(), 0.0),
            (Self::Name, matches!(op, Op::Min | Op::Max), 0.0),
        ];
        let scored =
            fitting.into_iter().filter(|it| it.1).map(|(ending, _, gain)| (ending, endings[ending as usize] + gain));
        let (ending, score) = scored.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((ending, last[1] > last[0], score - log_sum_exp(endings) + last[0].max(last[1]) - log_sum_exp(last)))
    }
}
