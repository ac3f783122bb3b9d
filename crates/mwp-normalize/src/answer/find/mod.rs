//! Picks the one answer out of a text, without knowing which answer is wanted.

mod claim;
mod conclusion;
mod context;
mod hedge;
mod mention;
mod work;

use std::{cell::Cell, ops::Range};

use context::Link;
use mention::Mention;
pub use work::Slip;

use super::{
    Answer, AnswerError,
    lex::{self, Kind, Numeral, Token},
    value::Value,
};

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

/// The marks around what a model thinks aloud, which is not yet its answer.
const THOUGHTS: [(&str, &str); 3] = [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("[THINK]", "[/THINK]")];

/// Finds the answer. With `marked_only`, a conclusion in prose does not count.
pub fn find(source: &str, marked_only: bool) -> Result<Answer, AnswerError> {
    if source.len() > MAX_TEXT {
        return Err(AnswerError::TooLarge { limit: "a text may have 4 MiB" });
    }
    let tokens = lex::tokens(source, end_of_thoughts(source).ok_or(AnswerError::Missing)?);
    let text = Text { source, mentions: mention::mentions(source, &tokens), tokens, steps: Cell::new(0) };
    let claims = text.claims()?;
    let chosen = match text.settle(&claims)? {
        Some(claim) => claim.mention,
        None if text.mentions.is_empty() || text.ends_in_question() || text.gives_up() => {
            return Err(AnswerError::Missing);
        }
        None if marked_only => return Err(AnswerError::Unmarked),
        None => {
            let conclusion = text.conclusion(0..text.mentions.len())?;
            text.stands(conclusion, false)?;
            conclusion
        }
    };
    text.calculated_count(chosen).map_or_else(|| text.answer(chosen), Ok)
}

/// Where the reply proper starts, unless a thought never ends.
fn end_of_thoughts(source: &str) -> Option<usize> {
    if !source.contains('<') && !source.contains('[') {
        return Some(0);
    }
    let start = THOUGHTS.iter().filter_map(|(_, close)| Some(source.rfind(close)? + close.len())).max().unwrap_or(0);
    THOUGHTS.iter().all(|(open, _)| !source[start..].contains(open)).then_some(start)
}

struct Text<'t> {
    source: &'t str,
    tokens: Vec<Token>,
    mentions: Vec<Mention>,
    steps: Cell<usize>,
}

impl Text<'_> {
    fn answer(&self, index: usize) -> Result<Answer, AnswerError> {
        let (mention, text) = (&self.mentions[index], self.written(index));
        if text.len() > MAX_ANSWER {
            return Err(AnswerError::TooLarge { limit: "an answer may have 2,000 bytes" });
        }
        let value = if let [Token { kind: Kind::Label(label), .. }] = &self.tokens[mention.tokens.clone()] {
            Value::Label(label.clone())
        } else {
            let plain = mention.plain(&self.tokens).ok_or_else(|| self.unreadable(mention.tokens.clone()))?;
            self.spend(OPERATOR_STEPS * plain.matches(['+', '-', '*', '/', '^']).count())?;
            Value::read(&plain, || self.excerpt(index))?
        };
        let is_percent = self.tokens[mention.tokens.end - 1].kind == Kind::Percent;
        let places = self.numeral(index).and_then(|number| number.places);
        Ok(Answer {
            text: text.to_owned(),
            span: self.span(mention.tokens.clone()),
            value,
            places: places.map(|places| places.saturating_add(if is_percent { 2 } else { 0 })),
            is_percent,
            has_percent_outside: self.after(index).next() == Some(&Kind::Percent),
            unit: self.unit(index),
        })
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

    fn unit(&self, index: usize) -> Option<lex::Unit> {
        self.mentions[index].unit(&self.tokens)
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
