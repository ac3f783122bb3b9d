use itertools::Itertools;
use mwp_data::{Language, Numbers, Problem, Reader, Source, Stats, TemplateStats, Tokens};
use mwp_normalize::Rational;
use serde_json::json;

use crate::{
    input::{self, DATA_HELP, InputFlags},
    outcome::{Failure, Outcome},
    output,
};

/// Count problems, sentences and templates under each set of rules, with the oracle accuracy
///
/// The oracle accuracy is the share of problems whose template occurs in training.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mwp data stats math23k\n  mwp data stats test.csv --against train.csv")]
pub struct Args {
    #[arg(help = DATA_HELP)]
    data: Source,
    /// The oracle's training set; may be repeated [default: a named test split's own, else five-fold cross-validation]
    #[arg(long, value_name = "DATA")]
    against: Vec<Source>,
    /// The numbers that equations may use though the text lacks them [default: 1,3.14 for Chinese, else
    /// 1,2,3,4,7,10,12,60,100]
    #[arg(long, value_name = "LIST", value_delimiter = ',', num_args = 0..=1)]
    constants: Option<Vec<Rational>>,
    /// Count numbers written in words as quantities too, which the papers do not
    #[arg(long)]
    number_words: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let problems = self.input.load(&self.data)?;
        let against = if self.against.is_empty() { Vec::from_iter(self.data.training_split()) } else { self.against };
        let training = input::load_others(&against)?;
        let reader = Reader::new(if self.number_words { Numbers::Words } else { Numbers::Digits }, Tokens::Characters);
        let constants = self.constants.map_or_else(|| usual_constants(&problems), Ok)?;
        let stats = Stats::of(&problems, (!against.is_empty()).then_some(&training), &reader, &constants);
        let trained_on =
            if against.is_empty() { "the other four of five folds".to_owned() } else { against.iter().join(", ") };
        if self.json {
            output::json(&as_json(&stats, &constants, &trained_on))?
        } else {
            print(&stats, &constants, &trained_on)?
        }
        Ok(Outcome::Yes)
    }
}

fn usual_constants(problems: &[Problem]) -> Result<Vec<Rational>, Failure> {
    let chinese = problems.iter().filter(|problem| Language::of(problem.text()) == Language::Chinese).count();
    let list = if 2 * chinese > problems.len() { "1,3.14" } else { "1,2,3,4,7,10,12,60,100" };
    Ok(list.split(',').map(str::parse).try_collect()?)
}

fn print(stats: &Stats, constants: &[Rational], trained_on: &str) -> std::io::Result<()> {
    let share = |count: usize| format!("{:.1}%", 100.0 * count as f64 / stats.total() as f64);
    output::line(format_args!("{:<22}{:>9}", "problems", stats.total()))?;
    output::line(format_args!("{:<22}{:>9}", "sentences", stats.sentences()))?;
    for (name, count) in [
        ("without twins", stats.distinct()),
        ("with an answer", stats.with_answer()),
        ("with an equation", stats.with_equation()),
        ("bound to quantities", stats.bound()),
    ] {
        output::line(format_args!("{name:<22}{count:>9}{:>9}", share(count)))?;
    }
    output::line(format_args!("\n{:<22}{:>9}{:>9}", "rules", "templates", "oracle"))?;
    for under in stats.templates() {
        let oracle = under.oracle().map_or("-".to_owned(), share);
        output::line(format_args!("{:<22}{:>9}{oracle:>9}", under.rules().to_string(), under.count()))?;
    }
    let listed = constants.iter().map(Rational::to_decimal_or_fraction).join(", ");
    let constants = if constants.is_empty() { "none" } else { &listed };
    output::line(format_args!("\nConstants: {constants}. The oracle knows the templates of {trained_on}."))
}

fn as_json(stats: &Stats, constants: &[Rational], trained_on: &str) -> serde_json::Value {
    let share = |count: usize| count as f64 / stats.total() as f64;
    let by_rules = |value: &dyn Fn(&TemplateStats) -> serde_json::Value| -> serde_json::Value {
        stats.templates().iter().map(|under| (under.rules().to_string(), value(under))).collect()
    };
    json!({
        "total": stats.total(),
        "sentences": stats.sentences(),
        "distinct": stats.distinct(),
        "with_answer": stats.with_answer(),
        "with_equation": stats.with_equation(),
        "bound": stats.bound(),
        "constants": constants,
        "by_operators": stats.by_operators(),
        "templates": by_rules(&|under| json!(under.count())),
        "oracle_accuracy": by_rules(&|under| json!(under.oracle().map(share))),
        "oracle_training": trained_on,
    })
}
