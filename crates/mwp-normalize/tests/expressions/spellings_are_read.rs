use mwp_normalize::{Expr, Notation, ParseErrorKind as Kind};

use crate::{expr, postfix};

/// Each text is read as the tree that prints as the other.
#[track_caller]
fn check(pairs: &[(&str, &str)]) {
    for (text, expected) in pairs {
        assert_eq!(expr(text).to_string(), *expected, "{text}");
    }
}

#[track_caller]
fn refused(notation: Notation, text: &str, kind: Kind, fault: &str) {
    let error = Expr::parse(text, notation).unwrap_err();
    assert_eq!((error.kind(), &text[error.span()]), (&kind, fault), "{text}");
}

#[test]
fn every_case() {
    let cases = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../datasets/cases/expressions.jsonl"))
        .unwrap();
    assert!(cases.lines().count() >= 39);
    for line in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let parsed = case["expression"].as_str().unwrap().parse::<Expr>();
        let value = parsed.ok().and_then(|expr| expr.calculate(&[]).ok()).map(|value| value.to_string());
        assert_eq!(value.as_deref(), case["value"].as_str(), "{line}");
    }
}

#[test]
fn signs_and_brackets() {
    check(&[
        ("\u{feff}【１２．５－２】·３\u{a0}⁄\u{3000}4\r\n", "(12.5 - 2) * 3 / 4"),
        ("7 – 2", "7 - 2"),
        ("3 x 4 X 5", "3 * 4 * 5"),
        ("+5 - -+3", "5 - (-3)"),
        ("-(a + b) * -c", "-(a + b) * (-c)"),
        ("2^-a^2", "2^(-a^2)"),
        ("(2^3)^2", "(2^3)^2"),
        ("(-2)²·a⁻¹", "(-2)^2 * a^(-1)"),
        ("√9 + sqrt(a + b)", "9^(1 / 2) + (a + b)^(1 / 2)"),
        ("sqrt(9)%", "9^(1 / 2) / 100"),
        ("2πr + PI", "2 * pi * r + pi"),
    ]);
}

#[test]
fn numbers() {
    check(&[
        ("1,234,567.50", "1234567.5"),
        (".5 + 5. + 007", "0.5 + 5 + 7"),
        ("1.5e3 + 2E-2", "1500 + 0.02"),
        ("12.5％ + 3‰", "0.125 + 0.003"),
        ("(a + 1)%", "(a + 1) / 100"),
        ("3½ - ¾", "3.5 - 3 / 4"),
        ("33 1/3%", "(1/3)"),
    ]);
}

#[test]
fn ambiguous_spellings_follow_the_documented_rules() {
    check(&[
        ("1(1/2)", "1.5"),
        ("6 / 1(1/2)", "6 / 1.5"),
        ("-6 1/4", "-6.25"),
        ("2(3/2)", "2 * (3 / 2)"),
        ("2(3÷4)", "2 * (3 / 4)"),
        ("2(1/2 + 1)", "2 * (1 / 2 + 1)"),
        ("1.5(1/2)", "1.5 * (1 / 2)"),
        ("6/2(1+2)", "6 / 2 * (1 + 2)"),
        ("1/2x", "1 / 2 * x"),
        ("a(b + c)", "a * (b + c)"),
        ("ab", "a * b"),
        ("2ab^2 + pir²", "2 * a * b^2 + pi * r^2"),
        ("c / ab", "c / a / b"),
        ("ab(c + d)", "a * b * (c + d)"),
        ("price + ab_ + ab1", "price + ab_ + ab1"),
        ("age + 5 = 12", "12 - 5"),
        ("vol = lwh", "l * w * h"),
        ("3 x (4 + 2)", "3 * (4 + 2)"),
        ("3 x (x + 2)", "3 * x * (x + 2)"),
        ("3x4X2.5", "3 * 4 * 2.5"),
        ("(1+2)x3", "(1 + 2) * 3"),
        ("3 x4 + x1x2", "3 * x4 + x1x2"),
        ("1/2 ÷ 3/4", "1 / 2 / (3 / 4)"),
        ("1/2 / 3/4", "1 / 2 / (3 / 4)"),
        ("1/2/3/4", "1 / 2 / 3 / 4"),
        ("6 ÷ 1 1/2", "6 / 1.5"),
        ("24÷4÷2", "24 / 4 / 2"),
        ("24 ÷ 4 / 2", "24 / 4 / 2"),
        ("200 + 10%", "200 + 0.1"),
        ("2e", "2 * e"),
    ]);
}

#[test]
fn equations_are_rearranged_over_the_same_numbers() {
    check(&[
        ("X-6=52", "52 + 6"),
        ("60/x=4", "60 / 4"),
        ("3*x+4=19", "(19 - 4) / 3"),
        ("20 = 50 - y", "50 - 20"),
        ("n1 * x = n2", "n2 / n1"),
        ("5x - 3 = 2x + 9", "(3 + 9) / (5 - 2)"),
        ("a * X + b = 7", "(7 - b) / a"),
        ("a * x + b = c", "a * x + b"),
        ("3 + □ = 7", "7 - 3"),
        ("__ × 4 = 12", "12 / 4"),
        ("7 + 5 = ？", "7 + 5"),
        ("a = ? + 1", "a - 1"),
        ("7 + 5 =", "7 + 5"),
    ]);
}

#[test]
fn equations_that_are_linear_once_cleared_are_solved() {
    for (equation, solution) in [
        ("x/2 + x/3 = 10", "12"),
        ("(x + 1)/(x - 1) = 3", "2"),
        ("2/x + 3/x = 1/4", "20"),
        ("6/(x + 1) = 4/x", "2"),
        ("2(x - 3) = x", "6"),
        ("x = 2x", "0"),
        ("(x + 1)^2 = x^2 + 5", "2"),
        ("1/(x - 1) = 4/(x^2 - 1)", "3"),
        ("x - 20%x = 8", "10"),
    ] {
        assert_eq!(expr(equation).evaluate(&[]).unwrap().to_string(), solution, "{equation}");
    }
}

#[test]
fn other_equations_are_refused() {
    for (text, kind) in [
        ("x^2 = 4", Kind::NotLinear),
        ("2^x = 8", Kind::NotLinear),
        ("x + 1/x = 3", Kind::NotLinear),
        ("x = x", Kind::NoSingleSolution),
        ("0 * x = 1", Kind::NoSingleSolution),
        ("5/x = 0", Kind::NoSingleSolution),
        ("x/(x - 2) = 2/(x - 2)", Kind::NoSingleSolution),
        ("(x^2 - 1)/(x - 1) = 2", Kind::NoSingleSolution),
        ("1 + 1 = 2", Kind::NoSingleUnknown),
        ("a + b = 2", Kind::NoSingleUnknown),
    ] {
        refused(Notation::Infix, text, kind, text);
    }
}

#[test]
fn errors_point_at_the_fault() {
    for (text, kind, fault) in [
        (" ", Kind::Empty, " "),
        ("1 +", Kind::MissingOperand, "+"),
        ("1 + * 2", Kind::MissingOperand, "*"),
        ("2 * ()", Kind::MissingOperand, ")"),
        ("x =", Kind::MissingOperand, "="),
        ("12 34", Kind::MissingOperator, "34"),
        ("7 % 3", Kind::MissingOperator, "3"),
        ("1.2.3", Kind::MissingOperator, ".3"),
        ("n1 n2", Kind::MissingOperator, "n2"),
        ("（2 + 5", Kind::UnmatchedBracket, "（"),
        ("2 + 5)", Kind::UnmatchedBracket, ")"),
        ("1 + (2 + 5]", Kind::MismatchedBracket, "(2 + 5]"),
        ("sin(1)", Kind::UnknownFunction, "sin"),
        ("x = 1 = 1", Kind::MisplacedEquals, "="),
        ("60千米", Kind::UnexpectedCharacter('千'), "千"),
        ("1,5", Kind::UnexpectedCharacter(','), ","),
        ("0,500", Kind::UnexpectedCharacter(','), ","),
        ("10:30", Kind::UnexpectedCharacter(':'), ":"),
        ("1 + ?", Kind::UnexpectedCharacter('?'), "?"),
        ("x = 5?", Kind::UnexpectedCharacter('?'), "?"),
        ("□ + ? = 4", Kind::UnexpectedCharacter('?'), "?"),
        ("1 + 1e99999", Kind::NumberTooLarge, "1e99999"),
    ] {
        refused(Notation::Infix, text, kind, fault);
    }
    refused(Notation::Postfix, "n1 + n2", Kind::MissingOperand, "+");
    refused(Notation::Postfix, "n1 n2", Kind::MissingOperator, "n2");
    refused(Notation::Postfix, "n1 n2+", Kind::InvalidToken, "n2+");
    refused(Notation::Prefix, "* + n1 n2", Kind::MissingOperand, "*");
    refused(Notation::Prefix, "+ n1 n2 n3", Kind::MissingOperator, "n3");
    refused(Notation::Prefix, "+ 1/0 2", Kind::InvalidNumber, "1/0");
}

#[test]
#[cfg(feature = "serde")]
fn serde_stores_the_printed_text() {
    use mwp_normalize::{Rational, Rules};
    let stored = r#"["(n1 + 0.5) * pi","-3/2","se,oe","postfix"]"#;
    let values =
        (expr("(n1+50%)π"), Rational::new(-3, 2).unwrap(), "oe,se".parse::<Rules>().unwrap(), Notation::Postfix);
    assert_eq!(serde_json::to_string(&values).unwrap(), stored);
    assert_eq!(serde_json::from_str(stored).ok(), Some(values));
    assert!(serde_json::from_str::<Expr>(r#""n1 +""#).is_err());
}

#[test]
fn prefix_and_postfix_have_binary_operators_only() {
    assert_eq!(expr("-n1").to_string_in(Notation::Postfix), "0 n1 -");
    assert_eq!(expr("-n1 * 2").to_string_in(Notation::Prefix), "* - 0 n1 2");
    assert_eq!(postfix("-3 50% ×\t1/4 +"), expr("-3 * 0.5 + 0.25"));
}
