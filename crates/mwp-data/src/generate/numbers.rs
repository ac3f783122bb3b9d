//! The numbers of a story: drawing them, checking them and writing them out.

use itertools::Itertools;
use mwp_normalize::{Expr, Node, Rational};
use rand::RngExt;

use super::{Random, english, moments::Clock, pick};

/// The letters `x` and `y`, which stand for irrelevant numbers unless a story declares them.
pub const SPARE: [usize; 2] = [23, 24];

/// Numbers are named `a` to `z`; in equations they are the quantities 0 to 25.
pub fn letter(name: &str) -> Option<usize> {
    match name.as_bytes() {
        [byte @ b'a'..=b'z'] => Some(usize::from(byte - b'a')),
        _ => None,
    }
}

pub fn name(letter: usize) -> char {
    char::from(b'a' + letter as u8)
}

/// A set of letters.
#[derive(Debug, Clone, Copy)]
pub struct Letters(u32);

impl Letters {
    pub fn of(letters: impl IntoIterator<Item = usize>) -> Self {
        Self(letters.into_iter().fold(0, |set, letter| set | 1 << letter))
    }

    pub fn of_equation(equation: &Expr) -> Self {
        Self::of(equation.nodes().iter().filter_map(|node| if let Node::Quantity(i) = node { Some(*i) } else { None }))
    }

    /// The numbers in a text in which all other placeholders are expanded.
    pub fn of_text(text: &str) -> Self {
        Self::of(text.split('{').skip(1).filter_map(|rest| letter(rest.get(..1)?)))
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has(self, letter: usize) -> bool {
        self.meets(Self::of([letter]))
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + use<> {
        (0..26).filter(move |letter| self.0 >> letter & 1 == 1)
    }
}

#[derive(Debug, Clone)]
pub enum Declaration {
    /// The letters come from one pool, so that they are of a size.
    Drawn {
        letters: Vec<usize>,
        pools: Vec<Pool>,
    },
    Derived {
        letter: usize,
        formula: Expr,
        whole: bool,
    },
}

impl Declaration {
    pub fn letters(&self) -> &[usize] {
        match self {
            Self::Drawn { letters, .. } => letters,
            Self::Derived { letter, .. } => std::slice::from_ref(letter),
        }
    }
}

#[derive(Debug, Clone)]
pub enum Pool {
    Range { low: Rational, step: Rational, steps: i64 },
    Choice(Vec<Rational>),
}

impl Pool {
    fn draw(&self, random: &mut Random) -> Option<Rational> {
        match self {
            Self::Range { low, step, steps } => {
                step.checked_mul(&random.random_range(0..=*steps).into()).ok()?.checked_add(low).ok()
            }
            Self::Choice(values) => pick(values, random).cloned(),
        }
    }
}

/// A value for each letter; zero for those not declared.
pub struct Values(Vec<Rational>);

impl Values {
    /// One attempt, which fails if a number is zero, or negative without leave, or not as whole as declared. Sentences
    /// have plural verbs, so a stated number may be 1 only where it is drawn so.
    pub fn draw(declarations: &[Declaration], stated: Letters, signed: bool, random: &mut Random) -> Option<Self> {
        let is_allowed = |value: &Rational| !value.is_zero() && (signed || !value.is_negative());
        let mut values = vec![Rational::from(0); 26];
        for declaration in declarations {
            match declaration {
                Declaration::Drawn { letters, pools } => {
                    let pool = pick(pools, random)?;
                    for &letter in letters {
                        values[letter] = pool.draw(random).filter(is_allowed)?;
                    }
                }
                Declaration::Derived { letter, formula, whole } => {
                    let fits = |value: &Rational| {
                        is_allowed(value)
                            && (!whole || value.is_integer())
                            && !(stated.has(*letter) && *value == 1.into())
                    };
                    values[*letter] = formula.evaluate(&values).ok().filter(fits)?;
                }
            }
        }
        // An irrelevant number is about as large as a relevant one, so that its size does not mark it.
        let sizes: Vec<_> = stated.iter().map(|letter| values[letter].to_f64()).filter(|&size| size > 0.0).collect();
        for letter in SPARE {
            if values[letter].is_zero() {
                let size = pick(&sizes, random).map_or(0.0, |size| size.min(1e9)).max(7.0) as i64;
                values[letter] = random.random_range(2.max(size / 4)..=size * 3 / 2).into();
            }
        }
        Some(Self(values))
    }

    pub fn all(&self) -> &[Rational] {
        &self.0
    }

    pub fn are_distinct(&self, stated: Letters, constants: &[&Rational]) -> bool {
        stated.iter().map(|letter| &self.0[letter]).chain(constants.iter().copied().unique()).all_unique()
    }

    /// Splits what follows a `{` into the number's letter, all that is in the braces, and the rest.
    pub fn slot<'a>(&self, piece: &'a str) -> Result<(usize, &'a str, &'a str), String> {
        let (slot, rest) = piece.split_once('}').ok_or("a `{` is not closed")?;
        let letter = (slot.get(..1).and_then(letter).filter(|&letter| !self.0[letter].is_zero()))
            .ok_or_else(|| format!("`{{{slot}}}` is not declared"))?;
        Ok((letter, slot, rest))
    }

    /// Writes the numbers into a text, and "some" for the unknown.
    pub fn fill(&self, text: &str, unknown: Letters, clock: Clock, random: &mut Random) -> Result<String, String> {
        let in_words = *pick(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.4, 0.9], random).unwrap_or(&0.0);
        let (signs, commas) = (random.random_bool(0.78), random.random_bool(0.5));
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (letter, slot, rest) = self.slot(piece)?;
            let value = &self.0[letter];
            let money = filled.ends_with('$') && filled.pop().is_some();
            let mut rest = rest.to_owned();
            let written = if unknown.has(letter) {
                if money {
                    "some money"
                } else if slot.ends_with(":time") {
                    "some time"
                } else {
                    "some"
                }
                .to_owned()
            } else if let Some((_, kind)) = slot.split_once(':') {
                clock.in_english(kind, value, random)?
            } else if slot.ends_with('%') {
                let percent = value.checked_mul(&100.into()).map_err(|error| error.to_string())?;
                english::digits(&percent, false) + if signs { "%" } else { " percent" }
            } else if slot.ends_with('/') {
                english::fraction(value, rest.starts_with(" of") && random.random_bool(0.3 + in_words / 2.0))
            } else if filled.ends_with(['£', '€', '₹']) {
                english::dollars(value, commas).replace('$', "")
            } else if money && (signs || !value.is_integer() || filled.ends_with(" a ")) {
                english::dollars(value, commas)
            } else {
                let words = english::number_in_words(value);
                let words = words.filter(|_| english::may_be_words(&filled, &rest) && random.random_bool(in_words));
                let may_be_year = (1900.0..2100.0).contains(&value.to_f64());
                let names_money = [" bill", " note", " coin"].iter().any(|noun| rest.starts_with(noun));
                let is_attribute = names_money || filled.ends_with(" a ") || filled.ends_with(" the ");
                rest.insert_str(
                    0,
                    if !money {
                        ""
                    } else if is_attribute {
                        "-dollar"
                    } else {
                        " dollars"
                    },
                );
                if *value == 1.into() {
                    rest = english::with_singular(&rest);
                }
                words.unwrap_or_else(|| english::digits(value, commas && !may_be_year))
            };
            filled.extend([written, rest]);
        }
        Ok(if random.random_bool(0.8) { english::with_twice(&filled) } else { filled })
    }
}

pub fn is_positive(value: &Rational) -> bool {
    !value.is_negative() && !value.is_zero()
}
