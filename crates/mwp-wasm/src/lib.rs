//! The native half of the npm package, whose public API is under `package/`. It replies as the server does.

use mwp::{Device, SolveError, Solver, model::ModelFile, text::Language};
use mwp_api::{Check, Equiv, Error, Normalize, Solve, Work, parse};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// The models that have been loaded so far.
#[wasm_bindgen]
pub struct Engine {
    /// Without models. It calculates, and refuses what no model could read.
    bare: Solver,
    solvers: Vec<(String, Solver)>,
}

#[wasm_bindgen]
impl Engine {
    /// An engine without models.
    pub fn empty() -> Self {
        Self { bare: Solver::embedded(&Device::default()), solvers: Vec::new() }
    }

    /// The code of the language whose model must be loaded for a text, if any must.
    pub fn lacks(&self, text: &str) -> Option<String> {
        let lacks = self.solver(text).is_none() && matches!(self.bare.solve(text), Err(SolveError::NoModel { .. }));
        lacks.then(|| Language::of(text).code().to_owned())
    }

    /// Takes the model file for a language.
    ///
    /// # Errors
    /// If it is foreign or damaged.
    pub fn load(&mut self, language: String, bytes: &[u8]) -> Result<(), JsError> {
        self.solvers.push((language, Solver::new(ModelFile::from_bytes(bytes)?, &mwp::catalog(&Device::default()))?));
        Ok(())
    }

    /// The JSON that the server's route of this name gives for a body.
    pub fn reply(&self, route: &str, body: &str) -> String {
        self.route(route, body.as_bytes()).unwrap_or_else(|error| json!({ "error": error.to_json() })).to_string()
    }
}

impl Engine {
    fn solver(&self, text: &str) -> Option<&Solver> {
        let language = Language::of(text).code();
        self.solvers.iter().find(|(known, _)| known == language).map(|(_, solver)| solver)
    }

    fn route(&self, route: &str, body: &[u8]) -> Result<Value, Error> {
        let solver = |text: &str| self.solver(text).unwrap_or(&self.bare);
        match route {
            "solve" => {
                let request: Solve = parse(body)?;
                let solver = solver(&request.text);
                Ok(json!(request.reply(solver)))
            }
            "work" => {
                let request: Work = parse(body)?;
                let solver = solver(&request.problem);
                request.reply(solver)
            }
            "normalize" => parse::<Normalize>(body)?.reply(),
            "equiv" => parse::<Equiv>(body)?.reply(),
            "check" => parse::<Check>(body)?.reply(),
            _ => Err(Error::BadRequest("the routes are solve, work, normalize, equiv and check".to_owned())),
        }
    }
}
