//! What an equation's value stands for.

use std::ops::Range;

use mwp_normalize::{Chain, Expr, Op, Rational};
use mwp_number::calendar::{self, CHINESE_WEEKDAYS, HALF_DAY, MONTHS, WEEKDAYS};

use crate::{Answer, Language, Reading, Refusal, calendar::Calendar};

/// How an equation's value becomes an [`Answer`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// It is the answer.
    #[default]
    Number,
    /// 3/4 is `3:4`.
    Ratio,
    /// Minutes since midnight.
    Time,
    /// 1 is Monday.
    Weekday,
    /// The day of the year.
    Date,
    /// 1 is yes, and 0 no.
    Truth,
    /// The equation is a `min` or `max`, and these bytes of the text name the operand that wins it.
    Name(Range<usize>),
    /// The equation is a `min` or `max` that no one operand wins.
    Tie,
    /// There is no answer.
    Refusal(Refusal),
}

impl Form {
    /// The answer that a value is in this form.
    ///
    /// # Errors
    /// If the form is a refusal, or the value does not fit it, as half a minute fits no clock.
    pub fn answer(&self, value: &Rational, reading: &Reading) -> Result<Answer, Refusal> {
        self.in_language(value, reading.language(), reading.calendar, reading.text())
    }

    /// The words for a weekday or a date of a common year, or `None` in any other form.
    pub fn words(&self, value: &Rational, language: Language) -> Option<String> {
        let Ok(Answer::Words(words)) = self.in_language(value, language, Default::default(), "") else { return None };
        Some(words)
    }

    fn in_language(
        &self,
        value: &Rational,
        language: Language,
        calendar: Calendar,
        text: &str,
    ) -> Result<Answer, Refusal> {
        let is_chinese = language == Language::Chinese;
        let whole = || value.to_i64().filter(|whole| whole.abs() < 1 << 32).ok_or(Refusal::Unsupported);
        Ok(match self {
            Self::Number => Answer::Number(value.clone()),
            Self::Ratio => Answer::Ratio(value.numerator(), value.denominator()),
            Self::Time if calendar.has_whole_day => Answer::Time(whole()?.rem_euclid(2 * HALF_DAY) as u32),
            Self::Time => Answer::Time((whole()? - 60).rem_euclid(HALF_DAY) as u32 + 60),
            Self::Weekday => {
                let day = (whole()? - 1).rem_euclid(7) as usize;
                Answer::Words(if is_chinese {
                    format!("星期{}", CHINESE_WEEKDAYS[day])
                } else {
                    WEEKDAYS[day].into()
                })
            }
            Self::Date => {
                let (month, day) = calendar::date(whole()?, calendar.is_leap_year);
                Answer::Words(if is_chinese {
                    format!("{month}月{day}日")
                } else {
                    format!("{} {day}", MONTHS[month - 1])
                })
            }
            Self::Truth => Answer::Truth(!value.is_zero()),
            Self::Name(span) => Answer::Words(text.get(span.clone()).ok_or(Refusal::Unsupported)?.to_owned()),
            Self::Tie => Answer::Words(if is_chinese { "一样" } else { "equal" }.to_owned()),
            Self::Refusal(refusal) => return Err(*refusal),
        })
    }

    /// The form in which an equation over numbers gives a label. Of a name it is the first place.
    pub fn of_label(label: &Answer, equation: &Expr, reading: &Reading) -> Option<Self> {
        let value = equation.evaluate(&[]).ok()?;
        let gives = |form: &Self| form.answer(&value, reading).is_ok_and(|it| it.to_string() == label.to_string());
        match label {
            Answer::Number(_) => Some(Self::Number),
            Answer::Words(name) if let Some(options) = Self::options(equation) => {
                if options.iter().filter(|option| option.evaluate(&[]).as_ref() == Ok(&value)).count() > 1 {
                    return Some(Self::Tie);
                }
                let (text, name) = (reading.text().to_ascii_lowercase(), name.to_ascii_lowercase());
                let is_letter = |c: char| c.is_ascii_alphabetic();
                let is_whole =
                    |&at: &usize| !text[..at].ends_with(is_letter) && !text[at + name.len()..].starts_with(is_letter);
                let start = text.match_indices(&name).map(|(at, _)| at).find(|at| !name.is_ascii() || is_whole(at))?;
                Some(Self::Name(start..start + name.len()))
            }
            _ => [Self::Truth, Self::Ratio, Self::Time, Self::Weekday, Self::Date].into_iter().find(gives),
        }
    }

    /// What a `min` or `max` chooses among.
    pub fn options(equation: &Expr) -> Option<Vec<Expr>> {
        let op = equation.operators().last().filter(|op| matches!(op, Op::Min | Op::Max))?;
        Some(equation.terms(Chain::of(op)?).into_iter().map(|term| term.expr).collect())
    }
}
