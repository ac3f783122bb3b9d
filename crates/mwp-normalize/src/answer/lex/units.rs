//! Units of measure, known only so that "5 km" is not taken for "5 m".

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    /// Units of one family convert into each other.
    pub family: Family,
    /// How many of the family's smallest unit it holds.
    pub size: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Second,
    Month,
    Millimetre,
    Inch,
    Milligram,
    /// With the pound sterling, which English spells like the weight.
    Ounce,
    Millilitre,
    Cup,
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
            "s" | "sec" | "second" | "秒" => (Family::Second, 1),
            "min" | "minute" | "分钟" => (Family::Second, 60),
            "h" | "hr" | "hour" | "小时" => (Family::Second, 3_600),
            "day" | "天" => (Family::Second, 86_400),
            "week" | "周" => (Family::Second, 604_800),
            "month" | "个月" => (Family::Month, 1),
            "yr" | "year" | "年" => (Family::Month, 12),
            "mm" | "millimeter" | "millimetre" | "毫米" => (Family::Millimetre, 1),
            "cm" | "centimeter" | "centimetre" | "厘米" => (Family::Millimetre, 10),
            "dm" | "分米" => (Family::Millimetre, 100),
            "m" | "meter" | "metre" | "米" => (Family::Millimetre, 1_000),
            "km" | "kilometer" | "kilometre" | "千米" | "公里" => (Family::Millimetre, 1_000_000),
            "inch" | "inche" => (Family::Inch, 1),
            "ft" | "foot" | "feet" => (Family::Inch, 12),
            "yd" | "yard" => (Family::Inch, 36),
            "mi" | "mile" => (Family::Inch, 63_360),
            "mg" | "milligram" => (Family::Milligram, 1),
            "g" | "gram" | "克" => (Family::Milligram, 1_000),
            "kg" | "kilogram" | "千克" | "公斤" => (Family::Milligram, 1_000_000),
            "oz" | "ounce" => (Family::Ounce, 1),
            "lb" | "pound" | "£" => (Family::Ounce, 16),
            "ml" | "milliliter" | "millilitre" | "毫升" => (Family::Millilitre, 1),
            "l" | "liter" | "litre" | "升" => (Family::Millilitre, 1_000),
            "cup" => (Family::Cup, 1),
            "pint" => (Family::Cup, 2),
            "quart" => (Family::Cup, 4),
            "gal" | "gallon" => (Family::Cup, 16),
            "cent" | "¢" => (Family::Cent, 1),
            "$" | "dollar" | "usd" | "美元" => (Family::Cent, 100),
            "€" | "euro" | "eur" => (Family::Euro, 1),
            "角" => (Family::Yuan, 1),
            "¥" | "￥" | "yuan" | "元" => (Family::Yuan, 10),
            "am" => (Family::Morning, 1),
            "pm" => (Family::Afternoon, 1),
            _ => return None,
        };
        Some(Self { family, size })
    }
}
