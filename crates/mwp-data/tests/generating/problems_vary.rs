use std::collections::HashSet;

use mwp_data::{Generator, Problem};
use mwp_normalize::{Node, Op};

fn problems(seed: u64, count: usize) -> Vec<Problem> {
    Generator::new().problems(seed).take(count).collect::<Result<_, _>>().unwrap()
}

fn steps(problem: &Problem) -> usize {
    problem.equation().unwrap().operator_count()
}

#[test]
fn the_seed_decides_the_problems() {
    let lines = |seed| problems(seed, 50).iter().map(Problem::to_json_line).collect::<String>();
    assert_eq!(lines(3), lines(3));
    assert_ne!(lines(3), lines(4));
}

#[test]
fn stories_are_many_and_texts_seldom_repeat() {
    assert!(Generator::new().stories().count() >= 250);
    let problems = problems(2, 3_000);
    assert!(problems.iter().map(Problem::text).collect::<HashSet<_>>().len() > 2_990);
}

#[test]
fn problems_take_one_to_five_steps() {
    let problems = problems(2, 3_000);
    let percent = |wanted: &[usize]| problems.iter().filter(|problem| wanted.contains(&steps(problem))).count() / 30;
    assert!((41..=50).contains(&percent(&[1])), "{}", percent(&[1]));
    assert!((34..=42).contains(&percent(&[2])), "{}", percent(&[2]));
    assert_eq!(percent(&[1, 2, 3, 4, 5]), 100);
}

#[test]
fn keywords_do_not_give_the_operation_away() {
    let problems = problems(2, 8_000);
    for (keyword, op) in
        [(" more ", Op::Add), (" fewer ", Op::Sub), (" times as ", Op::Mul), (" each ", Op::Mul), (" total", Op::Add)]
    {
        // The question "how many fewer" does mean a difference.
        let has_cue = |text: &str| text.contains(keyword) && !text.contains("many fewer");
        let cued: Vec<_> = problems.iter().filter(|problem| steps(problem) == 1 && has_cue(problem.text())).collect();
        let obeyed = cued.iter().filter(|problem| problem.equation().unwrap().nodes().contains(&Node::Op(op))).count();
        assert!(obeyed * 4 < cued.len() * 3, "{keyword:?}: {obeyed} of {}", cued.len());
    }
}
