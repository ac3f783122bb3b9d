use mwp_normalize::{Expr, Node, Op, Rational, Rules};
use proptest::{prelude::*, sample::select};

use crate::{expr, invariants, numbers, seeded};

fn one_of(texts: &'static [&str]) -> impl Strategy<Value = Expr> {
    select(texts).prop_map(expr)
}

fn tree(leaves: &'static [&str], exponents: &'static [&str]) -> impl Strategy<Value = Expr> {
    one_of(leaves).prop_recursive(4, 12, 2, move |inner| {
        let arithmetic = (select(crate::ARITHMETIC), inner.clone(), inner.clone());
        prop_oneof![8 => arithmetic, 1 => (Just(Op::Pow), inner, one_of(exponents))]
            .prop_map(|(op, left, right)| Expr::binary(op, left, right))
    })
}

/// A tree that has an exact value at most points.
fn rational_tree() -> impl Strategy<Value = Expr> {
    tree(&["n1", "n1", "n2", "n2", "n3", "n4", "0", "1", "2", "-3", "0.25"], &["-2", "-1", "0", "2", "3"])
}

fn any_tree() -> impl Strategy<Value = Expr> {
    let opaque = tree(&["n1", "n2", "x", "pi", "1", "4", "-0.5", "1(1/3)"], &["2", "0.5", "-n1", "x + 1", "n2 / n2"]);
    prop_oneof![rational_tree(), opaque]
}

fn point() -> impl Strategy<Value = Vec<Rational>> {
    prop::collection::vec((-50..50_i64, 1..7_i64).prop_map(|(a, b)| Rational::new(a, b).unwrap()), 4)
}

fn split(tree: &Expr) -> Option<(Op, Expr, Expr)> {
    let (Node::Op(op), operands) = tree.nodes().split_last()? else { return None };
    let part = |nodes: &[Node]| Expr::from_postfix(nodes.to_vec()).ok();
    (1..operands.len()).find_map(|at| Some((*op, part(&operands[..at])?, part(&operands[at..])?)))
}

/// Rewrites every subtree as the next choice says. The first two choices only commute and regroup.
fn rewrite(tree: &Expr, choices: &mut impl Iterator<Item = u8>) -> Expr {
    use Op::{Add, Div, Mul, Sub};
    let (new, choice) = (Expr::binary, choices.next());
    let Some((op, a, b)) = split(tree) else {
        let factor = expr("n1 + n3");
        return if choice == Some(4) { new(Div, new(Mul, tree.clone(), factor.clone()), factor) } else { tree.clone() };
    };
    let (a, b) = (rewrite(&a, choices), rewrite(&b, choices));
    match (choice, op, split(&a), split(&b)) {
        (Some(0), Add | Mul, ..) => new(op, b, a),
        (Some(1), Add, _, Some((inner @ (Add | Sub), b, c))) | (Some(1), Mul, _, Some((inner @ (Mul | Div), b, c))) => {
            new(inner, new(op, a, b), c)
        }
        (Some(1), Sub, _, Some((Add, b, c))) | (Some(1), Div, _, Some((Mul, b, c))) => new(op, new(op, a, b), c),
        (Some(1), Sub, _, Some((Sub, b, c))) => new(Add, new(Sub, a, b), c),
        (Some(2), Mul | Div, Some((inner @ (Add | Sub), x, y)), _) => new(inner, new(op, x, b.clone()), new(op, y, b)),
        (Some(3), Add | Sub, _, Some((Div, b, c))) => new(Div, new(op, new(Mul, a, c.clone()), b), c),
        _ => new(op, a, b),
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    /// Among them: normalizing twice changes nothing, and printing then parsing is the identity.
    #[test]
    fn the_invariants_hold(tree in any_tree()) {
        invariants::check_tree(&tree);
    }

    #[test]
    fn the_value_is_kept_wherever_both_are_defined(tree in rational_tree(), point in point()) {
        let Ok(value) = tree.evaluate(&point) else { return Ok(()) };
        let forms = [Rules::CANONICAL, Rules::MATH_EN, Rules::T_RNN].map(|rules| tree.normalize(rules).unwrap());
        for form in forms.into_iter().chain(tree.spell_out(&numbers(&[1]))) {
            prop_assert_eq!(form.evaluate(&point).unwrap_or(value.clone()), value.clone(), "{}", form);
        }
    }

    #[test]
    fn rewrites_change_nothing(tree in any_tree(), choices in prop::collection::vec(0..5_u8, 40)) {
        let rewritten = rewrite(&tree, &mut choices.into_iter());
        prop_assert_eq!(tree.key().ok(), rewritten.key().ok(), "{}", &rewritten);
        prop_assert_eq!(tree.canonical().ok(), rewritten.canonical().ok(), "{}", &rewritten);
        prop_assert_eq!(tree.fingerprint(5).ok(), rewritten.fingerprint(5).ok(), "{}", &rewritten);
    }

    #[test]
    fn commuting_and_regrouping_are_rearrangements(tree in any_tree(), choices in prop::collection::vec(0..2_u8, 40)) {
        prop_assert!(tree.is_rearrangement_of(&rewrite(&tree, &mut choices.into_iter())));
    }

    #[test]
    fn a_common_factor_cancels(a in rational_tree(), b in rational_tree(), common in rational_tree()) {
        let times = |side: &Expr| Expr::binary(Op::Mul, side.clone(), common.clone());
        if let Ok(key) = Expr::binary(Op::Div, times(&a), times(&b)).key() {
            prop_assert_eq!(Expr::binary(Op::Div, a, b).key(), Ok(key));
        }
    }

    #[test]
    fn a_solution_satisfies_its_equation(sides in [(); 2].map(|()| tree(&["n1", "n1", "2", "3", "-7", "0.5"], &["2"]))) {
        let equation = format!("{} = {}", sides[0], sides[1]).replace("n1", "x");
        if let Some(solution) = equation.parse::<Expr>().ok().and_then(|solution| solution.evaluate(&[]).ok()) {
            let [left, right] = sides.map(|side| side.evaluate(std::slice::from_ref(&solution)));
            prop_assert!(left.is_ok() && left == right, "{} gave {}", equation, solution);
        }
    }
}
