use std::collections::{BTreeMap, HashSet};

use mwp_data::{Generator, Numbers, Problem, Reader, Tokens, bind};
use mwp_normalize::Rational;

fn fault(problem: &Problem, reader: &Reader, constants: &[Rational]) -> Option<&'static str> {
    let (text, answer) = (problem.text(), problem.answer().unwrap());
    let operands = reader.read(text).unwrap().operands();
    let Ok(binding) = bind(problem.equation().unwrap(), &operands, constants) else { return Some("does not bind") };
    let has_marker =
        text.split(|c: char| !c.is_ascii_alphabetic()).any(|word| ["P", "Q", "R", "HE", "HIM", "HIS"].contains(&word));
    [
        (binding.template().evaluate(&operands).ok().as_ref() != Some(answer), "has another answer"),
        (answer.is_negative() || answer.is_zero(), "is not positive"),
        (has_marker || text.contains(['{', '}', '[', ']', '<', '>', '|']), "has markup"),
    ]
    .into_iter()
    .find_map(|(is_faulty, fault)| is_faulty.then_some(fault))
}

#[test]
fn every_english_question_binds_and_gives_its_answer() {
    check(&Generator::new(), "1 2 3 4 5 7 10 12 24 60 100 180 1000 3.14");
}

#[test]
fn every_chinese_question_binds_and_gives_its_answer() {
    check(&Generator::chinese(), "1 2 3 4 6 7 10 12 24 60 100 180 1000 3.14");
}

fn check(generator: &Generator, constants: &str) {
    let reader = Reader::new(Numbers::Words, Tokens::Characters);
    let constants: Vec<Rational> = constants.split(' ').map(|number| number.parse().unwrap()).collect();
    let (mut faults, mut asked) = (BTreeMap::new(), HashSet::new());
    let questions: usize = generator.stories().map(|(_, questions)| questions).sum();
    for problem in generator.problems(7).take(200_000) {
        if asked.len() == questions {
            break;
        }
        match problem {
            Ok(problem) => {
                let question = problem.id().rsplit_once('-').unwrap().0.to_owned();
                if let Some(fault) = fault(&problem, &reader, &constants) {
                    faults.insert(question.clone(), format!("{fault}: {}", problem.to_json_line()));
                }
                asked.insert(question);
            }
            Err(error) => drop(faults.insert(error.to_string(), "\n".into())),
        }
    }
    assert!(
        faults.is_empty(),
        "{}",
        faults.iter().map(|(place, fault)| format!("{place} {fault}")).collect::<String>()
    );
    assert_eq!(asked.len(), questions);
}
