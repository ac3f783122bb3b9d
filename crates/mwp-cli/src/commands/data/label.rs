use std::path::PathBuf;

use itertools::Itertools;
use mwp::{Solver, model::Search};
use mwp_data::{Problem, Scoring, Source};
use mwp_normalize::Expr;

use crate::{
    destination::Inputs,
    input::{DATA_HELP, InputFlags},
    outcome::{Failure, Outcome},
    output,
    solving::{SolverFlags, read_by_id},
};

const BEAM: usize = 16;
const BATCH: usize = 1024;

/// Find equations for problems that have only answers, and write all the problems as JSON Lines
///
/// The equation is the likeliest of the model's that gives the answer. A few do so by accident, so read a sample.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mwp data label homework.csv --out labelled.jsonl
  mwp data label ccf-bdci:train --equations datasets/labels/ccf-bdci.tsv --no-search --out labelled.jsonl")]
pub struct Args {
    #[arg(help = DATA_HELP)]
    data: Source,
    /// Equations to give the problems, in place of any that they have: on each line an id, a tab and an equation. One that
    /// misses its answer is not used
    #[arg(long, value_name = "FILE")]
    equations: Option<PathBuf>,
    /// Use only those equations, and no model
    #[arg(long, requires = "equations")]
    no_search: bool,
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let inputs = Inputs::default().data([&self.data]).files(&self.equations).files(&self.solver.model);
        let destination = inputs.destination(self.out.as_deref())?;
        let mut known = self.equations.as_deref().map(read_by_id::<Expr>).transpose()?.unwrap_or_default();
        let mut problems = self.input.load(&self.data)?;
        let bare = |problems: &[Problem]| problems.iter().positions(|it| it.equations().is_empty()).collect_vec();
        let before = bare(&problems).len();
        let mut replaced = 0;
        for problem in &mut problems {
            let gives_answer = |equation: &Expr| {
                let value = equation.evaluate(&[]);
                value.is_ok_and(|value| problem.label().is_none() || Scoring::AsMeant.accepts(&value.into(), problem))
            };
            if let Some(equation) = known.remove(problem.id()).filter(gives_answer) {
                replaced += usize::from(!problem.equations().is_empty());
                *problem = problem.clone().with_equation(equation);
            }
        }
        if !self.no_search {
            let solver = self.solver.start(BEAM)?.with_search(Search::with_beam(BEAM)).with_alternatives(BEAM);
            let answered = bare(&problems).into_iter().filter(|&index| problems[index].label().is_some()).collect_vec();
            answered.chunks(BATCH).for_each(|batch| search(&solver, &mut problems, batch));
        }
        destination.write(|out| {
            problems.iter().try_for_each(|problem| out.write_all(problem.to_json_line().as_bytes()))?;
            Ok(out.flush()?)
        })?;
        let found = before - bare(&problems).len();
        output::note(format_args!("Equations found: {found}, for {before} problems without one. Replaced: {replaced}"));
        Ok(Outcome::Yes)
    }
}

fn search(solver: &Solver, problems: &mut [Problem], batch: &[usize]) {
    let solutions = solver.solve_all(batch.iter().map(|&index| problems[index].text()));
    for (&index, solution) in batch.iter().zip(solutions) {
        let (problem, Ok(solution)) = (&mut problems[index], solution) else { continue };
        let is_right = |answer| Scoring::AsMeant.accepts(answer, problem);
        let found = match solution.alternatives().iter().find(|other| is_right(other.answer())) {
            _ if is_right(solution.answer()) => solution.parts(),
            other => other.map_or(&[][..], std::slice::from_ref),
        };
        *problem = problem.clone().with_equations(found.iter().map(|part| part.equation().clone()).collect());
    }
}
