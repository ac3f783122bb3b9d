//! Finding bad labels, duplicates and leaks.

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use itertools::Itertools;
use mwp_normalize::{EvalError, Rational};
use unicode_normalization::UnicodeNormalization;

use crate::{LoadError, Problem, Row, Twins, answers_match, files::printable, twin_key};

/// What is wrong with a set of problems.
///
/// ```
/// use mwp_data::{Audit, Flaw, Source, Twins};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("week1.csv");
/// std::fs::write(&path, "id,question,equation,answer\nq1,Add 3 and 4.,3+4,8\n")?;
/// let audit = Audit::of(Source::file(path).stream()?, &Twins::default())?;
/// assert_eq!(audit.ids(Flaw::WrongAnswer), ["q1"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Audit {
    total: usize,
    checked: usize,
    distinct: usize,
    findings: Vec<Finding>,
}

/// One flaw of one row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finding {
    flaw: Flaw,
    id: String,
    line: usize,
    detail: String,
}

impl Finding {
    /// The kind of flaw.
    pub fn flaw(&self) -> Flaw {
        self.flaw
    }

    /// The row's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The row's line.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What exactly is wrong.
    pub fn detail(&self) -> &str {
        &self.detail
    }
}

/// Prints the id, the line and the detail, safely for a terminal.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (line {}): {}", printable(&self.id), self.line, printable(&self.detail))
    }
}

/// The kinds of [`Finding`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flaw {
    /// The equation misses the answer, by [`answers_match`].
    WrongAnswer,
    /// The row, its equation or its answer cannot be read, or the equation has no value.
    Malformed,
    /// An earlier problem has the same text, apart from case and spacing.
    Duplicate,
    /// An earlier problem has the same text and another answer.
    Conflict,
    /// An earlier row has the same id.
    DuplicateId,
    /// The problem has a twin in the other set.
    Leaked,
}

impl Audit {
    /// Checks rows, and looks for their twins in `others`.
    ///
    /// # Errors
    ///
    /// The first error among the rows.
    pub fn of(rows: impl IntoIterator<Item = Result<Row, LoadError>>, others: &Twins) -> Result<Self, LoadError> {
        let mut audit = Self::default();
        let mut ids = HashMap::new();
        let mut texts: HashMap<String, (String, Option<Rational>)> = HashMap::new();
        let mut twins = HashSet::new();
        for row in rows {
            let row = row?;
            audit.total += 1;
            let mut report = |flaw, detail| {
                audit.findings.push(Finding { flaw, id: row.id().to_owned(), line: row.line(), detail });
            };
            if !row.faults().is_empty() {
                report(Flaw::Malformed, row.faults().iter().map(|fault| fault.message()).join("; "));
            }
            if let Some(line) = ids.insert(row.id().to_owned(), row.line()) {
                report(Flaw::DuplicateId, format!("line {line} has the same id"));
            }
            let Some(problem) = row.problem() else { continue };
            audit.checked += usize::from(check_labels(problem, row.faults().is_empty(), &mut report));

            match texts.get(&text_key(problem.text())) {
                Some((first, answer)) => {
                    report(Flaw::Duplicate, format!("the same text as {first}"));
                    if let (Some(earlier), Some(answer)) = (answer, problem.answer())
                        && !answers_match(answer, earlier)
                    {
                        let [answer, earlier] = [answer, earlier].map(Rational::to_decimal_or_fraction);
                        report(Flaw::Conflict, format!("the answer is {answer}, but {earlier} in {first}"));
                    }
                }
                None => drop(texts.insert(text_key(problem.text()), (row.id().to_owned(), problem.answer().cloned()))),
            }
            twins.insert(twin_key(problem.text()));
            if others.contains(problem) {
                report(Flaw::Leaked, "it has a twin in the other set".to_owned());
            }
        }
        audit.distinct = twins.len();
        Ok(audit)
    }

    /// The ids of the rows with this flaw.
    pub fn ids(&self, flaw: Flaw) -> Vec<&str> {
        self.findings.iter().filter(|finding| finding.flaw == flaw).map(|finding| finding.id.as_str()).collect()
    }

    /// The rows, bad ones included.
    pub fn total(&self) -> usize {
        self.total
    }

    /// The problems whose equation could be compared with their answer.
    pub fn checked(&self) -> usize {
        self.checked
    }

    /// The texts that stay distinct when [twins](twin_key) count as one.
    pub fn distinct(&self) -> usize {
        self.distinct
    }

    /// The flaws, in the order of the rows.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }
}

/// Returns whether the equation was compared with the answer.
fn check_labels(problem: &Problem, is_sound: bool, report: &mut impl FnMut(Flaw, String)) -> bool {
    let Some(equation) = problem.equation() else { return false };
    match (equation.evaluate(&[]), problem.answer()) {
        (Ok(value), Some(answer)) => {
            if !answers_match(&value, answer) {
                let [value, answer] = [&value, answer].map(Rational::to_decimal_or_fraction);
                report(Flaw::WrongAnswer, format!("{equation} is {value}, but the answer is {answer}"));
            }
            return true;
        }
        // How far an answer rounds π or a root is its author's choice.
        (Err(EvalError::NotRational), _) => {}
        (Err(error), _) if is_sound => report(Flaw::Malformed, format!("{equation} has no value: {error}")),
        _ => {}
    }
    false
}

fn text_key(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).filter(|c| !c.is_whitespace()).collect()
}
