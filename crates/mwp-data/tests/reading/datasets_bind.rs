//! The figures in docs/reading.md. Run with `--ignored --nocapture` to see them.

use std::{collections::HashMap, path::PathBuf};

use itertools::Itertools;
use mwp_data::{Binding, Numbers, Problem, Reader, Source, Tokens, bind};
use mwp_normalize::{Expr, Rational};

use crate::numbers;

const CHINESE: &str = "1 3.14";
const ENGLISH: &str = "1 2 3 4 7 10 12 60 100";

fn load(name: &str) -> Vec<Problem> {
    name.parse::<Source>().unwrap().load().unwrap()
}

fn bound(problem: &Problem, mode: Numbers, constants: &str) -> (Vec<Rational>, Option<Binding>) {
    let operands = Reader::new(mode, Tokens::Characters).read(problem.text()).unwrap().operands();
    let binding = problem.equation().and_then(|equation| bind(equation, &operands, &numbers(constants)).ok());
    (operands, binding)
}

/// The percentage of all the problems that bind, each with its value kept.
fn rate(name: &str, mode: Numbers, constants: &str) -> f64 {
    let problems = load(name);
    let binds = |problem: &&Problem| {
        let (operands, Some(binding)) = bound(problem, mode, constants) else { return false };
        let value = problem.equation().unwrap().evaluate(&[]).ok();
        assert_eq!(binding.template().evaluate(&operands).ok(), value, "{name} {}", problem.id());
        true
    };
    let count = problems.iter().filter(binds).count();
    let rate = 100.0 * count as f64 / problems.len() as f64;
    println!("{name}, {mode:?}, constants {constants}: {count} of {} ({rate:.1}%)", problems.len());
    rate
}

#[test]
#[ignore = "needs MWP_DATA"]
fn math23k_binds() {
    assert!(rate("math23k", Numbers::Digits, CHINESE) >= 99.0);
    assert!(rate("math23k", Numbers::Words, CHINESE) >= 99.0);
}

#[test]
#[ignore = "needs MWP_DATA"]
fn the_english_sets_bind() {
    assert!(rate("mawps", Numbers::Digits, "1 2 3 4 100") >= 97.0);
    assert!(rate("mawps", Numbers::Digits, ENGLISH) >= 97.0);
    assert!(rate("mawps", Numbers::Words, ENGLISH) >= 97.0);
    assert!(rate("gsm8k:train", Numbers::Words, ENGLISH) >= 70.0);
}

#[test]
#[ignore = "needs MWP_DATA"]
fn the_mapping_agrees_with_the_math_en_authors() {
    #[derive(serde::Deserialize)]
    struct Theirs {
        id: String,
        num_list: Vec<f64>,
        target_template: Vec<String>,
    }
    let path = PathBuf::from(std::env::var_os("MWP_DATA").unwrap()).join("math23k/valid23k_processed.json");
    let theirs: Vec<Theirs> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let problems: HashMap<_, _> = load("math23k:valid").into_iter().map(|p| (p.id().to_owned(), p)).collect();
    let (mut same_numbers, mut contained, mut same_template) = (0, 0, 0);
    for theirs in &theirs {
        let (operands, binding) = bound(&problems[&theirs.id], Numbers::Digits, CHINESE);
        // They drop the numbers that they judge insignificant, so theirs should be among ours, in order.
        let mut ours = operands.iter().map(Rational::to_f64).enumerate();
        let places = theirs.num_list.iter().map(|number| Some(ours.find(|(_, our)| (our - number).abs() < 1e-6)?.0));
        let Some(places) = places.collect::<Option<Vec<_>>>() else { continue };
        contained += 1;
        same_numbers += usize::from(places.len() == operands.len());
        let token = |token: &String| match token.strip_prefix("temp_") {
            Some(letter) => format!("n{}", places[usize::from(letter.as_bytes()[0] - b'a')] + 1),
            None => token.replace("PI", "3.14"),
        };
        let template = theirs.target_template[2..].iter().map(token).join(" ").parse::<Expr>();
        let ours = binding.map(|binding| binding.templates(Binding::MAX_TEMPLATES)).unwrap_or_default();
        same_template += usize::from(template.is_ok_and(|template| ours.contains(&template)));
    }
    println!("of {}: {contained} contained, {same_numbers} the same, {same_template} templates", theirs.len());
    assert!(contained >= 990 && same_numbers >= 850 && same_template >= 980);
}

/// The figure at the top of docs/results.md.
#[test]
#[ignore = "needs MWP_DATA"]
fn rule_se_changes_few_of_math23ks_equations() {
    let problems = load("math23k");
    let templates =
        problems.iter().filter_map(|problem| Some(bound(problem, Numbers::Digits, CHINESE).1?.template().clone()));
    let is_shortened = |template: &Expr| {
        template.normalize("se".parse().unwrap()).unwrap().operator_count() < template.operator_count()
    };
    let counts = templates.counts_by(|template| is_shortened(&template));
    assert_eq!((counts[&true], counts[&true] + counts[&false]), (170, 23_054));
}
