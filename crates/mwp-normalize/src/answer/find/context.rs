//! What the words around a mention make of it.

use super::Text;
use crate::answer::lex::{Cue, Kind, Token};

/// Mentions with more tokens than this between them have nothing to do with each other.
const REACH: usize = 16;

/// How a mention is tied to the next one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// "9 pens − 4 pens"
    Operator,
    /// "9 − 4 = 5"
    Equals,
    /// "5 or 6", "5, maybe 6"
    Alternative,
    /// "5, 6", "5 to 6", "5 remainder 6"
    List,
}

impl Text<'_> {
    /// The link between mention `left` and the next.
    pub(super) fn link(&self, left: usize) -> Option<Link> {
        let (first, second) = (&self.mentions[left], self.mentions.get(left + 1)?);
        let gap = Some(&self.tokens[first.tokens.end..second.tokens.start]).filter(|gap| gap.len() <= REACH)?;
        let gap: Vec<&Kind> = significant(gap.iter()).collect();
        let same_sentence = first.sentence == second.sentence;
        let names_quantity = |kinds: &[&Kind]| {
            kinds.len() <= 6
                && kinds.iter().all(|kind| {
                    kind.is_noun()
                        || matches!(kind, Kind::Op(_) | Kind::Symbol(_) | Kind::Aside | Kind::Newline)
                        || matches!(kind, Kind::Word(Cue::Preposition | Cue::Filler | Cue::Is))
                })
        };
        let is_calculation = first.has(&self.tokens, |kind| matches!(kind, Kind::Op('*' | '+')));
        match gap.as_slice() {
            [words @ .., Kind::Equals | Kind::Approximately] if names_quantity(words) => Some(Link::Equals),
            [Kind::Word(Cue::Is)] if is_calculation => Some(Link::Equals),
            [words @ .., Kind::Op(_)] | [words @ .., Kind::Op(_), Kind::Aside]
                if same_sentence && names_quantity(words) =>
            {
                Some(Link::Operator)
            }
            [Kind::Word(Cue::Preposition)]
                if first.has(&self.tokens, |kind| *kind == Kind::Percent)
                    && self.after(left + 1).next() == Some(&Kind::Equals) =>
            {
                Some(Link::Operator)
            }
            _ if is_alternative(&gap) => Some(Link::Alternative),
            _ if same_sentence => self.is_list(left, &gap).then_some(Link::List),
            _ => (self.stands_alone(left + 1)
                && self.ends_sentence(left)
                && gap.iter().all(|kind| kind.ends_sentence())
                && (self.stands_alone(left) || !self.is_result(left)))
            .then_some(Link::List),
        }
    }

    fn is_list(&self, left: usize, gap: &[&Kind]) -> bool {
        let joins = |kinds: &[&Kind]| {
            let kinds = if let [kinds @ .., Kind::Symbol(_), Kind::Equals] = kinds { kinds } else { kinds };
            kinds.iter().all(|kind| matches!(kind, Kind::Comma | Kind::Word(Cue::And | Cue::To)))
        };
        let family = |index: usize| self.mentions[index].unit(&self.tokens).map(|unit| unit.family);
        let is_second_half = matches!(self.tokens_before(left + 1), [.., word]
            if matches!(&self.source[word.span.clone()], "R" | "r" | "remainder" | "余" | "over" | "比"));
        match gap {
            [_] if is_second_half && self.ends_sentence(left + 1) => true,
            // "2 $10 bills", "12 200-page books"
            [] => {
                let start = self.mentions[left + 1].tokens.start;
                let is_price =
                    matches!(self.tokens[start - 1].kind, Kind::Currency(_)) && self.noun(left + 1).is_some();
                !is_price && !self.is_modifier(left + 1)
            }
            [noun, rest @ ..] if noun.is_noun() => {
                let measures_same = family(left).is_some() && family(left) == family(left + 1);
                let counts_same = !rest.is_empty() && self.noun(left) == self.noun(left + 1);
                joins(rest) && (measures_same || counts_same || rest.contains(&&Kind::Word(Cue::And)))
            }
            _ => joins(gap),
        }
    }

    /// The significant tokens before a mention, nearest first.
    pub(super) fn before(&self, index: usize) -> impl Iterator<Item = &Kind> {
        significant(self.tokens[..self.mentions[index].tokens.start].iter().rev().take(REACH))
    }

    pub(super) fn after(&self, index: usize) -> impl Iterator<Item = &Kind> {
        significant(self.tokens[self.mentions[index].tokens.end..].iter().take(REACH))
    }

    /// The token after a mention, or after its box.
    pub(super) fn follower(&self, index: usize) -> Option<&Token> {
        self.tokens[self.mentions[index].tokens.end..].iter().take(2).find(|token| token.kind != Kind::BoxClose)
    }

    pub(super) fn noun(&self, index: usize) -> Option<&str> {
        self.follower(index).filter(|token| token.kind.is_noun()).map(|token| &self.source[token.span.clone()])
    }

    fn ends_sentence(&self, index: usize) -> bool {
        self.after(index).next().is_none_or(Kind::ends_sentence)
    }

    fn stands_alone(&self, index: usize) -> bool {
        self.before(index).next().is_none_or(Kind::ends_sentence) && self.ends_sentence(index)
    }

    /// "= 48", or the 48 of "12 times 4 is 48".
    pub(super) fn is_result(&self, index: usize) -> bool {
        match self.before(index).next() {
            Some(Kind::Equals | Kind::Approximately) => true,
            Some(Kind::Word(Cue::Is)) => index > 0 && self.link(index - 1) == Some(Link::Equals),
            _ => false,
        }
    }

    /// The 9 of "at x = 9" or "for which g(x) = 9".
    pub(super) fn is_condition(&self, index: usize) -> bool {
        let before = &self.tokens[..self.mentions[index].tokens.start];
        let [left @ .., Token { kind: Kind::Equals, .. }] = before else { return false };
        let length = left.iter().rev().take(REACH).take_while(|token| token.kind.is_mathematics()).count();
        let (words, side) = left.split_at(left.len() - length);
        let opens_condition = |word: &Token| {
            let text = &self.source[word.span.clone()];
            [
                "at",
                "when",
                "if",
                "for",
                "where",
                "which",
                "with",
                "satisfy",
                "satisfies",
                "satisfying",
                "当",
                "若",
                "时",
            ]
            .iter()
            .any(|opener| text.eq_ignore_ascii_case(opener))
        };
        side.iter().any(|token| matches!(token.kind, Kind::Symbol(_))) && words.last().is_some_and(opens_condition)
    }

    /// "an 8-hour day"
    fn is_modifier(&self, index: usize) -> bool {
        matches!(&self.tokens[self.mentions[index].tokens.end..],
            [Token { kind: Kind::Op('-'), spaced: false, .. }, Token { kind, spaced: false, .. }, ..] if kind.is_noun())
    }

    /// Whether the mention describes the setting and not the outcome: "in 5 days", "for all 4 boxes".
    pub(super) fn is_circumstance(&self, index: usize) -> bool {
        let start = self.mentions[index].tokens.start;
        let words = self.tokens[..start].iter().rev().filter(|token| !matches!(token.kind, Kind::Currency(_))).take(4);
        let mut words = words.map(|token| (&token.kind, &self.source[token.span.clone()]));
        let is_determiner = |word: &str| {
            matches!(word, "the" | "all" | "those" | "these" | "his" | "her" | "their" | "a" | "an" | "first" | "last")
        };
        let has_determiner = words.clone().next().is_some_and(|(_, word)| is_determiner(word));
        let has_preposition = match words.find(|(_, word)| !is_determiner(word)) {
            Some((Kind::Word(Cue::Preposition), "of")) => !words.next().is_some_and(|(_, word)| names_outcome(word)),
            Some((Kind::Word(Cue::Preposition), "with")) => {
                !words.next().is_some_and(|(_, word)| matches!(word, "left" | "up"))
            }
            Some((Kind::Word(Cue::Preposition), "in")) => {
                !words.next().is_some_and(|(_, word)| matches!(word, "resulting" | "results" | "result"))
            }
            Some((Kind::Word(Cue::Other), verb)) if verb.ends_with("ing") => {
                words.next().is_some_and(|(_, word)| word == "after")
            }
            Some((kind, _)) => matches!(kind, Kind::Word(Cue::Preposition | Cue::If)),
            None => false,
        };
        let is_precision = matches!(self.noun(index), Some("decimal" | "significant" | "位"));
        has_determiner || has_preposition || is_precision || self.is_modifier(index)
    }

    /// "not 5", "I don't think the answer is 5", "if the answer is 5", "5 is wrong".
    pub(super) fn is_denied(&self, index: usize) -> bool {
        let (mut past_verb, mut past_subject) = (false, false);
        for kind in self.before(index) {
            match kind {
                // "Those who do not is 5" denies nothing.
                Kind::Word(Cue::Not | Cue::Wrong) if past_subject || !past_verb => return true,
                Kind::Word(Cue::If) if past_subject => return true,
                Kind::Word(Cue::Is) | Kind::Colon | Kind::Equals => past_verb = true,
                Kind::Word(Cue::Answer | Cue::Filler) | Kind::Symbol(_) => past_subject = past_verb,
                Kind::Word(Cue::Final | Cue::Right | Cue::To | Cue::Modal) => {}
                _ => break,
            }
        }
        let mut after = self.after(index).skip_while(|kind| kind.is_noun()).filter(|kind| {
            !kind.ends_sentence()
                && !matches!(kind, Kind::Comma | Kind::Word(Cue::Filler | Cue::Is | Cue::Final | Cue::Correction))
        });
        match after.next() {
            Some(Kind::Word(Cue::Wrong)) => {
                !after.next().is_some_and(|kind| kind.is_noun() || *kind == Kind::Word(Cue::Answer))
                    && self.after(index).take(6).any(|kind| *kind == Kind::Word(Cue::Is))
            }
            Some(Kind::Word(Cue::Not)) => matches!(after.next(), Some(Kind::Word(Cue::Right | Cue::Answer))),
            _ => false,
        }
    }

    /// "more than 5", "x < 5", "5 or more". "Needs at least 5 buses" states a value, and "at least 5" alone none.
    pub(super) fn is_bound(&self, index: usize) -> bool {
        let mut before = self.before(index).skip_while(|kind| {
            matches!(kind, Kind::Word(Cue::Filler | Cue::Or | Cue::To | Cue::Preposition) | Kind::Equals)
        });
        let bounded_before = match before.next() {
            Some(Kind::Compare) => true,
            Some(Kind::Word(Cue::Than)) => !self.is_result(index),
            Some(Kind::Word(Cue::Limit)) => {
                !self.is_result(index)
                    && !before.find(|kind| **kind != Kind::Word(Cue::Preposition)).is_some_and(Kind::is_noun)
            }
            _ => false,
        };
        let bounded_after = match &self.tokens[self.mentions[index].tokens.end..] {
            [Token { kind: Kind::Compare, .. }, ..] => true,
            [Token { kind: Kind::Word(Cue::Or), .. }, next, ..] => {
                matches!(&self.source[next.span.clone()], "more" | "less" | "fewer" | "greater" | "higher" | "lower")
            }
            _ => false,
        };
        bounded_before || bounded_after
    }

    /// "5 +", or the 20 of "2x = 20".
    pub(super) fn is_unfinished(&self, index: usize) -> bool {
        let mut after = self.after(index);
        let trails_off = matches!(after.next(), Some(Kind::Op('+' | '-' | '/' | '^')))
            && after.next().is_none_or(Kind::ends_sentence);
        let is_unsolved = index > 0 && {
            let left = &self.mentions[index - 1];
            left.tokens.end + 2 >= self.mentions[index].tokens.start
                && self.tokens[left.tokens.end].kind == Kind::Equals
                && left.has(&self.tokens, |kind| matches!(kind, Kind::Symbol(_)))
                && !self.is_result(index - 1)
                && self.tokens[left.tokens.end + 1].kind != Kind::BoxOpen
        };
        let is_operand = |left: Option<usize>| left.and_then(|left| self.link(left)) == Some(Link::Operator);
        trails_off || is_unsolved || is_operand(Some(index)) || is_operand(index.checked_sub(1))
    }
}

fn significant<'t>(tokens: impl Iterator<Item = &'t Token>) -> impl Iterator<Item = &'t Kind> {
    tokens.map(|token| &token.kind).filter(|kind| !matches!(kind, Kind::Currency(_) | Kind::BoxOpen | Kind::BoxClose))
}

fn names_outcome(word: &str) -> bool {
    matches!(
        word,
        "total" | "sum" | "average" | "maximum" | "minimum" | "profit" | "loss" | "cost" | "speed" | "difference"
    )
}

/// Whether the words before a number doubt it: "maybe", "could also be".
pub fn doubts(kinds: &[&Kind]) -> bool {
    let fillers = kinds.iter().rev().take_while(|kind| ***kind == Kind::Word(Cue::Filler)).count();
    kinds.contains(&&Kind::Word(Cue::Doubt))
        || fillers > 0 && kinds.iter().rev().nth(fillers) == Some(&&Kind::Word(Cue::Modal))
}

fn is_alternative(gap: &[&Kind]) -> bool {
    let clause = gap.rsplit(|kind| kind.ends_sentence()).find(|clause| !clause.is_empty()).unwrap_or_default();
    // In "12 like tea or coffee out of 30" the choice is not between numbers.
    let offers_choice = gap.iter().rposition(|kind| **kind == Kind::Word(Cue::Or)).is_some_and(|or| {
        gap[or + 1..].iter().filter(|kind| kind.is_noun()).count() <= 1
            && !gap[or + 1..].iter().any(|kind| matches!(kind, Kind::Stop | Kind::Word(Cue::Preposition | Cue::So)))
    });
    let has_cases = matches!(gap, [Kind::Word(Cue::If), .., Kind::Comma | Kind::Word(Cue::And)]);
    offers_choice || has_cases || doubts(clause)
}
