//! Numbers in digits. This says how one may be spelt; whether a comma or a point belongs to it is for the caller to say,
//! who knows what surrounds it.

use crate::{ParseErrorKind, Rational};

/// What may stand between groups of three digits. Longer spellings come first.
const SEPARATORS: [&str; 16] = [
    ", \\! ", ", \\!", ",\\! ", ",\\!", "{,}", "\\,", "\\ ", ",", "，", "_", "'", "’", "\u{a0}", "\u{2009}",
    "\u{202f}", " ",
];
/// Each denominator, with its characters in the order of their numerators.
const VULGAR: [(i64, &str); 9] =
    [(2, "½"), (3, "⅓⅔"), (4, "¼ ¾"), (5, "⅕⅖⅗⅘"), (6, "⅙   ⅚"), (7, "⅐"), (8, "⅛ ⅜ ⅝ ⅞"), (9, "⅑"), (10, "⅒")];

/// The unsigned number that a text starts with, read part by part: its groups, decimals, period and exponent. A part
/// that is not there changes nothing.
#[derive(Debug, Clone)]
pub struct Digits<'t> {
    /// In ASCII, without separators.
    plain: String,
    period: String,
    /// `None` once the exponent is past all reason.
    places: Option<i32>,
    length: usize,
    rest: &'t str,
}

/// Groups of digits that may go on from a first one: the `,250,000` of `1,250,000`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Groups<'t> {
    /// What stands before each.
    pub separator: &'static str,
    /// How many there are.
    pub count: usize,
    /// Whether some are pairs, as in India's `12,34,567`.
    pub has_pairs: bool,
    /// Whether one starts with a zero, as no member of a list does.
    pub is_padded: bool,
    /// The text after them.
    pub rest: &'t str,
    digits: String,
}

impl<'t> Digits<'t> {
    /// The first run of digits, which may be empty.
    pub fn whole(text: &'t str) -> Self {
        let (plain, rest) = run(text);
        Self { plain, period: String::new(), places: Some(0), length: text.len() - rest.len(), rest }
    }

    /// The number with every part that it has.
    pub fn number(text: &'t str) -> Self {
        let whole = Self::whole(text);
        let groups = whole.groups(usize::MAX);
        whole.with_groups(groups).with_decimals().with_period().with_exponent()
    }

    /// Whether a text starts with a digit, of either width.
    pub fn start(text: &str) -> bool {
        text.starts_with(|c| narrow(c).is_ascii_digit())
    }

    /// The groups that follow, up to a number of them.
    pub fn groups(&self, most: usize) -> Option<Groups<'t>> {
        if !(1..=3).contains(&self.plain.len()) || self.plain.starts_with('0') {
            return None;
        }
        let separator = *SEPARATORS.iter().find(|separator| self.rest.starts_with(**separator))?;
        let mut groups =
            Groups { separator, count: 0, has_pairs: false, is_padded: false, rest: self.rest, digits: String::new() };
        let (mut pairs, mut is_padded, mut ahead) = (String::new(), false, self.rest);
        while let Some((group, next)) = ahead.strip_prefix(separator).filter(|_| groups.count < most).map(run) {
            is_padded |= group.starts_with('0');
            match group.len() {
                2 if separator == "," && self.plain.len() <= 2 && groups.count == 0 && pairs.len() < 12 => {
                    pairs += &group
                }
                3 => {
                    groups.has_pairs |= !pairs.is_empty();
                    groups.digits.extend(pairs.drain(..).chain(group.chars()));
                    (groups.count, groups.is_padded, groups.rest) = (groups.count + 1, is_padded, next);
                }
                _ => break,
            }
            ahead = next;
        }
        (groups.count > 0).then_some(groups)
    }

    /// Takes in groups that [`Digits::groups`] has found.
    #[must_use]
    pub fn with_groups(self, groups: Option<Groups<'t>>) -> Self {
        match groups {
            Some(groups) => self.extended(&[&groups.digits], groups.rest),
            None => self,
        }
    }

    /// Takes in a point that digits or a period follow.
    #[must_use]
    pub fn with_decimals(self) -> Self {
        let Some(after) = after(self.rest, '.').filter(|after| Self::start(after) || barred(after).is_some()) else {
            return self;
        };
        let (decimals, rest) = run(after);
        let point = if self.plain.is_empty() { "0." } else { "." };
        Self { places: i32::try_from(decimals.len()).ok(), ..self.extended(&[point, &decimals], rest) }
    }

    /// Takes in digits that repeat for ever: `0.\overline{27}`, `0.666...`, `0.2727…`.
    #[must_use]
    pub fn with_period(self) -> Self {
        let Some((_, decimals)) = self.plain.split_once('.') else { return self };
        match barred(self.rest).or_else(|| trailing(decimals, self.rest)) {
            Some((period, rest)) => Self { period, ..self.extended(&[], rest) },
            None => self,
        }
    }

    /// Takes in `e-3`.
    #[must_use]
    pub fn with_exponent(self) -> Self {
        let Some(signed) = self.rest.strip_prefix(['e', 'E']).filter(|_| self.period.is_empty()) else { return self };
        let (sign, unsigned) = match after(signed, '-') {
            Some(unsigned) => ("-", unsigned),
            None => ("", after(signed, '+').unwrap_or(signed)),
        };
        let (digits, rest) = run(unsigned);
        if digits.is_empty() {
            return self;
        }
        let exponent = format!("{sign}{digits}");
        let places = self.places.zip(exponent.parse().ok()).and_then(|(places, exponent)| places.checked_sub(exponent));
        Self { places, ..self.extended(&["e", &exponent], rest) }
    }

    fn extended(mut self, parts: &[&str], rest: &'t str) -> Self {
        parts.iter().for_each(|part| self.plain += part);
        Self { length: self.length + self.rest.len() - rest.len(), rest, ..self }
    }

    /// How many bytes have been read.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The text after it.
    pub fn rest(&self) -> &'t str {
        self.rest
    }

    /// Its ASCII spelling, without separators and without the period.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    /// The digits that repeat, if any do.
    pub fn period(&self) -> Option<&str> {
        (!self.period.is_empty()).then_some(&self.period)
    }

    /// The decimal place of its last digit before any period: 2 for `1.50`, and −3 for `2e3`.
    pub fn places(&self) -> Option<i32> {
        self.places
    }

    /// The exact value.
    ///
    /// # Errors
    /// If no digit was read, or the value is past [`Rational::MAX_DIGITS`].
    pub fn value(&self) -> Result<Rational, ParseErrorKind> {
        let value = Rational::from_decimal(&self.plain)?;
        let Some(period) = self.period() else { return Ok(value) };
        let nines = format!("{}e{}", "9".repeat(period.len()), self.places.unwrap_or(i32::MAX));
        let tail = Rational::from_decimal(period)?.checked_div(&Rational::from_decimal(&nines)?);
        tail.and_then(|tail| tail.checked_add(&value)).map_err(|_| ParseErrorKind::NumberTooLarge)
    }
}

/// The value of a text that is one number in digits and nothing else, with any sign. Its decimals follow a comma, and
/// its groups a point, if `decimal_comma` says so.
pub fn plain_number(text: &str, decimal_comma: bool) -> Option<Rational> {
    let swap = |c| match c {
        '.' if decimal_comma => ',',
        ',' if decimal_comma => '.',
        c => c,
    };
    let unsigned: String = text.strip_prefix(['-', '+']).unwrap_or(text).chars().map(swap).collect();
    let digits = Digits::number(&unsigned);
    let value = digits.value().ok().filter(|_| matches!(digits.rest, "" | "."))?;
    Some(if text.starts_with('-') { -value } else { value })
}

/// The exponent that a text starts with, such as `²` or `⁻³`, in ASCII, and its length in bytes.
pub fn superscript(text: &str) -> Option<(String, usize)> {
    let plain = |c| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip('0'..).find(|pair| pair.0 == c).map(|pair| pair.1);
    let (sign, unsigned) = text.strip_prefix('⁻').map_or(("", text), |unsigned| ("-", unsigned));
    let rest = unsigned.trim_start_matches(|c: char| !c.is_ascii() && plain(c).is_some());
    let length = text.len() - rest.len();
    (rest.len() < unsigned.len())
        .then(|| (sign.chars().chain(text[..length].chars().filter_map(plain)).collect(), length))
}

/// The numerator and denominator of a character such as `½`.
pub fn vulgar_fraction(c: char) -> Option<(i64, i64)> {
    let among =
        |&(denominator, signs): &(i64, &str)| Some((signs.chars().position(|sign| sign == c)? as i64 + 1, denominator));
    matches!(c, '¼'..='¾' | '⅐'..='⅞').then(|| VULGAR.iter().find_map(among)).flatten()
}

#[inline]
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        '−' | '–' => '-',
        _ => c,
    }
}

fn run(text: &str) -> (String, &str) {
    let rest = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    (if digits.is_ascii() { digits.to_owned() } else { digits.chars().map(narrow).collect() }, rest)
}

fn after(text: &str, sign: char) -> Option<&str> {
    text.strip_prefix(|c| narrow(c) == sign)
}

fn barred(text: &str) -> Option<(String, &str)> {
    let (period, rest) = run(["\\overline{", "\\bar{"].iter().find_map(|bar| text.strip_prefix(bar))?);
    Some((period, rest.strip_prefix('}')?)).filter(|(period, _)| !period.is_empty())
}

/// The digits that are seen to repeat before an ellipsis.
fn trailing<'t>(decimals: &str, text: &'t str) -> Option<(String, &'t str)> {
    let rest = ["...", "……", "…", "\\ldots", "\\dots"].iter().find_map(|dots| text.strip_prefix(dots))?;
    let mut periods = (1..=decimals.len().min(16)).map(|length| &decimals[decimals.len() - length..]);
    let period = periods.find(|period| decimals.ends_with(&period.repeat(if period.len() == 1 { 3 } else { 2 })))?;
    Some((period.to_owned(), rest))
}
