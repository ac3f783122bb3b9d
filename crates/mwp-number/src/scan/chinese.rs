//! Which Chinese numerals are quantities, and the fractions, percents and discounts made of them.

use super::{Found, Step, figures, numerals, over, plus, ratio, times};
use crate::{
    Kind, Numbers,
    folded::{Folded, is_han, is_letter},
};

/// What can follow a lone numeral that counts something.
const MEASURES: &str = "个 只 本 支 枝 张 条 块 元 角 分 件 台 辆 棵 朵 名 位 人 次 天 年 周 岁 米 厘米 毫米 公里 千米 千克 克 公斤 斤 \
    吨 升 毫升 小时 秒 箱 盒 包 袋 瓶 杯 桶 筐 篮 盘 碗 盆 份 页 层 排 行 组 根 颗 粒 把 双 对 套 头 匹 间 段 片 倍 圈 道 场 节 枚 架 艘 \
    束 串 捆 堆 册 篇 首 趟 顶 座 所 家 户 亩 公顷 平方 立方 度 星期 等份 种 列 幅 封 盏 扇 栋 幢 部 笔 门 项 批 题 步 罐 壶 勺 滴 \
    卷 副 株 里 尺 寸 毛 局 轮 遍 楼 点";
/// What follows a numeral that is part of a name, a date or a shape.
const NAMES: &str = "年级 年一班 年二班 年三班 班 月 季度 等奖 角形 角板 角尺 角架 边形 位数 位小数 分钱币 号 日 中 小学 车间 路车 国 届 \
    节期间 儿童 劳动 国庆 黄金周 期间 长假 \" 》 (";

pub fn read(text: &Folded, start: usize) -> Step {
    let is_numeral = |c| numerals::digit(c).or(numerals::unit(c)).is_some();
    if !is_numeral(text.at(start)) && !"半对双".contains(text.at(start)) {
        return Step::Skip(start);
    }
    if text.starts(start, "双倍") {
        return Step::Quantity(Found::plain(start..start + 1, 2.into()));
    }
    if text.starts(start, "半打") {
        return Step::Quantity(Found::plain(start..start + 2, 6.into()));
    }
    if let Some(found) = half(text, start).or_else(|| per_unit(text, start)).or_else(|| two_digit_discount(text, start))
    {
        return Step::Quantity(found);
    }
    let Some(number) = numerals::read(text, start) else { return Step::Skip(start) };
    if let Some(found) = compound(text, &number).filter(|_| !text.ends(start, "第")) {
        return Step::Quantity(found);
    }
    if is_quantity(text, &number) {
        return Step::Quantity(number);
    }
    // The rest of 三四十 is no quantity either, but 统一八折 and 周一三十人 hold one.
    let is_word = text.ends(start, "统 星期 周 之") || text.at(start) == '一' && number.end == start + 1;
    Step::Skip(if is_word { start } else { text.run(start, is_numeral) })
}

/// The numeral that a text starts with, whatever it counts.
pub fn spelled(text: &Folded) -> Option<Found> {
    per_unit(text, 0).or_else(|| {
        // Alone, these are parts of other words.
        let number = numerals::read(text, 0).filter(|number| number.end > 1 || !"陆伍拾肆".contains(text.at(0)))?;
        Some([fraction, mixed, spoken_decimal].into_iter().find_map(|read| read(text, &number)).unwrap_or(number))
    })
}

/// Reads on from digits: `28万`, `15万8`, `8折`, `3成`, `2又1/4`.
pub fn after_digits(text: &Folded, found: Found, numbers: Numbers) -> Found {
    if found.kind == Kind::Percent || !is_han(text.at(text.skip_spaces(found.end))) {
        return found;
    }
    let spaced = found.extended(text.skip_spaces(found.end), found.value.clone(), found.kind);
    if numerals::unit_at(text, spaced.end).is_some_and(|unit| unit > 10) {
        let Some(mut number) = numerals::read_on(text, spaced.clone()) else { return found };
        let is_simple = (spaced.end..number.end).all(|position| numerals::unit(text.at(position)).is_some());
        number.scale = over(&number.value, &found.value).filter(|_| is_simple).map(|scale| (found.end, scale));
        return number;
    }
    let longer = if numbers == Numbers::Words { compound(text, &spaced) } else { tenths(text, &spaced) };
    longer.unwrap_or(found)
}

fn compound(text: &Folded, number: &Found) -> Option<Found> {
    [fraction, mixed, tenths, spoken_decimal, dozens].into_iter().find_map(|read| read(text, number))
}

/// `五分之三`, from its denominator on.
fn fraction(text: &Folded, denominator: &Found) -> Option<Found> {
    let start = text.eat(denominator.end, "分之")?;
    let numerator = if text.starts(start, "百") {
        Some(Found::plain(start..start + 1, 100.into()))
    } else {
        numerals::read(text, start)
    }?;
    let kind = if denominator.value == 100.into() { Kind::Percent } else { Kind::Fraction };
    Some(denominator.extended(numerator.end, over(&numerator.value, &denominator.value)?, kind))
}

/// `百分之二点五`, `千分之3`.
fn per_unit(text: &Folded, start: usize) -> Option<Found> {
    fraction(text, &Found::plain(start..start + 1, numerals::unit(text.at(start))?.into()))
}

/// `二又四分之一`, `2又1/4`, `两个半`, `5斤半`.
fn mixed(text: &Folded, whole: &Found) -> Option<Found> {
    let units = "个 圈 年 天 岁 斤 倍 米 吨 元 块 杯 碗 瓶 袋 箱 桶 小时 分钟 千克 公斤 千米 公里".split(' ');
    let half_end = units.filter_map(|unit| text.eat(text.eat(whole.end, unit)?, "半")).next();
    let half_end =
        half_end.filter(|&end| !text.starts(end, "圆 径 球 格 场 导体 价 成品 年 天") && whole.value.is_integer());
    let part = match half_end {
        Some(end) => Found::plain(whole.end..end, ratio(1, 2)?),
        None => {
            let start = text.eat(whole.end, "又")?;
            figures::fraction(text, start)
                .or_else(|| figures::bracketed_fraction(text, start))
                .or_else(|| fraction(text, &numerals::read(text, start)?))?
        }
    };
    Some(whole.extended(part.end, plus(&whole.value, &part.value)?, Kind::Fraction))
}

/// `三块五`, `1米75`.
fn spoken_decimal(text: &Folded, whole: &Found) -> Option<Found> {
    let start = whole.end + 1;
    let digit = |c: char| numerals::digit(c).map(|digit| digit.to_string()).or(c.is_ascii_digit().then(|| c.into()));
    let end = text.run(start, |c| digit(c).is_some() && c != '一' && c != '两');
    let is_height = text.at(whole.end) == '米' && whole.value <= 2.into();
    let is_price = text.starts(whole.end, "块 元") && end == start + 1;
    let is_complete =
        ends_clause(text, end) && !text.at(end + 1).is_ascii_digit() || text.starts(end, "一斤 一个 一本 一支");
    if !(is_height || is_price) || !is_complete || !(1..=2).contains(&(end - start)) {
        return None;
    }
    let decimals: String = (start..end).filter_map(|position| digit(text.at(position))).collect();
    Some(whole.extended(end, format!("{}.{decimals}", whole.value).parse().ok()?, Kind::Decimal))
}

/// `两打铅笔`.
fn dozens(text: &Folded, count: &Found) -> Option<Found> {
    let end = text.eat(count.end, "打").filter(|_| text.ends(count.start, "有 了 买 进 来 卖 出"))?;
    let is_verb = text.starts(end, "开 算 字 印 折") || numerals::read(text, end).is_some();
    Some(count.extended(end, times(&count.value, &12.into()).filter(|_| !is_verb)?, Kind::Decimal))
}

fn ends_clause(text: &Folded, position: usize) -> bool {
    ",.;?!\n\0".contains(text.at(position))
}

/// Whether 折 here is a discount, and not a fold in a rope.
fn is_discount(text: &Folded, position: usize) -> bool {
    text.at(position) == '折' && !text.starts(position, "折叠 折成 折线 折合") && !text.near(position, "绳")
}

/// `八折`, `7.5折`, `75折`, `三成`, `三成五`.
fn tenths(text: &Folded, count: &Found) -> Option<Found> {
    let is_digit = count.value <= 10.into();
    let mut end = count.end + 1;
    let value = if is_discount(text, count.end) && count.value < 100.into() {
        over(&count.value, &if is_digit { 10 } else { 100 }.into())?
    } else if is_digit && text.at(count.end) == '成' && !"人员本绩活为功年立品套群比正反不".contains(text.at(end))
    {
        let extra = numerals::read(text, end).filter(|extra| extra.end == end + 1 && !text.starts(end, "一共"));
        let extra = extra.filter(|extra| !text.starts(extra.end, MEASURES));
        end += usize::from(extra.is_some());
        let hundredths = extra.map_or(Some(0.into()), |extra| over(&extra.value, &100.into()))?;
        plus(&over(&count.value, &10.into())?, &hundredths)?
    } else {
        return None;
    };
    Some(count.extended(end, value, Kind::Percent))
}

/// `七五折`.
fn two_digit_discount(text: &Folded, start: usize) -> Option<Found> {
    let (tens, ones) = (numerals::digit(text.at(start))?, numerals::digit(text.at(start + 1))?);
    let is_discount = is_discount(text, start + 2) && !text.ends(start + 1, "统一 周一 期一 五一 六一 十一");
    is_discount.then_some(Found::new(start..start + 3, ratio(10 * tens + ones, 100)?, Kind::Percent))
}

/// `一半`, `半小时`, `半价`, `打对折`.
fn half(text: &Folded, start: usize) -> Option<Found> {
    let (length, kind) =
        if text.starts(start, "一半") && !text.starts(start + 1, "半径 半圆") && !text.ends(start, "另") {
            (2, Kind::Fraction)
        } else if text.starts(start, "半价") || text.starts(start, "对折") && text.ends(start, "打") {
            (2, Kind::Percent)
        } else if text.starts(start, "半小时 半个小时 半分钟 半斤 半千克 半公斤 半吨 半升 半米")
        {
            (1, Kind::Fraction)
        } else {
            return None;
        };
    Some(Found::new(start..start + length, ratio(1, 2)?, kind))
}

/// Most numerals in a problem count nothing: 一条路, 二年级, 第三天, 五一, 十分, 甲乙两地.
fn is_quantity(text: &Folded, number: &Found) -> bool {
    let Found { start, end, .. } = *number;
    let is_vague = numerals::digit(text.at(end)).is_some() && !text.starts(end, "一共 两 零件") || text.at(end) == '几';
    let is_label = text.ends(start, "第 星期 礼拜 初 统 唯 几 《 第一、 第一和")
        || text.ends(start, "周") && !text.ends(start, "每周 一周");
    if is_vague || is_label && !(end > start + 1 && text.ends(start, "周 初")) || text.starts(end, NAMES) {
        return false;
    }
    if end > start + 1 {
        return !"零〇".contains(text.at(start)) || text.starts(start, "零点");
    }
    let is_counted = text.starts(end, MEASURES);

    match text.at(start) {
        '一' => {
            text.starts(end, "倍")
                || is_counted && text.ends(start, "了 掉 走 剩 剩下 多 少") && ends_clause(text, end + 1)
                || is_counted && text.ends(start, "飞走 飞来 游走 游来 跑走 拿走 吃掉 走了 又来了 又买了")
        }
        '十' if text.starts(end, "分") => text.starts(end, "分钟 分米") || ends_clause(text, end + 1),
        '两' => is_counted && !refers_back(text, start) && !text.ends(start, "相邻 相邻的 从 路"),
        '二' if !text.starts(end, "倍 元 角 米 斤 千 分 两 楼") => is_operand(text, number),
        '零' | '〇' | '陆' | '伍' | '拾' => false,
        '四' if text.starts(end, "周") => text.ends(start, "了 用 过 要"),
        _ => is_counted && !refers_back(text, start) || is_operand(text, number),
    }
}

/// `三加五`, `六乘以七`, `八的三倍`, `比五多三的数`, `五和七的积`.
fn is_operand(text: &Folded, number: &Found) -> bool {
    let Found { start, end, .. } = *number;
    let ends_term = |end| text.starts(end, "的和 的差 的积 的商 的数 的一半 的平方");
    let next_end = numerals::read(text, end + 1).map(|next| next.end);
    ends_term(end)
        || text.at(end) == '的' && next_end.is_some_and(|end| text.starts(end, "倍 分之"))
        || text.starts(end, "和 与") && next_end.is_some_and(ends_term)
        || text.ends(start, "比") && text.starts(end, "多 少 大 小") && next_end.is_some()
        || text.starts(number.end, "加 减 乘 除以") && !text.starts(number.end, "加工 乘车 乘坐")
        || text.ends(number.start, "加 加上 减 减去 乘 乘以 除以 等于") && !text.ends(number.start, "参加")
}

/// Whether a numeral only counts things that the text has named: 甲乙两车, 这两天, 第一次…第二次…两次.
fn refers_back(text: &Folded, start: usize) -> bool {
    let (before, measure) = (text.before(start, 1), text.at(start + 1));
    let is_two = numerals::digit(text.at(start)) == Some(2);
    let last = if is_two { '二' } else { text.at(start) };
    let is_introduced = text.ends(start, "给 有 由 了 买 成 剩 下 掉 走 上 多 少 来 去 出 要 用");
    measure != '倍'
        && ("这那乙丙丁".contains(before)
            || is_letter(before)
            || text.near(start, &format!("第{last}{measure}"))
            || is_two && "人个种次天根条段堆筐桶袋组辆列艘块台位棵家盆箱年".contains(measure) && !is_introduced)
}
