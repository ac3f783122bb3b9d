//! The normalizations of the two papers, and the choice among normal forms.

mod cancel;
mod chain;
mod regroup;

use std::{fmt, str::FromStr};

pub(crate) use chain::{Link, Opening};
pub(crate) use regroup::{order_as_in_text, regroup};

use crate::{Expr, NormalizeError, Notation, UnknownName, budget::Budget};

/// Which normal form to take. It prints as, and parses from, `canonical`, `math-en`, `t-rnn`, `none`, or a list out
/// of Math-EN's three switches, such as `se,oe`:
///
/// - `se` cancels terms and factors that undo each other;
/// - `oe` orders the operands of sums and products as in the text;
/// - `eb` drops every bracket whose removal changes neither the meaning nor an operator.
///
/// ```
/// use mwp_normalize::{Expr, Rules};
///
/// let expr: Expr = "n3 + (n2 + n1) + n4 - n4".parse()?;
/// assert_eq!(expr.normalize("se".parse()?)?.to_string(), "n3 + (n2 + n1)");
/// assert_eq!(expr.normalize(Rules::MATH_EN)?.to_string(), "n1 + n2 + n3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules(Form);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Canonical,
    Papers { se: bool, oe: bool, eb: bool },
}

const PRESETS: [(&str, Rules); 4] =
    [("canonical", Rules::CANONICAL), ("math-en", Rules::MATH_EN), ("t-rnn", Rules::T_RNN), ("none", Rules::NONE)];

impl Rules {
    /// One tree for all equivalent expressions.
    pub const CANONICAL: Self = Self(Form::Canonical);
    /// The rules of Math-EN (Wang et al., 2018): `se,oe,eb`.
    pub const MATH_EN: Self = Self(Form::Papers { se: true, oe: true, eb: true });
    /// The rules of T-RNN (Wang et al., 2019): `oe,eb`.
    pub const T_RNN: Self = Self(Form::Papers { se: false, oe: true, eb: true });
    /// The tree stays as it is.
    pub const NONE: Self = Self(Form::Papers { se: false, oe: false, eb: false });

    /// What a model trained with these rules writes: postfix once brackets are eliminated, and otherwise infix.
    pub fn notation(self) -> Notation {
        match self.0 {
            Form::Papers { eb: false, .. } => Notation::Infix,
            _ => Notation::Postfix,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CANONICAL
    }
}

impl Expr {
    /// The normal form under `rules`. It has the same value wherever both are defined.
    ///
    /// # Errors
    /// Past the limit on work; and under [`Rules::CANONICAL`], if the expression is undefined everywhere.
    pub fn normalize(&self, rules: Rules) -> Result<Self, NormalizeError> {
        let Form::Papers { se, oe, eb } = rules.0 else { return self.canonical() };
        let budget = &mut Budget::new();
        let expr = if se { cancel::cancel(self, budget)? } else { self.clone() };
        let opening = if eb { Opening::Harmless } else { Opening::None };
        regroup(
            &expr,
            opening,
            |forest, chain, links| if oe { regroup::sort(forest, chain, links, budget) } else { Ok(()) },
        )
    }

    /// Whether two expressions are the same up to order and brackets: the same terms and factors, with nothing
    /// distributed, collected or cancelled.
    ///
    /// ```
    /// use mwp_normalize::Expr;
    ///
    /// let same = |a: &str, b: &str| a.parse::<Expr>().unwrap().is_rearrangement_of(&b.parse().unwrap());
    /// assert!(same("10 - 5 - 2", "10 - (2 + 5)"));
    /// assert!(!same("2 * (3 + 4)", "2 * 3 + 2 * 4"));
    /// ```
    pub fn is_rearrangement_of(&self, other: &Self) -> bool {
        let mut shapes = chain::Shapes::default();
        shapes.of(self) == shapes.of(other)
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (PRESETS.iter().find(|(_, rules)| rules == self), self.0) {
            (None, Form::Papers { se, oe, eb }) => {
                let switches = [(se, "se"), (oe, "oe"), (eb, "eb")];
                f.pad(&switches.iter().filter(|(on, _)| *on).map(|(_, name)| *name).collect::<Vec<_>>().join(","))
            }
            (preset, _) => f.pad(preset.unwrap_or(&PRESETS[0]).0),
        }
    }
}

impl FromStr for Rules {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let text = text.to_ascii_lowercase();
        if let Some(&(_, rules)) = PRESETS.iter().find(|(name, _)| *name == text) {
            return Ok(rules);
        }
        let (mut se, mut oe, mut eb) = (false, false, false);
        for name in text.split(',') {
            match name.trim() {
                "se" => se = true,
                "oe" => oe = true,
                "eb" => eb = true,
                _ => {
                    let expected = "canonical, math-en, t-rnn, none, or a list out of se,oe,eb";
                    return Err(UnknownName { name: name.into(), expected });
                }
            }
        }
        Ok(Self(Form::Papers { se, oe, eb }))
    }
}
