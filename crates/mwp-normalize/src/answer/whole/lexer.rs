//! Characters to the pieces of a whole answer. Any character that is not known ends the attempt.

use std::ops::Range;

use mwp_number::{Digits, superscript, vulgar_fraction};

use super::{
    Place,
    token::{Bracket, Command, Piece, Token},
};
use crate::{
    Rational,
    answer::{
        lex::{clock_at, fold, is_chinese},
        region::Region,
        unit::Unit,
        value::Value,
    },
    formula::Function,
};

/// With more words than this, a text is prose.
const MAX_WORDS: usize = 12;

pub fn pieces(source: &str, span: Range<usize>, place: Place) -> Option<Vec<Piece>> {
    let text = &source[..span.end];
    let mut lexer = Lexer {
        text,
        at: span.start,
        place,
        spaces_commas: text[span.start..].contains(", "),
        pieces: Vec::new(),
        braces: Vec::new(),
        brackets: 0,
        words: 0,
        is_spaced: true,
    };
    while let Some(c) = lexer.rest().chars().next() {
        lexer.step(c)?;
    }
    let mut pieces = lexer.pieces;
    pieces.pop_if(|last| last.is('.'));
    Some(pieces)
}

pub(super) struct Lexer<'t> {
    text: &'t str,
    at: usize,
    place: Place,
    /// Then `(1,000, 2,000)` holds two numbers.
    spaces_commas: bool,
    pub pieces: Vec<Piece>,
    pub braces: Vec<Brace>,
    /// How many visible brackets are open.
    brackets: usize,
    words: usize,
    is_spaced: bool,
}

/// What a closing brace will end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Brace {
    Group,
    /// The argument of `\text`, whose letters make words.
    Text,
    Style,
}

impl<'t> Lexer<'t> {
    fn step(&mut self, c: char) -> Option<()> {
        let length = c.len_utf8();
        let after = &self.rest()[length..];
        let token = match fold(c) {
            // Outside brackets a new line is a new statement.
            '\n' if self.place == Place::Prose && self.brackets == 0 && self.parts_statements(after) => return None,
            ' ' | '\n' | '~' | '"' | '`' => return self.space(length),
            '0'..='9' => return self.number(),
            '.' if Digits::start(after) && !self.text[..self.at].ends_with(char::is_alphanumeric) => {
                return self.number();
            }
            '.' | '…' if c == '…' || after.starts_with("..") => {
                return self
                    .push(Token::Word("…".into()), self.rest().len() - after.trim_start_matches(['.', '…']).len());
            }
            // The point of an abbreviation.
            '.' if self.pieces.last().is_some_and(|last| last.word().is_some_and(|word| word.len() > 1)) => {
                return self.space(length);
            }
            'a'..='z' | 'A'..='Z' if c.is_ascii() => return self.letters(),
            '\\' if c.is_ascii() => return self.command(),
            '{' | '}' if c.is_ascii() => return self.brace(c),
            '$' if pairs_dollars(after) => return self.skip(length),
            sign @ ('$' | '€' | '£' | '¥' | '￥') => Token::Currency(Unit::named(sign.encode_utf8(&mut [0; 4]))?),
            '*' if after.starts_with('*') => {
                let is_power =
                    self.follows_operand() && !self.is_spaced && after[1..].starts_with(char::is_alphanumeric);
                return if is_power { self.push(Token::Sign('^'), length + 1) } else { self.skip(length + 1) };
            }
            '^' if let Some(rest) = degree(after) => return self.degrees(rest),
            '°' => return self.degrees(after),
            '<' | '>' | '!' if after.starts_with('=') && (c != '!' || self.is_spaced) => {
                return self.push(
                    Token::Sign(if c == '<' {
                        '≤'
                    } else if c == '>' {
                        '≥'
                    } else {
                        '≠'
                    }),
                    length + 1,
                );
            }
            '/' if c == '÷' || self.is_spaced => Token::Sign('÷'),
            '、' => Token::Sign(','),
            '。' => Token::Sign('.'),
            '≡' => Token::Sign('='),
            '⩽' => Token::Sign('≤'),
            '⩾' => Token::Sign('≥'),
            sign if "+-*/^_!%:,;.&|=<>≤≥≠≈∈±∓∪∩∖".contains(sign) => Token::Sign(sign),
            '\'' | '′' => return self.extend_letter("'", length),
            '(' => Token::Open(Bracket::Round),
            ')' => Token::Close(Bracket::Round),
            '[' => Token::Open(Bracket::Square),
            ']' => Token::Close(Bracket::Square),
            '√' => Token::Command(Command::Root(2)),
            '∛' => Token::Command(Command::Root(3)),
            '∞' => Token::Value(Value::Infinity { is_negative: false }),
            '∅' => Token::Value(Value::Region(Region::default())),
            'ℝ' => Token::Value(Value::Region(Region::between(None, None))),
            'α'..='ω' | 'Α'..='Ω' | '∠' | '△' => Token::Letter(c.into()),
            _ if is_chinese(c) => return self.chinese(),
            _ if let Some((above, below)) = vulgar_fraction(c) => {
                Token::Numeral(Rational::new(above, below).ok()?, None)
            }
            _ => {
                let (exponent, length) = superscript(self.rest())?;
                self.push(Token::Sign('^'), 0)?;
                return self.push(Token::Numeral(exponent.parse().ok()?, None), length);
            }
        };
        self.push(token, length)
    }

    fn parts_statements(&self, after: &str) -> bool {
        let is_open = |piece: &Piece| piece.word().is_some() || piece.is_any(",;=");
        self.pieces.last().is_some_and(|last| !is_open(last))
            && !after.trim_matches([' ', '\n', '\r', '$', '\\', ']']).is_empty()
    }

    fn degrees(&mut self, rest: &str) -> Option<()> {
        let scale = [r"\text{C}", r"\text{F}", r"\mathrm{C}", r"\mathrm{F}", "C", "F"];
        let rest = scale.iter().find_map(|name| rest.trim_start().strip_prefix(name)).unwrap_or(rest);
        self.push(Token::Sign('°'), self.rest().len() - rest.len())
    }

    fn number(&mut self) -> Option<()> {
        let rest = self.rest();
        // Without braces each argument is one digit: `\frac12`.
        let takes_digit = |back: usize| {
            let command = self.pieces.len().checked_sub(back).map(|at| &self.pieces[at].token);
            matches!(command, Some(Token::Command(Command::Fraction | Command::Binomial)))
        };
        if takes_digit(1) || takes_digit(2) && self.pieces.last().is_some_and(|last| last.integer().is_some()) {
            return self.push(Token::Numeral(rest.get(..1)?.parse().ok()?, Some(0)), 1);
        }
        if let Some(clock) =
            clock_at(self.text, self.at).filter(|clock| clock.0.has_half || !rest[..clock.1].contains(':'))
        {
            return self.push(Token::Value(Value::Time(clock.0)), clock.1);
        }
        if let Some((value, length)) = in_base(rest) {
            return self.push(Token::Value(value), length);
        }
        let whole = Digits::whole(rest);
        let in_list = self.text[..self.at].ends_with(',') && !self.spaces_commas;
        let groups = whole.groups(usize::MAX).filter(|groups| match groups.separator {
            "," | "，" => {
                let goes_on = groups.rest.strip_prefix(groups.separator).is_some_and(Digits::start);
                groups.is_padded && !goes_on
                    || groups.separator == "," && !goes_on && !in_list && (self.brackets == 0 || self.spaces_commas)
            }
            " " => !groups.rest.starts_with('/'),
            _ => true,
        });
        let digits = whole.with_groups(groups);
        if let Some(decimals) = digits.rest().strip_prefix("{,}").map(Digits::whole).filter(|it| it.length() > 0) {
            let value = format!("{}.{}", digits.plain(), decimals.plain()).parse().ok()?;
            return self.push(
                Token::Numeral(value, i32::try_from(decimals.length()).ok()),
                rest.len() - decimals.rest().len(),
            );
        }
        // In `2e+1` of LaTeX, the e is Euler's.
        let digits = digits.with_decimals().with_period();
        let digits =
            if digits.rest().starts_with("e+") && self.place == Place::Box { digits } else { digits.with_exponent() };
        let endings = ["st", "nd", "rd", "th", r"^{\text{th}}", "^{th}"].into_iter();
        let ending = endings
            .filter(|it| !it.starts_with('s') || digits.plain().ends_with('1'))
            .find(|it| digits.rest().strip_prefix(it).is_some_and(|after| !after.starts_with(char::is_alphabetic)));
        let ending = ending.map_or(usize::from(digits.rest().starts_with("./")), str::len);
        let places = digits.places().filter(|_| digits.period().is_none());
        self.push(Token::Numeral(digits.value().ok()?, places), digits.length() + ending)
    }

    fn letters(&mut self) -> Option<()> {
        let rest = self.rest();
        if let Some((value, length)) = in_base(rest).filter(|it| rest[1..it.1].starts_with(char::is_alphanumeric)) {
            return self.push(Token::Value(value), length);
        }
        let (run, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
        let lower = run.to_ascii_lowercase();
        let is_text = self.braces.contains(&Brace::Text);
        let token = match lower.as_str() {
            "and" => Token::Sign('∧'),
            "or" => Token::Sign('∨'),
            "mod" | "modulo" => Token::Sign('‖'),
            "pi" => Token::Letter("π".into()),
            "sqrt" => Token::Command(Command::Root(2)),
            "inf" | "infinity" | "oo" => Token::Value(Value::Infinity { is_negative: false }),
            "u" if run == "U" && self.pieces.last().is_some_and(|last| matches!(last.token, Token::Close(_))) => {
                Token::Sign('∪')
            }
            _ if let Some(function) =
                Function::named(&lower).filter(|_| after.trim_start().starts_with(is_argument)) =>
            {
                Token::Function(function)
            }
            _ if run.len() == 1 && is_text => Token::Word(run.into()),
            _ if is_text || self.is_word(run, &lower, after) => Token::Word(lower),
            _ => return run.chars().try_for_each(|letter| self.push(Token::Letter(letter.into()), 1)),
        };
        self.push(token, run.len())
    }

    /// Whether a run of letters outside `\text` is a word, and not their product.
    fn is_word(&self, run: &str, lower: &str, after: &str) -> bool {
        let bytes = lower.as_bytes();
        let is_alphabet = bytes.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let follows_word = self.pieces.last().is_some_and(|last| last.word().is_some());
        let stands_apart = self.is_spaced
            && !self.pieces.last().is_some_and(|last| last.is_any("+-*/÷^="))
            && !after.trim_start().starts_with(['+', '-', '*', '/', '^', '(', '=']);
        let is_unit = || {
            self.pieces.last().is_some_and(|last| last.ends_operand() || last.is('/')) && Unit::named(lower).is_some()
        };
        match run.len() {
            1 => follows_word && self.is_spaced && after.starts_with(' ') && matches!(run, "a" | "I"),
            _ if is_alphabet && lower != "no"
                || run.bytes().all(|byte| byte.is_ascii_uppercase())
                    && !matches!(run, "YES" | "NO")
                    && run.len() < 4 =>
            {
                false
            }
            2 | 3 => {
                is_unit()
                    || stands_apart && (follows_word || lower.contains(['a', 'e', 'i', 'o', 'u']) && !is_product(lower))
            }
            // `2xyzw`, but `5apples` outside a box.
            _ if self.is_spaced || !self.follows_operand() => true,
            _ => is_unit() || self.place == Place::Prose && lower.contains(['a', 'e', 'i', 'o', 'u']),
        }
    }

    fn chinese(&mut self) -> Option<()> {
        let rest = self.rest();
        let joiner = |text: &str| {
            [("或者", '∨'), ("或", '∨'), ("和", '∧'), ("且", '∧')].into_iter().find(|it| text.starts_with(it.0))
        };
        if let Some((word, sign)) = joiner(rest) {
            return self.push(Token::Sign(sign), word.len());
        }
        let end = rest.char_indices().find(|&(at, c)| !is_chinese(c) || joiner(&rest[at..]).is_some());
        let length = end.map_or(rest.len(), |(end, _)| end);
        self.push(Token::Word(rest[..length].into()), length)
    }

    pub(super) fn extend_letter(&mut self, suffix: &str, length: usize) -> Option<()> {
        let Piece { token: Token::Letter(name), span, .. } = self.pieces.last_mut()? else { return None };
        name.push_str(suffix);
        span.end = self.at + length;
        self.skip(length)
    }

    pub(super) fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn follows_operand(&self) -> bool {
        self.pieces.last().is_some_and(Piece::ends_operand)
    }

    pub(super) fn push(&mut self, token: Token, length: usize) -> Option<()> {
        match token {
            Token::Sign('_') if self.pieces.last().is_some_and(|last| last.letter().is_some()) => {
                return self.subscript();
            }
            Token::Word(_) => self.words = Some(self.words + 1).filter(|&words| words <= MAX_WORDS)?,
            Token::Open(Bracket::Brace) | Token::Close(Bracket::Brace) => {}
            Token::Open(_) => self.brackets += 1,
            Token::Close(_) => self.brackets = self.brackets.saturating_sub(1),
            _ => {}
        }
        self.pieces.push(Piece { token, span: self.at..self.at + length, is_spaced: self.is_spaced });
        self.is_spaced = false;
        self.skip(length)
    }

    pub(super) fn space(&mut self, length: usize) -> Option<()> {
        self.is_spaced = true;
        self.skip(length)
    }

    pub(super) fn skip(&mut self, length: usize) -> Option<()> {
        self.at += length;
        Some(())
    }
}

/// Whether the dollar sign before a text marks LaTeX. Those of `$5 and $6` do not.
fn pairs_dollars(after: &str) -> bool {
    !Digits::start(after) || after.find('$').is_some_and(|at| !Digits::start(&after[at + 1..]))
}

fn is_argument(c: char) -> bool {
    c.is_ascii_digit() || "(_^{}\\xθ".contains(c)
}

/// Two letters that are no English word, or any that end in a usual variable after a usual coefficient.
fn is_product(run: &str) -> bool {
    const WORDS: [&str; 16] =
        ["am", "an", "as", "at", "be", "by", "he", "if", "in", "is", "it", "no", "of", "on", "so", "to"];
    run.len() == 2 && !WORDS.contains(&run) || run.ends_with("xy")
}

/// What follows `\circ`, if the text starts with it.
fn degree(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let braced = || text.strip_prefix('{')?.trim_start().strip_prefix(r"\circ")?.trim_start().strip_prefix('}');
    text.strip_prefix(r"\circ").or_else(braced)
}

/// Digits with a base below them, and their length.
fn in_base(text: &str) -> Option<(Value, usize)> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || c == '.');
    let (digits, script) = (&text[..text.len() - after.len()], after.strip_prefix('_')?);
    let base = Digits::whole(script.strip_prefix('{').unwrap_or(script));
    let rest = if script.starts_with('{') { base.rest().strip_prefix('}')? } else { base.rest() };
    let base = base.plain().parse().ok().filter(|base| (2..=36).contains(base))?;
    let value = Value::InBase { digits: digits.trim_start_matches('0').to_owned(), base };
    digits.chars().all(|digit| digit == '.' || digit.is_digit(base)).then_some((value, text.len() - rest.len()))
}
