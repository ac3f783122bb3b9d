//! What must hold for any text and any tree. The fuzzer runs this file too.

use mwp_normalize::{Expr, Node, NormalizeError, Notation, Rational, Rules, Skeleton};

const NOTATIONS: [Notation; 3] = [Notation::Infix, Notation::Prefix, Notation::Postfix];

pub fn check_text(text: &str) {
    for notation in NOTATIONS {
        match Expr::parse(text, notation) {
            Ok(expr) => check_tree(&expr),
            Err(error) => assert!(text.get(error.span()).is_some(), "{text:?} has no span {:?}", error.span()),
        }
    }
    if let Ok(number) = text.parse::<Rational>() {
        assert_eq!(number.to_string().parse(), Ok(number));
    }
    if let Ok(node) = text.parse::<Node>() {
        assert_eq!(node.to_string().parse(), Ok(node));
    }
    if let Ok(skeleton) = text.parse::<Skeleton>() {
        assert_eq!(skeleton.to_string().parse(), Ok(skeleton));
    }
}

pub fn check_tree(expr: &Expr) {
    printing_then_parsing_is_the_identity(expr);
    let (key, value) = (expr.key(), expr.calculate(&[]));
    if let (Ok(key), Ok(Some(exact))) = (&key, value.as_ref().map(|value| value.exact())) {
        assert_eq!(key.as_str(), exact.to_string(), "{expr}");
    }
    for rules in ["canonical", "math-en", "t-rnn", "se", "oe", "eb"].map(|name| name.parse::<Rules>().unwrap()) {
        let Ok(normal) = expr.normalize(rules) else { continue };
        assert_same(Ok(normal.clone()), normal.normalize(rules), || format!("{rules} twice on {expr}"));
        if key.is_ok() {
            assert_same(key.clone(), normal.key(), || format!("{rules} made {normal} of {expr}"));
            assert_same(expr.fingerprint(1), normal.fingerprint(1), || format!("{rules} made {normal} of {expr}"));
        }
    }
}

fn printing_then_parsing_is_the_identity(expr: &Expr) {
    let has_fraction = expr.nodes().iter().any(|node| matches!(node, Node::Number(n) if n.to_decimal().is_none()));
    for notation in NOTATIONS {
        let text = expr.to_string_in(notation);
        match Expr::parse(&text, notation) {
            // Infix has no way to show that 1/3 is one number and not a division.
            Ok(read) if has_fraction && notation == Notation::Infix => {
                assert_same(expr.key(), read.key(), || text.clone());
            }
            Ok(read) => assert_eq!(read.nodes(), expr.nodes(), "{text}"),
            // Numbers that are written out in full may be past the limit on their digits.
            Err(error) => assert!(text.len() > Rational::MAX_DIGITS, "{text}: {error}"),
        }
    }
}

/// Either may be refused for its size.
#[track_caller]
pub fn assert_same<T: PartialEq + std::fmt::Debug>(
    a: Result<T, NormalizeError>,
    b: Result<T, NormalizeError>,
    context: impl Fn() -> String,
) {
    if a != Err(NormalizeError::TooLarge) && b != Err(NormalizeError::TooLarge) {
        assert_eq!(a, b, "{}", context());
    }
}
