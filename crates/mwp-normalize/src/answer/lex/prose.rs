//! Words and single letters.

use std::borrow::Cow;

use mwp_number::{Digits, Rational, spelled, superscript};

use super::{Cue, Kind, Lexer, Numeral, Unit, Value, clock_at, fold, latex, words};

const POWER: &str = " the power of";

pub fn is_chinese(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}

impl Lexer<'_> {
    pub(super) fn word(&mut self) {
        let rest = self.rest();
        // The x of "3 x 4", "3x4" and "3 boxes x $4".
        if let Some(after) = rest.strip_prefix(['x', 'X'])
            && starts_with_number(after.trim_start_matches(' '))
            && (self.follows_operand() && !after.starts_with('(') || self.spaced && after.starts_with(' '))
        {
            return self.push(Kind::Op('*'), 1);
        }
        // "No one" and "which one" count nothing.
        let is_pronoun = |number: &(Rational, usize)| number.0.is_one() && self.last() == Some(&Kind::Word(Cue::Other));
        // After a number, "a dozen" is a rate, and "and a half dozen" scales the two together.
        let follows_and = matches!(&self.tokens[..], [.., number, and] if number.kind.ends_operand() && and.kind == Kind::Word(Cue::And));
        let own = match rest.strip_prefix("a ") {
            Some(after) if after.starts_with("half") && (follows_and || self.follows_operand()) => {
                &rest[.."a half".len()]
            }
            Some(_) if self.follows_operand() => "",
            _ => rest,
        };
        if let Some(number) = spelled(own).filter(|number| !is_pronoun(number)) {
            return self.spelled(number);
        }
        let length = word_length(rest);
        let after = &rest[length..];
        let word = lower_case(&rest[..length]);
        if let [letter] = rest.as_bytes()[..length] {
            return self.letter(char::from(letter), &word);
        }
        let by = if after.starts_with(" by ") { 3 } else { 0 };
        match &*word {
            "squared" | "cubed" if self.follows_operand() => {
                self.push(Kind::Op('^'), 0);
                self.push(Kind::integer(if word == "squared" { 2 } else { 3 }), length);
            }
            "to" if self.follows_operand() && after.starts_with(POWER) => {
                self.push(Kind::Op('^'), length + POWER.len())
            }
            "point" if let Some((value, end)) = decimals_in_words(after).filter(|_| !self.follows_operand()) => {
                self.spelled((value, length + end));
            }
            "no" if after.starts_with(',') => self.push(Kind::Word(Cue::Correction), length),
            "round" if after.starts_with(" up") || after.starts_with(" down") => self.push(Kind::Word(Cue::So), length),
            "anything" if after.starts_with(" but ") => self.push(Kind::Word(Cue::Not), length + 4),
            "per" if self.follows_operand() && after.starts_with(" cent") && word_length(&after[1..]) == 4 => {
                self.push(Kind::Percent, length + 5);
            }
            _ => match self.meaning(&word, &after[by..]) {
                Some(kind @ Kind::Op(_)) => self.push(kind, length + by),
                kind => self.noun(kind.unwrap_or(Kind::Word(Cue::Other)), length),
            },
        }
    }

    /// Chinese has no spaces: the longest known word wins, and any other character is a word alone.
    pub(super) fn chinese(&mut self, first: char) {
        let rest = self.rest();
        if let Some((time, length)) = clock_at(self.text, self.at) {
            return self.push(Kind::Whole(Box::new(Value::Time(time))), length);
        }
        if self.follows_operand()
            && let Some(after) = rest.strip_prefix('的')
        {
            let power = ["平方", "立方"].iter().position(|power| after.starts_with(power));
            if ["平方根", "立方根", "一半", "倒数", "相反数", "绝对值", "阶乘"]
                .iter()
                .any(|name| after.starts_with(name))
            {
                return self.push(Kind::Unknown, "的".len());
            } else if let Some(power) = power {
                self.push(Kind::Op('^'), 0);
                return self.push(Kind::integer(power + 2), "的平方".len());
            }
        }
        let number = spelled(rest);
        let ends = rest.char_indices().map(|(start, c)| start + c.len_utf8()).take(words::LONGEST_CHINESE);
        let known = ends.filter_map(|end| Some((self.meaning(&rest[..end], &rest[end..])?, end))).last();
        match (known, number) {
            (Some((kind, length)), number) if number.as_ref().is_none_or(|number| number.1 <= length) => {
                self.push(kind, length);
            }
            (_, Some(number)) => self.spelled(number),
            // The 又 of a mixed number is its space.
            _ if first == '又' && self.follows_operand() => self.space(first.len_utf8()),
            _ => self.push(Kind::Word(Cue::Other), first.len_utf8()),
        }
    }

    fn meaning(&self, word: &str, after: &str) -> Option<Kind> {
        let scale = words::scale(word).filter(|_| self.follows_operand());
        let operator = words::operator(word).filter(|_| {
            let after = after.trim_start_matches(' ');
            starts_with_number(after) || spelled(after).is_some()
        });
        scale.map(Kind::Scale).or(operator.map(Kind::Op)).or_else(|| words::meaning(word))
    }

    fn spelled(&mut self, (value, length): (Rational, usize)) {
        let plain = if value.is_integer() { value.to_string() } else { format!("({value})") };
        self.push(Kind::Number(Numeral { plain, places: None, spelled: true }), length);
    }

    fn letter(&mut self, letter: char, lower: &str) {
        let after = &self.rest()[1..];
        // GSM8K's own mark, on the last line.
        let is_last_line = || after.len() < 200 && !after.trim_end().contains('\n');
        if letter == 'A' && self.starts_line() && after.starts_with(": ") && is_last_line() {
            return self.push(Kind::AnswerTag, 2);
        }
        let before = |back: usize| self.tokens.len().checked_sub(back).map(|index| &self.tokens[index].kind);
        let is_money = self.follows_operand() && !self.spaced && matches!(before(2), Some(Kind::Currency(_)));
        let is_rate =
            before(1) == Some(&Kind::Op('/')) && (before(2).is_some_and(Kind::is_noun) || Unit::named(lower).is_some());
        let is_degree = before(1).is_some_and(Kind::is_noun) && !self.spaced && matches!(letter, 'C' | 'F');
        let unit = Unit::named(lower).filter(|_| self.follows_operand() || before(1) == Some(&Kind::BoxClose));
        let kind = match (letter, unit) {
            ('k' | 'K', _) if is_money => Kind::Scale(3),
            ('m' | 'M', _) if is_money => Kind::Scale(6),
            ('B', _) if is_money => Kind::Scale(9),
            ('m' | 'g' | 's' | 'h' | 'l' | 'L', Some(unit)) => Kind::Unit(unit),
            ('a' | 'A' | 'I', _)
                if after.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_alphabetic)) =>
            {
                Kind::Word(Cue::Other)
            }
            _ if is_rate || is_degree => Kind::Word(Cue::Other),
            _ => Kind::Symbol(letter),
        };
        self.noun(kind, 1);
    }

    /// Pushes a word with its subscript, and a unit with its power, which are no numbers of the text.
    fn noun(&mut self, kind: Kind, length: usize) {
        let after = &self.rest()[length..];
        if after.starts_with(' ') {
            return self.push(kind, length);
        }
        let script = |text: &str| match latex::argument_length(text) {
            0 => usize::from(text.starts_with(|c: char| c.is_ascii_alphanumeric())),
            length => length,
        };
        let power = match after.trim_start_matches('}').strip_prefix('^') {
            Some(exponent) => Some(after.len() - exponent.len() + script(exponent)),
            None => superscript(after).map(|(_, length)| length),
        };
        // The underscore of "final_answer" only parts two words.
        let is_subscript = |text: &&str| script(text) > 0 && (length == 1 || !text.starts_with(char::is_alphabetic));
        if let Some(subscript) = after.strip_prefix('_').filter(is_subscript) {
            self.push(Kind::Word(Cue::Other), length + 1 + script(subscript));
        } else if let Some(power) = power.filter(|_| kind.is_noun()) {
            self.push(kind, length);
            let end = self.at + power;
            while self.rest().starts_with('}') {
                self.close_brace();
            }
            self.at = end;
        } else {
            self.push(kind, length);
        }
    }
}

/// The digits after a "point" that no number comes before, and their length.
fn decimals_in_words(after: &str) -> Option<(Rational, usize)> {
    const LEAD: &str = "zero point";
    let (value, length) = spelled(&[LEAD, &after[..after.floor_char_boundary(100)]].concat())?;
    Some((value, length.checked_sub(LEAD.len())?))
}

fn lower_case(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        word.into()
    } else if word.is_ascii() {
        word.to_ascii_lowercase().into()
    } else {
        word.to_lowercase().replace('’', "'").into()
    }
}

fn starts_with_number(text: &str) -> bool {
    Digits::start(text.trim_start_matches(['\\', '$', '(', '.']))
}

/// Digits inside a word belong to it, as in "mp3", and so does an apostrophe before a letter.
fn word_length(text: &str) -> usize {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    if matches!(text.as_bytes().get(letters), None | Some(b' ' | b'.' | b',' | b'\n')) {
        return letters;
    }
    let is_letter = |c: char| c.is_alphabetic() && !is_chinese(c) && c != 'π';
    let ends_word = |&(start, c): &(usize, char)| match c {
        '\'' | '’' => !text[start + c.len_utf8()..].starts_with(is_letter),
        _ if fold(c).is_ascii_digit() => &text[..start] == "sqrt",
        _ => start > 0 && !is_letter(c),
    };
    text.char_indices().find(ends_word).map_or(text.len(), |(start, _)| start)
}
