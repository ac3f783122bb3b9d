//! An equation becomes the expression for its unknown, over the same numbers.

use crate::{Expr, Node, Op, ParseErrorKind as Kind, tree::Forest};

pub(super) fn solve(left: Expr, right: Expr) -> Result<Expr, Kind> {
    let defines =
        |name: &Expr, value: &Expr| matches!(name.nodes(), [name @ Node::Symbol(_)] if !value.nodes().contains(name));
    if defines(&left, &right) {
        return Ok(right);
    }
    if defines(&right, &left) {
        return Ok(left);
    }
    let unknown = the_unknown(&left, &right)?;
    match (left.nodes().contains(unknown), right.nodes().contains(unknown)) {
        (true, false) => isolate(&left, &right, unknown),
        (false, true) => isolate(&right, &left, unknown),
        _ => None,
    }
    .ok_or(Kind::NotLinear)
}

/// The only name, or `x` among several.
fn the_unknown<'a>(left: &'a Expr, right: &'a Expr) -> Result<&'a Node, Kind> {
    let names = || left.nodes().iter().chain(right.nodes()).filter(|node| matches!(node, Node::Symbol(_)));
    let only = names().next().filter(|first| names().all(|name| name == *first));
    only.or_else(|| names().find(|name| **name == Node::named("x"))).ok_or(Kind::NoSingleUnknown)
}

/// Undoes one operator after another, as a pupil would, if the unknown stands once and in no power.
fn isolate(side: &Expr, value: &Expr, unknown: &Node) -> Option<Expr> {
    let mut places = (0..side.nodes().len()).filter(|&at| side.nodes()[at] == *unknown);
    let place = places.next().filter(|_| places.next().is_none())?;
    let (mut forest, mut rest) = Forest::of(side);
    let mut value = forest.add(value);
    while let Some((op, left, right)) = forest.split(rest) {
        let is_left = place <= left;
        let (inner, known) = if is_left { (left, right) } else { (right, left) };
        value = match (op, is_left) {
            (Op::Add, _) => forest.branch(Op::Sub, value, known),
            (Op::Mul, _) => forest.branch(Op::Div, value, known),
            (Op::Sub, true) => forest.branch(Op::Add, value, known),
            (Op::Div, true) => forest.branch(Op::Mul, value, known),
            (Op::Sub | Op::Div, false) => forest.branch(op, known, value),
            (Op::Pow, _) => return None,
        };
        rest = inner;
    }
    Some(forest.expr(value))
}
