//! Describing a set of problems, as Table 1 of the T-RNN paper does.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use mwp_normalize::{Expr, Rational, Rules};

use crate::{Problem, Reader, Splitter, bind, part};

/// Counts of a set's problems, sentences and templates.
///
/// ```
/// use mwp_data::{Problem, Reader, Stats};
///
/// let problem = |equation: &str| Problem::new("", "Add 3 and 4.").with_equation(equation.parse().unwrap());
/// let stats = Stats::of(&[problem("3 + 4"), problem("4 + 3")], None, &Reader::default(), &[]);
/// let counts: Vec<usize> = stats.templates().iter().map(|under| under.count()).collect();
/// assert_eq!(counts, [2, 1, 1, 1]);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stats {
    total: usize,
    sentences: usize,
    distinct: usize,
    with_equation: usize,
    with_answer: usize,
    bound: usize,
    by_operators: Vec<usize>,
    templates: Vec<TemplateStats>,
}

/// The templates of a set of problems under one set of rules.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TemplateStats {
    rules: Rules,
    count: usize,
    oracle: Option<usize>,
}

impl TemplateStats {
    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The distinct templates.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The problems whose template occurs in training: the most that a classifier of templates can get right.
    /// There is no such count for a set that is too small to fold.
    pub fn oracle(&self) -> Option<usize> {
        self.oracle
    }
}

impl Stats {
    /// Describes `problems`. The oracle looks for their templates in `training`, or else in the other four of five
    /// seeded folds. A problem that cannot be bound has no template, and counts against the oracle.
    pub fn of(problems: &[Problem], training: Option<&[Problem]>, reader: &Reader, constants: &[Rational]) -> Self {
        let bind_all = |problems: &[Problem]| problems.iter().map(|p| template(p, reader, constants)).collect_vec();
        let (own, trained) = (bind_all(problems), training.map(bind_all));
        let folds = Splitter::new(part::FOLD_SEED).twins_together(false).fold_numbers(problems, part::FOLDS).ok();

        let under = |rules| {
            let mut forms = Forms::new(rules);
            let own = forms.numbers(&own);
            let oracle = match &trained {
                Some(trained) => {
                    let known: HashSet<usize> = forms.numbers(trained).into_iter().flatten().collect();
                    Some(own.iter().flatten().filter(|form| known.contains(form)).count())
                }
                None => folds.as_ref().map(|folds| {
                    let placed = own.iter().zip(folds).filter_map(|(form, fold)| Some(((*form)?, fold)));
                    placed.into_group_map().values().filter(|folds| !folds.iter().all_equal()).map(Vec::len).sum()
                }),
            };
            TemplateStats { rules, count: own.iter().flatten().unique().count(), oracle }
        };

        let operators = own.iter().flatten().map(Expr::operator_count).counts();
        let longest = operators.keys().max().map_or(0, |most| most + 1);
        Self {
            total: problems.len(),
            sentences: problems.iter().map(|problem| sentences(problem.text())).sum(),
            distinct: crate::split::twin_groups(problems).len(),
            with_equation: problems.iter().filter_map(Problem::equation).count(),
            with_answer: problems.iter().filter_map(Problem::label).count(),
            bound: own.iter().flatten().count(),
            by_operators: (0..longest).map(|count| operators.get(&count).copied().unwrap_or(0)).collect(),
            templates: [Rules::NONE, Rules::MATH_EN, Rules::T_RNN, Rules::CANONICAL].map(under).into(),
        }
    }

    /// The problems.
    pub fn total(&self) -> usize {
        self.total
    }

    /// The sentences of all texts.
    pub fn sentences(&self) -> usize {
        self.sentences
    }

    /// The problems that stay distinct when [twins](crate::twin_key) count as one.
    pub fn distinct(&self) -> usize {
        self.distinct
    }

    /// The problems that have an equation.
    pub fn with_equation(&self) -> usize {
        self.with_equation
    }

    /// The problems that have an answer.
    pub fn with_answer(&self) -> usize {
        self.with_answer
    }

    /// The problems whose equation can be written over their quantities and the constants.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// How many bound problems have 0, 1, 2, … operators.
    pub fn by_operators(&self) -> &[usize] {
        &self.by_operators
    }

    /// The templates under no rules, then Math-EN's, T-RNN's and the canonical form.
    pub fn templates(&self) -> &[TemplateStats] {
        &self.templates
    }
}

fn template(problem: &Problem, reader: &Reader, constants: &[Rational]) -> Option<Expr> {
    let equation = problem.equation()?;
    let quantities = reader.quantities(problem.text()).ok()?;
    let operands = quantities.iter().map(|quantity| quantity.written().clone()).collect_vec();
    Some(bind(equation, &operands, constants).ok()?.template().clone())
}

/// Numbers the normal forms of templates, normalizing each template once.
struct Forms<'a> {
    rules: Rules,
    of_template: HashMap<&'a Expr, usize>,
    of_form: HashMap<Expr, usize>,
}

impl<'a> Forms<'a> {
    fn new(rules: Rules) -> Self {
        Self { rules, of_template: HashMap::new(), of_form: HashMap::new() }
    }

    fn numbers(&mut self, templates: &'a [Option<Expr>]) -> Vec<Option<usize>> {
        templates.iter().map(|template| template.as_ref().map(|template| self.number(template))).collect()
    }

    fn number(&mut self, template: &'a Expr) -> usize {
        *self.of_template.entry(template).or_insert_with(|| {
            // A template past the normalizer's limits is a form of its own.
            let form = template.normalize(self.rules).unwrap_or_else(|_| template.clone());
            let next = self.of_form.len();
            *self.of_form.entry(form).or_insert(next)
        })
    }
}

/// The stretches of words between full stops, question marks and exclamation marks.
fn sentences(text: &str) -> usize {
    let (mut count, mut inside) = (0, false);
    for (c, next) in text.chars().chain([' ']).tuple_windows() {
        if matches!(c, '。' | '．' | '？' | '！' | '?' | '!') || (c == '.' && !next.is_ascii_digit()) {
            inside = false;
        } else if c.is_alphanumeric() && !inside {
            inside = true;
            count += 1;
        }
    }
    count
}
