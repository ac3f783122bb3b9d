//! An evaluation, for people.

use itertools::Itertools;
use mwp::evaluation::{Group, Share, Summary};
use mwp_data::Scoring;

use super::{Against, Report};

const TEMPLATES: usize = 10;

pub fn describe(report: &Report) -> String {
    let Summary { by_operators, by_template, stages, reliability, .. } = &report.summary;
    let bands = reliability
        .iter()
        .map(|band| (format!("{:.1} to {:.1}, mean {:.2}", band.from, band.to, band.mean_confidence), band.share));
    let sections = [
        Some(headline(report)),
        table("Operators", by_operators.iter().map(labelled).collect()).filter(|_| has_equations(&report.summary)),
        table("Commonest templates", by_template.iter().take(TEMPLATES).map(labelled).collect())
            .filter(|_| has_equations(&report.summary)),
        table("Stage", stages.iter().map(|stage| (stage.key.replace('_', " "), stage.share)).collect()),
        table("Group", report.groups.iter().map(|(name, share)| (name.clone(), *share)).collect()),
        table("Confidence", bands.collect()),
    ];
    sections.into_iter().flatten().join("\n\n")
}

fn has_equations(summary: &Summary) -> bool {
    summary.by_operators.iter().any(|group| group.key.is_some())
}

fn labelled(group: &Group<Option<impl ToString>>) -> (String, Share) {
    (group.key.as_ref().map_or_else(|| "no equation".to_owned(), ToString::to_string), group.share)
}

fn headline(Report { summary, data, scoring, against, .. }: &Report) -> String {
    let (confident, total) = (summary.confident, summary.answers.total());
    let errors = summary.errors.iter().map(|(code, count)| format!("{count} {code}")).join(", ");
    let mut lines = vec![("Data", data.join(", ")), ("Answers", summary.answers.to_string())];
    lines.extend((*scoring == Scoring::Papers).then(|| ("Scoring", "within 1e-4, as in the papers".to_owned())));
    lines.extend(has_equations(summary).then(|| ("Equations", summary.equations.to_string())));
    lines.push(("Without twins", summary.without_twins.to_string()));
    lines.push(("Ill-formed", format!("{:.1}%", 100.0 * summary.ill_formed)));
    lines.extend((!errors.is_empty()).then_some(("No answer", errors)));
    lines.extend(
        summary.sure.map(|it| ("Sure", format!("{} of {total}; {} of those are right", it.total(), it.correct()))),
    );
    let (sure, right) = (confident.total(), confident.correct());
    lines.push((
        "Confident",
        format!("{sure} of {total} have {} or more; {right} of those are right", Summary::CONFIDENT),
    ));
    if let Some(Against { answers, paired }) = against {
        let p = if paired.p_value < 1e-4 { "p < 0.0001".to_owned() } else { format!("p = {:.4}", paired.p_value) };
        let (ours, theirs) = (paired.only_first, paired.only_second);
        lines.push(("Other model", answers.to_string()));
        lines.push(("Paired test", format!("only this model is right on {ours}, only the other on {theirs}; {p}")));
    }
    lines.iter().map(|(name, value)| format!("{name:15}{value}")).join("\n")
}

fn table(title: &str, rows: Vec<(String, Share)>) -> Option<String> {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max()?.clamp(22, 60);
    let mut lines = rows.iter().map(|(name, share)| {
        let accuracy = 100.0 * share.accuracy().unwrap_or_default();
        format!("{name:width$} {:7} {:7} {accuracy:8.1}%", share.total(), share.correct())
    });
    Some(format!("{title:width$}   Total   Right  Accuracy\n{}", lines.join("\n")))
}
