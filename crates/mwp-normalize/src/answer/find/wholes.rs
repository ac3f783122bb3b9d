//! Makes one token of each answer that is more than arithmetic, so that no part of it can be taken for the answer.

use std::ops::Range;

use mwp_number::calendar::MONTHS;

use super::{
    MAX_ANSWER, Text,
    claim::{Mark, Marker, is_lead_in, is_placeholder},
};
use crate::answer::{
    lex::{Cue, Kind, Token},
    value::{Shape, Subject, Value},
    whole::{self, Place},
};

/// Tokens, and the one that takes their place.
type Merge = (Range<usize>, Token);

impl Text<'_> {
    pub(super) fn merge_wholes(&mut self, start: usize) {
        let markers = self.markers();
        let merge = |marker: &Marker| {
            if marker.mark == Mark::Boxed { self.whole_box(marker) } else { self.whole_statement(marker) }
        };
        let merges: Vec<Merge> = match markers.is_empty() {
            true => self.whole_text(start).or_else(|| self.whole_conclusion()).into_iter().collect(),
            false => markers.iter().filter_map(merge).collect(),
        };
        if merges.is_empty() {
            return;
        }
        let mut old = std::mem::take(&mut self.tokens).into_iter();
        let mut at = 0;
        for (range, token) in merges {
            self.tokens.extend(old.by_ref().take(range.start - at));
            old.by_ref().take(range.len()).for_each(drop);
            self.tokens.push(token);
            at = range.end;
        }
        self.tokens.extend(old);
    }

    fn whole_box(&self, marker: &Marker) -> Option<Merge> {
        let start = marker.scope.start;
        let end = marker.scope.clone().find(|&at| self.tokens[at].kind == Kind::BoxClose)?;
        let (tokens, bytes) = (&self.tokens[start..end], self.tokens[start - 1].span.end..self.tokens[end].span.start);
        if is_placeholder(tokens) || self.is_arithmetic(tokens) {
            return None;
        }
        let opens_with_words = tokens.iter().take(2).all(|token| self.is_prose_word(token));
        let value = self
            .read(bytes.clone(), Place::Box)
            .or_else(|| self.verbatim(tokens, &bytes).filter(|_| !opens_with_words))?;
        Some(self.merge(start..end, bytes, value))
    }

    fn whole_statement(&self, marker: &Marker) -> Option<Merge> {
        let scope = marker.scope.clone();
        let start = scope.start + self.tokens[scope.clone()].iter().take_while(|token| is_lead_in(&token.kind)).count();
        let is_lead = |token: &&Token| !matches!(token.kind, Kind::Currency(_));
        let from = self.tokens[..start].iter().rfind(is_lead)?.span.end;
        // The next mark's own token bounds the search, which keeps the work linear.
        let limit =
            if scope.end < self.tokens.len() { self.tokens[scope.end - 1].span.start } else { self.source.len() };
        let to = from + statement_length(self.source.get(from..limit)?);
        if to == limit && scope.end < self.tokens.len() {
            return None;
        }
        let first = self.tokens.partition_point(|token| token.span.start < from);
        let end = (start..scope.end).find(|&at| self.tokens[at].span.start >= to).unwrap_or(scope.end);
        let tokens = &self.tokens[start..end];
        if self.is_arithmetic(tokens) {
            return None;
        }
        if let Some(value) = self.read(from..to, Place::Prose) {
            return Some(self.merge(first..end, from..to, value));
        }
        let words = tokens.iter().position(|token| self.is_prose_word(token)).unwrap_or(tokens.len());
        let bytes = from..tokens.get(words).map_or(to, |word| word.span.start);
        let value = match self.read(bytes.clone(), Place::Prose).filter(is_beyond_prose) {
            None if words == tokens.len() => self.verbatim(tokens, &bytes),
            value => value,
        };
        value.map(|value| self.merge(first..start + words, bytes, value)).or_else(|| self.yes_or_no(start))
    }

    /// A text that is nothing but an answer.
    fn whole_text(&self, start: usize) -> Option<Merge> {
        let (all, bytes) = (0..self.tokens.len(), start..self.source.len());
        if !self.is_whole_text {
            return None;
        }
        let words = self.tokens.iter().filter(|token| self.is_prose_word(token)).take(MANY_WORDS + 1).count();
        if words > MANY_WORDS || self.is_arithmetic(&self.tokens) {
            return self.yes_or_no(0);
        }
        let text = self.source[start..].trim();
        let is_mathematics =
            !text.contains('\n') && (words == 0 || text.contains(r"\text") || !text.contains(' ') && text.is_ascii());
        let value = self
            .read(bytes.clone(), Place::Prose)
            .or_else(|| self.verbatim(&self.tokens, &bytes).filter(|_| is_mathematics));
        value.map(|value| self.merge(all, bytes, value)).or_else(|| self.yes_or_no(0))
    }

    /// The mathematics that a text ends in, as in "So the range is (3, ∞)."
    fn whole_conclusion(&self) -> Option<Merge> {
        let end = self.tokens.iter().rposition(|token| !token.kind.ends_sentence())? + 1;
        let is_outside = |token: &Token| {
            let ends_row = self.source[token.span.start..].starts_with(r"\\");
            self.is_prose_word(token) || token.kind.ends_sentence() && !ends_row || token.kind == Kind::Colon
        };
        let start = self.tokens[..end].iter().rposition(is_outside)? + 1;
        if self.is_arithmetic(&self.tokens[start..end]) {
            return None;
        }
        let bytes =
            self.tokens[start - 1].span.end..self.tokens.get(end).map_or(self.source.len(), |stop| stop.span.start);
        let value = self.read(bytes.clone(), Place::Prose).filter(is_beyond_prose)?;
        Some(self.merge(start..end, bytes, value))
    }

    /// The first word of "Yes, she has enough."
    fn yes_or_no(&self, start: usize) -> Option<Merge> {
        let rest = self.tokens.get(start..).filter(|_| self.reads_words)?;
        let length = rest
            .iter()
            .take(4)
            .position(|token| token.kind == Kind::Comma || token.kind.ends_sentence())
            .filter(|&it| it > 0)?;
        let bytes = self.span(start..start + length);
        let value =
            self.read(bytes.clone(), Place::Prose).filter(|value| matches!(value.as_text(), Some("yes" | "no")))?;
        let end = start + rest.iter().position(|token| token.kind.ends_sentence()).unwrap_or(rest.len());
        let is_hedged = self.tokens[start + length..end]
            .iter()
            .any(|it| matches!(it.kind, Kind::Word(Cue::Or | Cue::Doubt | Cue::Correction | Cue::If)));
        (!is_hedged).then(|| self.merge(start..end, bytes, value))
    }

    fn read(&self, bytes: Range<usize>, place: Place) -> Option<Value> {
        let value = whole::read(
            self.source,
            Some(bytes).filter(|it| it.len() <= MAX_ANSWER)?,
            place,
            &mut self.budget.borrow_mut(),
        )?;
        let is_words = |value: &Value| matches!(value, Value::Text(_));
        (place == Place::Box || self.reads_words || !is_words(&value) && !value.parts().into_iter().any(is_words))
            .then_some(value)
    }

    /// Mathematics that was not understood must not be cut down to a number in it.
    fn verbatim(&self, tokens: &[Token], bytes: &Range<usize>) -> Option<Value> {
        let is_call = |pair: &[Token]| {
            pair[0].kind.is_noun() && !pair[1].spaced && self.source[pair[1].span.clone()].starts_with('(')
        };
        let is_glued = |pair: &[Token]| {
            pair[0].kind.ends_operand()
                && !pair[1].spaced
                && pair[1].kind == Kind::Word(Cue::Other)
                && self.source[pair[1].span.clone()].is_ascii()
        };
        let is_beyond = tokens.iter().any(|token| matches!(token.kind, Kind::Symbol(_) | Kind::Unknown))
            || tokens.windows(2).any(|pair| is_call(pair) || is_glued(pair))
            || [r"\begin", "dots", "..", "…"].iter().any(|sign| self.source[bytes.clone()].contains(sign));
        (is_beyond && bytes.len() <= MAX_ANSWER).then(|| whole::verbatim(&self.source[bytes.clone()]))
    }

    fn merge(&self, tokens: Range<usize>, bytes: Range<usize>, value: Value) -> Merge {
        let text = &self.source[bytes.clone()];
        let is_trim = |c: char| c.is_whitespace() || "$*\"。".contains(c);
        let start = bytes.end - text.trim_start_matches(is_trim).len();
        let span = start..start + text.trim_matches(is_trim).len();
        let bold = self.tokens[tokens.clone()].iter().any(|token| token.bold);
        (tokens, Token { kind: Kind::Whole(Box::new(value)), span, spaced: true, bold })
    }

    /// Whether the tokens are a calculation and then words, which the rules for prose read rightly.
    fn is_arithmetic(&self, tokens: &[Token]) -> bool {
        let is_sign = |token: &&Token| {
            use Kind::*;
            // The k of `$2k$` is a letter.
            (token.span.len() > 1 || !matches!(token.kind, Scale(_)))
                && matches!(
                    token.kind,
                    Number(_) | Op(_) | Percent | Scale(_) | Factor(_) | Currency(_) | Fraction | Open | Close | Equals
                )
        };
        let (calculation, words) = tokens.split_at(tokens.iter().take_while(is_sign).count());
        let Some(last) = tokens.last().filter(|_| !calculation.is_empty()) else { return tokens.is_empty() };
        let text = &self.source[calculation[0].span.start..last.span.end];
        // `(5,120)` is a pair.
        let may_be_pair = text.contains(['(', '[', '{']) && text.replace(r",\!", "").replace("{,}", "").contains(',');
        let is_date = words.first().is_some_and(|word| MONTHS.contains(&&self.source[word.span.clone()]));
        // The tokens leave these signs out, or take them for words.
        let has_more = || ["dots", "..", "…", "|", "月"].iter().any(|sign| text.contains(sign));
        let is_word = |token: &Token| self.is_prose_word(token) || matches!(token.kind, Kind::Stop | Kind::Newline);
        words.iter().all(is_word) && !(may_be_pair || is_date || has_more())
    }

    fn is_prose_word(&self, token: &Token) -> bool {
        let text = &self.source[token.span.clone()];
        matches!(token.kind, Kind::Word(_) | Kind::Unit(_))
            && (token.spaced || token.span.start == 0 || !text.is_ascii())
            && text.len() > 1
            && text.chars().all(char::is_alphabetic)
            && !matches!(text, "ab" | "bc" | "ac" | "xy" | "yz" | "xz" | "abc" | "xyz" | "ax" | "bx" | "mn")
    }
}

/// With more words than this, a text is a solution and not just its answer.
const MANY_WORDS: usize = 10;

/// Whether the rules for prose would find only a part of the value. They do read numbers, and lists as hedges.
fn is_beyond_prose(value: &Value) -> bool {
    match value.unnamed() {
        Value::Number(number) => number.amount.exact().is_none() && value.as_text().is_none() && number.also.is_none(),
        Value::Equation(equation) => equation.subject == Subject::Other,
        Value::Group(Shape::List | Shape::Sequence, _) | Value::Text(_) => false,
        _ => true,
    }
}

/// The bytes up to the end of the sentence, or to its reason. Displayed mathematics may span lines.
fn statement_length(text: &str) -> usize {
    let (mut depth, mut is_displayed, mut is_quoted) = (0_i32, false, text.trim_start().starts_with('"'));
    let mut chars = text.char_indices().skip_while(|(_, c)| c.is_whitespace());
    if is_quoted {
        chars.next();
    }
    for (at, c) in chars.take(MAX_ANSWER) {
        let rest = &text[at..];
        let starts = |marks: &[&str]| marks.iter().any(|mark| rest.starts_with(mark));
        let ends = match c {
            '\n' => depth <= 0 && !is_displayed,
            '"' => std::mem::take(&mut is_quoted),
            '.' => {
                !rest[1..].starts_with(|c: char| c.is_alphanumeric() || "\\/.})".contains(c))
                    && !text[..at].ends_with('.')
                    && at > 2
            }
            '。' => true,
            '<' => starts(&["</", "<|"]),
            ' ' | ',' => starts(&[" because ", " since ", ", i.e", " i.e"]),
            _ => false,
        };
        if ends {
            return at;
        }
        depth += i32::from(starts(&[r"\[", r"\begin"])) - i32::from(starts(&[r"\]", r"\end"]));
        is_displayed ^= starts(&["$$"]);
    }
    text.len()
}
