//! The figures that a table can show.

use std::{fmt, str::FromStr};

use mwp_normalize::{Expr, Rules};
use serde::Deserialize;

/// It prints as it is written in an experiment, which is also its key in a record.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Figure {
    #[default]
    Answers,
    Equations,
    WithoutTwins,
    /// Right answers with the papers' search.
    Unconstrained,
    /// Ill-formed outputs with the papers' search.
    IllFormed,
    Operators(usize),
    Template(String),
    /// A stage's passes, of the problems that it was checked on.
    Stage(String),
    /// A stage's passes, of all problems.
    Passed(String),
    /// Problems that this run gets right and all those runs get wrong, of all problems.
    Unlike(Vec<String>),
}

impl FromStr for Figure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bad = |error: &dyn fmt::Display| format!("in the figure `{}`: {error}", text.escape_debug());
        Ok(match text.split_once(':').unwrap_or((text, "")) {
            ("answers", "") => Self::Answers,
            ("equations", "") => Self::Equations,
            ("without-twins", "") => Self::WithoutTwins,
            ("unconstrained", "") => Self::Unconstrained,
            ("ill-formed", "") => Self::IllFormed,
            ("operators", count) => Self::Operators(count.parse().map_err(|error| bad(&error))?),
            ("template", template) => {
                let template: Expr = template.parse().map_err(|error| bad(&error))?;
                Self::Template(template.normalize(Rules::CANONICAL).map_err(|error| bad(&error))?.to_string())
            }
            ("stage", name) if !name.is_empty() => Self::Stage(name.to_owned()),
            ("passed", name) if !name.is_empty() => Self::Passed(name.to_owned()),
            ("unlike", runs) => Self::Unlike(runs.split(',').map(|run| run.trim().to_owned()).collect()),
            _ => {
                return Err(bad(
                    &"expected answers, equations, without-twins, unconstrained, ill-formed, operators:N, \
                                 template:EXPR, stage:NAME, passed:NAME or unlike:RUNS",
                ));
            }
        })
    }
}

impl TryFrom<String> for Figure {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answers => f.write_str("answers"),
            Self::Equations => f.write_str("equations"),
            Self::WithoutTwins => f.write_str("without-twins"),
            Self::Unconstrained => f.write_str("unconstrained"),
            Self::IllFormed => f.write_str("ill-formed"),
            Self::Operators(count) => write!(f, "operators:{count}"),
            Self::Template(template) => write!(f, "template:{template}"),
            Self::Stage(name) => write!(f, "stage:{name}"),
            Self::Passed(name) => write!(f, "passed:{name}"),
            Self::Unlike(runs) => write!(f, "unlike:{}", runs.join(",")),
        }
    }
}
