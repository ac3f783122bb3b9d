mod text;

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::PathBuf,
};

use itertools::Itertools;
use mwp::evaluation::{Mark, Paired, Share, Summary};
use mwp_data::{Problem, Scoring, Source};
use serde::Serialize;

use crate::{
    destination::{Destination, Inputs},
    input::{DATA_HELP, InputFlags},
    outcome::{Failure, Outcome},
    output,
    solving::{SolverFlags, read_by_id},
};

/// Measure a model's accuracy on labelled problems
#[derive(clap::Args)]
#[command(after_help = "Examples:
  mwp eval svamp
  mwp eval math23k:test --model runs/new/model.mwp --against runs/old/model.mwp
  mwp eval week1.csv week2.csv --predictions marks.jsonl --json")]
pub struct Args {
    #[arg(value_name = "DATA", required = true, help = format!("{DATA_HELP}. Several count as one set"))]
    data: Vec<Source>,
    /// Write each problem's answer and verdict, as JSON Lines. With -, they take standard output from the report
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    /// How many of the model's candidates each prediction lists
    #[arg(long, value_name = "K", default_value_t = 1, requires = "predictions", value_parser = clap::value_parser!(u8).range(1..=64))]
    top: u8,
    /// Compare with another model, such as embedded:en, by an exact paired test
    #[arg(long, value_name = "MODEL")]
    against: Option<PathBuf>,
    /// Also count by group: on each line of this file an id, a tab and the name of its group
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
    /// How answers are compared with labels
    #[arg(long, value_name = "S", default_value = "as-meant")]
    scoring: ScoringName,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    reading: InputFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScoringName {
    /// Exactly, unless the label is a rounding or a percentage
    AsMeant,
    /// Within 1e-4
    Papers,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    data: Vec<String>,
    scoring: Scoring,
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<Against>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    groups: BTreeMap<String, Share>,
}

#[derive(Serialize)]
struct Against {
    #[serde(flatten)]
    answers: Share,
    #[serde(flatten)]
    paired: Paired,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let inputs =
            Inputs::default().data(&self.data).files(self.solver.model.iter().chain(&self.against).chain(&self.groups));
        let predictions = self.predictions.as_deref().map(|path| inputs.destination(Some(path))).transpose()?;
        let scoring = match self.scoring {
            ScoringName::AsMeant => Scoring::AsMeant,
            ScoringName::Papers => Scoring::Papers,
        };
        // The beam stays as the flags say, so that listing more candidates changes no figure.
        let solver = self.solver.start(1)?.with_alternatives(usize::from(self.top) - 1);
        let rival = self.against.as_deref().map(|model| self.solver.rival(model)).transpose()?;
        let problems = self.problems()?;
        let names = self.groups.as_deref().map(read_by_id::<String>).transpose()?;

        let evaluate = || solver.evaluate_by(scoring, &problems);
        let marks = match &predictions {
            // The file is started first, so that a bad path costs no work.
            Some(destination) => destination.write(|out| {
                let marks = evaluate();
                write(&marks, out)?;
                Ok(marks)
            })?,
            None => evaluate(),
        };
        let against = rival.map(|rival| {
            let others = rival.evaluate_by(scoring, &problems);
            let paired = marks.iter().zip(&others).map(|(ours, other)| (ours.is_right(), other.is_right())).collect();
            Against { answers: others.iter().map(Mark::is_right).collect(), paired }
        });
        let data = self.data.iter().map(Source::to_string).collect();
        let named = names.iter().cartesian_product(&marks);
        let named =
            named.map(|(names, mark)| (names.get(mark.id()).map_or("no group", String::as_str), mark.is_right()));
        let groups = named
            .into_group_map()
            .into_iter()
            .map(|(name, all)| (name.replace(char::is_control, " "), all.into_iter().collect()));
        let report = Report { summary: Summary::of(&marks), data, scoring, against, groups: groups.collect() };
        if report.summary.unlabelled > 0 {
            let count = report.summary.unlabelled;
            output::note(format_args!("warning: problems without a usable label, which count as wrong: {count}"));
        }
        let printed = if self.json { serde_json::to_string(&report)? } else { text::describe(&report) };
        match predictions {
            Some(Destination::Stdout) => output::note(printed),
            _ => output::line(printed)?,
        }
        Ok(Outcome::Yes)
    }

    fn problems(&self) -> Result<Vec<Problem>, Failure> {
        let problems: Vec<Problem> =
            self.data.iter().map(|source| self.reading.load(source)).flatten_ok().try_collect()?;
        if problems
            .iter()
            .all(|problem| problem.label().is_none() && problem.equation().is_none() && problem.refusal().is_none())
        {
            return Err("no problem has an answer or an equation to compare with; name their column with \
                        --answer-column, or use `mwp solve --input`"
                .into());
        }
        Ok(problems)
    }
}

fn write(marks: &[Mark], out: &mut dyn Write) -> io::Result<()> {
    marks.iter().try_for_each(|mark| out.write_all(mark.to_json_line().as_bytes()))
}
