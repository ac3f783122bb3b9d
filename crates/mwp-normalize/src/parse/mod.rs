//! Text to expressions.

mod collect;
mod equation;
mod infix;
mod lexer;
mod polish;

pub(crate) use lexer::is_run_of_letters;

use crate::{Expr, Node, Notation, ParseError, ParseErrorKind, budget::Budget};

pub(crate) fn expression(text: &str, notation: Notation) -> Result<Expr, ParseError> {
    if text.len() > Expr::MAX_TEXT_BYTES {
        return Err(ParseError::new(
            ParseErrorKind::TooLong,
            text.floor_char_boundary(Expr::MAX_TEXT_BYTES)..text.len(),
        ));
    }
    if text.trim().is_empty() {
        return Err(ParseError::new(ParseErrorKind::Empty, 0..text.len()));
    }
    match notation {
        Notation::Infix => infix::parse(text),
        Notation::Prefix => polish::prefix(text),
        Notation::Postfix => polish::postfix(text),
    }
}

pub(crate) fn node(token: &str) -> Result<Node, ParseError> {
    polish::node(token, &mut Budget::new()).map_err(|kind| ParseError::new(kind, 0..token.len()))
}
