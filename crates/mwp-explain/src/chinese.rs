//! What Chinese words say of units, and how a question becomes 答：….

use std::ops::Range;

use itertools::Itertools;
use mwp_number::units::{Dimension, Unit as Measure};
use mwp_text::Kind;

use crate::{
    unit::{Noun, Role, Unit},
    words::Words,
};

/// Longer names come before those that they start with.
const MEASURES: &str =
    "千米 公里 厘米 分米 毫米 千克 公斤 毫升 毫克 公顷 小时 分钟 个小时 个月 个星期 星期 米 克 吨 升 秒 天 周 年";
const MONEY: [(&str, i64); 6] = [("元", 100), ("块钱", 100), ("角", 10), ("毛钱", 10), ("分钱", 1), ("美元", 0)];
const COUNTERS: &str = "千瓦时 摄氏度 个 只 本 支 枝 张 条 块 件 台 辆 棵 朵 名 位 人 次 岁 箱 盒 包 袋 瓶 杯 桶 筐 篮 盘 碗 盆 份 页 层 排 行 组 根 颗 粒 \
    把 双 对 套 头 匹 间 段 片 圈 道 场 节 枚 架 艘 束 串 捆 堆 册 篇 首 趟 顶 座 所 户 亩 度 种 列 幅 封 盏 栋 幢 部 题 步 罐 卷 副 株 斤 下 面 分 字 车 队 班 粒 级";
const CLAUSE_ENDS: &str = ", . ; ? !";
/// What asks for a number, with the word that stays in the answer.
const ASKING: [(&str, &str); 17] = [
    ("什么时候", ""),
    ("百分之多少", ""),
    ("百分之几", ""),
    ("几分之几", ""),
    ("几时几分", ""),
    ("几点几分", ""),
    ("多长时间", ""),
    ("多少时间", ""),
    ("多少", ""),
    ("多久", ""),
    ("多长", "长"),
    ("多远", "远"),
    ("多重", "重"),
    ("多高", "高"),
    ("多深", "深"),
    ("()", ""),
    ("几", ""),
];
const LEADS: [&str; 14] =
    ["请问", "请你算一算", "算一算", "算算", "试问", "那么", "那", "则", "问", "请", "你知道", ":", "(1)", "(2)"];

/// The unit that a text starts with, and its length in bytes.
fn noun_at(text: &str) -> Option<(Noun, usize)> {
    if let Some((rest, power)) = [("平方", 2), ("立方", 3)].iter().find_map(|it| Some((text.strip_prefix(it.0)?, it.1)))
    {
        let (side, length) = noun_at(rest).filter(|_| !rest.starts_with(['平', '立']))?;
        return Some((side.raised(power)?, length + "平方".len()));
    }
    if let Some(rest) = text.strip_prefix(['万', '亿']).filter(|rest| !rest.starts_with(['万', '亿'])) {
        let length = noun_at(rest)?.1 + '万'.len_utf8();
        return Some((Noun::fixed(&text[..length], None), length));
    }
    if let Some(&(name, size)) = MONEY.iter().find(|it| text.starts_with(it.0)) {
        let measure = (size > 0).then_some(Measure { dimension: Dimension::Money, size });
        return Some((Noun::fixed(name.trim_end_matches('钱'), measure), name.len()));
    }
    let letters = &text[..text.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(text.len())];
    if let Some(side) =
        Measure::named(letters).map(|measure| Noun::fixed(if letters == "l" { "L" } else { letters }, Some(measure)))
    {
        let mark = ["²", "^2", "³", "^3"].iter().zip([2, 2, 3, 3]).find(|it| text[letters.len()..].starts_with(it.0));
        return mark.map_or(Some((side.clone(), letters.len())), |(mark, power)| {
            Some((side.raised(power)?, letters.len() + mark.len()))
        });
    }
    let starting = |list: &'static str| list.split_whitespace().find(|name| text.starts_with(name));
    let measure = |name: &str| {
        Measure::named(match name.trim_start_matches('个') {
            "月" => "month",
            "星期" => "周",
            name => name,
        })
    };
    let is_word = ["年级", "分之", "分给", "分成", "对折", "面积", "行驶", "下午", "周长"]
        .iter()
        .any(|word| text.starts_with(word));
    let name = starting(MEASURES).or_else(|| starting(COUNTERS)).filter(|_| !is_word)?;
    Some((Noun::fixed(name, measure(name)), name.len()))
}

fn ahead(words: Words, from: usize) -> String {
    words.joined(from..from + 8)
}

/// The measure after a number, 每 or 多少.
pub fn measure(words: Words, at: usize) -> Option<Noun> {
    let before = at.wrapping_sub(1);
    let is_counted = words.quantity(before).is_some() || words.at(before).ends_with(['每', '少', '几', '/', ')']);
    noun_at(&ahead(words, at)).map(|it| it.0).filter(|noun| is_counted && noun.measure.is_some())
}

fn per(clause: &str) -> Option<Noun> {
    noun_at(clause.rsplit_once('每')?.1).map(|it| it.0)
}

/// The unit of the quantity at a position.
pub fn unit(words: Words, at: usize) -> Unit {
    let (after, Some(quantity)) = (ahead(words, at + 1), words.quantity(at)) else { return Unit::default() };
    match (quantity.kind(), noun_at(&after)) {
        (Kind::Time | Kind::Date | Kind::Weekday | Kind::Ordinal, _) => Unit::default(),
        _ if after.starts_with('倍') => Unit::with_role(Role::Times),
        (Kind::Percent, _) | (Kind::Fraction, None) => Unit::with_role(Role::Share),
        (_, None) => Unit::default(),
        (_, Some((noun, length))) => {
            let start = (words.around(at, CLAUSE_ENDS).start..at)
                .rev()
                .find(|&it| words.quantity(it).is_some())
                .map_or(words.around(at, CLAUSE_ENDS).start, |it| it + 1);
            let slashed = after[length..]
                .strip_prefix('/')
                .and_then(|rest| noun_at(&rest.replacen('时', "小时", usize::from(rest.starts_with('时')))));
            let per = slashed.map(|it| it.0).or_else(|| per(&words.joined(start..at)));
            Unit { per: per.filter(|per| !per.is(&noun)), noun: Some(noun), role: Role::Amount }
        }
    }
}

/// The question, cut around the words that ask for its answer number `part`.
fn cut(words: Words, question: Range<usize>, part: usize) -> Option<(String, (&'static str, &'static str), String)> {
    let text = words.typed(question).replace(' ', "").replace('（', "(").replace('）', ")").replace('：', ":");
    let mut text = text.trim_end_matches(['?', '？', '。', '.', '．', '呢', '吗', ',', '，', '！', '!', ';', '；']);
    while let Some(rest) = LEADS.iter().find_map(|lead| text.strip_prefix(lead)) {
        text = rest;
    }
    let (mut places, mut at) = (Vec::new(), 0);
    while let Some(c) = text[at..].chars().next() {
        let asking = ASKING.iter().find(|it| text[at..].starts_with(it.0));
        places.extend(asking.map(|asking| (at, *asking)));
        at += asking.map_or(c.len_utf8(), |it| it.0.len());
    }
    let &(at, asking) = places.get(part).or(places.last())?;
    Some((text[..at].into(), asking, text[at + asking.0.len()..].into()))
}

/// The unit that the question asks for. `worked` is the one that the working arrives at, and `known` are the nouns in it.
pub fn asked(words: Words, question: Range<usize>, worked: &Unit, known: &[Noun]) -> Unit {
    let cut = cut(words, question.clone(), words.0.part());
    if let Some((before, ("多少" | "几" | "()", _), after)) = &cut {
        if let Some((noun, length)) = noun_at(after) {
            let per = after[length..]
                .strip_prefix('/')
                .and_then(|rest| noun_at(&rest.replacen('时', "小时", usize::from(rest.starts_with('时')))));
            return Unit { per: per.map(|it| it.0), ..Unit::of(Some(noun)) };
        }
        if after.starts_with('倍') || before.ends_with('第') {
            return Unit::of(after.starts_with('倍').then(|| Noun::fixed("倍", None)));
        }
        if after.starts_with('钱') {
            return Unit::of(
                worked.noun.clone().filter(|it| it.one.ends_with(['元', '角', '分'])).or_else(|| only_money(words)),
            );
        }
    }
    let text = words.joined(question);
    let has = |list: &str| list.split(' ').any(|word| text.contains(word));
    let power = [("面积", 2), ("体积 容积", 3), ("周长 多长 多远 多高 多深 距离 长度", 1)]
        .iter()
        .find(|it| has(it.0) && !has("时间"))
        .map(|it| it.1);
    let fits = worked.noun.as_ref().is_some_and(|noun| power.is_none_or(|power| noun.power() == Some(power)));
    match fits && !has("分之 率 比是 比值 倍 折") {
        true if has("速度") => worked.per.as_ref().map_or_else(Unit::default, |_| worked.clone()),
        true => Unit::of(worked.noun.clone()),
        false => {
            let sides = known.iter().filter(|it| it.power() == Some(1));
            Unit::of(
                sides
                    .dedup_by(|a, b| a.is(b))
                    .exactly_one()
                    .ok()
                    .zip(power)
                    .filter(|_| !has("分之 率 比 倍"))
                    .and_then(|(side, power)| side.raised(power)),
            )
        }
    }
}

fn only_money(words: Words) -> Option<Noun> {
    let all = (0..words.len()).filter_map(|at| unit(words, at).noun).filter(|it| it.one.ends_with(['元', '角']));
    all.dedup().exactly_one().ok()
}

/// The question as a statement, without its 答：. `amount` is the answer with its unit, and `number` the same without.
pub fn statement(words: Words, question: Range<usize>, amount: &str, number: &str) -> Option<String> {
    let Some((before, (asking, stays), after)) = cut(words, question.clone(), 0) else {
        let text = words.typed(question);
        let subject = text.strip_prefix('求')?.trim_end_matches(['。', '.', '．', '?', '？']);
        return Some(format!(
            "{}是{amount}",
            subject
                .strip_prefix('出')
                .filter(|it| !it.starts_with(['勤', '油', '粉', '米']))
                .unwrap_or(subject)
                .trim_end_matches('是')
        ));
    };
    let is_alone = !ASKING.iter().any(|it| after.contains(it.0))
        && !before.contains(['你', '各', '如', '若'])
        && !before.ends_with("星期");
    let has_unit = noun_at(&after).is_some() || after.starts_with(['倍', '%']) || before.ends_with('第');
    let answer = if has_unit || asking.contains("分之") {
        number.trim_end_matches(if after.starts_with('%') { "%" } else { "\0" })
    } else {
        amount
    };
    // 一共有多少苹果 needs a measure word.
    let is_whole = has_unit || after.is_empty() && stays.is_empty() || amount != number;
    let before = before.strip_prefix('求').unwrap_or(&before);
    (is_alone && is_whole).then(|| format!("{before}{answer}{stays}{}", after.strip_prefix('钱').unwrap_or(&after)))
}

/// The same for 谁, or for 星期几.
pub fn naming(words: Words, question: Range<usize>, name: &str) -> Option<String> {
    let text = words.typed(question);
    let text = text.trim_end_matches(['?', '？', '。', '呢']);
    let after =
        text.split_once('谁').filter(|(_, after)| !after.contains("还是")).map(|(_, after)| format!("{name}{after}"));
    after.or_else(|| {
        Some(format!("{}{name}", ["星期几", "几月几日"].iter().find_map(|asking| text.strip_suffix(asking))?))
    })
}
