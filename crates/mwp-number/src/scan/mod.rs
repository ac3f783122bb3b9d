//! Finding the quantities, in one pass from left to right.

mod chinese;
mod clock;
mod english;
mod figures;
mod number_words;
mod numbering;
mod numerals;
mod order;
mod scale;
mod sign;
mod spelled;

use std::ops::Range;

pub use self::{clock::Clock, number_words::parts_named, spelled::spelled};
use crate::Rational;

use super::{
    Kind, Language, Quantity,
    folded::{Folded, is_letter},
};

/// Which numbers count as quantities.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Numbers {
    /// Only numbers that start with digits, as in the papers.
    Digits,
    /// Also number words and Chinese numerals: `forty`, `half`, `twice`, `三百`, `八折`.
    #[default]
    Words,
    /// Also clock times, dates, weekdays and places in a row. The reading then has its questions and conversions too.
    School,
}

/// A quantity while it is being read. Positions count characters.
#[derive(Clone)]
pub struct Found {
    start: usize,
    end: usize,
    value: Rational,
    kind: Kind,
    /// For digits with a Chinese scale and nothing more, as `28万`: where the digits end, and the scale.
    scale: Option<(usize, Rational)>,
    /// The unit that equations count it in, if not 1.
    counted_in: Option<Rational>,
    /// For a time, whether it may as well be twelve hours later.
    is_open: bool,
}

impl Found {
    fn new(range: Range<usize>, value: Rational, kind: Kind) -> Self {
        Self { start: range.start, end: range.end, value, kind, scale: None, counted_in: None, is_open: false }
    }

    fn plain(range: Range<usize>, value: Rational) -> Self {
        Self::new(range, value, Kind::Decimal)
    }

    /// The same quantity, read on to `end`.
    fn extended(&self, end: usize, value: Rational, kind: Kind) -> Self {
        Self::new(self.start..end, value, kind)
    }

    fn written(&self) -> Rational {
        self.counted_in.as_ref().and_then(|unit| over(&self.value, unit)).unwrap_or_else(|| self.value.clone())
    }

    /// Its characters. A scale that equations leave out is part of the unit, so the model gets to see it.
    pub fn token_range(&self) -> Range<usize> {
        match &self.scale {
            Some((digits_end, scale)) if self.counted_in.as_ref() == Some(scale) => self.start..*digits_end,
            _ => self.start..self.end,
        }
    }

    /// One spelling for all the ways to write its digits.
    pub fn spelling(&self, text: &Folded) -> String {
        let typed = text.string(self.token_range());
        let written = self.written();
        let spelling = match self.kind {
            _ if typed.chars().any(char::is_alphabetic) => None,
            Kind::Time => None,
            Kind::Fraction => Some(written.to_string()),
            Kind::Percent => times(&written, &100.into()).and_then(|n| n.to_decimal()).map(|digits| digits + "%"),
            _ => written.to_decimal(),
        };
        spelling.unwrap_or(typed)
    }

    /// The finished quantity.
    pub fn into_quantity(self, text: &Folded) -> Quantity {
        let written = self.written();
        let kind = if self.kind == Kind::Decimal && written.is_integer() { Kind::Integer } else { self.kind };
        Quantity { span: text.bytes(self.start..self.end), value: self.value, written, kind }
    }
}

/// What stands at a position: a quantity, or something up to the given end that is none.
enum Step {
    Quantity(Found),
    Skip(usize),
}

/// The quantities of a word problem, in order.
pub fn scan(text: &Folded, language: Language, numbers: Numbers) -> Vec<Found> {
    let mut all: Vec<Found> = Vec::new();
    let mut position = numbering::heading_end(text).unwrap_or(0);
    let order = (numbers == Numbers::School).then(|| order::Order::of(text));
    let numbers = if order.is_some() { Numbers::Words } else { numbers };
    while position < text.len() {
        if let Some(order) = &order {
            if let Some(found) = clock::read(text, position).or_else(|| order.read(text, position)) {
                position = found.end;
                all.push(found);
                continue;
            }
            if let Some(end) = numbering::item_end(text, position) {
                position = end;
                continue;
            }
        }
        match step(text, position, language, numbers) {
            Step::Quantity(found) => {
                let free_from = all.last().map_or(0, |last| last.end);
                let found = sign::signed(text, found, free_from, numbers);
                position = found.end;
                all.push(found);
            }
            Step::Skip(end) => position = end.max(position + 1),
        }
    }
    clock::settle(&mut all);
    scale::choose_units(text, &mut all);
    all
}

fn step(text: &Folded, start: usize, language: Language, numbers: Numbers) -> Step {
    if let Some(end) = numbering::class_end(text, start).filter(|_| numbers == Numbers::Words) {
        return Step::Skip(end);
    }
    match figures::read(text, start, language) {
        Some(Step::Quantity(found)) => {
            Step::Quantity(chinese::after_digits(text, english::after_digits(text, found, numbers), numbers))
        }
        Some(skip) => skip,
        None if numbers == Numbers::Digits => Step::Skip(start),
        None if is_letter(text.at(start)) => english::read(text, start),
        None => chinese::read(text, start),
    }
}

fn plus(a: &Rational, b: &Rational) -> Option<Rational> {
    a.checked_add(b).ok()
}

fn times(a: &Rational, b: &Rational) -> Option<Rational> {
    a.checked_mul(b).ok()
}

fn over(a: &Rational, b: &Rational) -> Option<Rational> {
    a.checked_div(b).ok()
}

fn ratio(numerator: i64, denominator: i64) -> Option<Rational> {
    Rational::new(numerator, denominator).ok()
}
