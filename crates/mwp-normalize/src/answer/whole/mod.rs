//! Reads a stretch of text as one answer, to its last token or not at all.
//!
//! Each bracket's content is reduced to a value as the bracket closes, so nothing recurses on the input's depth. That
//! content goes through fixed layers: `lists`, `relations`, `items`, `arithmetic`.

mod arithmetic;
mod idioms;
mod items;
mod latex;
mod lexer;
mod lists;
mod relations;
mod token;

use std::ops::Range;

use token::{Bracket, Piece, Token};

use super::{
    Checker,
    matching::Matching,
    value::{Shape, Value},
};
use crate::budget::Budget;

/// How deep tuples, sets and lists may nest.
const MAX_NESTING: usize = 6;

/// Where an answer stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Box,
    Prose,
}

/// The value of some bytes of a text.
pub fn read(source: &str, span: Range<usize>, place: Place, budget: &mut Budget) -> Option<Value> {
    let mut pieces = lexer::pieces(source, span, place)?;
    idioms::rewrite(&mut pieces);
    let mut reader = Reader { source, place, budget };
    match idioms::choice(&pieces) {
        Some((letter, rest)) => {
            let meaning = reader.with_both_signs(rest).unwrap_or(Value::Text(letter.clone()));
            Some(Value::Choice(letter, Box::new(meaning)))
        }
        None => {
            let (answer, has_condition) = idioms::without_frame(&pieces);
            let is_constant = |value: &Value| value.unnamed().formula().is_some_and(|formula| formula.is_constant());
            reader.with_both_signs(answer).filter(|value| !has_condition || is_constant(value))
        }
    }
}

/// The signs of a text that is not understood, without what only changes their look.
pub fn verbatim(text: &str) -> Value {
    const LOOKS: [&str; 12] = [
        r"\left",
        r"\right",
        r"\displaystyle",
        r"\text",
        r"\mathrm",
        r"\quad",
        r"\,",
        r"\;",
        r"\!",
        r"\ ",
        r"\(",
        r"\)",
    ];
    let text =
        LOOKS.iter().fold(text.replace("dfrac", "frac").replace("ldots", "dots"), |text, look| text.replace(look, ""));
    Value::Verbatim(text.trim().trim_end_matches('.').replace(|c: char| c.is_whitespace() || c == '$', ""))
}

struct Reader<'r> {
    source: &'r str,
    place: Place,
    budget: &'r mut Budget,
}

impl Reader<'_> {
    /// With `±`, the list of all the values that the signs give. They are independent, unless `∓` ties them.
    fn with_both_signs(&mut self, pieces: &[Piece]) -> Option<Value> {
        let count = |sign| pieces.iter().filter(|piece| piece.is(sign)).count();
        let choices = match (count('±'), count('∓')) {
            (0, 0) => return self.nested(pieces.iter().cloned()),
            (signs @ 2..=4, 0) => signs,
            _ => 1,
        };
        let (mut shape, mut values) = (Shape::List, Vec::new());
        for minuses in 0..1_usize << choices {
            let mut seen = 0;
            let settled = pieces.iter().map(|piece| {
                if !piece.is('±') && !piece.is('∓') {
                    return piece.clone();
                }
                let is_minus = (minuses >> (seen % choices) & 1 == 1) != piece.is('∓');
                seen += 1;
                Piece { token: Token::Sign(if is_minus { '-' } else { '+' }), ..piece.clone() }
            });
            match self.nested(settled)? {
                Value::Group(own @ (Shape::List | Shape::Set), items) => {
                    shape = own;
                    values.extend(items);
                }
                value => values.push(value),
            }
        }
        Some(Value::Group(shape, self.distinct(values)))
    }

    fn distinct(&mut self, values: Vec<Value>) -> Vec<Value> {
        let mut matching = Matching { rules: &Checker::new(), budget: self.budget };
        let mut kept = Vec::new();
        for value in values {
            if !kept.iter().any(|known| matching.same(known, &value) && matching.same(&value, known)) {
                kept.push(value);
            }
        }
        kept
    }

    fn nested(&mut self, pieces: impl Iterator<Item = Piece>) -> Option<Value> {
        // What has been read, and where in it the brackets stand that are still open.
        let (mut flat, mut open): (Vec<Piece>, Vec<(usize, Bracket)>) = (Vec::new(), Vec::new());
        for mut piece in pieces {
            self.budget.spend(16).ok()?;
            if piece.is('|') {
                let closes =
                    matches!(open.last(), Some((_, Bracket::Bar))) && flat.last().is_some_and(Piece::ends_operand);
                piece.token = if closes { Token::Close(Bracket::Bar) } else { Token::Open(Bracket::Bar) };
            }
            match piece.token {
                Token::Open(bracket) => open.push((flat.len(), bracket)),
                Token::Close(closer) => {
                    let (start, opener) = open.pop()?;
                    let value = self.bracketed(opener, closer, &flat[start + 1..])?;
                    is_shallow(&value, MAX_NESTING).then_some(())?;
                    flat.truncate(start + 1);
                    let Piece { span, is_spaced, .. } = flat.pop()?;
                    piece = Piece { token: Token::Group(opener, value), span: span.start..piece.span.end, is_spaced };
                }
                _ => {}
            }
            flat.push(piece);
        }
        open.is_empty().then(|| self.list(&flat))?
    }

    fn written(&self, pieces: &[Piece]) -> &str {
        &self.source[span(pieces)]
    }
}

fn span(pieces: &[Piece]) -> Range<usize> {
    pieces.first().zip(pieces.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

fn is_shallow(value: &Value, levels: usize) -> bool {
    value.parts().into_iter().all(|part| levels > 0 && is_shallow(part, levels - 1))
}
