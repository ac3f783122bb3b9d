//! A problem's own equation, as a template over its quantities.

use mwp_data::{BindError, Binding, bind};
use mwp_normalize::{Expr, Node, Rational, Rules};

/// How many bindings of an equation are tried, and how many constants it may have.
const LIMIT: usize = 64;

pub(super) struct Label<'a> {
    equation: &'a Expr,
    operands: Vec<Rational>,
    constants: Vec<Rational>,
    binding: Binding,
}

impl<'a> Label<'a> {
    /// Takes any number that the text lacks as a constant, so that a label is the same whatever model is judged.
    pub fn new(equation: &'a Expr, operands: Vec<Rational>) -> Option<Self> {
        let mut constants = vec![1.into()];
        while constants.len() <= LIMIT {
            match bind(equation, &operands, &constants) {
                Ok(binding) => return Some(Self { equation, operands, constants, binding }),
                Err(BindError::Missing(number)) => constants.push(number),
                Err(_) => break,
            }
        }
        None
    }

    /// The likeliest binding, in the form that all its equivalents share.
    pub fn template(&self) -> Expr {
        let template = self.binding.template();
        template.normalize(Rules::CANONICAL).unwrap_or_else(|_| template.clone())
    }

    /// Counted after binding, where the `20 / 100` of an equation has become the text's 20%.
    pub fn operators(&self) -> usize {
        self.binding.template().operator_count()
    }

    /// Whether a template is the same function as some binding of the equation.
    pub fn accepts(&self, template: &Expr) -> bool {
        let Ok(key) = template.key() else { return false };
        let has = |binding: &Binding| binding.templates(LIMIT).iter().any(|own| own.key().is_ok_and(|own| own == key));
        // The equation's 2 may be the template's constant as well as the text's "2".
        let mut constants = self.constants.clone();
        constants.extend(template.nodes().iter().filter_map(|node| match node {
            Node::Number(number) => Some(number.clone()),
            _ => None,
        }));
        has(&self.binding) || bind(self.equation, &self.operands, &constants).is_ok_and(|binding| has(&binding))
    }
}
