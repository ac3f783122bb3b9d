//! The answer of a text that marks none: what its last sentence arrives at.

use std::ops::Range;

use super::{Text, context::Link};
use crate::answer::{
    AnswerError,
    lex::{Cue, Kind},
};

impl Text<'_> {
    /// The conclusion among some mentions: that of the last sentence that has a number in digits and is no check.
    pub(super) fn conclusion(&self, mentions: Range<usize>) -> Result<usize, AnswerError> {
        let mentions = self.without_appendix(mentions);
        let is_firm = |index| !self.is_spelled(index) || self.is_result(index);
        let has_digits = mentions.clone().any(is_firm);
        let candidates: Vec<usize> = mentions.filter(|&index| !has_digits || is_firm(index)).collect();
        let mut sentences = candidates.chunk_by(|&a, &b| self.mentions[a].sentence == self.mentions[b].sentence).rev();
        let last = sentences.clone().next().ok_or(AnswerError::Missing)?;
        let sentence = sentences.find(|sentence| !self.is_check(sentence[0])).unwrap_or(last);
        let stated: Vec<usize> =
            sentence.iter().copied().filter(|&index| !self.is_denied(index) && !self.is_bound(index)).collect();
        match self.outcome(&stated, sentence[0]) {
            Some(index) => Ok(index),
            None => Err(AnswerError::Denied { text: self.excerpt(sentence[0]) }),
        }
    }

    /// Leaves out the "Explanation:" or "Check:" that follows the last stressed number.
    fn without_appendix(&self, mentions: Range<usize>) -> Range<usize> {
        let Some(stressed) = mentions.clone().rfind(|&index| self.is_stressed(index)) else { return mentions };
        let sentence = self.mentions[stressed].sentence;
        let appendix = (stressed..mentions.end).find(|&index| self.mentions[index].sentence > sentence);
        let has_heading = |index: &usize| {
            self.tokens_before(*index).windows(2).any(|pair| {
                matches!(pair[0].kind, Kind::Word(Cue::Check | Cue::Explanation))
                    && matches!(pair[1].kind, Kind::Colon | Kind::Newline)
            })
        };
        mentions.start..appendix.filter(has_heading).unwrap_or(mentions.end)
    }

    /// Chooses among the numbers that one sentence states. `first` is the sentence's first mention.
    fn outcome(&self, stated: &[usize], first: usize) -> Option<usize> {
        let stated = &preferring(stated, |index| !self.is_condition(index));
        let stressed = preferring(stated, |index| self.is_stressed(index));
        let stated = &preferring(&stressed, |index| !self.mentions[index].is_aside);
        // "There are 2 left, so she needs 5" ends in its point; "she needs 5, because 2 are left" begins with it.
        let opens =
            |cue: Cue, at: usize| self.tokens_before(stated[at]).iter().any(|token| token.kind == Kind::Word(cue));
        let start = (1..stated.len()).rfind(|&at| opens(Cue::So, at) && !self.is_circumstance(stated[at])).unwrap_or(0);
        let reason = (start + 1..stated.len())
            .find(|&at| opens(Cue::Because, at) && !opens(Cue::And, at))
            .unwrap_or(stated.len());
        let has_point = stated[start..reason].iter().any(|&index| !self.is_circumstance(index));
        let clause = if has_point { &stated[start..reason] } else { &stated[start..] };

        if let Some(&result) = clause.iter().rfind(|&&index| self.is_result(index)) {
            return Some(result);
        }
        let outcomes = || clause.iter().copied().filter(|&index| !self.is_circumstance(index));
        // A sentence that sums up repeats what was calculated last.
        let calculated = (first.saturating_sub(8)..first)
            .rfind(|&index| self.is_result(index))
            .and_then(|index| self.numeral(index));
        let repeats =
            |index: &usize| calculated.is_some_and(|last| self.numeral(*index).is_some_and(|n| n.plain == last.plain));
        let purpose = |index: &usize| {
            self.tokens_before(*index).iter().rev().take(4).any(|token| token.kind == Kind::Word(Cue::To))
        };
        outcomes()
            .find(repeats)
            .or_else(|| outcomes().rfind(|index| !purpose(index)))
            .or_else(|| outcomes().next_back())
            .or(clause.last().copied())
    }

    /// The mention that the calculation starting at `index` ends in.
    pub(super) fn end_of_calculation(&self, mut index: usize) -> usize {
        while matches!(self.link(index), Some(Link::Operator | Link::Equals)) {
            index += 1;
        }
        index
    }

    pub(super) fn start_of_calculation(&self, mut index: usize) -> usize {
        while index > 0 && matches!(self.link(index - 1), Some(Link::Operator | Link::Equals)) {
            index -= 1;
        }
        index
    }

    /// "**48**", "48 is the answer"
    pub(super) fn is_stressed(&self, index: usize) -> bool {
        let mut after =
            self.after(index).filter(|kind| !matches!(kind, Kind::Word(Cue::Filler | Cue::Final | Cue::Right)));
        self.tokens[self.mentions[index].tokens.start].bold
            || after.next() == Some(&Kind::Word(Cue::Is)) && after.next() == Some(&Kind::Word(Cue::Answer))
    }

    /// "Check: 48 / 4 = 12"
    fn is_check(&self, first: usize) -> bool {
        let words = self.tokens_before(first).iter().rev().map(|token| &token.kind);
        let mut words = words.skip_while(|kind| **kind == Kind::Newline).take_while(|kind| !kind.ends_sentence());
        words.any(|kind| *kind == Kind::Word(Cue::Check))
            && self.tokens_before(first).iter().any(|token| matches!(token.kind, Kind::Colon | Kind::Comma))
    }

    /// Whether the text ends by asking "how many?", as a problem does that was only repeated.
    pub(super) fn ends_in_question(&self) -> bool {
        let mut kinds = self.tokens.iter().rev().map(|token| &token.kind).skip_while(|kind| **kind == Kind::Newline);
        kinds.next() == Some(&Kind::Question)
            && kinds.take_while(|kind| !kind.ends_sentence()).any(|kind| *kind == Kind::Word(Cue::How))
    }

    /// Whether the text says, after its last calculation, that the problem cannot be solved.
    pub(super) fn gives_up(&self) -> bool {
        let last_result = (0..self.mentions.len()).rfind(|&index| self.is_result(index));
        let rest = &self.tokens[last_result.map_or(0, |index| self.mentions[index].tokens.end)..];
        rest.iter().enumerate().any(|(at, token)| {
            let is_denied = || rest[at.saturating_sub(3)..at].iter().any(|word| word.kind == Kind::Word(Cue::Not));
            matches!(&self.source[token.span.clone()], "determine" | "determined" | "solve" | "solved" | "information")
                && is_denied()
        })
    }
}

/// The mentions that pass a test, or all if none does.
fn preferring(mentions: &[usize], test: impl Fn(usize) -> bool) -> Vec<usize> {
    let passed: Vec<usize> = mentions.iter().copied().filter(|&index| test(index)).collect();
    if passed.is_empty() { mentions.to_vec() } else { passed }
}
