//! A number found in a text.

use std::ops::Range;

use crate::Rational;

/// What sort of number a quantity is: a feature for models.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Kind {
    /// A whole number, `5.0` included.
    Integer,
    /// `2.5`, `三点五`.
    Decimal,
    /// `3/8`, `2½`, `half`, `五分之三`.
    Fraction,
    /// `20%`, `4 percent`, `八折`, `三成`.
    Percent,
    /// A word that also says "times": `twice`, `tripled`.
    Multiple,
    /// `8:45 a.m.`, `下午三点半`, as minutes since midnight.
    Time,
    /// `March 5`, `3月5日`, as the day of the year.
    Date,
    /// `Monday`, `星期一`, from 1 to 7.
    Weekday,
    /// `12th`, `fifth`.
    Ordinal,
}

impl Kind {
    /// How many kinds a reader finds, unless it has [`Numbers::School`](crate::Numbers::School).
    pub const COUNT: usize = 5;
    /// How many kinds that one finds.
    pub const SCHOOL_COUNT: usize = 9;

    /// A row for an embedding table. A kind keeps its index for good.
    pub fn index(self) -> usize {
        self as usize
    }

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["integer", "decimal", "fraction", "percent", "multiple", "time", "date", "weekday", "ordinal"][self.index()]
    }
}

/// A number in a text, with its exact value and its place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quantity {
    pub(super) span: Range<usize>,
    pub(super) value: Rational,
    pub(super) written: Rational,
    pub(super) kind: Kind,
}

impl Quantity {
    /// Its bytes in the original text. A currency sign or unit lies outside.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What it is worth: 280000 for `28万`, 1/5 for `20%`.
    pub fn value(&self) -> &Rational {
        &self.value
    }

    /// What equations compute with. It differs from the value only where a Chinese problem counts in 万 or the
    /// like: `28万元` is 28, unless the text mixes it with plain 元 or asks for them.
    pub fn written(&self) -> &Rational {
        &self.written
    }

    /// What sort of number it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }
}
