//! An ensemble or hybrid of its members' stored predictions, for when their models are not at hand.

use std::{collections::HashMap, fs, path::Path};

use itertools::Itertools;
use mwp::{
    ensemble::RETRIEVAL,
    evaluation::{Mark, Summary},
    model::{Candidate, Prediction, Recipe, Search, Solver},
};
use mwp_data::{Problem, Reader, Reading, write_atomically};
use mwp_normalize::{Expr, Rational};
use serde::Deserialize;

use crate::{
    Error, data,
    definition::Making,
    files::{lines, naming},
    job::Job,
    plan::Plan,
    record::{Measures, Record},
};

pub fn applies_to(job: &Job) -> bool {
    matches!(job.definition.model, Making::Combined { .. }) && job.record().is_none()
}

/// Combines and measures as for real models. The stored search was constrained, so there is no unconstrained figure.
pub fn run(job: &Job, plan: &Plan) -> Result<Record, Error> {
    let Making::Combined { rule, .. } = job.definition.model else { return Err("it has no members".into()) };
    job.create_folders()?;
    let [train, valid, test] = data::problems(job, plan)?;

    let mut members: Vec<_> =
        job.needs.iter().map(|&index| recall(&plan.jobs[index], plan, &valid, &test)).try_collect()?;
    members.sort_by_key(|member| !member.is_retrieval);
    let solver = rule.solver(members.into_iter().map(|member| Box::new(member) as _).collect(), &valid)?;
    let solver = mwp::Solver::around(solver, &train, &valid).with_calculator(false).with_alternatives(0);
    let marks = solver.evaluate_by(job.scoring, &test);

    // The model of an earlier definition may not pass for this one's.
    if job.model().exists() {
        fs::remove_file(job.model()).map_err(naming(&job.model()))?;
    }
    write_atomically(job.result("jsonl"), marks.iter().map(Mark::to_json_line).join(""))?;
    job.finish(Measures::new(None, marks.iter().map(Mark::is_right), &Summary::of(&marks), None))
}

/// A solver that answers these problems as the member did.
fn recall(member: &Job, plan: &Plan, valid: &[Problem], test: &[Problem]) -> Result<Recalled, Error> {
    let recipe = recipe_of(member, plan)?;
    if member.record().is_none() {
        return Err(format!("it needs {}, which is not finished", member.id).into());
    }
    let mut beams = read_beams(&member.result("valid.jsonl"), valid, &recipe.reader())?;
    beams.extend(read_beams(&member.result("jsonl"), test, &recipe.reader())?);
    Ok(Recalled { reader: recipe.reader(), beams, is_retrieval: recipe.architecture() == RETRIEVAL.name() })
}

fn recipe_of(member: &Job, plan: &Plan) -> Result<Recipe, Error> {
    let Making::Trained { recipe, set, .. } = &member.definition.model else {
        return Err(format!("its member {} has members too, and cannot be replayed", member.id).into());
    };
    let mut recipe = mwp::find_recipe(&plan.places.recipe(recipe))?;
    set.iter().try_for_each(|(key, value)| recipe.set(key, value))?;
    Ok(recipe)
}

/// The candidates for each problem's text, best first.
type Beams = HashMap<String, Vec<Proposal>>;

#[derive(Deserialize)]
struct Line {
    id: String,
    #[serde(flatten)]
    best: Proposal,
    #[serde(default)]
    runners_up: Vec<Proposal>,
}

#[derive(Deserialize)]
struct Proposal {
    answer: Option<Rational>,
    template: Option<Expr>,
    log_probability: Option<f32>,
}

impl Proposal {
    fn candidate(&self, reading: &Reading) -> Option<Candidate> {
        let candidate = Candidate::new(self.template.clone()?, &reading.operands()).ok()?;
        Some(self.log_probability.into_iter().fold(candidate, Candidate::with_log_probability))
    }
}

fn read_beams(path: &Path, problems: &[Problem], reader: &Reader) -> Result<Beams, Error> {
    let lines: Vec<Line> = lines(path)?;
    if lines.len() != problems.len() {
        return Err(naming(path)(format!("it has {} predictions for {} problems", lines.len(), problems.len())));
    }
    let beams = problems.iter().zip(lines).zip(1..).map(|((problem, line), number)| {
        let beam = [line.best].into_iter().chain(line.runners_up).collect_vec();
        let reading = reader.read(problem.text()).ok();
        let answer = |it: &Proposal| Some(it.candidate(reading.as_ref()?)?.answer().clone());
        if line.id != problem.id() || beam.iter().any(|it| answer(it) != it.answer) {
            return Err(naming(path)(format!("line {number} does not fit its problem; has the data changed?")));
        }
        Ok((problem.text().to_owned(), beam))
    });
    beams.collect()
}

struct Recalled {
    reader: Reader,
    beams: Beams,
    is_retrieval: bool,
}

impl Solver for Recalled {
    fn reader(&self) -> &Reader {
        &self.reader
    }

    fn predict(&self, readings: &[Reading], search: &Search) -> Vec<Prediction> {
        let recall = |reading: &Reading| {
            let beam = self.beams.get(reading.text()).into_iter().flatten();
            search.collect(beam.filter_map(|proposal| proposal.candidate(reading)).map(Ok))
        };
        readings.iter().map(recall).collect()
    }
}
