//! Units of measure, known only so that "5 km" is not taken for "5 m". Unlike the solver, the checker tells currencies apart.

use mwp_number::units::{self, Dimension};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    /// Units of one family convert into each other.
    pub family: Family,
    /// How many of the family's smallest unit it holds.
    pub size: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Measure(Dimension),
    Cent,
    Euro,
    Yuan,
    Morning,
    Afternoon,
}

impl Unit {
    pub fn is_part_of(self, whole: Self) -> bool {
        self.family == whole.family && self.size < whole.size
    }

    /// Looks up a lower-case name or sign.
    pub fn named(name: &str) -> Option<Self> {
        let singular = name.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(name);
        let (family, size) = match singular {
            // English spells the pound sterling like the weight.
            "£" => return Self::named("pound"),
            "inche" => return Self::named("inch"),
            "个月" => return Self::named("month"),
            "cent" | "¢" => (Family::Cent, 1),
            "$" | "dollar" | "usd" | "美元" => (Family::Cent, 100),
            "€" | "euro" | "eur" => (Family::Euro, 1),
            "角" => (Family::Yuan, 1),
            "¥" | "￥" | "yuan" | "元" => (Family::Yuan, 10),
            "am" => (Family::Morning, 1),
            "pm" => (Family::Afternoon, 1),
            _ => units::Unit::named(singular).map(|unit| (Family::Measure(unit.dimension), unit.size))?,
        };
        Some(Self { family, size })
    }
}
