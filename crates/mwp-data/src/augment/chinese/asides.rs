//! Facts that have no bearing on a story.

use std::ops::RangeInclusive;

/// It suits a story that starts with one of the `topics` and has none of the `clashes`.
pub struct Aside {
    pub topics: &'static str,
    pub clashes: &'static str,
    /// `@` stands for the topic and `#` for the number.
    pub sentence: &'static str,
    pub numbers: RangeInclusive<i64>,
}

const fn aside(
    topics: &'static str,
    sentence: &'static str,
    numbers: RangeInclusive<i64>,
    clashes: &'static str,
) -> Aside {
    Aside { topics, clashes, sentence, numbers }
}

const CHILDREN: &str = "小明 小红 小华 小刚 小丽 小军 小强 小芳 小亮 小英 小兰 笑笑 淘气";
const ADULTS: &str = "王师傅 李师傅 张师傅 王老师 李老师 张老师 王叔叔 李叔叔 张叔叔 妈妈 爸爸";
const SHOPS: &str = "水果店 商店 超市 商场 书店 粮店";
const FIRMS: &str = "服装厂 化肥厂 工厂 农场 养鸡场 果园";

pub const ASIDES: [Aside; 13] = [
    aside(CHILDREN, "@今年#岁", 7..=13, "岁 年龄"),
    aside(CHILDREN, "@养了#条金鱼", 2..=15, "鱼 养 条"),
    aside(CHILDREN, "@的班里有#名同学", 30..=52, "班 人 名 同学 学生"),
    aside(ADULTS, "@今年#岁", 28..=50, "岁 年龄"),
    aside(ADULTS, "@家住在#楼", 2..=18, "楼 层"),
    aside("学校", "@有#间教室", 12..=60, "室 间 班"),
    aside("学校", "@门前有#棵树", 4..=40, "棵 树 株"),
    aside(SHOPS, "@有#名售货员", 3..=30, "人 员 名"),
    aside(SHOPS, "@的面积是#平方米", 60..=400, "米 面积"),
    aside("工程队 修路队 筑路队 食堂", "@有#名工人", 8..=60, "人 员 名 甲 两"),
    aside(FIRMS, "@有#名工人", 8..=90, "人 员 名 甲 两 职工"),
    aside(FIRMS, "@已经办了#年", 3..=30, "年 甲 两"),
    aside("图书馆 图书室 食堂", "@每天开放#小时", 5..=12, "时 分钟"),
];
