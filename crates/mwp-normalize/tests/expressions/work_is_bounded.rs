//! Huge inputs end in a result or a refusal, on a stack too small for recursion over them.

use mwp_normalize::{EvalError, Expr, NormalizeError, Notation, ParseErrorKind as Kind, Rational, Rules};

use crate::expr;

const MANY: usize = 100_000;

fn joined(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (1..=count).map(part).collect::<Vec<_>>().join(separator)
}

fn nested(before: &str, core: &str, after: &str) -> Expr {
    expr(&format!("{}{core}{}", before.repeat(MANY), after.repeat(MANY)))
}

fn refusal(text: &str) -> Kind {
    text.parse::<Expr>().unwrap_err().kind().clone()
}

/// Runs everything that takes an expression, and gives the canonical tree.
fn survive(expr: &Expr) -> Result<Expr, NormalizeError> {
    let everything = || {
        for notation in [Notation::Infix, Notation::Prefix] {
            assert!(Expr::parse(&expr.to_string_in(notation), notation).as_ref() == Ok(expr));
        }
        assert!(expr.is_rearrangement_of(expr));
        _ = (expr.calculate(&[]), expr.fingerprint(0), expr.normalize(Rules::MATH_EN), expr.spell_out(&[]));
        expr.canonical()
    };
    let small_stack = std::thread::Builder::new().stack_size(1 << 20);
    std::thread::scope(|scope| small_stack.spawn_scoped(scope, everything).unwrap().join().unwrap())
}

#[test]
fn nested_brackets() {
    assert_eq!(survive(&nested("(", "7", ")")), Ok(expr("7")));
    assert_eq!(survive(&nested("1+(", "a", ")")), Ok(expr("a + 100000")));
    assert_eq!(survive(&nested("-", "a", "")), Ok(expr("a")));
    assert_eq!(survive(&nested("a*(1+", "b", ")")), Err(NormalizeError::TooLarge));
    assert_eq!(refusal(&"(".repeat(MANY)), Kind::MissingOperand);
}

#[test]
fn long_sums() {
    assert_eq!(survive(&expr(&joined(MANY, "+", |at| at.to_string()))), Ok(expr("5000050000")));
    let quantities = expr(&joined(MANY, "+", |at| format!("n{at}")));
    assert!(survive(&quantities) == Ok(quantities));
    let harmonic = expr(&joined(MANY, "+", |at| format!("1/{at}")));
    assert_eq!(survive(&harmonic), Err(NormalizeError::TooLarge));
}

#[test]
fn towers() {
    assert_eq!(expr("9^9^9^9").calculate(&[]), Err(EvalError::TooLarge));
    for tower in [expr("9^9^9^9"), expr("(a + 1)^9^9"), nested("a^", "a", ""), nested("√", "2", "")] {
        assert_eq!(survive(&tower), Err(NormalizeError::TooLarge));
    }
}

#[test]
fn products_of_sums() {
    let product = expr(&joined(40, "*", |at| format!("(a{at} + b{at})")));
    assert_eq!(survive(&product), Err(NormalizeError::TooLarge));
    let reversed = expr(&joined(40, "*", |at| format!("(b{0} + a{0})", 41 - at)));
    assert!(product.compare(&reversed).unwrap().is_equivalent());
}

/// The first two are the slowest inputs that fuzzing found. The third has a key unless reducing fractions is paid for.
#[test]
fn powers_with_growing_denominators() {
    for text in ["3/(((n0 - 0.25)^8)^8)^8", "(((1/2an1+b)(n1^8))^8^9)^8", "(a - 1/3)^300"] {
        assert_eq!(expr(text).key(), Err(NormalizeError::TooLarge), "{text}");
    }
    assert!(expr("(1 + r/100)^60").canonical().is_ok());
}

#[test]
fn long_numbers() {
    let longest = "9".repeat(Rational::MAX_DIGITS);
    assert_eq!(expr(&longest).evaluate(&[]).unwrap().to_string(), longest);
    assert_eq!(refusal(&"7".repeat(1_000_000)), Kind::NumberTooLarge);
    assert_eq!(refusal(&format!("0.{}", "7".repeat(1_000_000))), Kind::NumberTooLarge);
    assert_eq!(refusal(&joined(MANY, "+", |_| "1e9999".into())), Kind::TooManyDigits);
    assert_eq!(expr(&joined(MANY, "+", |_| "7^9999".into())).evaluate(&[]), Err(EvalError::TooMuchWork));
}

#[test]
fn costly_steps_are_not_repeated_for_free() {
    assert!(expr(&joined(MANY, "+", |_| "7^9000*7^9000".into())).fingerprint(0).is_ok());
    assert_eq!(
        expr(&joined(300, "+", |_| format!("1{}", "%".repeat(4000)))).evaluate(&[]),
        Err(EvalError::TooMuchWork)
    );
}

#[test]
fn long_texts_and_equations() {
    assert_eq!(refusal(&"１".repeat(Expr::MAX_TEXT_BYTES)), Kind::TooLong);
    assert_eq!(expr(&format!("x{} = 0", "+1".repeat(MANY))).evaluate(&[]), Ok((-100_000).into()));
    assert_eq!(expr(&format!("x{} = 100001", "+x".repeat(MANY))).evaluate(&[]), Ok(1.into()));
    assert_eq!(refusal("(x + 1)^100000 = 2"), Kind::EquationTooLarge);
}

#[test]
fn every_type_can_cross_threads() {
    use mwp_normalize::*;
    fn check<T: Send + Sync>() {}
    check::<(Expr, Node, Skeleton, Rational, Value, Key, Fingerprint, Comparison, Rules)>();
    check::<(ParseError, EvalError, NormalizeError, UnknownName)>();
}
