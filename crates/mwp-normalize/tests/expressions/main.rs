//! What the crate promises of expressions.

mod calls_have_school_values;
mod canonical_forms_are_unique;
mod equivalence_is_exact;
mod invariants;
mod odd_text_keeps_the_invariants;
mod papers_are_reproduced;
mod random_trees_keep_their_meaning;
mod spellings_are_read;
mod values_are_exact;
mod work_is_bounded;

use mwp_normalize::{Expr, Node, Notation, Op, Rational};
use proptest::test_runner::{Config, RngSeed};

const ARITHMETIC: &[Op] = &[Op::Add, Op::Sub, Op::Mul, Op::Div];

#[track_caller]
fn expr(text: &str) -> Expr {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[track_caller]
fn postfix(text: &str) -> Expr {
    Expr::parse(text, Notation::Postfix).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn numbers(values: &[i64]) -> Vec<Rational> {
    values.iter().map(|&value| value.into()).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The value in floating point, which shares no arithmetic with the crate.
fn float_value(expr: &Expr, quantities: &[f64]) -> f64 {
    let mut stack: Vec<f64> = Vec::new();
    for node in expr.nodes() {
        let value = match node {
            Node::Quantity(index) => quantities[*index],
            Node::Number(number) => number.to_f64(),
            Node::Pi => std::f64::consts::PI,
            Node::Op(op) => match (stack.pop().unwrap(), stack.pop().unwrap(), op) {
                (right, left, Op::Add) => left + right,
                (right, left, Op::Sub) => left - right,
                (right, left, Op::Mul) => left * right,
                (right, left, Op::Div) => left / right,
                (right, left, _) => left.powf(right),
            },
            other => panic!("{other} has no value"),
        };
        stack.push(value);
    }
    stack[0]
}
