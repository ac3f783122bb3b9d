//! What a number is that the text does not state.

use mwp_normalize::{Op, Rational};

use crate::{
    amount::Amount,
    story::{Conversion, Story},
    unit::{Noun, Role},
};

/// A constant, the words that call for it, and what it is in English and in Chinese.
const FACTS: [(i64, &str, &str, &str); 24] = [
    (12, "dozen dozens 打", "12 in a dozen", "1打是12个"),
    (5, "weekday weekdays workweek", "5 weekdays in a week", "每周5个工作日"),
    (14, "fortnight", "14 days in a fortnight", "两周是14天"),
    (52, "deck", "52 cards in a deck", "一副牌有52张"),
    (52, "year yearly annual 年", "52 weeks in a year", "一年约有52周"),
    (365, "year yearly annual 年", "365 days in a year", "一年有365天"),
    (366, "leap 闰年", "366 days in a leap year", "闰年有366天"),
    (30, "month monthly 月", "30 days in the month", "这个月按30天算"),
    (31, "day days daily 天", "31 days in that month", "这个月有31天"),
    (1440, ": 时 点 o'clock", "1,440 minutes in a day", "一天有1440分钟"),
    (180, "triangle 三角形 顶角 底角", "a triangle's angles add up to 180°", "三角形的内角和是180°"),
    (180, "straight supplementary supplement 平角", "a straight angle is 180°", "平角是180°"),
    (90, "right complementary complement 直角", "a right angle is 90°", "直角是90°"),
    (
        360,
        "quadrilateral parallelogram trapezoid 四边形 梯形",
        "a quadrilateral's angles add up to 360°",
        "四边形的内角和是360°",
    ),
    (360, "angle angles degrees 角 度", "a full turn is 360°", "周角是360°"),
    (6, "cube 正方体", "a cube has 6 faces", "正方体有6个面"),
    (12, "cube 正方体", "a cube has 12 edges", "正方体有12条棱"),
    (5, "pentagon 五边形", "a pentagon has 5 sides", "五边形有5条边"),
    (6, "hexagon 六边形", "a hexagon has 6 sides", "六边形有6条边"),
    (8, "octagon 八边形", "an octagon has 8 sides", "八边形有8条边"),
    (8, "spider spiders 蜘蛛", "a spider has 8 legs", "蜘蛛有8条腿"),
    (6, "insect insects ant ants bee bees beetle beetles 蚂蚁 蜻蜓", "an insect has 6 legs", "昆虫有6条腿"),
    (4, "square 正方形", "a square has 4 equal sides", "正方形的4条边相等"),
    (10_000, "万", "10,000", "1万是10000"),
];

/// What the constant of a step is, if that is known. `terms` is how many numbers its left operand adds up.
pub fn meaning(story: &Story, op: Op, left: &Amount, right: &Amount, terms: usize) -> Option<String> {
    let either = |english: &str, chinese: &str| Some(if story.is_chinese { chinese } else { english }.to_owned());
    if let Some(Conversion { large, small }) = story.conversion(op, left, right) {
        return equality(story, large, small);
    }
    let constant = [right, left]
        .into_iter()
        .find(|it| it.unit.role == Role::Constant && !matches!(op, Op::Round | Op::Pow | Op::Root))?;
    if Rational::new(157, 50).is_ok_and(|pi| pi == constant.value) {
        return either("π is about 3.14", "π取3.14");
    }
    let value = constant.value.to_i64()?;
    if op == Op::Div && terms as i64 == value && story.asks("average mean 平均") {
        return either(&format!("there are {value} numbers"), &format!("共{value}个数"));
    }
    let is_perimeter =
        story.mentions("perimeter fence around border 周长 一圈") && !story.mentions("rectangle rectangular 长方形");
    if let Some(fact) =
        FACTS.iter().find(|fact| fact.0 == value && story.mentions(fact.1) && (value != 4 || is_perimeter))
    {
        return either(fact.2, fact.3);
    }
    // The operand's measure is not known, but only one pair of the story's has this factor.
    let pairs = itertools::iproduct!(&story.measures, &story.measures)
        .filter(|(large, small)| large.holds(small) == Some(value));
    let mut pairs =
        pairs.filter(|_| value >= 7 && matches!(op, Op::Mul | Op::Div) && !story.asks("percent percentage"));
    let (large, small) = pairs.next()?;
    pairs.all(|pair| pair.0.is(large)).then(|| equality(story, large, small)).flatten()
}

fn equality(story: &Story, large: &Noun, small: &Noun) -> Option<String> {
    let (count, one, many) = (large.holds(small)?, &large.one, &small.many);
    let article = match one.as_str() {
        _ if *one == large.many => "1",
        "hour" | "inch" | "ounce" => "an",
        _ => "a",
    };
    Some(if story.is_chinese { format!("1{one}={count}{many}") } else { format!("{count} {many} in {article} {one}") })
}
