use mwp_normalize::{EvalError, Op, Rational};
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;

use crate::{expr, numbers, seeded};

#[track_caller]
fn check(text: &str, expected: Result<&str, EvalError>) {
    assert_eq!(expr(text).calculate(&[]).map(|value| value.to_string()), expected.map(String::from), "{text}");
}

#[test]
fn roots_are_exact_where_they_can_be() {
    check("(8/27)^(-2/3)", Ok("9/4"));
    check("(-8)^(1/3)", Ok("-2"));
    check("0.25^0.5", Ok("1/2"));
    check("(7^400)^(1/200)", Ok("49"));
    check("(-1)^(10^100 + 1)", Ok("-1"));
}

#[test]
fn other_values_are_marked_and_show_only_sure_digits() {
    assert_eq!(expr("2^(1/2)").evaluate(&[]), Err(EvalError::NotRational));
    check("2^(1/2)", Ok("≈ 1.41421356237"));
    check("(-2)^(1/3)", Ok("≈ -1.25992104989"));
    check("pi^100", Ok("≈ 5.18784831432e49"));
    check("(pi + 10^9) - 10^9", Ok("≈ 3.14159"));
    check("3pi / (2pi)", Ok("3/2"));
}

#[test]
fn undefined_values_are_errors() {
    check("0^0", Err(EvalError::ZeroToZero));
    check("0 * (1/0)", Err(EvalError::DivisionByZero));
    check("1 / (pi - pi)", Err(EvalError::DivisionByZero));
    check("pi + 1/0", Err(EvalError::DivisionByZero));
    check("(-4)^(1/2)", Err(EvalError::NotReal));
    check("0 * (-pi)^0.5", Err(EvalError::NotReal));
    check("pi^1000", Err(EvalError::Imprecise));
    check("n2", Err(EvalError::UnboundQuantity(1)));
    assert_eq!(expr("pi * r").calculate(&[]).unwrap_err().to_string(), "`r` has no value");
}

#[test]
fn spelling_out_leaves_only_the_given_constants() {
    let spelt = |text, constants: &[i64]| expr(text).spell_out(&numbers(constants)).map(|expr| expr.to_string());
    assert_eq!(spelt("pi * (n1 / 2)^2", &[1]).unwrap(), "pi * (n1 / (1 + 1) * (n1 / (1 + 1)))");
    assert_eq!(spelt("3 * n1 + 2 * n2", &[2]).unwrap(), "n1 + n1 + n1 + 2 * n2");
    assert_eq!(spelt("n1^n2", &[]).unwrap(), "n1^n2");
    for text in ["100 * n1", "n1 * 0.5", "n1^(-1)", "(((n1^8)^8)^8)^8"] {
        assert_eq!(spelt(text, &[1]), None, "{text}");
    }
}

/// Parts of every length, and many at the edge between machine words and the heap.
fn fraction() -> impl Strategy<Value = BigRational> {
    let part = || {
        let edge = (-2..=2_i128, prop_oneof![Just(0), Just(1 << 63), Just(-1 << 63)]).prop_map(|(a, b)| a + b);
        prop_oneof![edge, (any::<i128>(), 0..127).prop_map(|(value, shift)| value >> shift)].prop_map(BigInt::from)
    };
    (part(), part().prop_filter("not zero", |below| *below != BigInt::ZERO)).prop_map(|(a, b)| BigRational::new(a, b))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn arithmetic_agrees_with_num_rational(a in fraction(), b in fraction()) {
        let ours = |number: &BigRational| number.to_string().parse::<Rational>().unwrap();
        let quotient = (*b.numer() != BigInt::ZERO).then(|| &a / &b);
        for (op, expected) in [(Op::Add, Some(&a + &b)), (Op::Sub, Some(&a - &b)), (Op::Mul, Some(&a * &b)), (Op::Div, quotient)] {
            let result = op.apply(&ours(&a), &ours(&b)).ok();
            prop_assert_eq!(result.as_ref().map(Rational::to_string), expected.as_ref().map(BigRational::to_string));
            prop_assert_eq!(result, expected.as_ref().map(ours));
        }
        prop_assert_eq!(ours(&a).cmp(&ours(&b)), a.cmp(&b));
        prop_assert_eq!(ours(&a).floor(), ours(&a.floor()));
    }
}
