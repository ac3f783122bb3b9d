//! Writing an equation over a problem's quantities and a model's constants.

mod rewrite;

use std::collections::HashMap;

use itertools::Itertools;
use mwp_normalize::{Expr, Node, Rational};

/// Writes an equation over numbers as a template over `operands` (n1, n2, …) and `constants`.
///
/// Where the equation spells a quantity in another way than the text, it is rewritten to use the quantity: `20 / 100`
/// for 20%, `/ 2` for a half. The template always has exactly the equation's value.
///
/// ```
/// use mwp_text::{Reader, bind};
///
/// let operands = Reader::default().read("A $40 coat is 15% off. What does it cost?")?.operands();
/// let binding = bind(&"40 - 40 * 15 / 100".parse()?, &operands, &[1.into()])?;
/// assert_eq!(binding.template().to_string(), "n1 - n1 * n2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the equation needs a number that is neither an operand nor a constant, or holds a symbol.
pub fn bind(equation: &Expr, operands: &[Rational], constants: &[Rational]) -> Result<Binding, BindError> {
    if let Some(symbol) = equation.nodes().iter().find(|node| !matches!(node, Node::Number(_) | Node::Op(_))) {
        return Err(BindError::Symbol(symbol.to_string()));
    }
    let mut occurrences: HashMap<Rational, usize> = HashMap::new();
    let mut choices = Vec::new();
    for node in rewrite::towards(equation, operands, constants).nodes().iter().cloned() {
        let Node::Number(value) = node else {
            choices.push(vec![node]);
            continue;
        };
        let earlier = occurrences.entry(value.clone()).or_default();
        choices.push(choices_for(value, *earlier, operands, constants)?);
        *earlier += 1;
    }
    let template = assemble(&choices, &vec![0; choices.len()]);
    Ok(Binding { template, choices })
}

/// What a number can stand for, the likeliest first, given how often the equation has used it before.
fn choices_for(
    value: Rational,
    earlier: usize,
    operands: &[Rational],
    constants: &[Rational],
) -> Result<Vec<Node>, BindError> {
    let mut choices: Vec<_> = operands.iter().positions(|operand| *operand == value).map(Node::Quantity).collect();
    let quantities = choices.len();
    if quantities > 0 {
        choices.rotate_left(earlier % quantities);
    }
    if constants.contains(&value) {
        // Other numbers are used twice more often than they coincide with a constant.
        let is_likeliest = earlier >= quantities && value == 1.into();
        choices.insert(if is_likeliest { 0 } else { quantities }, Node::Number(value));
    } else if quantities == 0 {
        return Err(BindError::Missing(value));
    }
    Ok(choices)
}

fn assemble(choices: &[Vec<Node>], picks: &[usize]) -> Expr {
    let nodes = choices.iter().zip(picks).map(|(choices, &pick)| choices[pick].clone());
    Expr::from_postfix(nodes).expect("swapping leaves keeps an expression well formed")
}

/// The ways to write one equation over quantities and constants. There are several when a value occurs twice in the
/// text, or is both a quantity and a constant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Binding {
    template: Expr,
    /// What each node in postfix order can be, the likeliest first.
    choices: Vec<Vec<Node>>,
}

impl Binding {
    /// The most templates that [`Binding::templates`] gives.
    pub const MAX_TEMPLATES: usize = 1024;

    /// The likeliest template: it uses equal quantities once each, in text order, as far as they go.
    pub fn template(&self) -> &Expr {
        &self.template
    }

    /// Up to `limit` distinct templates, the likeliest first: those that use more of the quantities, then those
    /// that differ less from [`Binding::template`]. A lower limit gives the start of the same list.
    pub fn templates(&self, limit: usize) -> Vec<Expr> {
        // Breadth first, each changing one more node to the right of its parent's last change.
        let mut all = vec![(vec![0; self.choices.len()], 0)];
        let mut parent = 0;
        while parent < all.len() && all.len() < Self::MAX_TEMPLATES {
            let (picks, from) = all[parent].clone();
            let changes =
                (from..picks.len()).flat_map(|node| (1..self.choices[node].len()).map(move |pick| (node, pick)));
            for (node, pick) in changes.take(Self::MAX_TEMPLATES - all.len()) {
                let mut picks = picks.clone();
                picks[node] = pick;
                all.push((picks, node + 1));
            }
            parent += 1;
        }
        all.sort_by_cached_key(|(picks, _)| std::cmp::Reverse(self.quantities_used(picks)));
        all.iter().take(limit).map(|(picks, _)| assemble(&self.choices, picks)).collect()
    }

    fn quantities_used(&self, picks: &[usize]) -> usize {
        let nodes = self.choices.iter().zip(picks).map(|(choices, &pick)| &choices[pick]);
        nodes.filter_map(|node| if let Node::Quantity(index) = node { Some(index) } else { None }).unique().count()
    }
}

/// Why an equation cannot be written over a problem's quantities.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BindError {
    /// The equation needs this number.
    #[error("the equation uses {0}, which is neither a quantity of the text nor a constant")]
    Missing(Rational),
    /// The equation is not over numbers alone.
    #[error("the equation uses the symbol {0}, and only numbers can be bound")]
    Symbol(String),
}
