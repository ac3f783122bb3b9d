//! Prefix and postfix notation: tokens with spaces between them, and binary operators only.

use std::ops::Range;

use super::lexer::{Lexer, Token, fold};
use crate::{Expr, Node, Op, ParseError, ParseErrorKind as Kind, budget::Budget};

pub(super) fn postfix(text: &str) -> Result<Expr, ParseError> {
    let (nodes, spans): (Vec<_>, Vec<_>) = tokens(text)?.into_iter().unzip();
    Expr::from_postfix(nodes).map_err(|error| {
        ParseError::new(error.kind().clone(), spans.get(error.span().start).cloned().unwrap_or_default())
    })
}

pub(super) fn prefix(text: &str) -> Result<Expr, ParseError> {
    let mut output = Vec::new();
    // The operators that still need operands, and whether each has its first.
    let mut open: Vec<(Node, Range<usize>, bool)> = Vec::new();
    for (node, span) in tokens(text)? {
        if open.is_empty() && !output.is_empty() {
            return Err(ParseError::new(Kind::MissingOperator, span));
        }
        if matches!(node, Node::Op(_)) {
            open.push((node, span, false));
            continue;
        }
        output.push(node);
        while let Some((operator, ..)) = open.pop_if(|(.., has_first)| std::mem::replace(has_first, true)) {
            output.push(operator);
        }
    }
    match open.pop() {
        Some((_, span, _)) => Err(ParseError::new(Kind::MissingOperand, span)),
        None => Expr::from_postfix(output),
    }
}

fn tokens(text: &str) -> Result<Vec<(Node, Range<usize>)>, ParseError> {
    let mut budget = Budget::new();
    let read = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let span = start..start + word.len();
        node(word, &mut budget).map(|node| (node, span.clone())).map_err(|kind| ParseError::new(kind, span))
    };
    text.split(|c| fold(c).is_whitespace()).filter(|word| !word.is_empty()).map(read).collect()
}

/// One token. A number may have a sign, and be a fraction or a percentage.
pub(super) fn node(word: &str, budget: &mut Budget) -> Result<Node, Kind> {
    let mut lexer = Lexer::new(word, budget);
    let mut parts = Vec::new();
    while let Some((token, _)) = lexer.next().map_err(|error| error.kind().clone())? {
        parts.push(token);
    }
    let (is_negative, unsigned) = match parts.as_slice() {
        [Token::Op(op)] => return Ok(Node::Op(*op)),
        [Token::Call(op), Token::Close(')')] => return Ok(Node::Op(*op)),
        [Token::Leaf(leaf)] => return Ok(leaf.clone()),
        [Token::Op(sign @ (Op::Add | Op::Sub)), unsigned @ ..] => (*sign == Op::Sub, unsigned),
        unsigned => (false, unsigned),
    };
    let (above, below) = match unsigned {
        [Token::Leaf(Node::Number(number))] => (number.clone(), 1.into()),
        [Token::Leaf(Node::Number(number)), Token::Per(divisor)] => (number.clone(), (*divisor).into()),
        [Token::Leaf(Node::Number(above)), Token::Op(Op::Div), Token::Leaf(Node::Number(below))] => {
            (above.clone(), below.clone())
        }
        [Token::Fraction(above, below)] => ((*above).into(), (*below).into()),
        _ => return Err(Kind::InvalidToken),
    };
    let magnitude = budget.apply(Op::Div, &above, &below).map_err(|_| Kind::InvalidNumber)?;
    Ok(Node::Number(if is_negative { -magnitude } else { magnitude }))
}
