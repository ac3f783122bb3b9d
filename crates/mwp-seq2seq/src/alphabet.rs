//! The tokens that a decoder writes.

use mwp_model::Vocabulary;
use mwp_normalize::{Expr, Node, Notation, Rules, Skeleton};
use serde::{Deserialize, Serialize};

/// The token that starts every output and ends it.
pub const EDGE: usize = Vocabulary::UNKNOWN;

/// How an equation is written as tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Form {
    /// With brackets: `( n1 + n2 ) * n3`.
    Infix,
    /// In the postfix order of its tree: `n1 n2 + n3 *`.
    Postfix,
    /// In postfix order with the operators hidden: `n1 n2 <op> n3 <op>`.
    Skeleton,
}

impl Form {
    /// The form that Math-EN uses with these rules.
    pub fn under(rules: Rules) -> Self {
        if rules.notation() == Notation::Infix { Self::Infix } else { Self::Postfix }
    }

    pub(crate) fn write(self, equation: &Expr) -> Vec<String> {
        match self {
            Self::Infix => equation.tokens(Notation::Infix),
            Self::Postfix => equation.tokens(Notation::Postfix),
            Self::Skeleton => equation.skeleton().tokens(),
        }
    }

    /// The tree of well-formed tokens. A skeleton gets `+` for every operator.
    pub(crate) fn read(self, tokens: &[&str]) -> Option<Expr> {
        match self {
            // A constant such as 1/3 or -1 is one token, whatever stands beside it.
            Self::Infix => {
                let whole = |token: &&str| if token.len() > 1 { format!("({token})") } else { (*token).to_owned() };
                tokens.iter().map(whole).collect::<String>().parse().ok()
            }
            Self::Postfix => Expr::parse(&tokens.join(" "), Notation::Postfix).ok(),
            Self::Skeleton => {
                let skeleton: Skeleton = tokens.join(" ").parse().ok()?;
                skeleton.fill(&vec![mwp_normalize::Op::Add; skeleton.operator_count()])
            }
        }
    }
}

/// What a token does in an expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    End,
    Open,
    Close,
    Operator,
    Quantity(usize),
    Constant,
}

/// The role of each id.
pub fn roles(tokens: &Vocabulary) -> Vec<Role> {
    let role = |token: &String| match (token.as_str(), token.parse()) {
        ("(", _) => Role::Open,
        (")", _) => Role::Close,
        (_, Ok(Node::Quantity(index))) => Role::Quantity(index),
        ("<op>", _) | (_, Ok(Node::Op(_))) => Role::Operator,
        _ => Role::Constant,
    };
    std::iter::once(Role::End).chain(tokens.words().iter().map(role)).collect()
}
