//! Worked solutions in GSM8K's style: steps marked `<<48/2=24>>`, and the answer after `####`.
//! Those with a `\boxed{}` answer are in [`super::boxed`].

use std::collections::HashSet;

use mwp_normalize::{Expr, Node, Rational};

use super::answer::over_numbers;

/// Reusing a result copies its tree, so a chain could double with every step.
const MAX_NODES: usize = 400;
const MAX_STEPS: usize = 100;

struct Step {
    value: Rational,
    nodes: Vec<Node>,
    used: bool,
}

/// Separates the working, if there is any, from the answer.
pub fn split_solution(solution: &str) -> (Option<&str>, &str) {
    match solution.rsplit_once("####") {
        // A spreadsheet shows only such signs in a column that is too narrow.
        Some((working, answer)) if !answer.trim().is_empty() => (Some(working), answer),
        _ => (None, solution),
    }
}

/// Chains the steps into one expression that is worth exactly `answer`, if they can be.
pub fn chain(working: &str, text: &str, answer: &Rational) -> Option<Expr> {
    let given = numbers_in(text);
    let marked = working.split("<<").skip(1).filter_map(|rest| rest.split_once(">>")?.0.rsplit_once('='));
    let mut steps: Vec<Step> = Vec::new();
    for (calculation, _) in marked.take(MAX_STEPS) {
        let Some(calculation) = calculation.parse().ok().and_then(|parsed| over_numbers(parsed).ok()) else { continue };
        let Ok(value) = calculation.evaluate(&[]) else { continue };
        let mut nodes = Vec::new();
        for node in calculation.nodes() {
            match earlier_step(node, &mut steps, &given) {
                Some(step) => {
                    step.used = true;
                    nodes.extend_from_slice(&step.nodes);
                }
                None => nodes.push(node.clone()),
            }
            if nodes.len() > MAX_NODES {
                return None;
            }
        }
        steps.push(Step { value, nodes, used: false });
    }
    Expr::from_postfix(steps.into_iter().rfind(|step| step.value == *answer)?.nodes).ok()
}

/// The step whose result a number is. Once that result has been used, a number of the text is the likelier meaning.
fn earlier_step<'a>(node: &Node, steps: &'a mut [Step], given: &HashSet<Rational>) -> Option<&'a mut Step> {
    let Node::Number(number) = node else { return None };
    let unused = steps.iter().rposition(|step| step.value == *number && !step.used);
    let used = || steps.iter().rposition(|step| step.value == *number).filter(|_| !given.contains(number));
    let index = unused.or_else(used)?;
    Some(&mut steps[index])
}

fn numbers_in(text: &str) -> HashSet<Rational> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | ','));
    runs.filter_map(|run| run.trim_end_matches(['.', ',']).replace(',', "").parse().ok()).collect()
}
