//! LaTeX commands and braces.

use super::{Cue, Kind, Lexer};

/// What a closing brace will end.
#[derive(Clone, Copy)]
pub enum Group {
    Bracket,
    Box,
    Bold,
    /// The argument of a command that only changes how its text looks.
    Style,
}

impl Lexer<'_> {
    pub(super) fn command(&mut self) {
        let after = &self.rest()[1..];
        let name = &after[..after.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(after.len())];
        if name.is_empty() {
            return self.escape(after);
        }
        let length = 1 + name.len();
        let kind = match name {
            "boxed" | "fbox" | "framebox" => return self.open_box(length),
            "textbf" | "mathbf" | "boldsymbol" | "bm" => return self.open_style(Group::Bold, length),
            "text" | "textrm" | "textit" | "textnormal" | "texttt" | "mathrm" | "mathit" | "mathsf" | "mbox"
            | "emph" | "underline" | "operatorname" => return self.open_style(Group::Style, length),
            "begin" | "end" | "color" | "textcolor" | "hspace" | "phantom" | "tag" | "label" => {
                return self.space(length + argument_length(&after[name.len()..]));
            }
            "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "displaystyle" | "textstyle" | "bf" | "rm"
            | "large" | "Large" | "checkmark" | "square" | "blacksquare" | "qed" | "textdollar" | "euro" | "pounds"
            | "ldots" | "dots" | "cdots" | "degree" => return self.skip(length),
            "quad" | "qquad" => return self.space(length),
            "frac" | "dfrac" | "tfrac" | "cfrac" => return self.fraction(length),
            "sqrt" => return self.root(length),
            "times" | "cdot" | "ast" => Kind::Op('*'),
            "div" => Kind::Op('/'),
            "pi" => Kind::Pi,
            "equiv" => Kind::Equals,
            // A modulus after a box is no second answer.
            "pmod" | "mod" if matches!(self.last(), Some(Kind::BoxClose)) => {
                let modulus = after[name.len()..].trim_start_matches(' ');
                let rest = modulus[argument_length(modulus)..].trim_start_matches(|c: char| c.is_ascii_digit());
                return self.space(self.rest().len() - rest.len());
            }
            "approx" | "simeq" => Kind::Approximately,
            "sim" => Kind::Word(Cue::To),
            "ne" | "neq" | "not" => Kind::Word(Cue::Not),
            "lt" | "gt" | "le" | "ge" | "leq" | "geq" | "leqslant" | "geqslant" => Kind::Compare,
            "implies" | "Rightarrow" | "Longrightarrow" | "rightarrow" | "to" | "therefore" => Kind::Word(Cue::So),
            "lor" | "vee" => Kind::Word(Cue::Or),
            "newline" => Kind::Newline,
            // A line break that was escaped once too often.
            _ if name.strip_prefix('n').is_some_and(|next| !next.starts_with(char::is_lowercase)) => {
                return self.push(Kind::Newline, 2);
            }
            _ => Kind::Unknown,
        };
        self.push(kind, length);
    }

    /// A backslash before something that is no letter.
    fn escape(&mut self, after: &str) {
        match after.bytes().next() {
            // A command whose backslash was escaped once too often.
            Some(b'\\') if after[1..].starts_with(|c: char| c.is_ascii_alphabetic()) => self.skip(1),
            Some(b'\\') => self.push(Kind::Newline, 2),
            Some(b'!') => self.skip(2),
            Some(b'(' | b')' | b'[' | b']' | b',' | b';' | b':' | b' ') => self.space(2),
            Some(b'{') => self.push(Kind::Open, 2),
            Some(b'}') => self.push(Kind::Close, 2),
            _ => self.skip(1),
        }
    }

    fn open_box(&mut self, length: usize) {
        let after = self.rest()[length..].trim_start();
        let length = self.rest().len() - after.len();
        if after.starts_with('{') {
            self.groups.push(Group::Box);
            self.push(Kind::BoxOpen, length + 1);
        } else {
            self.push(Kind::AnswerTag, length);
        }
    }

    fn open_style(&mut self, group: Group, length: usize) {
        self.skip(length);
        if let Some(inside) = self.rest().trim_start().strip_prefix('{') {
            self.groups.push(group);
            self.bold |= matches!(group, Group::Bold);
            self.space(self.rest().len() - inside.len());
        }
    }

    pub(super) fn open_brace(&mut self) {
        // Space means nothing between a command and its arguments.
        self.spaced &= !matches!(self.last(), Some(Kind::Close));
        self.groups.push(Group::Bracket);
        self.push(Kind::Open, 1);
    }

    pub(super) fn close_brace(&mut self) {
        match self.groups.pop() {
            Some(Group::Box) => self.push(Kind::BoxClose, 1),
            Some(Group::Bracket) | None => self.push(Kind::Close, 1),
            Some(Group::Style) => self.skip(1),
            Some(Group::Bold) => {
                self.bold = false;
                self.skip(1);
            }
        }
    }

    /// Without braces each argument is one digit: `\frac12`.
    fn fraction(&mut self, length: usize) {
        self.push(Kind::Fraction, length);
        for _ in 0..2 {
            let after = self.rest().trim_start_matches(' ');
            let Some(digit) = after.chars().next().filter(char::is_ascii_digit) else { return };
            self.skip(self.rest().len() - after.len());
            self.push(Kind::Open, 0);
            self.push(Kind::integer(digit), 1);
            self.push(Kind::Close, 0);
        }
    }

    fn root(&mut self, length: usize) {
        match self.rest().as_bytes()[length..] {
            [b'[', degree @ b'2'..=b'9', b']', ..] => self.push(Kind::Root(u32::from(degree - b'0')), length + 3),
            [b'[', ..] => self.push(Kind::Unknown, length),
            _ => self.push(Kind::Root(2), length),
        }
    }
}

/// The length of the short argument in braces that `text` starts with, or 0.
pub fn argument_length(text: &str) -> usize {
    if text.starts_with('{') { text.bytes().take(32).position(|byte| byte == b'}').map_or(0, |end| end + 1) } else { 0 }
}
