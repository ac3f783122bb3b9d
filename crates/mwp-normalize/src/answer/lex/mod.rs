//! Cuts prose, Markdown and LaTeX into tokens in one pass, dropping what only changes the look.

mod digits;
mod factors;
mod latex;
mod prose;
mod token;
mod words;

pub use digits::clock_at;
pub use latex::argument_length;
use mwp_number::{Digits, superscript, vulgar_fraction};
pub use prose::is_chinese;
pub use token::{Cue, Kind, Numeral, Token};
pub use words::is_plain_word;

use super::{unit::Unit, value::Value};

/// The tokens of `text` from the byte `start` on.
pub fn tokens(text: &str, start: usize) -> Vec<Token> {
    let tokens = Vec::with_capacity((text.len() - start) / 3 + 1);
    let mut lexer = Lexer { text, at: start, tokens, ..Lexer::default() };
    while let Some(c) = lexer.rest().chars().next() {
        lexer.step(c);
    }
    factors::join(text, &mut lexer.tokens);
    mark_asides(&mut lexer.tokens);
    lexer.tokens
}

#[derive(Default)]
struct Lexer<'t> {
    text: &'t str,
    at: usize,
    tokens: Vec<Token>,
    groups: Vec<latex::Group>,
    spaced: bool,
    bold: bool,
    italic: bool,
    /// The highest item of a numbered list so far.
    item: u32,
}

impl<'t> Lexer<'t> {
    fn step(&mut self, c: char) {
        let length = c.len_utf8();
        let after = &self.rest()[length..];
        let kind = match fold(c) {
            ' ' => return self.space(length),
            'a'..='z' | 'A'..='Z' => return self.word(),
            '0'..='9' => return self.number(),
            '.' if Digits::start(after) && !self.touches(|c| c.is_alphanumeric() || c == '.') => {
                return self.number();
            }
            '\\' if c.is_ascii() => return self.command(),
            '{' if c.is_ascii() => return self.open_brace(),
            '}' if c.is_ascii() => return self.close_brace(),
            '*' if c.is_ascii() => return self.star(),
            '<' if c.is_ascii() => return self.angle(),
            '#' if self.rest().starts_with("####") => return self.push(Kind::Hashes, 4),
            // A label, as in "horse #7".
            '#' if Digits::start(after) && self.last().is_some_and(Kind::is_noun) => {
                return self.push(Kind::Word(Cue::Other), length + Digits::whole(after).length());
            }
            // A spreadsheet's error and a terminal's colour hold digits that are no numbers.
            '#' if after.starts_with("DIV/0!") => return self.push(Kind::Word(Cue::Other), 7),
            '\u{1b}' if let Some(code) = after.strip_prefix('[') => {
                let end = code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
                return self.skip(self.rest().len() - end.strip_prefix('m').unwrap_or(end).len());
            }
            '^' if let Some(rest) = ["\\circ", "{\\circ}"].iter().find_map(|degree| after.strip_prefix(degree)) => {
                return self.push(Kind::Word(Cue::Other), self.rest().len() - rest.len());
            }
            '!' if after.starts_with('=') && (self.spaced || !self.follows_operand()) => {
                return self.push(Kind::Word(Cue::Not), length + 1);
            }
            '=' | '-' if after.starts_with('>') => return self.push(Kind::Word(Cue::So), length + 1),
            '-' if self.is_bullet(after) => return self.space(length),
            '—' if !self.touches(char::is_alphanumeric) && Digits::start(after) => Kind::Op('-'),
            '!' if self.is_factorial() => Kind::Unknown,
            '|' if self.touches(|c| c.is_ascii_digit()) => Kind::Unknown,
            '_' if self.touches(|c| c.is_ascii_digit())
                && after.starts_with(|c: char| c.is_ascii_digit() || c == '{') =>
            {
                Kind::Unknown
            }
            '\n' => {
                (self.bold, self.italic) = (false, false);
                Kind::Newline
            }
            '$' | '€' | '£' | '¥' | '￥' | '¢' => match Unit::named(fold(c).encode_utf8(&mut [0; 4])) {
                Some(unit) if c == '¢' => Kind::Unit(unit),
                unit => unit.map_or(Kind::Unknown, Kind::Currency),
            },
            op @ ('+' | '-' | '*' | '/' | '^') => Kind::Op(op),
            '%' => Kind::Percent,
            '(' | '[' | '{' => Kind::Open,
            ')' | ']' | '}' => Kind::Close,
            '=' | '≡' => Kind::Equals,
            '≈' => Kind::Approximately,
            // Markdown's quotation, unlike "> 5".
            '>' if self.starts_line() && after.starts_with(" **") => return self.space(length),
            '<' | '>' | '≤' | '≥' => Kind::Compare,
            '≠' => Kind::Word(Cue::Not),
            ',' | ';' | '、' | '—' => Kind::Comma,
            ':' | '】' => Kind::Colon,
            '.' | '!' | '。' => Kind::Stop,
            '?' => Kind::Question,
            '~' => Kind::Word(Cue::To),
            '→' | '⇒' | '∴' => Kind::Word(Cue::So),
            '°' => Kind::Word(Cue::Other),
            'π' => Kind::Pi,
            '√' => Kind::Root(2),
            '∛' => Kind::Root(3),
            _ if prose::is_chinese(c) => return self.chinese(c),
            _ if c.is_alphabetic() => return self.word(),
            _ => return self.other(c),
        };
        self.push(kind, length);
    }

    fn other(&mut self, c: char) {
        let operand = |plain| Kind::Number(Numeral { plain, places: None, spelled: false });
        if let Some((exponent, length)) = superscript(self.rest()) {
            self.push(Kind::Op('^'), 0);
            self.push(operand(format!("({exponent})")), length);
        } else if let Some((numerator, denominator)) = vulgar_fraction(c) {
            self.push(operand(format!("({numerator}/{denominator})")), c.len_utf8());
        } else if c.is_numeric() || matches!(c, '±' | '‰' | '\u{2200}'..='\u{230b}') && c != '∎' {
            self.push(Kind::Unknown, c.len_utf8());
        } else {
            self.skip(c.len_utf8());
        }
    }

    fn number(&mut self) {
        if let Some((time, length)) = clock_at(self.text, self.at) {
            return self.push(Kind::Whole(Box::new(Value::Time(time))), length);
        }
        let (kind, length) = digits::read(self.rest());
        let (digits, after) = self.rest().split_at(length);
        let suffix = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let is_item = |item: &u32| {
            let text = after.strip_prefix(['.', ')']).and_then(|text| text.strip_prefix(' '));
            (1..=self.item + 1).contains(item)
                && matches!(self.last(), None | Some(Kind::Newline | Kind::Hashes))
                && text.is_some_and(|text| text.starts_with(|c: char| !c.is_whitespace()))
        };
        if matches!(suffix, "st" | "nd" | "rd" | "th") {
            // The ordinal of "48 2nd graders" only describes.
            let kind = match kind {
                Kind::Number(number) if !self.follows_operand() => Kind::Number(Numeral { spelled: true, ..number }),
                _ => Kind::Word(Cue::Other),
            };
            self.push(kind, length + 2);
        } else if let Some(item) = digits.parse().ok().filter(is_item) {
            self.item = self.item.max(item);
            self.push(Kind::Word(Cue::Other), length + 1);
        } else {
            self.push(kind, length);
        }
    }

    /// Tells a product and a power from Markdown's emphasis and bullets.
    fn star(&mut self) {
        let after = self.rest().trim_start_matches('*');
        let count = self.rest().len() - after.len();
        let opens = after.starts_with(|c: char| !c.is_whitespace());
        let joins = self.follows_operand()
            && self.spaced != opens
            && after.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit() || matches!(c, '(' | '-'));
        if count == 2 && joins && !self.bold {
            self.push(Kind::Op('^'), 2);
        } else if count > 1 {
            self.bold = !self.bold;
            self.skip(count);
        } else if self.italic && !self.spaced && !joins {
            self.italic = false;
            self.skip(1);
        } else if self.starts_line() || opens && self.spaced && !self.follows_operand() {
            self.italic = opens;
            self.skip(1);
        } else {
            self.push(Kind::Op('*'), 1);
        }
    }

    /// A tag, a calculator note such as `<<3*4=12>>`, or "less than".
    fn angle(&mut self) {
        let rest = self.rest();
        let Some(end) = rest.bytes().take(200).position(|byte| byte == b'>') else {
            return self.push(Kind::Compare, 1);
        };
        let name = &rest[1..end];
        if name.starts_with('<') && name.contains('=') && rest[end..].starts_with(">>") {
            self.skip(end + 2);
        } else if ["answer", "final_answer", "|begin_of_box|"].iter().any(|tag| name.eq_ignore_ascii_case(tag)) {
            self.push(Kind::AnswerTag, end + 1);
        } else if matches!(name.trim_start_matches('/'), "b" | "strong") {
            self.bold = !name.starts_with('/');
            self.skip(end + 1);
        } else if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic() || b"/|_".contains(&byte)) {
            self.push(Kind::Newline, end + 1);
        } else {
            self.push(Kind::Compare, 1);
        }
    }

    /// A dash that opens a line of words. Before a number alone it is a sign.
    fn is_bullet(&self, after: &str) -> bool {
        let line = after.chars().take(200).take_while(|&c| c != '\n');
        self.starts_line() && after.starts_with(' ') && { line }.any(|c| c.is_alphabetic() || c == '=')
    }

    /// In a sentence, "5!" is an exclamation.
    fn is_factorial(&self) -> bool {
        let is_alone = self.tokens.len() == 1 && self.rest().trim_end().len() == 1;
        self.follows_operand()
            && !self.spaced
            && (is_alone
                || !self.groups.is_empty()
                || self.rest().get(1..).is_some_and(|after| after.starts_with(['=', '$', '\\'])))
    }

    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn last(&self) -> Option<&Kind> {
        self.tokens.last().map(|token| &token.kind)
    }

    fn follows_operand(&self) -> bool {
        self.last().is_some_and(Kind::ends_operand)
    }

    fn starts_line(&self) -> bool {
        matches!(self.last(), None | Some(Kind::Newline))
    }

    /// Whether the character just before is of some kind.
    fn touches(&self, kind: impl Fn(char) -> bool) -> bool {
        self.text[..self.at].ends_with(kind)
    }

    fn push(&mut self, kind: Kind, length: usize) {
        self.tokens.push(Token { kind, span: self.at..self.at + length, spaced: self.spaced, bold: self.bold });
        self.spaced = false;
        self.skip(length);
    }

    fn space(&mut self, length: usize) {
        self.spaced = true;
        self.skip(length);
    }

    fn skip(&mut self, length: usize) {
        self.at += length;
    }
}

/// Gives each sign its ASCII spelling.
#[inline]
pub fn fold(c: char) -> char {
    match c {
        ' '..='~' | '\n' => c,
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '‐'..='–' | '−' | '﹣' | '⁃' | '˗' | '➖' => '-',
        '×' | '·' | '⋅' | '∗' | '✕' => '*',
        '÷' | '⁄' | '∕' => '/',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Leaves as brackets only the pairs that hold nothing but mathematics.
fn mark_asides(tokens: &mut [Token]) {
    let mut open = Vec::new();
    for index in 0..=tokens.len() {
        match tokens.get(index).map(|token| &token.kind) {
            Some(Kind::Open) => open.push(index),
            Some(Kind::Close) => {
                if open.pop().is_none() {
                    tokens[index].kind = Kind::Aside;
                }
            }
            Some(kind) if kind.is_mathematics() => {}
            _ => open.drain(..).for_each(|index| tokens[index].kind = Kind::Aside),
        }
    }
}
