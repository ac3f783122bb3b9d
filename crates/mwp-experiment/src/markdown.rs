//! The tables, as a page.

use std::iter::once;

use itertools::Itertools;
use mwp_data::Scoring;

use crate::table::{Against, Cell, Estimate, RUNS_PLOT, Run, Table, Tables};

const LEGEND: &str = "Figures are percentages of all test problems, unless a row says otherwise, with Wilson's 95% interval in \
    brackets. Folds are pooled and seeds averaged. Our figures use the constrained beam; *unconstrained* is the papers' \
    search. *Without twins* leaves out the problems that differ from a training or validation problem only in numbers and punctuation.";
const PAPERS_SCORING: &str =
    " An answer is right if it is within 1e-4 of the published one, which is the papers' protocol.";
const NOTHING: &str = "–";

pub fn page(Tables { title, note, scoring, tables, runs }: &Tables<'_>, plots: &str) -> String {
    let mut parts = vec![format!("# {}", escape(title))];
    parts.extend(note.iter().flat_map(|note| note.split("\n\n")).map(escape));
    parts.push(LEGEND.to_owned() + if *scoring == Scoring::Papers { PAPERS_SCORING } else { "" });
    for table in tables {
        parts.push(format!("## {}", escape(table.title)));
        parts.extend(table.note.map(escape));
        parts.push(comparison(table));
        parts.extend(examples(table));
        parts.push(format!("![The table as a plot]({plots}/{}.svg)", table.name));
    }
    parts.extend(["## All runs".to_owned(), all_runs(runs), format!("![The runs as a plot]({plots}/{RUNS_PLOT}.svg)")]);
    parts.join("\n\n") + "\n"
}

fn comparison(table: &Table<'_>) -> String {
    let cells = || table.rows.iter().flat_map(|row| &row.cells);
    let (is_quoted, is_paired) = (cells().any(|cell| cell.paper.is_some()), cells().any(|cell| cell.against.is_some()));
    let shown = [true, is_quoted, table.details, table.details, is_paired];
    let keep = move |texts: [String; 5]| texts.into_iter().zip(shown).filter_map(|(text, keep)| keep.then_some(text));
    let header = table.columns.iter().flat_map(|title| {
        keep([
            escape(title),
            "Paper".to_owned(),
            "Without twins".to_owned(),
            "Unconstrained".to_owned(),
            "Gain (paired test)".to_owned(),
        ])
    });
    let rows = table.rows.iter().map(|row| {
        let cells = row.cells.iter().flat_map(|cell| {
            keep([
                ours(cell),
                paper(cell.paper),
                bare(&cell.without_twins),
                bare(&cell.unconstrained),
                gain(&cell.against),
            ])
        });
        once(escape(row.title)).chain(cells).collect()
    });
    grid(once(String::new()).chain(header).collect(), rows.collect())
}

fn examples(table: &Table<'_>) -> Option<String> {
    let spell = |(run, equation): &(&str, Option<String>)| {
        escape(&format!("{run}: {}", equation.as_deref().unwrap_or("no equation")))
    };
    let rows = table.rows.iter().flat_map(|row| &row.examples).filter_map(|example| {
        let (right, wrong) = example.equations.split_first()?;
        Some(vec![escape(&example.id), spell(right), wrong.iter().map(spell).join("; ")])
    });
    let rows = rows.collect_vec();
    (!rows.is_empty()).then(|| grid(["The first such problem", "Right", "Wrong"].map(str::to_owned).to_vec(), rows))
}

fn all_runs(runs: &[Run<'_>]) -> String {
    let header =
        "Run,Test set,Problems,Answers,Without twins,Unconstrained,Equations,Seeds,Epochs,Training (min),Device";
    let row = |Run { answers, equations, test, seeds, training }: &Run<'_>| {
        let shares = answers.ours.as_ref().map_or(&[][..], |ours| &ours.seeds[..]);
        let seeds = match shares {
            [_, _, ..] => {
                seeds.iter().zip(shares).map(|(seed, it)| format!("{seed}: {}", percent(it.accuracy()))).join(", ")
            }
            _ => seeds.iter().join(", "),
        };
        let minutes = training.iter().map(|it| it.seconds / 60.0).sum1::<f64>();
        let devices = training.iter().map(|it| &it.device).unique().join(", ");
        vec![
            escape(&format!("{}/{}", answers.data, answers.run.unwrap_or_default())),
            escape(&test.join(", ")),
            shares.first().map_or_else(|| NOTHING.to_owned(), |share| share.total().to_string()),
            ours(answers),
            bare(&answers.without_twins),
            bare(&answers.unconstrained),
            bare(equations),
            seeds,
            training.iter().map(|it| it.epochs).max().map_or_else(|| NOTHING.to_owned(), |epochs| epochs.to_string()),
            minutes.map_or_else(|| NOTHING.to_owned(), |minutes| format!("{minutes:.1}")),
            if devices.is_empty() { NOTHING.to_owned() } else { escape(&devices) },
        ]
    };
    grid(header.split(',').map(str::to_owned).collect(), runs.iter().map(row).collect())
}

fn ours(cell: &Cell<'_>) -> String {
    match &cell.ours {
        Some(Estimate { accuracy: Some(accuracy), interval: Some((low, high)), .. }) => {
            format!("{:.1} ({:.1}–{:.1})", 100.0 * accuracy, 100.0 * low, 100.0 * high)
        }
        Some(_) => "no problems".to_owned(),
        None if (1..cell.jobs).contains(&cell.jobs_done) => {
            format!("not run ({} of {} jobs done)", cell.jobs_done, cell.jobs)
        }
        None if cell.run.is_none() => NOTHING.to_owned(),
        None => "not run".to_owned(),
    }
}

fn gain(against: &Option<Against>) -> String {
    let Some(Against { difference, paired }) = against else { return NOTHING.to_owned() };
    let p = if paired.p_value < 0.001 { "p \\< 0.001".to_owned() } else { format!("p = {:.3}", paired.p_value) };
    format!("{:+.1} ({p})", 100.0 * difference)
}

fn bare(estimate: &Option<Estimate>) -> String {
    percent(estimate.as_ref().and_then(|estimate| estimate.accuracy))
}

fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| NOTHING.to_owned(), |share| format!("{:.1}", 100.0 * share))
}

/// With a second decimal if the paper gives one.
fn paper(share: Option<f64>) -> String {
    let text = share.map_or_else(|| NOTHING.to_owned(), |share| format!("{:.2}", 100.0 * share));
    text.strip_suffix('0').unwrap_or(&text).to_owned()
}

fn grid(header: Vec<String>, rows: Vec<Vec<String>>) -> String {
    let rule = vec!["---".to_owned(); header.len()];
    [header, rule].into_iter().chain(rows).map(|cells| format!("| {} |", cells.join(" | "))).join("\n")
}

/// Keeps text from becoming markup.
fn escape(text: &str) -> String {
    let escaped = |c: char| "\\`*_[]<>|&#~$".contains(c).then_some('\\').into_iter().chain([c]);
    text.split_whitespace().join(" ").chars().flat_map(escaped).collect()
}
