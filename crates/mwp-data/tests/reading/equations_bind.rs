use itertools::Itertools;
use mwp_data::{BindError, Binding, bind};
use mwp_normalize::{Expr, Node, Op};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::numbers;

fn bound(equation: &str, operands: &str) -> Result<Binding, BindError> {
    bind(&equation.parse().unwrap(), &numbers(operands), &numbers("1 2 3 4 12 100"))
}

#[test]
fn equations_are_respelled_as_the_text_has_them() {
    let table = [
        ("(19 - 10) / 6", "19 6 10", "(n1 - n3) / n2"),
        ("30 * (1 - (1/3))", "30 1/3", "n1 * (1 - n2)"),
        ("9 / (1 + (1/2))", "9 3/2", "n1 / n2"),
        ("9 / (1 + (1/2))", "9 1/2", "n1 / (1 + n2)"),
        ("50 * 20 / 100", "50 1/5", "n1 * n2"),
        ("20 * 0.01 * 50", "50 1/5", "n2 * n1"),
        ("50 / 4 * 3", "50 3/4", "n1 * n2"),
        ("50 / 2 + 7", "50 1/2 7", "n1 * n2 + n3"),
        ("50 * 2", "50 1/2", "n1 / n2"),
        ("50 * 0.5", "50", "n1 / 2"),
        ("50 * 0.8", "50 1/5", "n1 * (1 - n2)"),
        ("50 * (100 - 20) / 100", "50 1/5", "n1 * (1 - n2)"),
        ("100 - 20", "1/5", "100 - n1 * 100"),
        ("8 * 0.25", "8 25", "n1 * (n2 / 100)"),
        ("3 * 12 - 5", "36 5", "n1 - n2"),
        ("3 * 5", "36 5", "n1 / 12 * n2"),
        ("8 - (-5)", "8 -5", "n1 - n2"),
        ("8 + 5", "8 -5", "n1 - n2"),
        ("-5 + 8", "5 8", "n2 - n1"),
        ("(2 + 5)^2", "2 5", "(n1 + n2) * (n1 + n2)"),
        ("5^2", "5 2", "n1^n2"),
        // Coincidences stay as they are.
        ("10 / 50 + 0.2", "10 50 1/5", "n1 / n2 + n3"),
        ("6 / 2 + 6 + 2 + 3", "6 2 3", "n1 / n2 + n1 + n2 + n3"),
        ("50 / 2", "50 2 1/2", "n1 / n2"),
    ];
    let found = table.map(|(equation, operands, _)| bound(equation, operands).map(|b| b.template().to_string()));
    let failures = table.iter().zip(found).filter(|(case, found)| found.as_deref() != Ok(case.2)).collect_vec();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn a_square_needs_no_constant() {
    let binding = bind(&"3.14 * 5^2".parse().unwrap(), &numbers("5"), &numbers("1 3.14")).unwrap();
    assert_eq!(binding.template().to_string(), "3.14 * (n1 * n1)");
}

#[test]
fn every_binding_is_kept_and_the_likeliest_comes_first() {
    let templates = |equation, operands| bound(equation, operands).unwrap().templates(9).iter().join(", ");
    assert_eq!(templates("5 * 7 - 5", "5 7 5"), "n1 * n2 - n3, n3 * n2 - n1, n3 * n2 - n3, n1 * n2 - n1");
    assert_eq!(templates("7 * 2", "7 2"), "n1 * n2, n1 * 2");
}

#[test]
fn many_equal_values_stay_bounded() {
    let binding = bound(&["5"; 200].join(" + "), &["5"; 200].join(" ")).unwrap();
    let templates = binding.templates(usize::MAX);
    assert_eq!(templates.iter().unique().count(), Binding::MAX_TEMPLATES);
    assert_eq!(templates[..3], binding.templates(3));
    assert_eq!(&templates[0], binding.template());
}

#[test]
fn a_failure_names_its_cause() {
    assert_eq!(bound("7 * 24", "7"), Err(BindError::Missing(24.into())));
    assert_eq!(bound("7 * n1", "7"), Err(BindError::Symbol("n1".into())));
}

fn equations() -> impl Strategy<Value = Expr> {
    let leaf = prop::sample::select(numbers("0 1 2 3 4 5 -5 12 20 100 0.01 0.2 0.5 0.8")).prop_map(Expr::number);
    leaf.prop_recursive(3, 8, 2, |inner| {
        let op = prop::sample::select(vec![Op::Add, Op::Sub, Op::Mul, Op::Mul, Op::Div, Op::Div]);
        (op, inner.clone(), inner).prop_map(|(op, left, right)| Expr::binary(op, left, right))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn templates_keep_the_value(equation in equations(), operands in prop::sample::subsequence(numbers("2 5 5 -5 20 36 1/5 1/2 1/3 3/4 3/2"), 3..8)) {
        let constants = numbers("1 2 3 4 12 100");
        if let (Ok(value), Ok(binding)) = (equation.evaluate(&[]), bind(&equation, &operands, &constants)) {
            for template in binding.templates(4) {
                prop_assert_eq!(template.evaluate(&operands).unwrap(), value.clone());
                prop_assert!(template.nodes().iter().all(|node| !matches!(node, Node::Number(n) if !constants.contains(n))), "{}", template);
            }
        }
    }
}
