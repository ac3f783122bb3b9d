use mwp_normalize::{Expr, Notation, Op, ParseErrorKind};

fn parse(text: &str) -> Expr {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn each_call_has_the_value_that_a_pupil_finds() {
    let cases = [
        ("ceil(130 / 8)", "17"),
        ("floor(45 / 7)", "6"),
        ("ceil(-7 / 2)", "-3"),
        ("floor(2.5)", "2"),
        ("mod(47, 5)", "2"),
        ("mod(7.5, 2)", "3/2"),
        ("mod(-1, 7)", "6"),
        ("gcd(30, 42, 8)", "2"),
        ("gcd(12,180)", "12"),
        ("gcd(1,200, 300)", "300"),
        ("lcm(8, 12)", "24"),
        ("lcm(1/2, 1/3)", "1"),
        ("lcm(0, 3)", "0"),
        ("min(3, -4)", "-4"),
        ("2 max(1, 2 + 3)", "10"),
        ("round(500 / 7, 1)", "357/5"),
        ("round(2.5)", "3"),
        ("round(-2.5)", "-3"),
        ("round(1250, -2)", "1300"),
        ("root(81, 2)", "9"),
        ("root(-8, 3)", "-2"),
        ("atleast(15, 15)", "1"),
        ("more(15, 15)", "0"),
        ("same(2/4, 0.5)", "1"),
        ("round(4 pi, 2)", "1257/100"),
        ("ceil(10 / sqrt(2))", "8"),
    ];
    for (text, value) in cases {
        assert_eq!(parse(text).calculate(&[]).unwrap().to_string(), value, "{text}");
    }
}

#[test]
fn every_operator_prints_as_it_parses_in_every_notation() {
    for &op in Op::ALL {
        for (left, right) in [("a + b", "c * d"), ("a / b", "-3"), ("min", "floor(a / 2)")] {
            let expr = Expr::binary(Op::Sub, parse("1"), Expr::binary(op, parse(left), parse(right)));
            for notation in [Notation::Infix, Notation::Prefix, Notation::Postfix] {
                assert_eq!(Expr::parse(&expr.to_string_in(notation), notation).as_ref(), Ok(&expr));
            }
        }
    }
}

#[test]
fn keys_and_fingerprints_tell_the_operators_apart_and_see_through_their_arguments() {
    let of = |op: Op, left: &str, right: &str| {
        let expr = Expr::binary(op, parse(left), parse(right));
        assert_eq!(expr.canonical().unwrap().key(), expr.key(), "{expr}");
        (expr.key().unwrap(), expr.fingerprint(1).unwrap())
    };
    for &op in Op::ALL {
        assert_eq!(of(op, "2 (a + b)", "c"), of(op, "2b + 2a", "c"));
        for &other in Op::ALL {
            let (own, others) = (of(op, "a", "b"), of(other, "b", "a"));
            let is_same = op == other && op.commutes();
            assert_eq!((own.0 == others.0, own.1 == others.1), (is_same, is_same), "{op} and {other}");
        }
    }
    assert_eq!(parse("root(a, 2)").key(), parse("sqrt(a)").key());
}

#[test]
fn a_wrong_number_of_arguments_is_named() {
    for text in ["gcd(4)", "mod(1, 2, 3)", "floor(1, 2)"] {
        assert_eq!(text.parse::<Expr>().unwrap_err().kind(), &ParseErrorKind::Arguments, "{text}");
    }
    assert!("gcd((1, 2))".parse::<Expr>().is_err() && "1, 2".parse::<Expr>().is_err());
}
