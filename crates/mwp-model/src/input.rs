//! A problem as a model sees it.

use std::ops::Range;

use mwp_data::{Lesson, Problem};
use mwp_normalize::{Expr, Node, Rational, Rules};
use mwp_text::{Conversion, Form, Pattern, Quantity, Reading, Token, bind};

use crate::Failure;

/// The longest problem of any supported dataset has about half as many of each.
const MAX_TOKENS: usize = 512;
const MAX_QUANTITIES: usize = 40;
/// How many of an equation's possible bindings an example keeps.
const MAX_TEMPLATES: usize = 8;

/// The last word of a question whose second, third or fourth answer is sought.
const PARTS: [&str; Reading::MAX_PARTS - 1] = ["ii", "iii", "iv"];

/// The tokens of a problem, and those of its quantities that may take part in the calculation: one at least.
#[derive(Debug, Clone)]
pub struct Input {
    words: Vec<String>,
    quantities: Vec<Quantity>,
    spellings: Vec<String>,
    positions: Vec<usize>,
    /// Each quantity's index among all those of the reading.
    origins: Vec<usize>,
    /// The bytes of the text that each word covers.
    spans: Vec<Range<usize>>,
    conversions: Vec<Conversion>,
}

impl Input {
    /// The word that stands for a number which takes no part.
    pub const NUMBER: &'static str = "<number>";

    /// An input with all the quantities of a reading.
    ///
    /// # Errors
    /// If there are none, or more than 40, or more than 512 tokens.
    pub fn new(reading: &Reading) -> Result<Self, Failure> {
        let tokens = reading.tokens();
        let origins: Vec<usize> = tokens.iter().filter_map(Token::quantity).collect();
        let quantities: Vec<_> = origins.iter().map(|&origin| reading.quantities()[origin].clone()).collect();
        for (what, found, limit) in [("words", tokens.len(), MAX_TOKENS), ("numbers", quantities.len(), MAX_QUANTITIES)]
        {
            if found > limit {
                return Err(Failure::TooLarge { what, found, limit });
            }
        }
        if quantities.is_empty() {
            return Err(Failure::NoQuantities);
        }
        let word = |token: &Token| match token.quantity() {
            Some(origin) => marker(origins.partition_point(|&earlier| earlier < origin)),
            None => token.text().to_owned(),
        };
        let pattern = reading.pattern().map(|pattern| match pattern {
            Pattern::SameStep => "linear".to_owned(),
            Pattern::SameFactor => "geometric".to_owned(),
            _ => "curve".to_owned(),
        });
        let part = reading.part().checked_sub(1).map(|part| PARTS[part].to_owned());
        Ok(Self {
            words: tokens.iter().map(word).chain(pattern).chain(part).collect(),
            spans: tokens.iter().map(Token::span).collect(),
            conversions: reading.conversions().to_vec(),
            quantities,
            spellings: tokens.iter().filter_map(|token| token.quantity().map(|_| token.text().to_owned())).collect(),
            positions: (0..tokens.len()).filter(|&position| tokens[position].quantity().is_some()).collect(),
            origins,
        })
    }

    /// The tokens, with `<n1>`, `<n2>`, … for the quantities. A word for the reading's pattern, and one for its part,
    /// may follow them.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The quantities, in text order.
    pub fn quantities(&self) -> &[Quantity] {
        &self.quantities
    }

    /// Each quantity's own token, such as `1250` or `twice`.
    pub fn spellings(&self) -> &[String] {
        &self.spellings
    }

    /// Where each quantity stands among the words.
    pub fn positions(&self) -> &[usize] {
        &self.positions
    }

    /// The values that `n1`, `n2`, … have in an equation.
    pub fn operands(&self) -> Vec<Rational> {
        self.quantities.iter().map(|quantity| quantity.written().clone()).collect()
    }

    /// The numbers that the text takes for granted. Their tokens are places among the words.
    pub fn conversions(&self) -> &[Conversion] {
        &self.conversions
    }

    /// The bytes of the text that a run of words covers.
    pub fn span(&self, words: Range<usize>) -> Option<Range<usize>> {
        let spans = self.spans.get(words.start..words.end.min(self.spans.len()))?;
        Some(spans.first()?.start..spans.last()?.end)
    }

    /// Every run of words that is the same as the run over these bytes.
    pub fn places_of(&self, bytes: &Range<usize>) -> Vec<Range<usize>> {
        let first = self.spans.partition_point(|span| span.end <= bytes.start);
        let last = self.spans.partition_point(|span| span.start < bytes.end);
        let Some(words) = self.words.get(first..last).filter(|words| !words.is_empty()) else { return Vec::new() };
        let runs = self.words.windows(words.len()).enumerate().filter(|(_, run)| *run == words);
        runs.map(|(start, _)| start..start + words.len()).collect()
    }

    /// Keeps the marked quantities, or all if none is marked.
    pub(crate) fn retain(&mut self, marks: &[bool]) {
        if !marks.contains(&true) {
            return;
        }
        let kept: Vec<usize> = (0..marks.len()).filter(|&index| marks[index]).collect();
        for (index, &position) in self.positions.iter().enumerate() {
            self.words[position] = kept.binary_search(&index).map_or_else(|_| Self::NUMBER.to_owned(), marker);
        }
        self.quantities = kept.iter().map(|&index| self.quantities[index].clone()).collect();
        self.spellings = kept.iter().map(|&index| self.spellings[index].clone()).collect();
        self.positions = kept.iter().map(|&index| self.positions[index]).collect();
        self.origins = kept.iter().map(|&index| self.origins[index]).collect();
    }

    /// Rewrites a template over these quantities as one over all of the reading's.
    pub(crate) fn widen(&self, template: &Expr) -> Expr {
        renumber(template, |index| self.origins.get(index).copied()).unwrap_or_else(|| template.clone())
    }

    /// The reverse of [`Input::widen`], if the template uses only these quantities.
    pub(crate) fn narrow(&self, template: &Expr) -> Option<Expr> {
        renumber(template, |origin| self.origins.binary_search(&origin).ok())
    }
}

fn marker(index: usize) -> String {
    format!("<n{}>", index + 1)
}

fn renumber(template: &Expr, new_index: impl Fn(usize) -> Option<usize>) -> Option<Expr> {
    let nodes = template.nodes().iter().map(|node| match node {
        Node::Quantity(index) => new_index(*index).map(Node::Quantity),
        other => Some(other.clone()),
    });
    Expr::from_postfix(nodes.collect::<Option<Vec<_>>>()?).ok()
}

/// A problem to learn from: its input, and its equation over that input's quantities.
#[derive(Debug, Clone)]
pub struct Example {
    input: Input,
    templates: Vec<Expr>,
    form: Form,
    continues: bool,
    /// Which of a run's problems it comes from. A problem with several answers gives an example for each.
    pub(crate) problem: usize,
}

impl Example {
    /// Binds a problem's equation, if it has one that can be written over its quantities and the constants.
    pub fn new(problem: &Problem, reading: &Reading, constants: &[Rational]) -> Option<Self> {
        let input = Input::new(reading).ok()?;
        let templates = bind(problem.equation()?, &input.operands(), constants).ok()?.templates(MAX_TEMPLATES);
        Some(Self { input, templates, form: Form::Number, continues: false, problem: 0 })
    }

    /// For a model that [answers every kind](crate::Model::EVERY_KIND). Its templates may use the input's conversions.
    pub(crate) fn of_lesson(lesson: Lesson, constants: &[Rational]) -> Option<Self> {
        let templates = lesson.bind(constants).transpose().ok()?.map(|binding| binding.templates(MAX_TEMPLATES));
        let input = Input::new(&lesson.reading).ok()?;
        let Lesson { form, continues, .. } = lesson;
        Some(Self { input, templates: templates.unwrap_or_default(), form, continues, problem: 0 })
    }

    pub(crate) fn of_problem(self, problem: usize) -> Self {
        Self { problem, ..self }
    }

    /// What the equation's value stands for. Only a model that [answers every kind](crate::Model::EVERY_KIND) sees
    /// another form than a number, and a refusal may come without a template.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// Whether the question asks for another answer after this one.
    pub fn continues(&self) -> bool {
        self.continues
    }

    /// What the model sees.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The likeliest binding of the equation.
    pub fn template(&self) -> &Expr {
        &self.templates[0]
    }

    /// Up to eight bindings, the likeliest first. There are several when a value occurs twice.
    pub fn templates(&self) -> &[Expr] {
        &self.templates
    }

    /// The likeliest binding under normalization rules, for a model that has these constants.
    ///
    /// Where a canonical form needs another number or a power, it is spelt with repeated operands, or else Math-EN's
    /// form serves. An equation that the rules refuse stays as it is.
    pub fn target(&self, rules: Rules, constants: &[Rational]) -> Expr {
        let known = |node: &Node| !matches!(node, Node::Number(number) if !constants.contains(number));
        let under = |rules: Rules| {
            let form = self.template().normalize(rules).ok()?;
            let form = if rules == Rules::CANONICAL { form.spell_out(constants)? } else { form };
            form.nodes().iter().all(known).then_some(form)
        };
        let fallback = || if rules == Rules::CANONICAL { under(Rules::MATH_EN) } else { None };
        under(rules).or_else(fallback).unwrap_or_else(|| self.template().clone())
    }

    /// For each quantity, whether the likeliest binding uses it.
    pub(crate) fn used(&self) -> Vec<bool> {
        (0..self.input.quantities.len())
            .map(|index| self.templates.first().is_some_and(|it| it.nodes().contains(&Node::Quantity(index))))
            .collect()
    }

    /// Keeps the marked quantities and the used ones.
    pub(crate) fn retain(&mut self, marks: &[bool]) {
        let marks: Vec<bool> = marks.iter().zip(self.used()).map(|(marked, used)| marked | used).collect();
        self.input.retain(&marks);
        self.templates = self.templates.iter().filter_map(|template| self.input.narrow(template)).collect();
    }
}
