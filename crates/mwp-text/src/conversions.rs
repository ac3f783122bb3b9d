//! The numbers that a text takes for granted: 60 where it has hours and minutes, 3.14 where it has a circle.

use itertools::Itertools;
use mwp_normalize::Rational;

use mwp_number::{
    calendar::{MONTHS, days_of_month, names_leap_year},
    folded::is_among,
    units::{DAY, Dimension, HOUR, MINUTE, UNITS, WEEK},
};

use crate::{Kind, Quantity, Style, Token, request::Words};

/// Names that are units only behind a number or a word such as "per".
const AMBIGUOUS: &str = "in s h m g l t p c second quarter 米 克 升 分 角 时 周 月 年 日 块 毛 斤 方 两";
/// More than any school problem needs. Each one makes solving slower.
const MAX_CONVERSIONS: usize = 10;
/// No problem converts kilometres squared into millimetres squared.
const MAX_FACTOR: i64 = 1_000_000;

/// Factors that people take in two stages, each with a stage that is no small constant.
const STAGES: [(i64, i64); 3] = [(3_600, 60), (36, 12), (100_000, 1_000)];

/// Words, other words that must be there too, and the numbers that they call for.
const FACTS: &[(&str, &str, &[i64])] = &[
    ("nickel", "", &[5]),
    ("dime", "", &[10]),
    ("quarters", "", &[25]),
    ("quarter", "cent|coin|nickel|dime|penny|pennies|money", &[25]),
    ("half dollar|half - dollar", "", &[50]),
    ("nickel|dime|quarters|pennies", "", &[100]),
    ("dozen|打", "dozen|每打|一打|几打|多少打", &[12]),
    ("weekday|workweek|work week|school week|through friday|to friday|到星期五|至星期五|到周五|至周五", "", &[5]),
    ("through saturday|到星期六|至星期六|到周六|至周六", "", &[6]),
    ("季度", "天|日", &[31, 30]),
    ("一季度", "天|日", &[28]),
    ("fortnight", "", &[14]),
    ("semester|half a year|半年", "", &[6]),
    ("year|annual|annually|yearly|年", "week|weekly|周|星期", &[52]),
    ("year|annual|annually|yearly|一年|全年|每年|平年", "day|daily|天", &[365]),
    ("leap year|闰年", "", &[366, 29]),
    ("month|monthly|个月|每月|一月", "day|daily|天", &[30]),
    ("公顷", "亩", &[15]),
    ("万", "", &[10_000]),
    ("一至六年级|一到六年级", "", &[6]),
    ("估算|估一估", "", &[-1, -2]),
    ("angle|内角|底角|顶角|锐角|钝角|平角|∠|角是|角的|角为|个角", "degree|°|度|∠|angle", &[180, 90]),
    (
        "quadrilateral|parallelogram|trapezoid|around a point|full turn|circle|pie|四边形|梯形|周角|圆心角|扇形",
        "degree|°|度|angle|角",
        &[360],
    ),
    ("hand|时针|分针|钟面", "clock|针|钟面", &[12, 60, 30, 6, 5]),
    ("内角|底角|顶角|锐角", "", &[180, 90]),
    ("cube|cubical|正方体|立方体|棱长", "", &[6, 12]),
    ("pentagon|pentagonal|五边形|五角星", "", &[5]),
    (
        "hexagon|hexagonal|insect|ant|bee|beetle|ladybug|butterfly|butterflies|cricket|grasshopper|dice|六边形|蚂蚁|蜻蜓|骰子",
        "",
        &[6],
    ),
    ("heptagon", "", &[7]),
    ("octagon|octagonal|spider|octopus|八边形|蜘蛛|螃蟹|章鱼", "", &[8]),
    ("deck", "card", &[52]),
    ("一位数", "最大", &[9]),
    ("两位数", "最大", &[99]),
    ("三位数", "最大", &[999]),
    ("四位数", "最", &[1_000, 9_999]),
    ("thousands|千位|个千|三位", "", &[1_000]),
    ("digit|小数点|个位|十位", "reverse|reversed|interchanged|swapped|调换|交换|对调", &[9, 11]),
];
const ROUND_THINGS: &str = "circle|circular|semicircle|radius|diameter|circumference|pi|π|cylinder|cylindrical|cone|tethered|ferris wheel|\
    圆|半径|直径|时针|分针|秒针|车轮|钢管|喷灌|射程|拴|栓|树干|摩天轮|旋转一周";
/// The ways to ask for a rounding, with its decimal places. A phrase comes before those that it begins with.
const ROUNDINGS: &[(&str, i64)] = &[
    ("整千克|整千米", 0),
    ("nearest tenth|to the tenth|十分位|到0.1|一位小数|1位小数", 1),
    ("nearest hundredth|to the hundredth|nearest cent|nearest penny|百分位|到0.01|两位小数|二位小数|2位小数", 2),
    ("nearest thousandth|千分位|三位小数|3位小数", 3),
    ("nearest hundred thousand|nearest 100000", -5),
    ("nearest ten thousand|nearest 10000|整万|到万位|省略万位", -4),
    ("nearest million", -6),
    ("nearest ten|to the tens|nearest 10|整十|到十位", -1),
    ("nearest hundred|to the hundreds|nearest 100|整百|到百位", -2),
    ("nearest thousand|to the thousands|nearest 1000|整千|到千位", -3),
    ("nearest|保留整|取整|精确到|保留到", 0),
];

/// A number that a text does not state, but that its words call for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conversion {
    value: Rational,
    tokens: [usize; 2],
}

impl Conversion {
    /// The number.
    pub fn value(&self) -> &Rational {
        &self.value
    }

    /// The tokens that call for it: the larger unit and the smaller, or one word twice.
    pub fn tokens(&self) -> [usize; 2] {
        self.tokens
    }
}

/// A unit in the text.
#[derive(Clone, Copy)]
struct Mention {
    dimension: Dimension,
    size: i64,
    token: usize,
}

pub fn offered(words: &Words, tokens: &[Token], quantities: &[Quantity], style: Style) -> Vec<Conversion> {
    let numbers = tokens.iter().enumerate().filter_map(|(at, token)| Some((at, &quantities[token.quantity()?])));
    let numbers = numbers.collect_vec();
    let at = |position| [words.token_at(position); 2];
    let mut found: Vec<(Rational, [usize; 2])> = Vec::new();

    if let Some((position, places)) = ROUNDINGS.iter().find_map(|&(ways, places)| Some((words.first(ways)?, places))) {
        found.push(((places + if style == Style::Percent { 2 } else { 0 }).into(), at(position)));
    }
    let pi = Rational::new(157, 50).expect("50 is not zero");
    if !numbers.iter().any(|(_, number)| *number.value() == pi) {
        found.extend(words.first(ROUND_THINGS).map(|position| (pi, at(position))));
    }
    found.extend(
        words.first("mean|average|平均").zip(listed(tokens, &numbers)).map(|(it, count)| (count.into(), at(it))),
    );

    let mentions = mentions(words, &numbers);
    let pairs = mentions.iter().cartesian_product(&mentions);
    let factors = pairs.filter(|(large, small)| large.dimension == small.dimension && large.size > small.size);
    let factors = factors.map(|(large, small)| (large.size / small.size, [large.token, small.token]));
    let factors = factors.filter(|&(factor, _)| factor <= MAX_FACTOR).sorted();
    let stages = |factor| STAGES.iter().filter(move |it| it.0 == factor).map(|it| it.1).chain([factor]);
    found.extend(factors.flat_map(|(factor, tokens)| stages(factor).map(move |it| (it.into(), tokens))));

    for &(names, context, values) in FACTS {
        if let Some(position) = words.first(names).filter(|_| context.is_empty() || words.has(context)) {
            found.extend(values.iter().map(|&value| (value.into(), at(position))));
        }
    }
    if let Some(&(token, _)) = numbers.iter().filter(|(_, number)| number.kind() == Kind::Time).nth(1) {
        found.push(((DAY / MINUTE).into(), [token; 2]));
    }
    if words.has("day|daily|天") {
        let days = |month| days_of_month(month, names_leap_year(&words.text));
        found.extend(named_months(words).map(|(month, position)| (days(month).into(), at(position))));
    }
    let distinct = found.into_iter().unique_by(|(value, _)| value.clone());
    distinct.take(MAX_CONVERSIONS).map(|(value, tokens)| Conversion { value, tokens }).collect()
}

/// The length of the longest run of numbers in one sentence, or else the count of all, if no small constant gives it.
fn listed(tokens: &[Token], numbers: &[(usize, &Quantity)]) -> Option<i64> {
    let is_near =
        |a: &(usize, _), b: &(usize, _)| b.0 - a.0 <= 7 && !tokens[a.0..b.0].iter().any(|it| it.text() == ".");
    let longest = numbers.chunk_by(is_near).map(<[_]>::len).max()?;
    [longest, numbers.len()].into_iter().find(|&count| count > 4).map(|count| count as i64)
}

fn named_months(words: &Words) -> impl Iterator<Item = (usize, usize)> {
    const NUMERALS: [&str; 12] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"];
    (1..=12).filter_map(|month| {
        let name = MONTHS[month - 1].to_lowercase();
        let position = words.first(&format!("{name}|{month}月|{}月", NUMERALS[month - 1]))?;
        (!words.text[..position].ends_with(['1', '十'])).then_some((month, position))
    })
}

/// The first place of each unit.
fn mentions(words: &Words, numbers: &[(usize, &Quantity)]) -> Vec<Mention> {
    let mut found = Vec::new();
    for (unit, names) in UNITS {
        for &name in *names {
            for position in words.find(name) {
                let (before, after) = (&words.text[..position], &words.text[position + name.len()..]);
                let token = words.token_at(position);
                let (before, power) = without_power(before, after);
                let is_counted = numbers.iter().any(|&(at, _)| at + 1 == token);
                if is_among(name, AMBIGUOUS) && !is_unit(name, before, after, is_counted || power > 1) {
                    continue;
                }
                let mention = Mention { dimension: unit.dimension, size: unit.size, token };
                found.push(mention.raised(power).unwrap_or(mention));
            }
        }
    }
    for &(token, number) in numbers {
        let sizes: &[i64] = match number.kind() {
            Kind::Time => &[HOUR, MINUTE],
            Kind::Weekday => &[WEEK, DAY],
            Kind::Date => &[DAY],
            _ => &[],
        };
        found.extend(sizes.iter().map(|&size| Mention { dimension: Dimension::Time, size, token }));
    }
    // Metres make square metres, which may have to become hectares.
    let raised = found.iter().cartesian_product([2, 3]).filter_map(|(length, power)| length.raised(power));
    let raised = raised.filter(|raised| found.iter().any(|it| it.dimension == raised.dimension)).collect_vec();
    found.extend(raised);
    found
}

impl Mention {
    fn raised(self, power: u32) -> Option<Self> {
        let dimension = match self.dimension {
            Dimension::Metric(1) => Dimension::Metric(power),
            Dimension::Customary(1) => Dimension::Customary(power),
            _ => return None,
        };
        Some(Self { dimension, size: self.size.pow(power), ..self })
    }
}

/// The power that a length is raised to, and the text before the words that say so.
fn without_power<'a>(before: &'a str, after: &str) -> (&'a str, u32) {
    let prefixes = [("square ", 2), ("sq ", 2), ("sq . ", 2), ("平方", 2), ("cubic ", 3), ("立方", 3)];
    let suffix = [("²", 2), ("^ 2", 2), ("^2", 2), ("³", 3), ("^ 3", 3), ("^3", 3)];
    let raised = suffix.into_iter().find(|(mark, _)| after.trim_start().starts_with(mark)).map_or(1, |it| it.1);
    prefixes.into_iter().find_map(|(word, power)| Some((before.strip_suffix(word)?, power))).unwrap_or((before, raised))
}

fn is_unit(name: &str, before: &str, after: &str, is_counted: bool) -> bool {
    const LEADS: &str = "per each every many / - 每 少 几 ) 一 两 半 个 1 本 这 化成 写成 换成 算成";
    const LONGER: &str = "米 钟 之 级 长 形 成 给 别 到 数";
    let is_named = ["作单位", "为单位", "做单位"].iter().any(|words| after.starts_with(words));
    let is_led = is_counted || is_named || LEADS.split(' ').any(|lead| before.trim_end().ends_with(lead));
    match name {
        "in" => is_counted && after.starts_with([' ']) && after[1..].starts_with(['.', ',', '?']),
        "second" => is_led || after.starts_with('s') || before.ends_with(" a "),
        "分" | "年" | "周" | "角" => is_led && !LONGER.split(' ').any(|rest| after.starts_with(rest)),
        _ => is_led,
    }
}
