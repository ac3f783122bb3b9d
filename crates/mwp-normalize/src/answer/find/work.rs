//! The calculations that a text writes out, and whether they are right.

use std::ops::Range;

use super::{MAX_TEXT, mention::Mention, shorten};
use crate::{
    Rational,
    answer::{
        AnswerError,
        lex::{self, Cue, Kind, Token},
        unit::Unit,
        value::Amount,
    },
};

/// More than a page of working has.
const MAX_CALCULATIONS: usize = 2_000;
const MAX_SIDE_TOKENS: usize = 200;
/// What stands between a quotient and its remainder.
const REMAINDERS: [&str; 10] = ["remainder", "rem.", "rem", "r.", "r", "……", "······", "......", "...", "余"];
/// What shows that a quotient was cut or rounded on purpose.
const EXCUSES: [&str; 7] = ["remain", "left", "round", "extra", "余", "剩", "进一"];

/// A calculation that is written out and wrong, such as `6 x 8 = 46`.
///
/// ```
/// use mwp_normalize::Slip;
///
/// let slip = Slip::first("6 x 8 = 46\n46 + 4 = 50")?.unwrap();
/// assert_eq!((slip.text(), slip.value()), ("6 x 8 = 46", &48.into()));
/// assert_eq!(Slip::first("17 ÷ 5 = 3 r 2, and 3 + 4 = 7 + 2 = 9")?, None);
/// # Ok::<(), mwp_normalize::AnswerError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is wrong: it comes to {}", shorten(.text), shorten(&.value.to_decimal_or_fraction()))]
pub struct Slip {
    text: String,
    span: Range<usize>,
    value: Rational,
}

impl Slip {
    /// The first in a text. A calculation that could be read in a way that is right, or that holds a letter, is none.
    ///
    /// # Errors
    /// If the text is past a limit.
    pub fn first(text: &str) -> Result<Option<Self>, AnswerError> {
        if text.len() > MAX_TEXT {
            return Err(AnswerError::TooLarge { limit: "a text may have 4 MiB" });
        }
        let tokens = lex::tokens(text, 0);
        let signs = || (0..tokens.len()).filter(|&at| tokens[at].kind == Kind::Equals);
        if signs().count() > MAX_CALCULATIONS {
            return Err(AnswerError::TooLarge { limit: "a working may have 2,000 calculations" });
        }
        Ok(signs().find_map(|at| Work { text, tokens: &tokens }.slip(at)))
    }

    /// The calculation as it was written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its bytes in the text.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What its left side comes to.
    pub fn value(&self) -> &Rational {
        &self.value
    }
}

#[derive(Clone, Copy)]
struct Work<'t> {
    text: &'t str,
    tokens: &'t [Token],
}

impl Work<'_> {
    fn kind(&self, at: usize) -> Option<&Kind> {
        self.tokens.get(at).map(|token| &token.kind)
    }

    fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.span.clone()])
    }

    /// Whether a token is one of the few words that say what the number before them counts.
    fn is_label(&self, at: usize) -> bool {
        let nouns = (0..=at).rev().take(4).take_while(|&it| self.tokens[it].kind.is_noun()).count();
        (1..4).contains(&nouns) && at >= nouns && self.tokens[at - nouns].kind.ends_operand()
    }

    /// The `of` in `25% of 80`.
    fn multiplies(&self, at: usize) -> bool {
        self.word(at) == "of"
            && at > 0
            && self.tokens[at - 1].kind.ends_operand()
            && self.kind(at + 1).is_some_and(Kind::is_mathematics)
    }

    fn belongs(&self, at: usize) -> bool {
        self.tokens[at].kind.is_mathematics() || self.is_label(at) || self.multiplies(at)
    }

    /// In "3 pens 4 + 5 = 9" a new calculation starts after the word.
    fn starts_anew(&self, at: usize) -> bool {
        at > 0 && self.is_label(at - 1) && matches!(self.tokens[at].kind, Kind::Number(_) | Kind::Currency(_))
    }

    fn value(&self, side: Range<usize>) -> Option<Rational> {
        let part = |at: usize| match self.multiplies(at) {
            true => Some(Token { kind: Kind::Op('*'), ..self.tokens[at].clone() }),
            false => Some(self.tokens[at].clone()).filter(|token| !token.kind.is_noun()),
        };
        let tokens: Vec<_> = side.filter_map(part).collect();
        let plain = Mention { tokens: 0..tokens.len(), sentence: 0, is_aside: false }.plain(&tokens)?;
        Amount::read(&plain, String::new).ok()?.exact().cloned()
    }

    fn slip(&self, equals: usize) -> Option<Slip> {
        let run = (0..equals).rev().take(MAX_SIDE_TOKENS).take_while(|&at| self.belongs(at)).last()?;
        let left = (run..equals).rev().find(|&at| self.starts_anew(at)).unwrap_or(run)..equals;
        let is_remainder = |at: usize| self.text[..self.tokens[at].span.start].trim_end().ends_with('…');
        let is_part = |&at: &usize| {
            self.belongs(at) && !is_remainder(at) && !self.starts_anew(at) && !matches!(self.word(at), "r" | "R")
        };
        let right = equals + 1..(equals + 1..self.tokens.len()).take(MAX_SIDE_TOKENS).take_while(is_part).last()? + 1;

        // The side may be the end of something longer: "half of 8 + 2", "the total - 3", "1:30 + 2".
        let before = left.start.wrapping_sub(1);
        let goes_back = matches!(self.kind(before), Some(Kind::Word(Cue::Than) | Kind::Compare | Kind::Aside))
            && self.word(before) != "("
            && self.word(before) != "（"
            && !self.starts_line(left.start)
            || ["of", "的"].contains(&self.word(before))
            || matches!(self.tokens[left.start].kind, Kind::Op(_)) && self.kind(before).is_some_and(Kind::is_noun)
            || matches!(self.tokens[left.start].kind, Kind::Op('*' | '/' | '^' | '+'))
            || left.len() >= MAX_SIDE_TOKENS;
        let calculates =
            (left.start + 1..left.end).any(|at| matches!(self.tokens[at].kind, Kind::Op(_)) || self.multiplies(at));
        if goes_back || !calculates || self.converts(left.start..right.end + 1) {
            return None;
        }
        let (value, written) = (self.value(left.clone())?, self.value(right.clone())?);
        let last = right.clone().rfind(|&at| !self.tokens[at].kind.is_noun())?;
        let mut span = self.tokens[left.start].span.start..self.tokens[last].span.end;
        let is_right = match self.remainder(span.end) {
            Some((remainder, end)) => {
                span.end = end;
                self.divides_with(left, &value, &written, &remainder)?
            }
            None => value == written || self.is_excused(left, right, &value, &written),
        };
        (!is_right).then(|| Slip { text: self.text[span.clone()].to_owned(), span, value })
    }

    /// After `a)` or `(2)`.
    fn starts_line(&self, at: usize) -> bool {
        (at.saturating_sub(4)..at).any(|it| self.tokens[it].kind == Kind::Newline) || at <= 3
    }

    /// Whether two units of one kind stand here, between which the numbers may have been converted.
    fn converts(&self, tokens: Range<usize>) -> bool {
        let unit = |at| match self.kind(at)? {
            Kind::Unit(unit) | Kind::Currency(unit) => Some(*unit),
            _ => None,
        };
        let units: Vec<Unit> = tokens.filter_map(unit).collect();
        units.iter().any(|a| units.iter().any(|b| a.is_part_of(*b)))
    }

    /// The remainder that is written after a quotient that ends at this byte, and its own end.
    fn remainder(&self, end: usize) -> Option<(Rational, usize)> {
        let line: String = self.text[end..].chars().take(40).take_while(|&c| c != '\n').collect();
        let line = line.to_ascii_lowercase();
        let unit =
            line.strip_prefix(['(', '（']).and_then(|rest| rest.split_once([')', '）'])).map_or(&*line, |it| it.1);
        let after = REMAINDERS.iter().find_map(|mark| unit.trim_start().strip_prefix(mark))?.trim_start();
        let digits = mwp_number::Digits::whole(after).with_decimals();
        Some((digits.value().ok()?, end + line.len() - digits.rest().len()))
    }

    /// `None` unless the side ends in a division by one number.
    fn divides_with(
        &self,
        left: Range<usize>,
        value: &Rational,
        quotient: &Rational,
        remainder: &Rational,
    ) -> Option<bool> {
        let slash = left
            .clone()
            .rfind(|&at| matches!(self.tokens[at].kind, Kind::Op(_)))
            .filter(|&at| self.tokens[at].kind == Kind::Op('/'))?;
        let part = remainder.checked_div(&self.value(slash + 1..left.end)?).ok()?;
        Some(*quotient == value.floor() && quotient.checked_add(&part).ok()? == *value)
    }

    /// The ways in which pupils write what is not an equality, and mean something right.
    fn is_excused(&self, left: Range<usize>, right: Range<usize>, value: &Rational, written: &Rational) -> bool {
        // `3 + 4 = 7 + 2 = 9` goes on from its result.
        let first_end = (right.start + 1..right.end).filter(|&at| matches!(self.tokens[at].kind, Kind::Op(_))).take(2);
        if self.kind(right.end) == Some(&Kind::Equals) && { first_end }
            .any(|end| self.value(right.start..end).as_ref() == Some(value))
        {
            return true;
        }
        // `3/5 = 24` says how much three fifths are.
        let is_fraction = left.len() == 3 && self.word(left.start + 1) == "/" && !self.tokens[left.start + 1].spaced;
        if is_fraction && *value < Rational::ONE && *written > Rational::ONE {
            return true;
        }
        let has_percent = right.clone().any(|at| self.tokens[at].kind == Kind::Percent);
        let places = right
            .clone()
            .find_map(|at| if let Kind::Number(number) = &self.tokens[at].kind { number.places } else { None });
        let line: String =
            self.text[self.tokens[right.start].span.start..].chars().take(80).take_while(|&c| c != '\n').collect();
        let is_meant = EXCUSES.iter().any(|word| line.contains(word))
            && left.clone().any(|at| self.tokens[at].kind == Kind::Op('/'));
        let is_near = |value: &Rational, written: &Rational, places: i32| {
            let gap = value.checked_sub(written).ok().map_or(f64::INFINITY, |gap| gap.abs().to_f64());
            let is_money = left.clone().any(|at| matches!(self.tokens[at].kind, Kind::Currency(_))) && places == 2;
            let may_be_rounded = is_meant
                || is_money
                || (places > 0 || has_percent) && value.decimal_places().is_none_or(|exact| exact > 3 && places >= 2);
            value == written || may_be_rounded && gap * 10_f64.powi(places) < 1.0 - 1e-9
        };
        let (places, hundred) = (places.unwrap_or_default(), Rational::from(100));
        // In `3/4 × 100 = 75%` the sign is a unit.
        let points = written.checked_mul(&hundred).ok().filter(|_| has_percent);
        match points.zip(value.checked_mul(&hundred).ok()) {
            Some((points, scaled)) => is_near(value, &points, places) || is_near(&scaled, &points, places),
            None => is_near(value, written, places),
        }
    }
}
