//! The pieces of a whole answer.

use std::ops::Range;

use crate::{
    Rational,
    answer::{unit::Unit, value::Value},
    formula::Function,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    pub token: Token,
    pub span: Range<usize>,
    /// White space comes before it.
    pub is_spaced: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    /// With the decimal place of its last digit.
    Numeral(Rational, Option<i32>),
    /// A variable or a constant, with any subscript.
    Letter(String),
    /// In lower case, unless it is one letter.
    Word(String),
    Currency(Unit),
    /// An operator, a relation or a separator. `⏎` ends a row, `∧` is "and", `∨` is "or", and `‖` is "mod".
    Sign(char),
    Function(Function),
    Command(Command),
    Open(Bracket),
    Close(Bracket),
    /// What a pair of brackets held.
    Group(Bracket, Value),
    /// A value that is one token, such as a time or `\infty`.
    Value(Value),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Fraction,
    Binomial,
    Root(i64),
    /// `\over`
    Over,
    /// `\choose`
    Choose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    /// LaTeX's own.
    Brace,
    Set,
    Angle,
    Bar,
    Floor,
    Ceil,
    Matrix,
    /// An environment whose rows are a list.
    Cases,
}

impl Piece {
    pub fn is(&self, sign: char) -> bool {
        self.token == Token::Sign(sign)
    }

    pub fn is_any(&self, signs: &str) -> bool {
        matches!(self.token, Token::Sign(sign) if signs.contains(sign))
    }

    pub fn word(&self) -> Option<&str> {
        if let Token::Word(word) = &self.token { Some(word) } else { None }
    }

    pub fn letter(&self) -> Option<&str> {
        if let Token::Letter(letter) = &self.token { Some(letter) } else { None }
    }

    /// The value of plain digits.
    pub fn integer(&self) -> Option<&Rational> {
        if let Token::Numeral(value, Some(0)) = &self.token { Some(value) } else { None }
    }

    pub fn ends_operand(&self) -> bool {
        use Token::*;
        matches!(self.token, Numeral(..) | Letter(_) | Close(_) | Group(..) | Value(_)) || self.is_any("!%°")
    }
}
