//! The places where a text says which number is its answer.

use std::ops::Range;

use super::{Text, context::Link};
use crate::answer::{
    AnswerError,
    lex::{Cue, Kind, Token},
};

/// How firmly an answer is marked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// "The answer is", "Answer:", 答：
    Plain,
    /// "Final answer", `####`, `<answer>`
    Final,
    /// `\boxed{…}`
    Boxed,
}

#[derive(Debug, Clone, Copy)]
pub struct Claim {
    pub mark: Mark,
    pub mention: usize,
    /// It is a box that "Final answer" leads up to.
    pub is_announced: bool,
}

/// A mark, and the tokens that it may speak of.
pub struct Marker {
    pub mark: Mark,
    pub scope: Range<usize>,
    /// It has a verb, so the number that comes next is the answer whatever follows.
    is_sentence: bool,
}

impl Text<'_> {
    /// Every claim, in text order.
    pub(super) fn claims(&self) -> Result<Vec<Claim>, AnswerError> {
        let last_result = (0..self.mentions.len()).rfind(|&index| self.is_result(index));
        let (mut claims, mut is_announced) = (Vec::new(), false);
        let markers = self.markers();
        let has_box = markers.iter().any(|marker| marker.mark == Mark::Boxed);
        for marker in &markers {
            self.spend(1)?;
            let mention = match marker.mark {
                Mark::Boxed => self.boxed(marker)?,
                // Beside a box, "the answer is clear" and "check the answer: 17 · 44 = 748" claim nothing.
                Mark::Plain if has_box && self.follows_check(marker) => None,
                Mark::Plain if has_box => match self.stated(marker, last_result) {
                    Err(AnswerError::Unreadable { .. }) => None,
                    mention => mention?,
                },
                _ => self.stated(marker, last_result)?,
            };
            claims.extend(mention.map(|mention| Claim { mark: marker.mark, mention, is_announced }));
            is_announced = marker.mark == Mark::Final && mention.is_none();
        }
        Ok(claims)
    }

    fn is_heading(&self, hashes: usize) -> bool {
        let rest = &self.tokens[hashes + 1..];
        let is_last_word = rest.iter().filter(|token| !token.kind.ends_sentence()).take(2).count() == 1;
        rest.first().is_none_or(|next| !next.kind.is_mathematics() && next.kind != Kind::Aside && !is_last_word)
    }

    fn follows_check(&self, marker: &Marker) -> bool {
        self.tokens[..marker.scope.start].iter().rev().take(5).any(|token| token.kind == Kind::Word(Cue::Check))
    }

    pub(super) fn markers(&self) -> Vec<Marker> {
        let mut markers: Vec<Marker> = (0..self.tokens.len()).filter_map(|index| self.marker(index)).collect();
        for index in 1..markers.len() {
            markers[index - 1].scope.end = markers[index].scope.start.max(markers[index - 1].scope.start);
        }
        markers
    }

    fn marker(&self, index: usize) -> Option<Marker> {
        let marker = |mark, start, is_sentence| Some(Marker { mark, scope: start..self.tokens.len(), is_sentence });
        match self.tokens[index].kind {
            Kind::BoxOpen => marker(Mark::Boxed, index + 1, false),
            Kind::AnswerTag => marker(Mark::Final, index + 1, false),
            // Before words, hashes are a Markdown heading.
            Kind::Hashes if !self.is_heading(index) => marker(Mark::Final, index + 1, true),
            Kind::Word(Cue::Answer) => {
                let before = &self.tokens[index.saturating_sub(2)..index];
                // "Each right answer is 5 points" speaks of a quiz.
                let is_each = |word: &str| ["each", "every", "per"].iter().any(|each| word.eq_ignore_ascii_case(each));
                if before.len() == 2
                    && is_each(&self.source[before[0].span.clone()])
                    && matches!(before[1].kind, Kind::Word(Cue::Right | Cue::Wrong))
                {
                    return None;
                }
                let is_final = before.iter().any(|token| token.kind == Kind::Word(Cue::Final));
                let mark = if is_final { Mark::Final } else { Mark::Plain };
                let mut is_sentence = false;
                for (at, token) in self.tokens.iter().enumerate().skip(index + 1).take(8) {
                    match token.kind {
                        Kind::Word(Cue::Is) | Kind::Equals | Kind::Approximately => return marker(mark, at + 1, true),
                        Kind::Colon | Kind::Newline => return marker(mark, at + 1, is_sentence),
                        Kind::Word(Cue::Filler | Cue::To | Cue::Preposition | Cue::So) => is_sentence = true,
                        // "The answer would be 5", but not "the answer to 5 + 3".
                        _ if self.tokens[at - 1].kind == Kind::Word(Cue::Filler) && token.kind.is_mathematics() => {
                            return marker(mark, at, true);
                        }
                        _ => break,
                    }
                }
                None
            }
            _ => None,
        }
    }

    fn boxed(&self, marker: &Marker) -> Result<Option<usize>, AnswerError> {
        let tokens = &self.tokens[marker.scope.clone()];
        let Some(length) = tokens.iter().position(|token| token.kind == Kind::BoxClose) else {
            // A box in a box speaks for both, and one that never closes may have lost digits.
            let is_outer = marker.scope.end < self.tokens.len();
            return if is_outer { Ok(None) } else { Err(self.unreadable(marker.scope.start - 1..marker.scope.end)) };
        };
        let content = marker.scope.start..marker.scope.start + length;
        let mentions = self.mentions_in(content.clone());
        if mentions.is_empty() {
            return if is_placeholder(&tokens[..length]) { Ok(None) } else { Err(self.unreadable(content)) };
        }
        let last = self.end_of_calculation(mentions.start).min(mentions.end - 1);
        let is_setting = |other| self.is_circumstance(other) && self.noun(other).is_some();
        for other in (last + 1..mentions.end).filter(|&other| !is_setting(other)) {
            self.agree(last, other)?;
        }
        let is_qualified = tokens[..length]
            .iter()
            .any(|token| matches!(token.kind, Kind::Compare | Kind::Unknown | Kind::Word(Cue::Not | Cue::Limit)));
        let has_words = self.mentions[last].tokens != content;
        if is_qualified || self.tokens[content.start].kind == Kind::Word(Cue::Than) || has_words && self.is_bound(last)
        {
            return Err(AnswerError::Denied { text: self.quote(content) });
        }
        Ok(Some(self.exact_side(last).max(mentions.start)))
    }

    fn stated(&self, marker: &Marker, last_result: Option<usize>) -> Result<Option<usize>, AnswerError> {
        let scope = &self.tokens[marker.scope.clone()];
        let start = marker.scope.start + scope.iter().take_while(|token| is_lead_in(&token.kind)).count();
        // A list of bullets under the mark is one statement.
        let is_list =
            start < self.tokens.len() && self.tokens[start - 1].kind == Kind::Newline && self.is_bullet(start - 1);
        let length = (start..marker.scope.end).position(|at| match &self.tokens[at].kind {
            kind if is_list => *kind == Kind::Newline && !self.is_bullet(at),
            kind => kind.ends_sentence(),
        });
        let end = length.map_or(marker.scope.end, |length| start + length);
        let mentions = self.mentions_in(start..end);
        // A box, or the `"answer":` of JSON, speaks for the sentence that it stands in.
        let is_field = || {
            self.tokens[end - 1].kind == Kind::Colon && self.source[..self.tokens[end - 1].span.start].ends_with('"')
        };
        let opens_json = self.tokens.get(start).is_some_and(|token| self.source[token.span.start..].starts_with("{\""));
        if opens_json && marker.scope.end < self.tokens.len()
            || end < self.tokens.len() && length.is_none() && (self.tokens[end - 1].kind == Kind::BoxOpen || is_field())
        {
            return Ok(None);
        }
        if mentions.is_empty() {
            // "The answer is unknown" withdraws the numbers before it.
            let is_last_word =
                self.mentions_in(start..self.tokens.len()).is_empty() && self.tokens[start..end].len() <= 2;
            let names_something =
                self.tokens[start..end].iter().any(|token| token.kind.is_noun() || token.kind.is_mathematics());
            return if is_last_word && names_something { Err(self.unreadable(start..end)) } else { Ok(None) };
        }

        let first = mentions.start;
        // "The answer is that the 30 pupils drink 20 cartons."
        let is_subject = self.is_circumstance(first) && self.noun(first).is_some();
        let comes_first = self.mentions[first].tokens.start == start
            && (mentions.len() == 1 || !self.is_spelled(first) && !is_subject);
        let is_direct = comes_first
            && (marker.is_sentence || !self.after(first).next().is_some_and(Kind::is_noun) || mentions.len() == 1);
        let mention = if is_direct {
            self.end_of_calculation(first)
        } else {
            match self.conclusion(mentions) {
                Err(AnswerError::Denied { .. }) => return Ok(None),
                other => other?,
            }
        };
        // After "Answer:" may come a whole solution, of which this was the first step.
        let is_bare =
            is_direct && mention == first && (marker.is_sentence || end <= self.mentions[first].tokens.end + 2);
        let is_first_step = marker.mark == Mark::Plain
            && !is_bare
            && last_result.is_some_and(|last| last > mention)
            && last_result.is_some_and(|last| self.mentions[last].sentence > self.mentions[mention].sentence);
        Ok((!is_first_step && !self.is_denied(mention)).then(|| self.exact_side(mention)))
    }

    /// Whether the line after this line break is an item of a list.
    fn is_bullet(&self, newline: usize) -> bool {
        let line = self.source[self.tokens[newline].span.end..].trim_start_matches(' ');
        ["- ", "* ", "• "].iter().any(|bullet| line.starts_with(bullet))
    }

    /// Of "10/3 ≈ 3.33" the answer is 10/3, and of "10/3 ≈ 4 buses" it is 4.
    fn exact_side(&self, index: usize) -> usize {
        let is_rounded = index > 0
            && self.before(index).next() == Some(&Kind::Approximately)
            && self.link(index - 1) == Some(Link::Equals)
            && self.numeral(index).is_some_and(|number| number.places.is_some_and(|places| places > 0));
        let rounds_left =
            || matches!((self.answer(index - 1), self.answer(index)), (Ok(left), Ok(right)) if right.rounds(&left, 1));
        if is_rounded && rounds_left() { index - 1 } else { index }
    }
}

pub fn is_lead_in(kind: &Kind) -> bool {
    matches!(kind, Kind::Newline | Kind::Colon | Kind::Currency(_) | Kind::Approximately | Kind::Equals)
        || matches!(kind, Kind::Word(Cue::Filler | Cue::To | Cue::So))
}

/// An empty box, or one around a placeholder, is the prompt or the question quoted back.
pub fn is_placeholder(content: &[Token]) -> bool {
    content.iter().all(|token| {
        token.kind.ends_sentence() || matches!(token.kind, Kind::Word(Cue::Answer | Cue::Final | Cue::Filler))
    })
}
