//! The LaTeX commands of a whole answer.

use super::{
    lexer::{Brace, Lexer},
    token::{Bracket, Command, Token},
};
use crate::{
    answer::{lex::argument_length, region::Region, unit::Unit, value::Value},
    formula::Function,
};

const GREEK: [&str; 25] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "pi", "rho", "varsigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];

impl Lexer<'_> {
    pub(super) fn command(&mut self) -> Option<()> {
        let (name, after) =
            self.rest()[1..].split_at(self.rest()[1..].bytes().take_while(u8::is_ascii_alphabetic).count());
        let length = 1 + name.len();
        let argument = after[..argument_length(after)].trim_matches(['{', '}', ' ']);
        let with_argument = length + argument_length(after);
        let token = match name {
            "" => return self.escape(after),
            "mathrm" | "text" if matches!(argument, "e" | "i") => {
                return self.push(Token::Letter(argument.into()), with_argument);
            }
            "text" | "textrm" | "textit" | "textbf" | "textnormal" | "texttt" | "textsf" | "mathrm" | "mbox"
            | "hbox" | "operatorname" => return self.open_style(Brace::Text, after),
            "mathbf" | "boldsymbol" | "bm" | "mathit" | "mathsf" | "underline" | "vec" => {
                return self.open_style(Brace::Style, after);
            }
            "mathbb" if argument == "R" => {
                return self.push(Token::Value(Value::Region(Region::between(None, None))), with_argument);
            }
            "mathbb" | "mathcal" | "overline" | "bar" | "hat" | "overrightarrow" if is_name(argument) => {
                return self.push(Token::Letter(format!("{name}:{argument}")), with_argument);
            }
            "begin" | "end" => return self.environment(name, argument, with_argument),
            "color" | "hspace" | "phantom" => return self.space(with_argument),
            "quad" | "qquad" => return self.space(length),
            "left" | "right" => return self.skip(length + usize::from(after.starts_with('.'))),
            "big" | "Big" | "bigg" | "Bigg" | "bigl" | "bigr" | "Bigl" | "Bigr" | "biggl" | "biggr"
            | "displaystyle" | "textstyle" | "bf" | "rm" => return self.skip(length),
            "frac" | "dfrac" | "tfrac" | "cfrac" => Token::Command(Command::Fraction),
            "binom" | "dbinom" | "tbinom" => Token::Command(Command::Binomial),
            "sqrt" => Token::Command(Command::Root(2)),
            "over" => Token::Command(Command::Over),
            "choose" => Token::Command(Command::Choose),
            "infty" => Token::Value(Value::Infinity { is_negative: false }),
            "emptyset" | "varnothing" => Token::Value(Value::Region(Region::default())),
            "dots" | "ldots" | "cdots" => Token::Word("…".into()),
            "langle" => Token::Open(Bracket::Angle),
            "rangle" => Token::Close(Bracket::Angle),
            "lbrace" => Token::Open(Bracket::Set),
            "rbrace" => Token::Close(Bracket::Set),
            "lfloor" => Token::Open(Bracket::Floor),
            "rfloor" => Token::Close(Bracket::Floor),
            "lceil" => Token::Open(Bracket::Ceil),
            "rceil" => Token::Close(Bracket::Ceil),
            _ => sign(name).map(Token::Sign).or(Function::named(name).map(Token::Function)).or_else(|| letter(name))?,
        };
        self.push(token, length)
    }

    /// A backslash before something that is no letter.
    fn escape(&mut self, after: &str) -> Option<()> {
        let in_rows = || self.pieces.iter().any(|it| matches!(it.token, Token::Open(Bracket::Matrix | Bracket::Cases)));
        let token = match after.bytes().next()? {
            b'\\' if in_rows() => {
                // `\\[2pt]` only sets the rows apart.
                let gap = after[1..].strip_prefix('[').and_then(|gap| gap.split_once(']'));
                let gap = gap.filter(|(size, _)| ["pt", "ex", "em", "mm"].iter().any(|unit| size.ends_with(unit)));
                return self.push(Token::Sign('⏎'), 2 + gap.map_or(0, |(size, _)| size.len() + 2));
            }
            // A command whose backslash was escaped once too often.
            b'\\' => return self.skip(1),
            b'!' => return self.skip(2),
            b'(' | b')' | b'[' | b']' | b',' | b';' | b':' | b' ' | b'\n' => return self.space(2),
            b'{' => Token::Open(Bracket::Set),
            b'}' => Token::Close(Bracket::Set),
            b'%' => Token::Sign('%'),
            b'$' => Token::Currency(Unit::named("$")?),
            _ => return None,
        };
        self.push(token, 2)
    }

    fn environment(&mut self, command: &str, name: &str, mut length: usize) -> Option<()> {
        let bracket = match name {
            "matrix" | "pmatrix" | "bmatrix" | "smallmatrix" | "array" => Bracket::Matrix,
            "cases" | "aligned" | "align" | "align*" => Bracket::Cases,
            _ => return None,
        };
        if (command, name) == ("begin", "array") {
            length += argument_length(&self.rest()[length..]);
        }
        self.push(if command == "begin" { Token::Open(bracket) } else { Token::Close(bracket) }, length)
    }

    fn open_style(&mut self, brace: Brace, after: &str) -> Option<()> {
        let inside = after.trim_start().strip_prefix('{');
        self.braces.extend(inside.map(|_| brace));
        self.space(self.rest().len() - inside.unwrap_or(after).len())
    }

    pub(super) fn brace(&mut self, brace: char) -> Option<()> {
        if self.rest().starts_with("{}") {
            return self.skip(2);
        }
        if brace == '{' {
            self.braces.push(Brace::Group);
            return self.push(Token::Open(Bracket::Brace), 1);
        }
        match self.braces.pop()? {
            Brace::Group => self.push(Token::Close(Bracket::Brace), 1),
            Brace::Text | Brace::Style => self.skip(1),
        }
    }

    /// A subscript is part of its letter's name.
    pub(super) fn subscript(&mut self) -> Option<()> {
        let script = self.rest().strip_prefix('_')?;
        let mut depth = 0;
        let ends = |c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        };
        let script =
            script.split_inclusive(ends).next().filter(|it| it.ends_with(|c: char| c == '}' || c.is_alphanumeric()))?;
        let name = script.replace(r"\text", "").replace(['{', '}', ' ', '\\'], "");
        self.extend_letter(&format!("_{name}"), 1 + script.len())
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn sign(command: &str) -> Option<char> {
    Some(match command {
        "times" | "cdot" | "ast" => '*',
        "div" => '÷',
        "pm" => '±',
        "mp" => '∓',
        "degree" | "circ" => '°',
        "equiv" => '=',
        "approx" | "simeq" => '≈',
        "ne" | "neq" => '≠',
        "lt" => '<',
        "gt" => '>',
        "le" | "leq" | "leqslant" => '≤',
        "ge" | "geq" | "geqslant" => '≥',
        "in" => '∈',
        "cup" => '∪',
        "cap" => '∩',
        "setminus" | "backslash" => '∖',
        "mid" | "vert" | "lvert" | "rvert" => '|',
        "colon" => ':',
        "lor" | "vee" => '∨',
        "land" | "wedge" => '∧',
        "mod" | "pmod" | "bmod" => '‖',
        _ => return None,
    })
}

fn letter(command: &str) -> Option<Token> {
    let name = command.strip_prefix("var").unwrap_or(command);
    let greek = GREEK.iter().zip('α'..).find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, letter)| letter);
    Some(Token::Letter(match command {
        "angle" => "∠".into(),
        "triangle" => "△".into(),
        "ell" => "l".into(),
        _ if name.starts_with(char::is_uppercase) => greek?.to_uppercase().collect(),
        _ => greek?.into(),
    }))
}
