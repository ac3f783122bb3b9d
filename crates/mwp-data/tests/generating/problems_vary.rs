use std::collections::HashSet;

use itertools::Itertools;
use mwp_data::{Generator, Problem};
use mwp_normalize::{Node, Op};

fn problems(seed: u64, count: usize) -> Vec<Problem> {
    Generator::new().problems(seed).take(count).collect::<Result<_, _>>().unwrap()
}

fn steps(problem: &Problem) -> usize {
    problem.equations().iter().map(|equation| equation.operator_count()).sum()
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
fn problems_have_every_length_and_every_kind_of_answer() {
    let problems = problems(2, 6_000);
    let percent = |wanted: &[usize]| problems.iter().filter(|problem| wanted.contains(&steps(problem))).count() / 60;
    let shares = [percent(&[1]), percent(&[2]), percent(&[3]), percent(&[4, 5, 6, 7, 8])];
    assert!(shares.iter().all(|share| (12..=40).contains(share)), "{shares:?}");
    let kinds = problems.iter().map(|problem| problem.label().map_or("none", |label| label.kind())).unique().sorted();
    assert_eq!(kinds.collect_vec(), ["none", "number", "ratio", "several", "time", "words", "yes_no"]);
}

#[test]
fn composed_problems_come_in_sets_that_share_their_words_and_differ_in_their_answers() {
    let composed = problems(2, 2_000).into_iter().filter(|problem| problem.id().starts_with("composed."));
    let sets = composed.into_group_map_by(|problem| problem.id().split('-').next().unwrap().to_owned());
    let pairs = sets.values().flat_map(|set| set.iter().tuple_combinations()).collect_vec();
    assert!(pairs.len() > 100 && pairs.iter().all(|(a, b)| a.label() != b.label()));
    let words = |problem: &Problem| problem.text().to_lowercase().split(' ').map(str::to_owned).collect::<HashSet<_>>();
    let shared = pairs.iter().map(|(a, b)| words(a).intersection(&words(b)).count() as f64 / words(a).len() as f64);
    assert!(shared.sum::<f64>() / pairs.len() as f64 > 0.5);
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
        let obeyed = cued.iter().filter(|problem| problem.equations()[0].nodes().contains(&Node::Op(op))).count();
        assert!(obeyed * 4 < cued.len() * 3, "{keyword:?}: {obeyed} of {}", cued.len());
    }
}
