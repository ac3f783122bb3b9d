//! Whether a text commits to the answer that was picked from it.

use super::{
    Text,
    claim::{Claim, Mark},
    context::{Link, doubts},
};
use crate::answer::{
    AnswerError,
    lex::{Cue, Kind},
};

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
                Mark::Boxed => false,
            };
            if !is_withdrawn {
                self.agree(claim.mention, chosen.mention)?;
                self.stands(claim.mention, claim.mark == Mark::Boxed)?;
            }
        }
        self.is_not_taken_back(chosen.mention)?;
        Ok(Some(chosen))
    }

    /// Fails if the words around a mention deny it, leave it unfinished or offer another value beside it.
    pub(super) fn stands(&self, index: usize, is_boxed: bool) -> Result<(), AnswerError> {
        if self.is_denied(index) || !is_boxed && self.is_bound(index) {
            return Err(AnswerError::Denied { text: self.excerpt(index) });
        }
        if self.is_unfinished(index) {
            return Err(AnswerError::Unfinished { text: self.excerpt(index) });
        }
        // "5 = 6" is a list in disguise.
        if self.start_of_calculation(index) + 1 == index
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
    fn is_not_taken_back(&self, index: usize) -> Result<(), AnswerError> {
        let end = self.mentions[index].tokens.end;
        let find = |cue: Cue| self.tokens[end..].iter().position(|token| token.kind == Kind::Word(cue));
        let doubt = find(Cue::Correction).into_iter().chain(find(Cue::Doubt)).min();
        let later = doubt.map_or(0..0, |doubt| self.mentions_in(end + doubt..self.tokens.len()));
        if let Ok(other) = self.conclusion(later)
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
        if self.answer(first)?.restates(&self.answer(second)?) {
            return Ok(());
        }
        Err(AnswerError::Hedged { first: self.excerpt(first), second: self.excerpt(second) })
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
