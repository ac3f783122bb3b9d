//! Answers of every kind, and the reasons for giving none.

use std::{convert::Infallible, fmt, str::FromStr};

use itertools::Itertools;
use mwp_normalize::Rational;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// What a problem asks for. It prints as, and parses from, the text of the JSON field `answer`.
///
/// ```
/// use mwp_text::Answer;
///
/// let answer: Answer = "1.5; 09:35; 6:8; yes; Mara".parse()?;
/// assert_eq!(answer.to_string(), "3/2; 09:35; 6:8; yes; Mara");
/// assert_eq!(answer.parts()[1], Answer::Time(9 * 60 + 35));
/// # Ok::<(), std::convert::Infallible>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// `3/2`
    Number(Rational),
    /// `09:35`, as minutes since midnight.
    Time(u32),
    /// `3:4`. One that could be a time, as `11:10`, parses as a time.
    Ratio(Rational, Rational),
    /// `yes` or `no`.
    Truth(bool),
    /// One of the things named, a weekday or a date.
    Words(String),
    /// `7; 2`, in the order asked.
    Several(Vec<Self>),
}

impl Answer {
    /// The one answer, or all of them as [`Answer::Several`].
    pub fn of_parts(parts: Vec<Self>) -> Self {
        <[_; 1]>::try_from(parts).map_or_else(Self::Several, |[one]| one)
    }

    /// The value, if the answer is one number.
    pub fn number(&self) -> Option<&Rational> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// Each of several answers, or the only one.
    pub fn parts(&self) -> &[Self] {
        if let Self::Several(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// `number`, `time`, `ratio`, `yes_no`, `words` or `several`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "number",
            Self::Time(_) => "time",
            Self::Ratio(..) => "ratio",
            Self::Truth(_) => "yes_no",
            Self::Words(_) => "words",
            Self::Several(_) => "several",
        }
    }

    fn parse_part(text: &str) -> Self {
        let terms = text.split_once(':').and_then(|(a, b)| Some((a, b, a.parse().ok()?, b.parse().ok()?)));
        match (text, text.parse(), terms) {
            (_, Ok(number), _) => Self::Number(number),
            ("yes" | "no", ..) => Self::Truth(text == "yes"),
            (.., Some((a, b, first, second))) => match (a.parse::<u32>(), b.parse::<u32>()) {
                (Ok(hour @ ..24), Ok(minutes @ ..60)) if a.len() == 2 && b.len() == 2 => {
                    Self::Time(60 * hour + minutes)
                }
                _ => Self::Ratio(first, second),
            },
            _ => Self::Words(text.to_owned()),
        }
    }
}

impl From<Rational> for Answer {
    fn from(number: Rational) -> Self {
        Self::Number(number)
    }
}

impl From<i64> for Answer {
    fn from(number: i64) -> Self {
        Self::Number(number.into())
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Time(minutes) => f.pad(&format!("{:02}:{:02}", minutes / 60, minutes % 60)),
            Self::Ratio(first, second) => f.pad(&format!("{first}:{second}")),
            Self::Truth(truth) => f.pad(if *truth { "yes" } else { "no" }),
            Self::Words(words) => f.pad(words),
            Self::Several(parts) => f.pad(&parts.iter().join("; ")),
        }
    }
}

impl FromStr for Answer {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::of_parts(text.split(';').map(|part| Self::parse_part(part.trim())).collect()))
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Ok(answer) = String::deserialize(deserializer)?.parse();
        Ok(answer)
    }
}

/// Why a text that holds numbers has no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("the text does not ask for anything")]
    NoQuestion,
    #[error("the text does not give the facts that its question needs")]
    Unanswerable,
    #[error("the facts contradict each other: an amount would be below zero")]
    Contradiction,
    #[error("this kind of problem is beyond the solver")]
    Unsupported,
}

impl Refusal {
    /// Every reason.
    pub const ALL: &[Self] = &[Self::NoQuestion, Self::Unanswerable, Self::Contradiction, Self::Unsupported];

    /// Its name in problem files and story files.
    pub fn name(self) -> &'static str {
        ["no_question", "unanswerable", "contradiction", "unsupported"][self as usize]
    }

    /// The reason with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|refusal| refusal.name() == name)
    }
}
