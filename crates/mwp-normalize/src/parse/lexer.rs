//! Characters to tokens: every way of writing a number, a name or a sign.

use std::ops::Range;

use mwp_number::{Digits, superscript, vulgar_fraction};

use crate::{Node, Op, ParseError, ParseErrorKind, Rational, budget::Budget};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Token {
    Leaf(Node),
    /// `⅓`, or `1/3` after `÷` or a spaced slash, which is the division that it shows.
    Fraction(i64, i64),
    Op(Op),
    /// A bracket, with the character that closes it.
    Open(char),
    Close(char),
    /// `%` or `‰`, with its divisor.
    Per(i64),
    /// `²`
    Superscript(Rational),
    Root,
    /// A function's name, with its opening bracket.
    Call(Op),
    Comma,
    Equals,
    /// `?`, `□` or `__`, which a worksheet has for the unknown.
    Blank(char),
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
    budget: &'a mut Budget,
    /// Whether `12,180` is two arguments, as it is in a call unless the text spaces its commas.
    pub splits_at_commas: bool,
    /// Whether `ab` is a product.
    pub is_product: &'a dyn Fn(&str) -> bool,
    /// In such a run: where it ends, what joins its letters, and whether that comes next.
    run: (usize, Op, bool),
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, budget: &'a mut Budget) -> Self {
        Self { text, at: 0, budget, splits_at_commas: false, is_product: &|_| false, run: (0, Op::Mul, false) }
    }

    pub fn next(&mut self) -> Result<Option<(Token, Range<usize>)>, ParseError> {
        self.skip_spaces();
        let start = self.at;
        let Some(first) = self.peek() else { return Ok(None) };
        match self.token(first) {
            Ok(token) => Ok(Some((token, start..self.at))),
            Err(kind) => Err(ParseError::new(kind, start..self.at)),
        }
    }

    /// What has not been read yet.
    pub fn rest(&self) -> impl Iterator<Item = char> + use<'a> {
        self.text[self.at..].chars().map(fold)
    }

    fn token(&mut self, first: char) -> Result<Token, ParseErrorKind> {
        if self.at < self.run.0 {
            self.run.2 = !self.run.2;
            return Ok(if self.run.2 { self.letter(first) } else { Token::Op(self.run.1) });
        }
        if first.is_ascii_digit() || first == '.' && self.rest().nth(1).is_some_and(|c| c.is_ascii_digit()) {
            return match self.attempt(Self::fraction_as_divisor) {
                Some((above, below)) => Ok(Token::Fraction(above, below)),
                None => Ok(Token::Leaf(Node::Number(self.number()?))),
            };
        }
        if self.attempt(Self::x_as_times).is_some() {
            return Ok(Token::Op(Op::Mul));
        }
        if is_letter(first) {
            let start = self.at;
            let name = self.take_while(|c| is_letter(c) || c.is_ascii_digit() || c == '_');
            if let Some(op) = Op::called(&name).filter(|_| self.eat('(')) {
                return Ok(Token::Call(op));
            }
            if is_run_of_letters(&name) && (self.is_product)(&name) && (name.len() < 3 || self.peek() != Some('(')) {
                // All of `ab` divides in `c / ab`.
                let divides = self.text[..start].trim_end().ends_with(|c| fold(c) == '/');
                (self.run, self.at) = ((self.at, if divides { Op::Div } else { Op::Mul }, true), start);
                return Ok(self.letter(first));
            }
            let name = name.strip_suffix('_').filter(|run| is_run_of_letters(run)).unwrap_or(&name);
            return Ok(if name == "sqrt" { Token::Root } else { Token::Leaf(Node::named(name)) });
        }
        if let Some(exponent) = self.superscript() {
            return Ok(Token::Superscript(exponent?));
        }
        self.bump();
        Ok(match first {
            '+' => Token::Op(Op::Add),
            '-' => Token::Op(Op::Sub),
            '*' if self.eat('*') => Token::Op(Op::Pow),
            '*' => Token::Op(Op::Mul),
            '/' => Token::Op(Op::Div),
            '^' => Token::Op(Op::Pow),
            '(' => Token::Open(')'),
            '[' => Token::Open(']'),
            '{' => Token::Open('}'),
            ')' | ']' | '}' => Token::Close(first),
            '%' => Token::Per(100),
            '‰' => Token::Per(1000),
            '√' => Token::Root,
            '=' => Token::Equals,
            ',' => Token::Comma,
            '?' | '□' | '☐' | '_' => {
                while first == '_' && self.eat('_') {}
                Token::Blank(first)
            }
            'π' => Token::Leaf(Node::Pi),
            _ => match vulgar_fraction(first) {
                Some((above, below)) => Token::Fraction(above, below),
                None => {
                    let written = self.text[..self.at].chars().next_back().unwrap_or(first);
                    return Err(ParseErrorKind::UnexpectedCharacter(written));
                }
            },
        })
    }

    /// One letter of a run, or its `pi`.
    fn letter(&mut self, first: char) -> Token {
        self.bump();
        Token::Leaf(if first == 'p' && self.eat('i') { Node::Pi } else { Node::named(first.encode_utf8(&mut [0; 4])) })
    }

    /// The `3/4` of `12 ÷ 3/4` or `12 / 3/4`: who writes division in two ways means a fraction by the bare slash.
    fn fraction_as_divisor(&mut self) -> Option<(i64, i64)> {
        let before = &self.text[..self.at];
        let mut signs = before.trim_end().chars().rev();
        let (sign, is_spaced) = (signs.next()?, before.ends_with(char::is_whitespace) || signs.next()?.is_whitespace());
        (sign == '÷' || fold(sign) == '/' && is_spaced).then_some(())?;
        let above = self.digits().parse().ok()?;
        (!self.text[self.at..].starts_with('÷') && self.eat('/')).then_some(())?;
        let below = self.digits().parse().ok()?;
        (!matches!(self.peek(), Some('.' | ',' | 'e' | 'E'))).then_some((above, below))
    }

    /// The `x` of `3x4`, which would otherwise begin the name `x4`.
    fn x_as_times(&mut self) -> Option<()> {
        let before = fold(self.text[..self.at].chars().next_back()?);
        let follows_operand = before.is_ascii_digit() || matches!(before, ')' | ']' | '%');
        (follows_operand && (self.eat('x') || self.eat('X')) && self.peek()?.is_ascii_digit()).then_some(())
    }

    fn number(&mut self) -> Result<Rational, ParseErrorKind> {
        let whole = Digits::whole(&self.text[self.at..]);
        let groups = whole.groups(usize::MAX).filter(|it| matches!(it.separator, "," | "，") && !self.splits_at_commas);
        let digits = whole.with_groups(groups).with_decimals().with_period().with_exponent();
        self.at += digits.length();
        let is_whole = !digits.plain().contains(['.', 'e']) && !self.eat('.');
        let value = self.paid_for(digits.value()?, digits.length())?;
        if is_whole
            && !value.is_zero()
            && let Some((above, below)) = self.attempt(Self::fraction_of_mixed_number)
        {
            let fraction = Rational::new(above, below).and_then(|fraction| fraction.checked_add(&value));
            return fraction.map_err(|_| ParseErrorKind::NumberTooLarge);
        }
        Ok(value)
    }

    fn paid_for(&mut self, value: Rational, length: usize) -> Result<Rational, ParseErrorKind> {
        // Whole numbers need no reducing, which is most of the cost.
        let words = value.words().max(length / 19);
        let cost = if value.is_integer() { words * words / 16 } else { words * words };
        self.budget.spend(cost).map_err(|_| ParseErrorKind::TooManyDigits)?;
        Ok(value)
    }

    /// The proper fraction after a whole number: `½`, ` 1/2`, `(1/2)` or `((1)/(2))`.
    fn fraction_of_mixed_number(&mut self) -> Option<(i64, i64)> {
        self.skip_spaces();
        if let Some(fraction) = self.peek().and_then(vulgar_fraction) {
            self.bump();
            return Some(fraction);
        }
        let (above, below) = self.attempt(|s| s.bracketed(Self::fraction)).or_else(|| {
            // `6 1/4.5` is no mixed number.
            self.peek().filter(char::is_ascii_digit)?;
            self.fraction().filter(|_| self.peek() != Some('.'))
        })?;
        (0 < above && above < below).then_some((above, below))
    }

    fn fraction(&mut self) -> Option<(i64, i64)> {
        let integer = |s: &mut Self| s.digits().parse().ok();
        let part = |s: &mut Self| s.attempt(integer).or_else(|| s.bracketed(integer));
        let above = part(self)?;
        self.skip_spaces();
        // `2(3÷4)` is a calculation, not a fraction.
        (!self.text[self.at..].starts_with('÷') && self.eat('/')).then_some(())?;
        self.skip_spaces();
        Some((above, part(self)?))
    }

    fn bracketed<T>(&mut self, inside: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.eat('(').then_some(())?;
        self.skip_spaces();
        let value = inside(self)?;
        self.skip_spaces();
        self.eat(')').then_some(value)
    }

    fn superscript(&mut self) -> Option<Result<Rational, ParseErrorKind>> {
        let (exponent, length) = superscript(&self.text[self.at..])?;
        self.at += length;
        Some(
            exponent.parse().map_err(|_| ParseErrorKind::NumberTooLarge).and_then(|value| self.paid_for(value, length)),
        )
    }

    /// Reads with `read`, and goes back if that finds nothing.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn peek(&self) -> Option<char> {
        self.rest().next()
    }

    fn bump(&mut self) {
        self.at += self.text[self.at..].chars().next().map_or(0, char::len_utf8);
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.bump();
        }
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let mut taken = String::new();
        while let Some(c) = self.peek().filter(|&c| wanted(c)) {
            taken.push(c);
            self.bump();
        }
        taken
    }

    fn digits(&mut self) -> String {
        self.take_while(|c| c.is_ascii_digit())
    }

    fn skip_spaces(&mut self) {
        while self.peek().is_some_and(char::is_whitespace) {
            self.bump();
        }
    }
}

/// The ASCII character that a wide or typographic one stands for.
pub(super) fn fold(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        '−' | '–' | '‐' | '‑' | '﹣' => '-',
        '×' | '·' | '⋅' | '∙' | '∗' | '✕' | '✖' => '*',
        '÷' | '∕' | '⁄' => '/',
        '﹢' => '+',
        '﹪' => '%',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '\u{200B}' | '\u{FEFF}' => ' ',
        _ => c,
    }
}

/// Whether infix text reads a name as the product of its letters.
pub(crate) fn is_run_of_letters(name: &str) -> bool {
    const KNOWN: [&str; 12] = ["pi", "ln", "lg", "log", "exp", "abs", "sin", "cos", "tan", "cot", "sec", "csc"];
    (2..=3).contains(&name.chars().take(4).count())
        && name.chars().all(is_letter)
        && !KNOWN.iter().any(|known| name.eq_ignore_ascii_case(known))
        && Op::called(name).is_none()
}

/// Latin and Greek letters make names. Other scripts are stray text, such as a unit.
fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'Α'..='Ρ' | 'Σ'..='Ω' | 'α'..='ω') && c != 'π'
}
