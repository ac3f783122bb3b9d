//! The requests that need a model.

use mwp::Solver;
use mwp_normalize::{Answer, Checker, Slip};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Error, Report,
    answers::{answer_json, slip_json},
    request::Literal,
};

/// A request to solve a problem. Other fields are ignored, so that a line of a problem file is one.
#[derive(Deserialize)]
pub struct Solve {
    /// The problem.
    pub text: String,
    id: Option<Literal>,
}

impl Solve {
    /// The solution, or the reason that there is none.
    pub fn reply(self, solver: &Solver) -> Report {
        let mut report = Report::new(&self.text, &solver.solve(&self.text));
        report.id = self.id.map(|id| id.0);
        report
    }
}

/// A request to check a pupil's own lines.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    /// The problem that they are about.
    pub problem: String,
    work: String,
}

impl Work {
    /// Their first wrong calculation, and whether their result is the solver's, where that is sure.
    ///
    /// # Errors
    /// If they are past a limit.
    pub fn reply(self, solver: &Solver) -> Result<Value, Error> {
        let Self { problem, work } = self;
        let slip = Slip::first(&work).map_err(|error| Error::field("work", &work, error))?;
        let (result, solved) = (Answer::find(&work).ok(), solver.solve(&problem));
        let sure = solved.as_ref().ok().filter(|solution| !solution.is_unsure());
        let agrees = sure.and_then(|solution| {
            let verdict =
                Checker::new().ignore_percent(true).places(2).check(&work, &solution.answer().to_string()).ok()?;
            // A time or a ratio has more spellings than one, so only a number can be said to differ.
            let differs = solution.answer().number().and(verdict.given()).is_some();
            (solution.parts().len() == 1 && (verdict.is_match() || differs)).then(|| verdict.is_match())
        });
        Ok(json!({
            "slip": slip.map(|slip| slip_json(&slip, &work)),
            "result": result.map(|result| answer_json(&result, &work)),
            "agrees": agrees,
            "solution": Report::new(&problem, &solved),
        }))
    }
}
