use mwp_normalize::{EvalError, NormalizeError};

use crate::expr;

/// Every test of equivalence gives this verdict.
#[track_caller]
fn check(a: &str, b: &str, same: bool) {
    let (a, b) = (expr(a), expr(b));
    assert_eq!(a.is_equivalent_to(&b), Ok(same), "keys of {a} and {b}");
    assert_eq!(a.canonical().unwrap() == b.canonical().unwrap(), same, "trees of {a} and {b}");
    assert_eq!(a.fingerprint(3).unwrap() == b.fingerprint(3).unwrap(), same, "fingerprints of {a} and {b}");
}

#[test]
fn these_are_the_same() {
    for (a, b) in [
        ("(a + b) * c", "c*b + a*c"),
        ("(a^2 - b^2) / (a - b)", "a + b"),
        ("(a^3 + b^3 + c^3 - 3a*b*c) / (a + b + c)", "a^2 + b^2 + c^2 - a*b - b*c - c*a"),
        ("1 / (1/a + 1/b)", "a*b / (a + b)"),
        ("a^-2 * a^3", "a"),
        ("a^0", "b / b"),
        ("0.1a + 20% * a", "3a / 10"),
        ("a^(b / b + 1)", "a * a"),
        ("(a + b)^(c + d)", "(b + a)^(d + c)"),
        ("a^0.5 * a^(1/2)", "(a^0.5)^2"),
        ("(a / a)^b", "1"),
        ("4^0.5 * a", "a + a"),
    ] {
        check(a, b, true);
    }
}

#[test]
fn these_differ() {
    for (a, b) in [
        ("a - b", "b - a"),
        ("a / b / c", "a / (b / c)"),
        ("(a + b)^2", "a^2 + b^2"),
        ("a", "A"),
        ("n1", "n01"),
        ("pi", "3.14"),
        ("a + 10^-40", "a"),
        ("a * 2^61", "a"),
        ("(a^2)^0.5", "a"),
        ("a^b", "b^a"),
        ("√2 + √3", "√5"),
        ("√a * √b", "√(a + b)"),
        ("floor(a / 2)", "a / 2"),
        ("2^a", "a^2"),
    ] {
        check(a, b, false);
    }
}

#[test]
fn the_published_cases_hold() {
    for line in include_str!("../../../../datasets/cases/equivalences.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let [a, b] = ["a", "b"].map(|side| expr(case[side].as_str().unwrap()));
        assert_eq!(a.is_equivalent_to(&b).unwrap(), case["equivalent"], "{line}");
    }
}

#[test]
fn the_laws_of_roots_and_powers_reach_past_keys() {
    for (a, b) in [
        ("a^b * a^c", "a^(b + c)"),
        ("4^x", "2^(2x)"),
        ("6^x", "2^x * 3^x"),
        ("1 / (√2 - 1)", "√2 + 1"),
        ("√(3 + 2√2)", "1 + √2"),
        ("√(4x + 4)", "2√(x + 1)"),
        ("√x * √x", "x"),
        ("root(16, 3)", "2 * 2^(1/3)"),
    ] {
        assert_ne!(expr(a).key(), expr(b).key());
        assert_eq!(expr(a).is_equivalent_to(&expr(b)), Ok(true), "{a} and {b}");
    }
}

#[test]
fn what_is_not_shown_to_differ_is_not_said_to() {
    for (a, b) in
        [("min(a, b) + max(a, b)", "a + b"), ("√(a^2)", "max(a, -a)"), ("√(ab)", "√a * √b"), ("√2", "√2 + 10^-40")]
    {
        assert_eq!(expr(a).compare(&expr(b)), Err(mwp_normalize::NormalizeError::Undecided), "{a} and {b}");
    }
}

#[test]
fn undefined_everywhere_is_an_error() {
    for (text, cause) in [
        ("a / (b - b)", EvalError::DivisionByZero),
        ("0 * (1 / ((a + b)^2 - a^2 - 2a*b - b^2))", EvalError::DivisionByZero),
        ("(a - a)^-1", EvalError::DivisionByZero),
        ("(a - a)^0", EvalError::ZeroToZero),
    ] {
        let error = Some(NormalizeError::Undefined(cause));
        assert_eq!(expr(text).key().err(), error, "{text}");
        assert_eq!(expr(text).canonical().err(), error, "{text}");
        assert_eq!(expr(text).fingerprint(0).err(), error, "{text}");
    }
}

/// Users store keys, so these texts may never change.
#[test]
fn keys_are_the_same_in_every_release() {
    for (text, key) in [
        ("a - a", "0"),
        ("-0.75", "-3/4"),
        ("pi * b * a * n10 * n2", "n2*n10*a*b*pi"),
        ("(1 + n1/2 - n2)^2", "1+n1+1/4*n1^2-2*n2-n1*n2+n2^2"),
        ("n1 / (4 - 6 n2)", "(-1/2*n1)/(-2+3*n2)"),
        ("2^0.5 * (b + a)^(1/c)", "((2)^(1/2))*((a+b)^((1)/(c)))"),
    ] {
        assert_eq!(expr(text).key().unwrap().as_str(), key);
    }
}

#[test]
fn what_is_too_large_for_a_key_is_compared_by_fingerprint() {
    let verdict = |a, b| expr(a).compare(&expr(b)).map(|found| (found.is_equivalent(), found.is_exact()));
    assert_eq!(verdict("a + b", "b + a"), Ok((true, true)));
    assert_eq!(verdict("(a + b + c)^500 * (a - b)^500", "(a^2 - b^2 + a*c - b*c)^500"), Ok((true, false)));
    assert_eq!(verdict("(a + b + c)^500", "(a + b + c)^500 + 1"), Ok((false, false)));
    assert_eq!(verdict("4^(10^9)", "2^(2 * 10^9)"), Ok((true, false)));
    assert_ne!(expr("a").fingerprint(1), expr("a").fingerprint(2));
}

#[test]
fn the_weaker_test_allows_only_order_and_brackets() {
    for (a, b, same) in [
        ("3 + (4 + 5)", "5 + 4 + 3", true),
        ("a - (b - c)", "c + a - b", true),
        ("a / (b / c)", "c * a / b", true),
        ("(a + b)^(c * d)", "(b + a)^(d * c)", true),
        ("3 * 4", "2 * 6", false),
        ("a + a", "2a", false),
        ("a + b - b", "a", false),
        ("a - b", "b - a", false),
        ("a^b", "b^a", false),
    ] {
        assert_eq!(expr(a).is_rearrangement_of(&expr(b)), same, "{a} and {b}");
    }
}
