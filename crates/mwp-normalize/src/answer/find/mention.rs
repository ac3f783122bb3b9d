//! The numbers and calculations that a text mentions.

use std::{fmt::Write, ops::Range};

use crate::answer::{
    lex::{Cue, Kind, Numeral, Token},
    unit::Unit,
};

/// An unbroken stretch of mathematics with a number in it: `48`, `$1,200`, `12 * 4`, `\frac{3}{4}`.
#[derive(Debug, Clone)]
pub struct Mention {
    pub tokens: Range<usize>,
    pub sentence: usize,
    /// It stands in brackets with words.
    pub is_aside: bool,
}

/// Every mention, in text order.
pub fn mentions(source: &str, tokens: &[Token]) -> Vec<Mention> {
    let (mut found, mut sentence, mut start, mut is_aside) = (Vec::new(), 0, 0, false);
    while let Some(token) = tokens.get(start) {
        sentence += usize::from(token.kind.ends_sentence());
        is_aside = match token.kind {
            Kind::Aside => source[token.span.clone()].starts_with(['(', '（']),
            _ => is_aside && !token.kind.ends_sentence(),
        };
        let end = match compound_length(&tokens[start..]) {
            Some(length) => start + length,
            None if matches!(token.kind, Kind::Whole(_))
                && !matches!(tokens.get(start + 1), Some(Token { kind: Kind::Op(_), .. })) =>
            {
                start + 1
            }
            None if starts_mention(tokens, start) => end_of_mention(tokens, start),
            None => start,
        };
        if tokens[start..end].iter().any(|token| matches!(token.kind, Kind::Number(_) | Kind::Whole(_) | Kind::Pi)) {
            found.push(Mention { tokens: start..end, sentence, is_aside });
        }
        start = end.max(start + 1);
    }
    found
}

/// The tokens of a measure in falling units, such as "2 hours and 30 minutes", if they start with one.
fn compound_length(tokens: &[Token]) -> Option<usize> {
    let part = |at: usize| match tokens.get(at..)? {
        [Token { kind: Kind::Number(_), .. }, Token { kind: Kind::Unit(unit), .. }, ..] => Some(*unit),
        _ => None,
    };
    let (mut unit, mut length) = (part(0)?, 2);
    loop {
        let next = length + usize::from(tokens.get(length).is_some_and(|token| token.kind == Kind::Word(Cue::And)));
        match part(next) {
            Some(smaller) if smaller.is_part_of(unit) => (unit, length) = (smaller, next + 2),
            _ => return (length > 2).then_some(length),
        }
    }
}

fn starts_operand(kind: &Kind) -> bool {
    matches!(
        kind,
        Kind::Number(_)
            | Kind::Whole(_)
            | Kind::Symbol(_)
            | Kind::Pi
            | Kind::Fraction
            | Kind::Root(_)
            | Kind::Open
            | Kind::Unknown
    )
}

fn starts_mention(tokens: &[Token], index: usize) -> bool {
    if !matches!(tokens[index].kind, Kind::Op('+' | '-')) {
        return starts_operand(&tokens[index].kind);
    }
    // After a noun a sign must stand like one: "lost -4", but "9 pens - 4 pens".
    let follows_noun = index > 0 && (tokens[index - 1].kind.is_noun() || tokens[index - 1].kind == Kind::Aside);
    !follows_noun || tokens[index].spaced && tokens.get(index + 1).is_some_and(|next| !next.spaced)
}

/// Where the mention ends: after its last complete operand.
fn end_of_mention(tokens: &[Token], start: usize) -> usize {
    let (mut end, mut depth, mut wants_operand, mut signs) = (start, 0_usize, true, 0);
    for (index, token) in tokens.iter().enumerate().skip(start) {
        let goes_on = match &token.kind {
            _ if depth > 0 => true,
            // A run of signs with no operand would be scanned again from each of them.
            _ if signs > 8 => false,
            Kind::Currency(_) | Kind::Op(_) => true,
            kind if wants_operand => starts_operand(kind),
            Kind::Percent | Kind::Scale(_) | Kind::Factor(_) => true,
            Kind::Pi | Kind::Fraction | Kind::Root(_) | Kind::Unknown => true,
            Kind::Word(Cue::And) => is_integer(&tokens[index - 1].kind) && starts_fraction(&tokens[index + 1..]),
            Kind::Symbol(letter) => !token.spaced || matches!(letter, 'x' | 'y' | 'z' | 'n' | 'i'),
            Kind::Open => !token.spaced,
            Kind::Number(_) => match &tokens[index - 1].kind {
                Kind::Close => !token.spaced,
                Kind::Unknown => true,
                before => is_integer(before) && starts_fraction(&tokens[index..]),
            },
            _ => false,
        };
        if !goes_on {
            break;
        }
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        match token.kind {
            Kind::Currency(_) => signs += 1,
            Kind::Op(_) | Kind::Fraction | Kind::Root(_) | Kind::Word(_) => (wants_operand, signs) = (true, signs + 1),
            _ => (wants_operand, signs, end) = (false, 0, index + 1),
        }
    }
    end
}

fn is_integer(kind: &Kind) -> bool {
    matches!(kind, Kind::Number(number) if number.plain.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether the tokens begin like the second half of a mixed number.
fn starts_fraction(tokens: &[Token]) -> bool {
    match tokens {
        [Token { kind: Kind::Number(Numeral { plain, places: None, .. }), .. }, ..] => plain.contains('/'),
        [top, bar, bottom, ..] => is_integer(&top.kind) && bar.kind == Kind::Op('/') && is_integer(&bottom.kind),
        _ => false,
    }
}

impl Mention {
    /// The mention in the spelling of the expression parser, unless it holds what arithmetic has no word for.
    pub fn plain(&self, tokens: &[Token]) -> Option<String> {
        let first_unit = self.first_unit(tokens);
        let tokens = &tokens[self.tokens.clone()];
        let mut plain = String::new();
        // For each unfinished fraction and root: its depth, and what to write after its next operand.
        let mut awaited: Vec<(usize, Suffix)> = Vec::new();
        let (mut depth, mut last_number, mut is_scaled) = (0_usize, 0, false);
        let mut scale = |plain: &mut String, last_number: usize, operation: &str| {
            plain.push_str(operation);
            // "1/2 million" scales the fraction, but "9 million / 3 million" each number.
            if std::mem::replace(&mut is_scaled, true) {
                plain.insert(last_number, '(');
                plain.push(')');
            }
        };
        for (index, token) in tokens.iter().enumerate() {
            let next = tokens.get(index + 1).map(|next| &next.kind);
            match &token.kind {
                Kind::Number(number) => {
                    if plain.ends_with(|c: char| c.is_ascii_digit()) && !number.plain.starts_with('(') {
                        plain.push(' ');
                    }
                    last_number = plain.len();
                    plain.push_str(&number.plain);
                }
                Kind::Scale(power) => scale(&mut plain, last_number, &format!("*10^{power}")),
                Kind::Factor(operation) => scale(&mut plain, last_number, operation),
                Kind::Symbol(letter) => write!(plain, " {letter} ").ok()?,
                Kind::Unit(unit) => {
                    write!(plain, "*{}/{}", unit.size, first_unit?.size).ok()?;
                    plain.extend(next.map(|_| '+'));
                }
                Kind::Pi => plain.push_str(" pi "),
                // The parser takes the bare slash after a spaced one for a fraction's, as in `1/2 ÷ 1/4`.
                Kind::Op('/') if token.spaced || token.span.len() == '÷'.len_utf8() => plain.push_str(" / "),
                Kind::Op(op) => plain.push(*op),
                Kind::Percent => plain.push('%'),
                Kind::Fraction | Kind::Root(_) => {
                    plain.push('(');
                    awaited.push((
                        depth,
                        if let Kind::Root(degree) = token.kind { Suffix::Root(degree) } else { Suffix::Bar },
                    ));
                }
                Kind::Open => {
                    // Brackets around a LaTeX fraction make a product, never a mixed number.
                    let is_product = next == Some(&Kind::Fraction) && plain.ends_with(|c: char| c.is_ascii_digit());
                    plain.push_str(if is_product { "*(" } else { "(" });
                    depth += 1;
                }
                Kind::Close => {
                    plain.push(')');
                    depth = depth.checked_sub(1)?;
                }
                Kind::Currency(_) | Kind::Word(Cue::And) => {}
                _ => return None,
            }
            let ends_operand = matches!(token.kind, Kind::Number(_) | Kind::Close | Kind::Pi | Kind::Symbol(_));
            while let Some((_, suffix)) = awaited.pop_if(|(at, _)| ends_operand && *at == depth) {
                match suffix {
                    Suffix::Root(degree) => write!(plain, "^(1/{degree}))").ok()?,
                    Suffix::Close => plain.push(')'),
                    Suffix::Bar => {
                        plain.push('/');
                        awaited.push((depth, Suffix::Close));
                        break;
                    }
                }
            }
        }
        awaited.is_empty().then_some(plain)
    }

    /// The one number that the mention is, apart from its sign, currency or percent sign.
    pub fn numeral<'t>(&self, tokens: &'t [Token]) -> Option<&'t Numeral> {
        let mut kinds = tokens[self.tokens.clone()]
            .iter()
            .map(|token| &token.kind)
            .filter(|kind| !matches!(kind, Kind::Op('+' | '-') | Kind::Currency(_) | Kind::Percent));
        match (kinds.next(), kinds.next()) {
            (Some(Kind::Number(number)), None) => Some(number),
            _ => None,
        }
    }

    /// The 2 of "2 dozen", or the 3 of "3 out of 4".
    pub fn count<'t>(&self, tokens: &'t [Token]) -> Option<&'t Numeral> {
        match &tokens[self.tokens.clone()] {
            [Token { kind: Kind::Number(number), .. }, Token { kind: Kind::Factor(_), .. }] => Some(number),
            _ => None,
        }
    }

    /// The hours of "2 hours 30 minutes", in which the whole is counted.
    pub fn first_unit(&self, tokens: &[Token]) -> Option<Unit> {
        if let Kind::Unit(unit) = tokens[self.tokens.clone()].get(1)?.kind { Some(unit) } else { None }
    }

    /// The first unit in the mention, or the one after it, or else the currency before it.
    pub fn unit(&self, tokens: &[Token]) -> Option<Unit> {
        if let Some(unit) = self.first_unit(tokens) {
            return Some(unit);
        }
        let mut after = tokens[self.tokens.end..].iter().take(3).filter(|token| token.kind != Kind::BoxClose);
        let before = self.tokens.start.checked_sub(1).map(|index| &tokens[index].kind);
        match (before, after.next().map(|token| &token.kind)) {
            (_, Some(Kind::Unit(unit))) => Some(*unit),
            // A pair of dollar signs only marks LaTeX.
            (Some(Kind::Currency(_)), Some(Kind::Currency(_))) => None,
            (Some(Kind::Currency(unit)), _) => Some(*unit),
            _ => None,
        }
    }

    pub fn has(&self, tokens: &[Token], kind: impl Fn(&Kind) -> bool) -> bool {
        tokens[self.tokens.clone()].iter().any(|token| kind(&token.kind))
    }
}

enum Suffix {
    Root(u32),
    Bar,
    Close,
}
