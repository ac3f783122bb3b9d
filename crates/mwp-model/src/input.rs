//! A problem as a model sees it.

use mwp_data::{Problem, Quantity, Reading, bind};
use mwp_normalize::{Expr, Node, Rational, Rules};

use crate::Failure;

/// The longest problem of any supported dataset has about half as many of each.
const MAX_TOKENS: usize = 512;
const MAX_QUANTITIES: usize = 40;
/// How many of an equation's possible bindings an example keeps.
const MAX_TEMPLATES: usize = 8;

/// The tokens of a problem, and those of its quantities that may take part in the calculation: one at least.
#[derive(Debug, Clone)]
pub struct Input {
    words: Vec<String>,
    quantities: Vec<Quantity>,
    spellings: Vec<String>,
    positions: Vec<usize>,
    /// Each quantity's index among all those of the reading.
    origins: Vec<usize>,
}

impl Input {
    /// The word that stands for a number which takes no part.
    pub const NUMBER: &'static str = "<number>";

    /// An input with all the quantities of a reading.
    ///
    /// # Errors
    /// If there are none, or more than 40, or more than 512 tokens.
    pub fn new(reading: &Reading) -> Result<Self, Failure> {
        let (tokens, quantities) = (reading.tokens(), reading.quantities());
        for (what, found, limit) in [("words", tokens.len(), MAX_TOKENS), ("numbers", quantities.len(), MAX_QUANTITIES)]
        {
            if found > limit {
                return Err(Failure::TooLarge { what, found, limit });
            }
        }
        if quantities.is_empty() {
            return Err(Failure::NoQuantities);
        }
        Ok(Self {
            words: tokens
                .iter()
                .map(|token| token.quantity().map_or_else(|| token.text().to_owned(), marker))
                .collect(),
            quantities: quantities.to_vec(),
            spellings: tokens.iter().filter_map(|token| token.quantity().map(|_| token.text().to_owned())).collect(),
            positions: (0..tokens.len()).filter(|&position| tokens[position].quantity().is_some()).collect(),
            origins: (0..quantities.len()).collect(),
        })
    }

    /// The tokens, with `<n1>`, `<n2>`, … for the quantities.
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
}

impl Example {
    /// Binds a problem's equation, if it has one that can be written over its quantities and the constants.
    pub fn new(problem: &Problem, reading: &Reading, constants: &[Rational]) -> Option<Self> {
        let input = Input::new(reading).ok()?;
        let templates = bind(problem.equation()?, &input.operands(), constants).ok()?.templates(MAX_TEMPLATES);
        Some(Self { input, templates })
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
        (0..self.input.quantities.len()).map(|index| self.template().nodes().contains(&Node::Quantity(index))).collect()
    }

    /// Keeps the marked quantities and the used ones.
    pub(crate) fn retain(&mut self, marks: &[bool]) {
        let marks: Vec<bool> = marks.iter().zip(self.used()).map(|(marked, used)| marked | used).collect();
        self.input.retain(&marks);
        self.templates = self.templates.iter().filter_map(|template| self.input.narrow(template)).collect();
    }
}
