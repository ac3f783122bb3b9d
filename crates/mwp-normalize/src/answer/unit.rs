//! Units of measure. Unlike the solver, the checker tells currencies apart.

use mwp_number::{
    superscript,
    units::{self, Dimension},
};

use crate::Rational;

/// The most bytes that a unit is written in, with its LaTeX.
const MAX_PHRASE: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    /// Units of one family convert into each other.
    pub family: Family,
    /// How many of the family's smallest unit it holds.
    pub size: i64,
    /// What a rate divides by: its family, size and power.
    per: Option<(Family, i64, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Measure(Dimension),
    /// "Square units" and "cubic units", by their power.
    AnyLength(u32),
    Degree,
    Cent,
    Euro,
    Yuan,
}

impl Unit {
    pub const DEGREE: Self = Self { family: Family::Degree, size: 1, per: None };

    pub fn is_part_of(self, whole: Self) -> bool {
        self.family == whole.family && self.size < whole.size
    }

    /// How many of the other unit this one is, if they convert. A rate on one side only is left out.
    pub fn in_terms_of(self, other: Self) -> Option<Rational> {
        if matches!(self.family, Family::AnyLength(_)) || matches!(other.family, Family::AnyLength(_)) {
            return (self.family.length_power() == other.family.length_power()).then_some(Rational::ONE);
        }
        let ratio = Rational::new(self.size, other.size).ok().filter(|_| self.family == other.family)?;
        match self.per.zip(other.per) {
            Some((own, others)) if (own.0, own.2) != (others.0, others.2) => None,
            Some((own, others)) => ratio
                .checked_mul(&Rational::new(others.1, own.1).ok()?.checked_pow(&i64::from(own.2).into()).ok()?)
                .ok(),
            None => Some(ratio),
        }
    }

    /// Looks up a lower-case name or sign.
    pub fn named(name: &str) -> Option<Self> {
        let singular = name.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(name);
        let (family, size) = match singular {
            // English spells the pound sterling like the weight.
            "£" => return Self::named("pound"),
            "inche" => return Self::named("inch"),
            "个月" => return Self::named("month"),
            "mph" => return Self::phrase("mi/h"),
            "kph" | "kmph" => return Self::phrase("km/h"),
            "cent" | "¢" => (Family::Cent, 1),
            "$" | "dollar" | "usd" | "美元" => (Family::Cent, 100),
            "€" | "euro" | "eur" => (Family::Euro, 1),
            "角" => (Family::Yuan, 1),
            "¥" | "￥" | "yuan" | "元" => (Family::Yuan, 10),
            _ => units::Unit::named(singular).map(|unit| (Family::Measure(unit.dimension), unit.size))?,
        };
        Some(Self { family, size, per: None })
    }

    /// The unit that a text starts with: `cm^2`, `\text{ square feet}`, `平方米`, `km per hour`.
    pub fn phrase(text: &str) -> Option<Self> {
        let plain = without_latex(&text[..text.floor_char_boundary(MAX_PHRASE)]);
        let (unit, power, rest) = term(&plain)?;
        let unit = unit.raised(u32::try_from(power).ok()?)?;
        let per = match ["/", "per ", "每"].iter().find_map(|sign| rest.strip_prefix(sign)) {
            Some(divisor) => term(divisor),
            None => term(rest).map(|(unit, power, rest)| (unit, -power, rest)),
        };
        Some(match per.and_then(|(per, power, _)| Some((per.family, per.size, u32::try_from(power).ok()?))) {
            per @ Some(_) => Self { per, ..unit },
            None => unit,
        })
    }

    fn raised(self, power: u32) -> Option<Self> {
        let family = match self.family {
            Family::AnyLength(_) => Some(Family::AnyLength(power)).filter(|_| power > 1)?,
            family if power == 1 => family,
            Family::Measure(Dimension::Metric(1)) => Family::Measure(Dimension::Metric(power)),
            Family::Measure(Dimension::Customary(1)) => Family::Measure(Dimension::Customary(power)),
            _ => return None,
        };
        Some(Self { family, size: self.size.checked_pow(power)?, ..self })
    }
}

impl Family {
    fn length_power(self) -> Option<u32> {
        match self {
            Self::AnyLength(power) | Self::Measure(Dimension::Metric(power) | Dimension::Customary(power)) => {
                Some(power)
            }
            _ => None,
        }
    }
}

/// One name with its power, and the text after them.
fn term(text: &str) -> Option<(Unit, i32, &str)> {
    const BEFORE: [(&str, i32); 7] =
        [("square ", 2), ("sq ", 2), ("sq. ", 2), ("平方", 2), ("cubic ", 3), ("cu ", 3), ("立方", 3)];
    const AFTER: [(&str, i32); 2] = [("squared", 2), ("cubed", 3)];
    let worded = |words: &[(&str, i32)], text| words.iter().find_map(|it| Some((it.1, str::strip_prefix(text, it.0)?)));

    let (before, text) = worded(&BEFORE, text.trim_start()).unwrap_or((1, text));
    let text = text.trim_start();
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let ends = if letters > 0 { [letters; 2] } else { [6, 3] };
    let (name, rest) = ends
        .into_iter()
        .filter_map(|end| text.split_at_checked(end))
        .find(|it| letters > 0 || Unit::named(it.0).is_some())?;
    let digit = |text: &str| text.chars().next()?.to_digit(10).map(|digit| digit as i32);
    let (after, rest) = match rest.trim_start().strip_prefix('^').map(str::trim_start) {
        Some(power) if let Some(power) = power.strip_prefix('-') => (-digit(power)?, &power[1..]),
        Some(power) => (digit(power)?, &power[1..]),
        None if let Some((power, length)) = superscript(rest) => (power.parse().ok()?, &rest[length..]),
        None => worded(&AFTER, rest.trim_start()).unwrap_or((1, rest)),
    };
    let power = before * after.clamp(-9, 9);
    let unit = match name {
        "unit" | "units" => Unit { family: Family::AnyLength(1), size: 1, per: None },
        "degree" | "degrees" => Unit::DEGREE,
        "in" if power > 1 || rest.trim_matches([' ', '.']).is_empty() => Unit::named("inch")?,
        name => Unit::named(name)?,
    };
    Some((unit, power, rest.trim_start()))
}

/// In lower case, with a space for each command and brace.
fn without_latex(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        if c == '\\' && chars.next().is_some_and(|c| c.is_ascii_alphabetic()) {
            while chars.next_if(char::is_ascii_alphabetic).is_some() {}
        }
        let is_space = matches!(c, '\\' | '{' | '}' | '$' | '~' | '*' | '·' | '\n');
        plain.push(if is_space { ' ' } else { c.to_ascii_lowercase() });
    }
    plain
}
