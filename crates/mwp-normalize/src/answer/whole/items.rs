//! One item: words, a date, a ratio, a quotient with its remainder, or a formula with its unit.

use mwp_number::{Clock, calendar::MONTHS, spelled};

use super::{
    Reader, span,
    token::{Bracket, Piece, Token},
};
use crate::Op;
use crate::answer::{
    lex::is_plain_word,
    region::Region,
    unit::Unit,
    value::{Number, Reading, Shape, Value},
};

impl Reader<'_> {
    pub(super) fn item(&mut self, pieces: &[Piece]) -> Option<Value> {
        let whole = |piece: &Piece| match &piece.token {
            Token::Group(_, value) | Token::Value(value) if !matches!(value, Value::Number(_)) => Some(value.clone()),
            _ => None,
        };
        match pieces {
            [] => None,
            [one] if let Some(value) = whole(one) => Some(value),
            [sign, one] if let Some(value) = whole(one).filter(|_| sign.is_any("+-")) => match value {
                Value::Infinity { .. } => Some(Value::Infinity { is_negative: sign.is('-') }),
                Value::InBase { digits, base } if sign.is('-') => {
                    Some(Value::InBase { digits: format!("-{digits}"), base })
                }
                _ => None,
            },
            [half, Piece { token: Token::Value(time @ Value::Time(Clock { has_half: true, .. })), .. }]
                if half.word().is_some_and(|word| word.len() <= "上午".len() && !word.is_ascii()) =>
            {
                Some(time.clone())
            }
            [
                factor @ ..,
                Piece { token: Token::Group(_, Value::Group(shape @ Shape::Matrix { .. }, entries)), .. },
            ] => {
                let factor = self.arithmetic(factor)?.amount.formula();
                let scaled = |entry: &Value| {
                    Some(Value::Number(Number::new(
                        entry.formula()?.apply(Op::Mul, &factor, self.budget).ok()?,
                        span(pieces),
                    )))
                };
                Some(Value::Group(*shape, entries.iter().map(scaled).collect::<Option<_>>()?))
            }
            _ if pieces.iter().all(|piece| piece.word().is_some()) => words(pieces),
            _ if pieces.iter().any(|piece| piece.is(':')) => self.ratio(pieces),
            _ => date(pieces).or_else(|| self.remainder(pieces)).or_else(|| self.measure(pieces).map(Value::Number)),
        }
    }

    fn ratio(&mut self, pieces: &[Piece]) -> Option<Value> {
        let terms = pieces.split(|piece| piece.is(':')).map(|term| self.arithmetic(term).map(|it| it.amount.formula()));
        let terms = terms.collect::<Option<_>>()?;
        Some(Value::Ratio(terms, Clock::of_digits(self.written(pieces))))
    }

    /// `7 R 3`, `7 with a remainder of 3`, `7……3`, `7余3`.
    fn remainder(&mut self, pieces: &[Piece]) -> Option<Value> {
        let numerals: Vec<usize> = (0..pieces.len()).filter(|&at| pieces[at].integer().is_some()).collect();
        let [quotient, left] = numerals[..] else { return None };
        let is_mark = |word: &str| matches!(word, "R" | "r" | "rem" | "remainder" | "…") || word.contains('余');
        let name = |piece| Piece::word(piece).or(Piece::letter(piece));
        let is_marked = pieces[quotient..left].iter().filter_map(name).any(is_mark);
        let is_allowed = |piece| {
            Piece::integer(piece).is_some()
                || name(piece).is_some_and(|it| is_mark(it) || piece.word().is_some() && is_plain_word(it))
        };
        let parts = [quotient, left].map(|at| self.arithmetic(&pieces[at..=at]).map(Value::Number));
        (is_marked && pieces.iter().all(is_allowed))
            .then(|| Some(Value::Group(Shape::Remainder, parts.into_iter().collect::<Option<_>>()?)))?
    }

    /// A formula, and the words after it.
    fn measure(&mut self, pieces: &[Piece]) -> Option<Number> {
        let is_word = |piece: &Piece| {
            piece.word().is_some() || matches!(piece.token, Token::Group(Bracket::Round, Value::Text(_)))
        };
        let Some(start) = pieces.iter().position(is_word) else { return self.with_letter_as_unit(pieces) };
        // The slash of `$12/hour`.
        let start = start - usize::from(start > 0 && pieces[start - 1].is('/'));
        let (number, tail) = (self.arithmetic(&pieces[..start])?, &pieces[start..]);
        let is_plain = |at: usize| match &tail[at].token {
            Token::Word(word) => is_plain_word(word) || at > 0 && matches!(word.as_str(), "squared" | "cubed"),
            _ => is_word(&tail[at]) || is_part_of_unit(tail, at),
        };
        let unit = Unit::phrase(&self.source[tail[0].span.start..span(tail).end]);
        // A power belongs to a unit: that of another word would be lost.
        let is_read = (0..tail.len()).all(is_plain) && (unit.is_some() || !tail.iter().any(|piece| piece.is('^')));
        is_read.then(|| Number { unit: unit.or(number.unit), also: None, ..number })
    }

    /// `5 m` is a measure, and `5m` a product. Each keeps the other reading for an answer that calls for it.
    fn with_letter_as_unit(&mut self, pieces: &[Piece]) -> Option<Number> {
        let mut product = self.arithmetic(pieces);
        if let Some(product) = &mut product
            && let Some(letters) = pieces.iter().map(Piece::letter).collect::<Option<String>>()
            && letters.bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            product.also = Some(Box::new(Reading::Text(letters.to_lowercase())));
        }
        let start = pieces.iter().position(|piece| piece.letter().is_some_and(|name| name != "π"));
        let Some((head, tail)) = start.filter(|&start| start > 0).map(|start| pieces.split_at(start)) else {
            return product;
        };
        let is_measure = (0..tail.len()).all(|at| is_part_of_unit(tail, at))
            && !tail.get(1).is_some_and(|next| next.letter().is_some() && !next.is_spaced)
            && !head[1..].iter().any(|piece| piece.is_any("+-"));
        let unit = Unit::phrase(self.written(tail)).filter(|_| is_measure);
        let Some(measure) = unit.and_then(|unit| Some(Number { unit: Some(unit), ..self.arithmetic(head)? })) else {
            return product;
        };
        Some(match product {
            Some(product) if !tail[0].is_spaced => {
                Number { also: Some(Box::new(Reading::Measure(measure))), ..product }
            }
            product => Number { also: product.map(|product| Box::new(Reading::Product(product))), ..measure },
        })
    }
}

/// Whether a piece may stand in a unit such as `m/s^2`.
fn is_part_of_unit(tail: &[Piece], at: usize) -> bool {
    match &tail[at].token {
        Token::Letter(letter) => matches!(letter.as_str(), "m" | "g" | "s" | "h" | "l" | "L"),
        Token::Numeral(..) | Token::Group(Bracket::Brace, Value::Number(_)) => at > 0 && tail[at - 1].is('^'),
        _ => tail[at].is_any("/÷^*") && at + 1 < tail.len(),
    }
}

fn words(pieces: &[Piece]) -> Option<Value> {
    let words: Vec<&str> = pieces.iter().filter_map(Piece::word).collect();
    let text = words.join(" ").to_lowercase();
    let weekday =
        ["星期", "周", "礼拜"].iter().find_map(|week| text.strip_prefix(week)).filter(|day| day.chars().count() == 1);
    Some(Value::Text(match text.as_str() {
        "yes" | "true" | "是" | "是的" | "对" | "能" | "够" | "可以" | "会" | "正确" => "yes".into(),
        "no" | "false" | "否" | "不是" | "不对" | "错" | "不能" | "不够" | "不可以" | "不会" | "错误" => {
            "no".into()
        }
        "all real numbers" | "all reals" | "全体实数" => return Some(Value::Region(Region::between(None, None))),
        "no solution" | "no solutions" | "empty set" | "the empty set" | "无解" => {
            return Some(Value::Region(Region::default()));
        }
        _ if let Some(day) = weekday => format!("星期{}", day.replace('天', "日")),
        _ if text.char_indices().any(|(at, _)| {
            (!text.is_ascii() || at == 0 || text[..at].ends_with(' ')) && spelled(&text[at..]).is_some()
        }) =>
        {
            return None;
        }
        _ => ["the ", "a ", "an "].iter().find_map(|article| text.strip_prefix(article)).unwrap_or(&text).to_owned(),
    }))
}

/// `June 20`, `20 June` and `6月20日` are one text.
fn date(pieces: &[Piece]) -> Option<Value> {
    let month = |piece: &Piece| {
        let name = piece.word().filter(|name| name.len() >= 3)?;
        MONTHS.iter().position(|month| month.eq_ignore_ascii_case(name) || month[..3].eq_ignore_ascii_case(name))
    };
    let (month, day) = match pieces {
        [name, day] | [day, name] if let Some(month) = month(name) => (month, day),
        [month, sign, day, end] if sign.word() == Some("月") && matches!(end.word(), Some("日" | "号")) => {
            (usize::try_from(month.integer()?.to_i64()? - 1).ok()?, day)
        }
        _ => return None,
    };
    Some(Value::Text(format!("{} {}", MONTHS.get(month)?.to_lowercase(), day.integer()?)))
}
