use itertools::Itertools;
use mwp_data::{Audit, Flaw, Source};
use serde_json::json;

use crate::{
    input::{self, DATA_HELP, InputFlags},
    outcome::{Failure, Outcome},
    output,
};

/// Each flaw, with its key in JSON and its heading in the report.
const FLAWS: [(Flaw, &str, &str); 6] = [
    (Flaw::WrongAnswer, "wrong_answer", "Equations that miss their answers"),
    (Flaw::Malformed, "malformed", "Malformed rows"),
    (Flaw::Duplicate, "duplicates", "Duplicate texts"),
    (Flaw::Conflict, "conflicts", "Duplicates with different answers"),
    (Flaw::DuplicateId, "duplicate_ids", "Duplicate ids"),
    (Flaw::Leaked, "leaked", "Twins in the other set"),
];
const SHOWN: usize = 10;

/// Find equations that miss their answers, malformed rows, duplicates, and leaks into another set
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mwp data audit math23k:test --against math23k:train")]
pub struct Args {
    #[arg(help = DATA_HELP)]
    data: Source,
    /// Look for twins in this set: texts that differ only in numbers, case, spacing and punctuation; may be repeated
    #[arg(long, value_name = "DATA")]
    against: Vec<Source>,
    /// Count near twins too: texts that share half their pairs of adjacent words, as when only the names differ
    #[arg(long, requires = "against")]
    near: bool,
    /// Show every finding, not only the first ten of each kind
    #[arg(long)]
    all: bool,
    /// End with status 1 if anything is found
    #[arg(long)]
    strict: bool,
    /// Print one JSON object, with every finding
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome, Failure> {
        let twins = input::load_twins(&self.against, self.near)?;
        let audit = Audit::of(self.input.stream(&self.data)?, &twins)?;
        if audit.total() == 0 {
            return Err(format!("{}: it holds no problems", self.data).into());
        }
        if self.json {
            output::json(&as_json(&audit))?
        } else {
            self.print(&audit)?
        }
        Ok(if self.strict && !audit.findings().is_empty() { Outcome::No } else { Outcome::Yes })
    }

    fn print(&self, audit: &Audit) -> std::io::Result<()> {
        output::line(format_args!("Rows: {}", audit.total()))?;
        output::line(format_args!("Distinct when twins count as one: {}", audit.distinct()))?;
        output::line(format_args!("Equations compared with their answers: {}", audit.checked()))?;
        for (flaw, _, heading) in FLAWS {
            if flaw == Flaw::Leaked && self.against.is_empty() {
                continue;
            }
            let findings = audit.findings().iter().filter(|finding| finding.flaw() == flaw).collect_vec();
            let shown = if self.all { findings.len() } else { findings.len().min(SHOWN) };
            output::line(format_args!("{heading}: {}", findings.len()))?;
            findings[..shown].iter().try_for_each(|finding| output::line(format_args!("  {finding}")))?;
            if shown < findings.len() {
                output::line(format_args!("  … and {} more, which --all shows", findings.len() - shown))?;
            }
        }
        Ok(())
    }
}

fn as_json(audit: &Audit) -> serde_json::Value {
    let mut report = json!({"total": audit.total(), "checked": audit.checked(), "distinct": audit.distinct()});
    let mut findings = Vec::new();
    for (flaw, key, _) in FLAWS {
        report[key] = json!(audit.ids(flaw));
        let of_kind = audit.findings().iter().filter(|finding| finding.flaw() == flaw);
        findings.extend(
            of_kind.map(|found| json!({"kind": key, "id": found.id(), "line": found.line(), "detail": found.detail()})),
        );
    }
    report["findings"] = findings.into();
    report
}
