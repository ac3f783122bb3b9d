//! Whether a text commits to the answer that was picked from it.

use super::{
    Text,
    claim::{Claim, Mark},
    context::{Link, doubts},
};
use crate::answer::{
    Answer, AnswerError, Checker,
    lex::{Cue, Kind},
    matching::Matching,
    value::{Number, Shape, Value},
};

/// The most tokens of a remark that only offers another value.
const SHORT_REMARK: usize = 14;

impl Text<'_> {
    /// The last of the firmest claims, if the others let it stand.
    pub(super) fn settle(&self, claims: &[Claim]) -> Result<Option<Claim>, AnswerError> {
        let Some(&chosen) = claims.iter().max_by_key(|claim| claim.mark) else { return Ok(None) };
        let correction = self.tokens[..self.mentions[chosen.mention].tokens.start]
            .iter()
            .rposition(|token| matches!(token.kind, Kind::Word(Cue::Correction | Cue::Wrong)));
        for claim in claims {
            let is_earlier = claim.mention < chosen.mention;
            let is_corrected = correction.is_some_and(|at| self.mentions[claim.mention].tokens.end <= at);
            let is_withdrawn = match claim.mark {
                Mark::Plain => is_corrected || is_earlier && chosen.mark > Mark::Plain,
                Mark::Final => is_corrected,
                // The results on the way to "Final answer: \boxed{5}".
                Mark::Boxed => {
                    is_earlier
                        && chosen.is_announced
                        && !claim.is_announced
                        && !is_corrected
                        && !self.is_called_answer(claim.mention)
                }
            };
            if !is_withdrawn {
                self.agree(claim.mention, chosen.mention)?;
                self.stands(claim.mention, claim.mark == Mark::Boxed)?;
            }
        }
        self.is_not_taken_back(chosen)?;
        Ok(Some(chosen))
    }

    fn is_called_answer(&self, index: usize) -> bool {
        self.before(index).take(4).any(|kind| *kind == Kind::Word(Cue::Answer))
    }

    /// The last boxes as one list, where only commas and "and" part them: "\boxed{2} and \boxed{3}".
    pub(super) fn listed_boxes(&self, claims: &[Claim]) -> Result<Option<Answer>, AnswerError> {
        let boxes: Vec<usize> =
            claims.iter().filter(|claim| claim.mark == Mark::Boxed).map(|claim| claim.mention).collect();
        let (Some(&first), Some(&last)) = (boxes.first(), boxes.last().filter(|_| boxes.len() > 1)) else {
            return Ok(None);
        };
        let is_joined = |pair: &[usize]| {
            let gap = self.gap(pair[1]);
            let is_joint = |kind: &&Kind| matches!(kind, Kind::Comma | Kind::Word(Cue::And));
            pair[0] + 1 == pair[1]
                && gap.iter().any(is_joint)
                && gap.iter().all(|kind| {
                    is_joint(kind)
                        || matches!(kind, Kind::Symbol(_) | Kind::Equals | Kind::Newline)
                        || kind.is_noun() && gap.len() <= 3
                })
        };
        if !boxes.windows(2).all(is_joined) || self.agree(first, last).is_ok() || self.is_denied(first) {
            return Ok(None);
        }
        let items = boxes.iter().map(|&index| Ok(self.answer(index)?.value)).collect::<Result<_, AnswerError>>()?;
        let span = self.span(self.mentions[first].tokens.start..self.mentions[last].tokens.end);
        let (text, value) = (self.source[span.clone()].to_owned(), Value::Group(Shape::List, items));
        Ok(Some(Answer { text, span, value, has_percent_outside: false }))
    }

    /// Fails if the words around a mention deny it, leave it unfinished or offer another value beside it.
    pub(super) fn stands(&self, index: usize, is_boxed: bool) -> Result<(), AnswerError> {
        if self.is_denied(index) || !is_boxed && self.is_bound(index) {
            return Err(AnswerError::Denied { text: self.excerpt(index) });
        }
        // A box may fill the blank of `3 + \boxed{5} = 8`.
        let last = self.end_of_calculation(index);
        let goes_on = matches!(self.after(index).next(), Some(Kind::Op(_))) && (last == index || !self.is_result(last));
        if self.is_unfinished(index) && (!is_boxed || goes_on) {
            return Err(AnswerError::Unfinished { text: self.excerpt(index) });
        }
        // "5 = 6" is a list in disguise.
        if !is_boxed
            && self.start_of_calculation(index) + 1 == index
            && self.gap(index) == [&Kind::Equals]
            && self.numeral(index - 1).is_some()
            && self.numeral(index).is_some()
            && !self.gap(index - 1).iter().any(|kind| kind.is_noun() || matches!(kind, Kind::Op(_)))
        {
            self.agree(index - 1, index)?;
        }
        self.has_no_rival_after(index, is_boxed)?;
        self.has_no_rival_before(index, is_boxed)
    }

    fn has_no_rival_after(&self, index: usize, is_boxed: bool) -> Result<(), AnswerError> {
        let mut last = self.end_of_calculation(index);
        self.spend(last - index)?;
        while let Some(link @ (Link::Alternative | Link::List)) = self.link(last) {
            let rival = self.end_of_calculation(last + 1);
            self.spend(rival - last)?;
            let is_next_step = rival > last + 1;
            // "\boxed{12} or, equivalently, 2x = 24", and "Alternatively, use 2 triangles".
            let is_restated = is_next_step && self.is_unfinished(rival);
            let is_method = self.mentions[rival].sentence > self.mentions[last].sentence && self.is_in_passing(rival);
            if is_boxed && (is_restated || is_method || last > index || !self.may_rival_box(rival, index)) {
                break;
            }
            // In "3 * 4 = 12 pens and 2 boxes" only one number is an outcome, unlike in "= 2 hours, 30 minutes".
            let is_singled_out =
                is_boxed || self.is_result(index) || self.is_stressed(index) && !self.is_stressed(rival);
            let counts_other_things = self.noun(rival).is_some() && !self.is_smaller_part(last, rival);
            if link == Link::List && (is_next_step || is_singled_out && counts_other_things) {
                break;
            }
            if !self.is_denied(rival) {
                self.agree(index, rival)?;
            }
            last = rival;
        }
        Ok(())
    }

    fn has_no_rival_before(&self, index: usize, is_boxed: bool) -> Result<(), AnswerError> {
        let mut first = self.start_of_calculation(index);
        self.spend(index - first)?;
        let is_calculated = first < index;
        while let Some(link @ (Link::Alternative | Link::List)) =
            first.checked_sub(1).and_then(|rival| self.link(rival))
        {
            let (rival, gap) = (first - 1, self.gap(first));
            let follows_step = self.start_of_calculation(rival) < rival;
            let only_leads_up = match link {
                // "After 3 days, 15 remain", "on day 3, 15 remain".
                Link::List => {
                    let is_setting =
                        self.is_circumstance(rival) || self.before(rival).next().is_some_and(Kind::is_noun);
                    is_boxed
                        || is_calculated
                        || follows_step
                        || is_setting && gap.contains(&&Kind::Comma) && self.noun(index).is_some()
                }
                _ if is_boxed && gap.iter().any(|kind| kind.ends_sentence()) && self.is_in_passing(rival) => true,
                // "3x = 12, or x = \boxed{4}", "1 ≤ x ≤ 4, or \boxed{[1, 4]}".
                _ if is_boxed
                    && (self.is_result(index) || self.is_result(rival) || !self.may_rival_box(rival, index)) =>
                {
                    true
                }
                _ if doubts(&gap) => false,
                // "Twice the 5 of Ann, or 2 * 5 = 10".
                _ if is_calculated => !follows_step && gap != [&Kind::Word(Cue::Or)],
                // "A quarter of 20, or 5", "3 dozen, or \boxed{36}".
                _ => {
                    let is_restated = is_boxed && self.noun(rival).is_some() && self.noun(rival) != self.noun(index);
                    gap.contains(&&Kind::Comma) && (is_restated || self.is_circumstance(rival))
                }
            };
            if only_leads_up {
                break;
            }
            if !self.is_denied(rival) {
                self.agree(rival, index)?;
            }
            self.spend(first - self.start_of_calculation(rival))?;
            first = self.start_of_calculation(rival);
        }
        Ok(())
    }

    /// Fails if the text goes on to deny a marked answer, or to doubt it and end on another.
    fn is_not_taken_back(&self, Claim { mark, mention: index, .. }: Claim) -> Result<(), AnswerError> {
        let end = self.mentions[index].tokens.end;
        let find = |cue: Cue| self.tokens[end..].iter().position(|token| token.kind == Kind::Word(cue));
        // After a box, "we didn't actually need" takes nothing back, nor does a second method at length.
        let counts = |&at: &usize| match self.tokens[at].kind {
            Kind::Word(Cue::Correction) if mark == Mark::Boxed => {
                !self.source[self.tokens[at].span.clone()].starts_with("actually")
                    || self.tokens[at - 1].kind == Kind::Comma
            }
            Kind::Word(Cue::Doubt) if mark == Mark::Boxed => self.tokens.len() - at <= SHORT_REMARK,
            ref kind => matches!(kind, Kind::Word(Cue::Correction | Cue::Doubt)),
        };
        let later =
            (end..self.tokens.len()).find(counts).map_or(0..0, |doubt| self.mentions_in(doubt..self.tokens.len()));
        if let Ok(other) = self.conclusion(later)
            && !self.is_in_passing(other)
            && (mark != Mark::Boxed
                || self.may_rival_box(other, index)
                    && self.noun(other).is_none_or(|noun| Some(noun) == self.noun(index)))
            && !self.is_spelled(other)
            && !(self.is_result(other) && find(Cue::Check).is_some())
        {
            self.agree(index, other)?;
        }
        for other in (index + 1..self.mentions.len()).filter(|&other| self.is_denied(other)) {
            match self.agree(index, other) {
                Ok(()) => return Err(AnswerError::Denied { text: self.excerpt(other) }),
                Err(error @ AnswerError::TooLarge { .. }) => return Err(error),
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// Fails unless two mentions say the same, as "1/2" and "50%" or "2 hours" and "120 minutes" do.
    pub(super) fn agree(&self, first: usize, second: usize) -> Result<(), AnswerError> {
        self.spend(1)?;
        let (first, second) = (first.min(second), first.max(second));
        if self.written(first) == self.written(second) && self.unit(first) == self.unit(second) {
            return Ok(());
        }
        if self.restates(&self.answer(first)?.value, &self.answer(second)?.value) {
            return Ok(());
        }
        Err(AnswerError::Hedged { first: self.excerpt(first), second: self.excerpt(second) })
    }

    fn restates(&self, first: &Value, second: &Value) -> bool {
        let rounds = |short: &Number, long: &Number| {
            long.amount.never_ends() && short.rounds(long, 1) && short.unit.zip(long.unit).is_none_or(|(a, b)| a == b)
        };
        let mut matching = Matching { rules: &Checker::new(), budget: &mut self.budget.borrow_mut() };
        first.as_number().zip(second.as_number()).is_some_and(|(a, b)| rounds(a, b) || rounds(b, a))
            || matching.same(first, second)
            || matching.same(second, first)
    }

    /// Whether a mention could be offered in place of a boxed number. A formula or a bound only leads up to it.
    fn may_rival_box(&self, rival: usize, boxed: usize) -> bool {
        let is_number =
            |index| self.answer(index).is_ok_and(|it| it.value.formula().is_some_and(|it| it.is_constant()));
        let is_boxed = self.tokens_before(rival).iter().any(|token| token.kind == Kind::BoxOpen);
        is_boxed || !self.is_bound(rival) && !self.is_unfinished(rival) && is_number(rival) && is_number(boxed)
    }

    /// Whether a number only helps to describe a method: "one can use 2 triangles", "every multiple of 6".
    fn is_in_passing(&self, index: usize) -> bool {
        let verb = self.tokens_before(index).last().map(|token| &self.source[token.span.clone()]);
        self.is_circumstance(index)
            || self.written(index) == "one"
            || matches!(verb, Some("use" | "using" | "consider" | "take" | "draw" | "count"))
    }

    /// The minutes of "2 hours, 30 minutes".
    fn is_smaller_part(&self, whole: usize, part: usize) -> bool {
        self.unit(whole).zip(self.unit(part)).is_some_and(|(whole, part)| part.is_part_of(whole))
    }

    /// What stands before a mention, back to the one before it.
    fn gap(&self, index: usize) -> Vec<&Kind> {
        let kinds = self.tokens_before(index).iter().map(|token| &token.kind);
        kinds.filter(|kind| !matches!(kind, Kind::Currency(_) | Kind::BoxOpen | Kind::BoxClose)).collect()
    }
}
