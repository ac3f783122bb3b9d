//! What a number counts, and what a calculation makes of that.

use mwp_normalize::Op;
use mwp_number::units::{Dimension, Unit as Measure};

/// A thing counted, or a unit of measure.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Noun {
    /// As it stands after 1, and after any other number.
    pub one: String,
    pub many: String,
    /// The singular of its main word, by which `red apples` and `an apple` are the same thing.
    pub head: String,
    pub measure: Option<Measure>,
    /// The sign that stands before an amount of it.
    pub currency: Option<char>,
}

impl Noun {
    /// One that never changes its form.
    pub fn fixed(name: &str, measure: Option<Measure>) -> Self {
        Self { one: name.into(), many: name.into(), head: name.into(), measure, currency: None }
    }

    pub fn is(&self, other: &Self) -> bool {
        if self.measure.is_some() { self.measure == other.measure } else { self.head == other.head }
    }

    pub fn measures(&self, dimension: Dimension) -> bool {
        self.measure.is_some_and(|measure| measure.dimension == dimension)
    }

    pub fn is_time(&self) -> bool {
        self.measures(Dimension::Time) || self.measures(Dimension::Months)
    }

    /// 1 for a length, 2 for an area and 3 for a volume.
    pub fn power(&self) -> Option<u32> {
        match self.measure?.dimension {
            Dimension::Metric(power) | Dimension::Customary(power) => Some(power),
            _ => None,
        }
    }

    /// The square or cube of a length.
    pub fn raised(&self, power: u32) -> Option<Self> {
        let Measure { dimension, size } = self.measure.filter(|_| self.power() == Some(1) && power <= 3)?;
        if power < 2 {
            return (power == 1).then(|| self.clone());
        }
        let dimension =
            if dimension == Dimension::Metric(1) { Dimension::Metric(power) } else { Dimension::Customary(power) };
        let prefix = if self.one.is_ascii() { ["square ", "cubic "] } else { ["平方", "立方"] }[power as usize - 2];
        let name = |name: &str| match name.len() {
            ..=2 => format!("{name}{}", ['²', '³'][power as usize - 2]),
            _ => format!("{prefix}{name}"),
        };
        let measure = Some(Measure { dimension, size: size.checked_pow(power)? });
        Some(Self { one: name(&self.one), many: name(&self.many), head: name(&self.head), measure, currency: None })
    }

    /// How many of the other make one of this, if that is more than one.
    pub fn holds(&self, other: &Self) -> Option<i64> {
        let (large, small) = self.measure.zip(other.measure)?;
        (large.dimension == small.dimension && large.size > small.size && large.size % small.size == 0)
            .then(|| large.size / small.size)
    }
}

/// What is known of a number's unit.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Unit {
    pub noun: Option<Noun>,
    /// What there is this much of for each: the bag of `6 rolls in each bag`.
    pub per: Option<Noun>,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Amount,
    /// The text leaves its noun to be understood: `sold 12 of them`.
    Implied,
    /// A share of something, which is counted as that is.
    Share,
    /// So many times something. Its noun, if it has one, is the product's: `twice as many pears`.
    Times,
    /// A constant, which may stand for anything: the 4 legs of a dog.
    Constant,
}

impl Unit {
    pub fn of(noun: Option<Noun>) -> Self {
        Self { noun, ..Self::default() }
    }

    pub fn with_role(role: Role) -> Self {
        Self { role, ..Self::default() }
    }

    /// The unit of a calculation's result. `lengths` are the story's own, in which a side is named.
    pub fn after(op: Op, left: &Self, right: &Self, lengths: &[Noun]) -> Self {
        match op {
            Op::Add | Op::Sub | Op::Min | Op::Max | Op::Gcd | Op::Lcm => left.beside(right),
            Op::Mul => left
                .times(right)
                .or_else(|| right.times(left))
                .or_else(|| by_powers(left, right, 1, lengths))
                .unwrap_or_default(),
            Op::Div | Op::DivDown | Op::DivUp => {
                left.over(right).or_else(|| by_powers(left, right, -1, lengths)).unwrap_or_default()
            }
            Op::Rem | Op::Round => Self::of(left.noun.clone()),
            _ => Self::default(),
        }
    }

    fn beside(&self, other: &Self) -> Self {
        let is_factor = |unit: &Self| matches!(unit.role, Role::Share | Role::Times);
        let is_bare = |unit: &Self| unit.noun.is_none() && (is_factor(unit) || unit.role == Role::Constant);
        if is_bare(self) && is_bare(other) && (is_factor(self) || is_factor(other)) {
            let is_multiple = [self, other].iter().any(|it| it.role == Role::Times);
            return Self::with_role(if is_multiple { Role::Times } else { Role::Share });
        }
        if is_factor(self) || is_factor(other) {
            return Self::default();
        }
        let noun = match (&self.noun, &other.noun) {
            (Some(a), Some(b)) if a.is(b) => Some(common(a, b)),
            (Some(known), None)
                if other.role == Role::Implied || known.measure.is_some() && other.role == Role::Amount =>
            {
                Some(known.clone())
            }
            (None, Some(known))
                if self.role == Role::Implied || known.measure.is_some() && self.role == Role::Amount =>
            {
                Some(known.clone())
            }
            _ => None,
        };
        let per = self.per.clone().filter(|per| other.per.as_ref().is_some_and(|it| it.is(per)));
        Self { noun, per, role: Role::Amount }
    }

    /// This, multiplied by a count or a factor.
    fn times(&self, by: &Self) -> Option<Self> {
        if by.role == Role::Times && by.noun.is_some() {
            return Some(Self::of(by.noun.clone()));
        }
        let own = self.noun.as_ref().filter(|_| self.role == Role::Amount)?;
        let is_measure = own.measure.is_some();
        match (by.role, &by.noun) {
            (_, Some(count)) if self.per.as_ref().is_some_and(|per| per.is(count)) => {
                Some(Self { per: by.per.clone(), ..self.clone() })
            }
            (Role::Share, _) => Some(self.clone()),
            // In Chinese a measure word stays, whatever is counted.
            (Role::Times, _) if is_measure || !own.one.is_ascii() => Some(self.clone()),
            (Role::Constant, _) if is_measure && !own.is_time() => Some(self.clone()),
            (Role::Amount, Some(count)) if by.per.as_ref().is_none_or(|per| !per.is(own)) => {
                let is_price = own.measures(Dimension::Money)
                    && !count.measures(Dimension::Money)
                    && self.per.as_ref().is_none_or(|it| it.measure.is_none());
                let is_size = is_measure
                    && !own.is_time()
                    && count.measure.is_none()
                    && self.per.as_ref().is_none_or(|it| it.measure.is_none());
                (is_price || is_size).then(|| Self::of(Some(own.clone())))
            }
            _ => None,
        }
    }

    fn over(&self, by: &Self) -> Option<Self> {
        let own = self.noun.as_ref().filter(|_| self.role == Role::Amount)?;
        match (by.role, &by.noun) {
            (Role::Amount | Role::Implied, size) if by.per.is_some() => size
                .as_ref()
                .is_none_or(|size| size.is(own))
                .then(|| Self { noun: by.per.clone(), per: self.per.clone(), role: Role::Amount }),
            (Role::Share, _) if own.measure.is_some() => Some(self.clone()),
            (Role::Times | Role::Constant, None) if own.measure.is_some() && !own.is_time() => Some(self.clone()),
            (Role::Amount, Some(count)) => {
                let is_alike =
                    own.is(count) || own.measure.zip(count.measure).is_some_and(|(a, b)| a.dimension == b.dimension);
                let is_shape = own.power().is_some() && count.power().is_some();
                (!is_alike && !is_shape && self.per.is_none())
                    .then(|| Self { per: Some(count.clone()), ..self.clone() })
            }
            _ => None,
        }
    }
}

/// Two names of one thing, without what tells them apart: red apples and green apples are apples.
fn common(a: &Noun, b: &Noun) -> Noun {
    let last = |name: &str| name.rsplit(' ').next().unwrap_or(name).to_owned();
    if a.measure.is_some() || a.many == b.many {
        a.clone()
    } else {
        Noun { one: last(&a.one), many: last(&a.many), ..a.clone() }
    }
}

/// A product or quotient of lengths, areas and volumes that are all measured in one length.
fn by_powers(left: &Unit, right: &Unit, sign: i32, lengths: &[Noun]) -> Option<Unit> {
    let [a, b] =
        [left, right].map(|unit| unit.noun.as_ref().filter(|_| unit.per.is_none() && unit.role == Role::Amount));
    let (a, b) = a.zip(b)?;
    let is_power_of =
        |noun: &Noun, side: &Noun| noun.power().and_then(|power| side.raised(power)).is_some_and(|it| it.is(noun));
    let side = [a, b].into_iter().chain(lengths).find(|side| is_power_of(a, side) && is_power_of(b, side))?;
    Some(Unit::of(Some(side.raised(a.power()?.checked_add_signed(sign * b.power()? as i32)?)?)))
}
