//! The table of units.

/// What a unit measures. Only units of one dimension convert into each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    /// A metric length, area or volume, by its power.
    Metric(u32),
    /// The same in inches, feet, yards and miles.
    Customary(u32),
    Mass,
    CustomaryMass,
    CustomaryLiquid,
    Time,
    Months,
    Money,
}

#[derive(Debug)]
pub struct Unit {
    /// In the singular, with `|` between them.
    pub names: &'static str,
    pub dimension: Dimension,
    /// In the smallest unit of its dimension.
    pub size: i64,
}

/// Names that are units only behind a number or a word such as "per".
pub const AMBIGUOUS: &str = "in s h m g l t p c second quarter 米 克 升 分 角 时 周 月 年 日 块 毛 斤 方 两";

const fn unit(names: &'static str, dimension: Dimension, size: i64) -> Unit {
    Unit { names, dimension, size }
}

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
pub const WEEK: i64 = 7 * DAY;

/// A length stands for its square or cube too, behind "square", 立方 and the like.
pub const UNITS: &[Unit] = {
    use Dimension::*;
    &[
        unit("mm|millimeter|millimetre|毫米", Metric(1), 1),
        unit("cm|centimeter|centimetre|厘米", Metric(1), 10),
        unit("dm|decimeter|decimetre|分米", Metric(1), 100),
        unit("m|meter|metre|米", Metric(1), 1_000),
        unit("km|kilometer|kilometre|kph|kmph|千米|公里", Metric(1), 1_000_000),
        unit("hectare|公顷", Metric(2), 10_000_000_000),
        unit("ml|milliliter|millilitre|毫升", Metric(3), 1_000),
        unit("l|liter|litre|升", Metric(3), 1_000_000),
        unit("kl|kiloliter|kilolitre|方", Metric(3), 1_000_000_000),
        unit("in|inch", Customary(1), 1),
        unit("ft|foot|feet", Customary(1), 12),
        unit("yd|yard", Customary(1), 36),
        unit("mi|mile|mph", Customary(1), 63_360),
        unit("mg|milligram|毫克", Mass, 1),
        unit("g|gm|gram|克", Mass, 1_000),
        unit("斤", Mass, 500_000),
        unit("kg|kilo|kilogram|千克|公斤", Mass, 1_000_000),
        unit("t|tonne|ton|吨", Mass, 1_000_000_000),
        unit("oz|ounce", CustomaryMass, 1),
        unit("lb|pound", CustomaryMass, 16),
        unit("ton", CustomaryMass, 32_000),
        unit("tsp|teaspoon", CustomaryLiquid, 1),
        unit("tbsp|tablespoon", CustomaryLiquid, 3),
        unit("oz|ounce", CustomaryLiquid, 6),
        unit("cup", CustomaryLiquid, 48),
        unit("pt|pint", CustomaryLiquid, 96),
        unit("qt|quart", CustomaryLiquid, 192),
        unit("gal|gallon", CustomaryLiquid, 768),
        unit("s|sec|second|秒", Time, 1),
        unit("min|minute|分钟|分", Time, MINUTE),
        unit("h|hr|hour|hourly|mph|kph|kmph|小时|时", Time, HOUR),
        unit("day|daily|night|nightly|morning|evening|weekday|weekend|天|日|昼夜", Time, DAY),
        unit("week|weekly|周|星期", Time, WEEK),
        unit("month|monthly|月|月利率|月收入|月工资|月租|月薪", Months, 1),
        unit("year|yearly|annual|annually|年|全年|去年|今年|年利率|岁", Months, 12),
        unit("decade", Months, 120),
        unit("century|centuries|世纪", Months, 1_200),
        unit("¢|c|p|cent|penny|pennies|pence|paise|nickel|dime|quarter|分", Money, 1),
        unit("角|毛", Money, 10),
        unit("$|£|€|dollar|euro|rupee|元|块", Money, 100),
    ]
};
