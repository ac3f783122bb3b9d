//! The pieces that a text is cut into.

use std::ops::Range;

use crate::answer::{unit::Unit, value::Value};

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    /// White space comes before it.
    pub spaced: bool,
    /// It stands in Markdown or LaTeX bold.
    pub bold: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Number(Numeral),
    /// An answer that is no arithmetic, such as `11:00` or an interval.
    Whole(Box<Value>),
    Symbol(char),
    Pi,
    /// One of `+ - * / ^`.
    Op(char),
    Percent,
    /// `million` or `万`, as a power of ten.
    Scale(u32),
    /// Any other words that change the number before them, as the operation that they stand for: `*12` for "dozen",
    /// `/4` for "fourths" or "out of 4".
    Factor(String),
    /// `\frac`, which takes the next two operands.
    Fraction,
    /// A root of this degree, which takes the next operand.
    Root(u32),
    Open,
    Close,
    /// Mathematics beyond arithmetic, such as `\log` or `±`. It spoils the numbers that it touches.
    Unknown,
    Currency(Unit),
    Word(Cue),
    Unit(Unit),
    Equals,
    Approximately,
    /// `<`, `≥` and the like.
    Compare,
    Comma,
    Colon,
    /// A bracket around prose.
    Aside,
    Stop,
    Question,
    Newline,
    BoxOpen,
    BoxClose,
    /// `####`
    Hashes,
    /// `<answer>`
    AnswerTag,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Numeral {
    /// The value as one operand of the expression parser.
    pub plain: String,
    /// The decimal place of the last digit, where the number may have been rounded.
    pub places: Option<i32>,
    /// It is written in words or as an ordinal, and so yields to plain digits.
    pub spelled: bool,
}

/// What a word says about the numbers near it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Answer,
    Final,
    Is,
    /// Says nothing: "the", "about", "exactly".
    Filler,
    Or,
    And,
    To,
    /// "maybe"
    Doubt,
    /// "could", which doubts only before "be" or "also".
    Modal,
    /// "wait", "actually"
    Correction,
    Not,
    Right,
    Wrong,
    /// The number that follows is not the value meant: "more than", "twice".
    Than,
    /// "at least"
    Limit,
    Because,
    So,
    If,
    /// The number that follows is a circumstance: "in 5 days".
    Preposition,
    /// "check", which opens a sentence that only verifies.
    Check,
    /// "explanation", which opens what only comments on the answer.
    Explanation,
    /// "how"
    How,
    Other,
}

impl Kind {
    pub fn integer(digits: impl ToString) -> Self {
        Self::Number(Numeral { plain: digits.to_string(), places: Some(0), spelled: false })
    }

    pub fn ends_sentence(&self) -> bool {
        matches!(self, Self::Stop | Self::Question | Self::Newline)
    }

    pub fn ends_operand(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Close | Self::Percent | Self::Scale(_) | Self::Factor(_) | Self::Pi)
    }

    /// A word that may name what a number counts.
    pub fn is_noun(&self) -> bool {
        matches!(self, Self::Word(Cue::Other) | Self::Unit(_))
    }

    pub fn is_mathematics(&self) -> bool {
        self.ends_operand()
            || matches!(
                self,
                Self::Whole(_)
                    | Self::Symbol(_)
                    | Self::Op(_)
                    | Self::Fraction
                    | Self::Root(_)
                    | Self::Open
                    | Self::Unknown
                    | Self::Currency(_)
            )
    }
}
