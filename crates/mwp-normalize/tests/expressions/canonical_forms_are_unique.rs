use std::collections::{BTreeMap, HashMap, HashSet};

use mwp_normalize::{CANONICAL_VERSION, Expr, Rules};

use crate::{expr, float_value, postfix};

/// Models are trained on these spellings: a change to any needs a new version.
#[test]
fn spellings_of_version_1() {
    assert_eq!(CANONICAL_VERSION, 1);
    for (text, expected) in [
        ("n3*n2 + n1*n3", "(n1 + n2) * n3"),
        ("n1 - (n3 + n2)", "n1 - n2 - n3"),
        ("n1 + n1*n2", "n1 * (1 + n2)"),
        ("n3 / (n2 / n1)", "n1 / n2 * n3"),
        ("(n2 - n1) / (n4 - n3)", "(n1 - n2) / (n3 - n4)"),
        ("n1*n2 / (n1 + n2)", "n1 / (n1 + n2) * n2"),
        ("n1 / n2 - 1", "(n1 - n2) / n2"),
        ("n1 * pi * n1", "pi * n1^2"),
        ("n1 + n2 + n2 + n1", "2 * (n1 + n2)"),
        ("0.5 * n1 * n2", "n1 * n2 / 2"),
        ("0 - n1 - n2", "-n1 - n2"),
        ("n1*n2 + n2*n3 + n1*n3", "n1 * n2 + (n1 + n2) * n3"),
        ("1/6 + 1/2", "2 / 3"),
    ] {
        assert_eq!(expr(text).canonical().unwrap().to_string(), expected, "{text}");
    }
}

/// Every tree with each quantity of the set, given as bits, exactly once.
fn trees(set: u32) -> Vec<Expr> {
    if set.is_power_of_two() {
        return vec![Expr::quantity(set.ilog2() as usize)];
    }
    let mut all = Vec::new();
    for part in (1..set).filter(|part| part & set == *part) {
        let rights = trees(set ^ part);
        for left in trees(part) {
            for right in &rights {
                all.extend(crate::ARITHMETIC.iter().map(|&op| Expr::binary(op, left.clone(), right.clone())));
            }
        }
    }
    all
}

#[test]
fn trees_over_distinct_operands_fall_to_oeis_a140606() {
    for (operands, tree_count, form_count) in [(2, 8, 6), (3, 192, 68), (4, 7680, 1170), (5, 430_080, 27_142)] {
        let trees = trees((1 << operands) - 1);
        let forms: HashSet<Expr> = trees.iter().map(|tree| tree.canonical().unwrap()).collect();
        assert_eq!((trees.len(), forms.len()), (tree_count, form_count));
        assert_eq!(forms.iter().find(|form| form.operator_count() != operands - 1), None);
    }
}

/// The T-RNN authors' templates, each with the number of problems that have it.
fn templates() -> BTreeMap<Expr, usize> {
    let path = std::path::Path::new(&std::env::var_os("MWP_DATA").unwrap()).join("math23k/templates.json");
    let by_problem: HashMap<String, Vec<String>> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let rename = |token: &String| match token.strip_prefix("temp_") {
        Some(letter) => format!("n{}", letter.as_bytes()[0] - b'a' + 1),
        None => token.clone(),
    };
    let mut counts = BTreeMap::new();
    for tokens in by_problem.values() {
        *counts.entry(postfix(&tokens.iter().map(rename).collect::<Vec<_>>().join(" "))).or_default() += 1;
    }
    assert_eq!((by_problem.len(), counts.len()), (23_160, 3393));
    counts
}

#[test]
#[ignore = "needs MWP_DATA"]
fn math23k_templates_fall_to_2276_short_forms() {
    let templates = templates();
    let keys: HashSet<_> = templates.keys().map(|template| template.key().unwrap()).collect();
    let forms: Vec<_> = templates.keys().map(|template| template.canonical().unwrap()).collect();
    assert_eq!((keys.len(), forms.iter().collect::<HashSet<_>>().len()), (2276, 2276));

    let problems = |order| -> usize {
        let changed = templates.iter().zip(&forms);
        changed
            .filter(|((old, _), new)| new.operator_count().cmp(&old.operator_count()) == order)
            .map(|(old, _)| old.1)
            .sum()
    };
    let (longer, shorter) = (problems(std::cmp::Ordering::Greater), problems(std::cmp::Ordering::Less));
    println!("of 23,160 templates, {longer} grow longer and {shorter} shorter");
    assert!(longer <= 23_160 / 100, "{longer} grow longer");
}

#[test]
#[ignore = "needs MWP_DATA"]
fn math23k_templates_keep_their_values_under_all_rules() {
    let templates = templates();
    let points =
        [1.0, -0.4].map(|power| (0..15).map(|at| (1.3 + f64::from(at).sqrt() * 0.731).powf(power)).collect::<Vec<_>>());
    for rules in [Rules::T_RNN, Rules::MATH_EN, Rules::CANONICAL] {
        let mut forms = HashSet::new();
        for template in templates.keys() {
            let form = template.normalize(rules).unwrap();
            let values = points.iter().map(|point| (float_value(template, point), float_value(&form, point)));
            let errors: Vec<_> = values
                .filter(|(old, _)| old.is_finite())
                .map(|(old, new)| (old - new).abs() / old.abs().max(1.0))
                .collect();
            assert!(
                !errors.is_empty() && errors.iter().all(|&error| error < 1e-9),
                "{rules} made {form} of {template}"
            );
            forms.insert(form);
        }
        println!("{rules} leaves {} forms", forms.len());
    }
}
