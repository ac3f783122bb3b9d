//! Formulas over a story's letters.

use itertools::Itertools;
use mwp_normalize::{Expr, Node, Op};

use super::numbers::{self, Declaration, Letters};

pub fn formula(text: &str, declarations: &[Declaration]) -> Result<Expr, String> {
    let quantity =
        |c: char| numbers::letter(&c.to_string()).map_or(c.to_string(), |letter| format!("(n{})", letter + 1));
    let word = |run: String| {
        if Op::called(&run).is_some() || run == "sqrt" { run } else { run.chars().map(quantity).join("") }
    };
    let runs = text.chars().chunk_by(char::is_ascii_alphabetic);
    let faulty = || format!("{:?} is not a formula over declared letters", text.trim());
    let formula: Expr = runs
        .into_iter()
        .map(|(_, run)| word(run.collect()))
        .join("")
        .replace(',', ", ")
        .parse()
        .map_err(|_| faulty())?;
    let known = declared(declarations);
    let is_known = |node: &Node| match node {
        Node::Quantity(index) => known.iter().contains(index),
        node => matches!(node, Node::Number(_) | Node::Op(_)),
    };
    if formula.nodes().iter().all(is_known) { Ok(formula) } else { Err(faulty()) }
}

pub fn letter(name: &str) -> Result<usize, String> {
    numbers::letter(name).ok_or_else(|| format!("a number is named by one small letter, not {name:?}"))
}

pub fn declared(declarations: &[Declaration]) -> Letters {
    Letters::of(declarations.iter().flat_map(Declaration::letters).copied())
}
