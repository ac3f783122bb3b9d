//! Picks the one answer out of a text, without knowing which answer is wanted.

mod claim;
mod conclusion;
mod context;
mod hedge;
mod mention;
mod skim;
mod thoughts;
mod wholes;
mod work;

use std::{
    cell::{Cell, RefCell},
    ops::Range,
};

use context::Link;
use mention::Mention;
pub use work::Slip;

use super::{
    Answer, AnswerError,
    lex::{self, Kind, Numeral, Token},
    unit::Unit,
    value::{Amount, Number, Value},
    whole,
};
use crate::budget::Budget;

/// The longest text, in bytes: about ten times the longest reply of a reasoning model.
const MAX_TEXT: usize = 4 << 20;
/// The longest answer, in bytes.
const MAX_ANSWER: usize = 2_000;
/// The steps that one text may take. A mark or a plain number costs one, and a calculation more.
const MAX_STEPS: usize = 20_000;
/// The cost of each operator of a calculation, which may work on huge numbers.
const OPERATOR_STEPS: usize = 100;
/// The longest quotation in a message, in characters.
const MAX_QUOTE: usize = 60;

/// What counts as an answer.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wanted {
    /// A conclusion in prose does not.
    pub marked_only: bool,
    /// Words do, outside a box too.
    pub words: bool,
}

pub fn find(source: &str, wanted: Wanted) -> Result<Answer, AnswerError> {
    if source.len() > MAX_TEXT {
        return Err(AnswerError::TooLarge { limit: "a text may have 4 MiB" });
    }
    // Most expected answers are only this.
    if let Some(integer) = source.parse::<i64>().ok().filter(|_| !wanted.marked_only) {
        let value =
            Value::Number(Number { places: Some(0), ..Number::new(Amount::Exact(integer.into()), 0..source.len()) });
        return Ok(Answer { text: source.to_owned(), span: 0..source.len(), value, has_percent_outside: false });
    }
    let start = thoughts::end(source).ok_or(AnswerError::Missing)?;
    let skimmed = skim::start(source, start);
    let mut text = Text::new(source, skimmed, wanted.words, skimmed == start);
    let mut claims = text.claims()?;
    if skimmed > start && claims.is_empty() && (wanted.words || !text.is_conclusive()) {
        text = Text::new(source, start, wanted.words, true);
        claims = text.claims()?;
    }
    if let Some(list) = text.listed_boxes(&claims)? {
        return Ok(list);
    }
    let chosen = match text.settle(&claims)? {
        Some(claim) => claim.mention,
        None if text.mentions.is_empty() || text.ends_in_question() || text.gives_up() => {
            return Err(AnswerError::Missing);
        }
        None if wanted.marked_only => return Err(AnswerError::Unmarked),
        None => {
            let conclusion = text.conclusion(0..text.mentions.len())?;
            text.stands(conclusion, false)?;
            conclusion
        }
    };
    text.calculated_count(chosen).map_or_else(|| text.answer(chosen), Ok)
}

struct Text<'t> {
    source: &'t str,
    tokens: Vec<Token>,
    mentions: Vec<Mention>,
    reads_words: bool,
    is_whole_text: bool,
    steps: Cell<usize>,
    /// For the algebra of all its answers together.
    budget: RefCell<Budget>,
}

impl<'t> Text<'t> {
    fn new(source: &'t str, start: usize, reads_words: bool, is_whole_text: bool) -> Self {
        let (tokens, budget) = (lex::tokens(source, start), RefCell::new(Budget::new()));
        let mut text =
            Self { source, tokens, mentions: Vec::new(), reads_words, is_whole_text, steps: Cell::new(0), budget };
        text.merge_wholes(start);
        text.mentions = mention::mentions(source, &text.tokens);
        text
    }

    fn answer(&self, index: usize) -> Result<Answer, AnswerError> {
        let (mention, mut span) = (&self.mentions[index], self.span(self.mentions[index].tokens.clone()));
        if span.len() > MAX_ANSWER {
            return Err(AnswerError::TooLarge { limit: "an answer may have 2,000 bytes" });
        }
        let value = if let [Token { kind: Kind::Whole(value), .. }] = &self.tokens[mention.tokens.clone()] {
            let mut value = (**value).clone();
            span = value.as_number().map_or(span, |number| number.span.clone());
            if let Value::Number(number) = &mut value {
                number.unit = number.unit.or(self.unit(index));
            }
            value
        } else {
            let plain = mention.plain(&self.tokens).ok_or_else(|| self.unreadable(mention.tokens.clone()))?;
            self.spend(OPERATOR_STEPS * plain.matches(['+', '-', '*', '/', '^']).count())?;
            let amount = match Amount::read(&plain, || self.excerpt(index)) {
                // A tower of powers is too large to work out, but may still be the one that is expected.
                Err(AnswerError::TooLarge { .. }) if self.reads_words && plain.contains('^') => {
                    let text = self.source[span.clone()].to_owned();
                    return Ok(Answer { value: whole::verbatim(&text), text, span, has_percent_outside: false });
                }
                amount => amount?,
            };
            let is_percent = self.tokens[mention.tokens.end - 1].kind == Kind::Percent;
            let places = self.numeral(index).and_then(|number| number.places);
            Value::Number(Number {
                places: places.map(|places| places.saturating_add(if is_percent { 2 } else { 0 })),
                is_percent,
                unit: self.unit(index),
                ..Number::new(amount, span.clone())
            })
        };
        let has_percent_outside = self.after(index).next() == Some(&Kind::Percent);
        Ok(Answer { text: self.source[span.clone()].to_owned(), span, value, has_percent_outside })
    }

    /// "168 / 12 = 14 dozen" arrives at 14, of which the dozen is only the unit.
    fn calculated_count(&self, index: usize) -> Option<Answer> {
        let count = self.mentions[index].count(&self.tokens)?.plain.parse().ok()?;
        let left = index.checked_sub(1).filter(|&left| self.link(left) == Some(Link::Equals))?;
        self.answer(left).ok().filter(|answer| answer.value() == Some(&count))
    }

    fn spend(&self, steps: usize) -> Result<(), AnswerError> {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() > MAX_STEPS {
            return Err(AnswerError::TooLarge { limit: "the answers of one text may take 20,000 steps to compare" });
        }
        Ok(())
    }

    /// The mentions that start among some tokens.
    fn mentions_in(&self, tokens: Range<usize>) -> Range<usize> {
        let first_from = |token| self.mentions.partition_point(|mention| mention.tokens.start < token);
        first_from(tokens.start)..first_from(tokens.end)
    }

    /// The tokens between a mention and the one before it.
    fn tokens_before(&self, index: usize) -> &[Token] {
        let start = index.checked_sub(1).map_or(0, |before| self.mentions[before].tokens.end);
        &self.tokens[start..self.mentions[index].tokens.start]
    }

    fn numeral(&self, index: usize) -> Option<&Numeral> {
        self.mentions[index].numeral(&self.tokens)
    }

    fn unit(&self, index: usize) -> Option<Unit> {
        let (mention, noun) = (&self.mentions[index], self.follower(index));
        // Only the text has the power of a unit, and what a rate divides by.
        let may_be_phrase = |token: &&Token| {
            matches!(token.kind, Kind::Unit(_))
                || ["sq", "cu", "平", "立", "unit", "in"]
                    .iter()
                    .any(|start| self.source[token.span.start..].starts_with(start))
        };
        let phrase = noun.filter(may_be_phrase).and_then(|noun| Unit::phrase(&self.source[noun.span.start..]));
        mention.first_unit(&self.tokens).or(phrase).or_else(|| mention.unit(&self.tokens))
    }

    fn is_spelled(&self, index: usize) -> bool {
        self.numeral(index).or(self.mentions[index].count(&self.tokens)).is_some_and(|number| number.spelled)
    }

    fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].span.start..self.tokens[tokens.end - 1].span.end
    }

    fn written(&self, index: usize) -> &str {
        &self.source[self.span(self.mentions[index].tokens.clone())]
    }

    fn excerpt(&self, index: usize) -> String {
        shorten(self.written(index))
    }

    fn quote(&self, tokens: Range<usize>) -> String {
        shorten(&self.source[self.span(tokens)])
    }

    fn unreadable(&self, tokens: Range<usize>) -> AnswerError {
        AnswerError::Unreadable { text: self.quote(tokens) }
    }
}

/// The start of a text, on one line and safe to print.
pub fn shorten(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(MAX_QUOTE).collect();
    if chars.next().is_some() { start + "…" } else { start }
}
