//! The table of units.

/// What a unit measures. Only units of one dimension convert into each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    /// A metric length, area or volume, by its power.
    Metric(u32),
    /// The same in inches, feet, yards and miles.
    Customary(u32),
    /// A metric mass.
    Mass,
    /// Ounces, pounds and tons.
    CustomaryMass,
    /// From teaspoons to gallons.
    CustomaryLiquid,
    /// From seconds to weeks.
    Time,
    /// Longer times, which are no whole number of weeks.
    Months,
    /// Any currency with its coins.
    Money,
}

/// A unit of measure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    /// What it measures.
    pub dimension: Dimension,
    /// In the smallest unit of its dimension.
    pub size: i64,
}

/// In seconds.
pub const MINUTE: i64 = 60;
/// In seconds.
pub const HOUR: i64 = 60 * MINUTE;
/// In seconds.
pub const DAY: i64 = 24 * HOUR;
/// In seconds.
pub const WEEK: i64 = 7 * DAY;

/// Each row has a unit's dimension and size, its names, and words that may imply it or may mean something else.
macro_rules! units {
    ($($dimension:expr, $size:expr, [$($name:literal)|*], [$($hint:literal)|*];)*) => {
        /// Every unit, with all the words that may stand for it, in the singular. A length stands for its square or cube
        /// too, behind "square", 立方 and the like.
        pub const UNITS: &[(Unit, &[&str])] = {
            use Dimension::*;
            &[$((Unit { dimension: $dimension, size: $size }, &[$($name,)* $($hint,)*]),)*]
        };

        impl Unit {
            /// The measure with this name, in the singular and in lower case. Money has none.
            pub fn named(name: &str) -> Option<Self> {
                use Dimension::*;
                match name {
                    $($($name => Some(Self { dimension: $dimension, size: $size }),)*)*
                    _ => None,
                }
            }
        }
    };
}

units! {
    Metric(1), 1, ["mm" | "millimeter" | "millimetre" | "毫米"], [];
    Metric(1), 10, ["cm" | "centimeter" | "centimetre" | "厘米"], [];
    Metric(1), 100, ["dm" | "decimeter" | "decimetre" | "分米"], [];
    Metric(1), 1_000, ["m" | "meter" | "metre" | "米"], [];
    Metric(1), 1_000_000, ["km" | "kilometer" | "kilometre" | "千米" | "公里"], ["kph" | "kmph"];
    Metric(2), 10_000_000_000, ["hectare" | "公顷"], [];
    Metric(3), 1_000, ["ml" | "milliliter" | "millilitre" | "毫升"], [];
    Metric(3), 1_000_000, ["l" | "liter" | "litre" | "升"], [];
    Metric(3), 1_000_000_000, ["kl" | "kiloliter" | "kilolitre"], ["方"];
    Customary(1), 1, ["inch"], ["in"];
    Customary(1), 12, ["ft" | "foot" | "feet"], [];
    Customary(1), 36, ["yd" | "yard"], [];
    Customary(1), 63_360, ["mi" | "mile"], ["mph"];
    Mass, 1, ["mg" | "milligram" | "毫克"], [];
    Mass, 1_000, ["g" | "gm" | "gram" | "克"], [];
    Mass, 500_000, [], ["斤"];
    Mass, 1_000_000, ["kg" | "kilo" | "kilogram" | "千克" | "公斤"], [];
    Mass, 1_000_000_000, ["tonne" | "ton" | "吨"], ["t"];
    CustomaryMass, 1, ["oz" | "ounce"], [];
    CustomaryMass, 16, ["lb" | "pound"], [];
    CustomaryMass, 32_000, [], ["ton"];
    CustomaryLiquid, 1, ["tsp" | "teaspoon"], [];
    CustomaryLiquid, 3, ["tbsp" | "tablespoon"], [];
    CustomaryLiquid, 6, [], ["oz" | "ounce"];
    CustomaryLiquid, 48, ["cup"], [];
    CustomaryLiquid, 96, ["pt" | "pint"], [];
    CustomaryLiquid, 192, ["qt" | "quart"], [];
    CustomaryLiquid, 768, ["gal" | "gallon"], [];
    Time, 1, ["s" | "sec" | "second" | "秒"], [];
    Time, MINUTE, ["min" | "minute" | "分钟"], ["分"];
    Time, HOUR, ["h" | "hr" | "hour" | "小时"], ["hourly" | "mph" | "kph" | "kmph" | "时"];
    Time, DAY, ["day" | "天"], ["daily" | "night" | "nightly" | "morning" | "evening" | "weekday" | "weekend" | "日" | "昼夜"];
    Time, WEEK, ["week" | "周"], ["weekly" | "星期"];
    Months, 1, ["month"], ["monthly" | "月" | "月利率" | "月收入" | "月工资" | "月租" | "月薪"];
    Months, 12, ["year" | "年"], ["yearly" | "annual" | "annually" | "全年" | "去年" | "今年" | "年利率" | "岁"];
    Months, 120, ["decade"], [];
    Months, 1_200, ["century" | "centuries" | "世纪"], [];
    Money, 1, [], ["¢" | "c" | "p" | "cent" | "penny" | "pennies" | "pence" | "paise" | "nickel" | "dime" | "quarter" | "分"];
    Money, 10, [], ["角" | "毛"];
    Money, 100, [], ["$" | "£" | "€" | "dollar" | "euro" | "rupee" | "元" | "块"];
}
