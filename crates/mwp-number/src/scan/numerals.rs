//! The value of a Chinese numeral, which may have digits in it: `二百七十万零八`, `三点五`, `15万8`.

use crate::Rational;

use super::{Found, figures, over, plus, times};
use crate::{Language, folded::Folded};

pub fn digit(c: char) -> Option<i64> {
    Some(match c {
        '零' | '〇' => 0,
        '一' | '壹' => 1,
        '二' | '两' | '贰' => 2,
        '三' | '叁' => 3,
        '四' | '肆' => 4,
        '五' | '伍' => 5,
        '六' | '陆' => 6,
        '七' | '柒' => 7,
        '八' | '捌' => 8,
        '九' | '玖' => 9,
        _ => return None,
    })
}

/// The bytes that reading a numeral at the start of a text may need, if one stands there.
pub fn reach(text: &str) -> Option<usize> {
    let is_numeral = |c| digit(c).or(unit(c)).is_some();
    let rest = text
        .strip_prefix(is_numeral)?
        .trim_start_matches(|c: char| is_numeral(c) || "点分之又./".contains(c) || c.is_ascii_digit());
    // A unit and 半 may follow, with the word that 半 starts.
    Some(text.len() - rest.len() + rest.char_indices().nth(5).map_or(rest.len(), |(end, _)| end))
}

pub fn unit(c: char) -> Option<i64> {
    match c {
        '十' | '拾' => Some(10),
        '百' | '佰' => Some(100),
        '千' | '仟' => Some(1_000),
        '万' => Some(10_000),
        '亿' => Some(100_000_000),
        _ => None,
    }
}

/// A unit, unless it starts a word such as 千米 or 百科.
pub fn unit_at(text: &Folded, position: usize) -> Option<i64> {
    let starts_word =
        text.starts(position, "千米 千克 千瓦 千卡 千焦 千帕 千赫 千伏 千纸鹤 百科 百货 百合 百分点 万花筒 十字");
    unit(text.at(position)).filter(|_| !starts_word)
}

/// One digit in characters, with any decimals, or a number in digits.
fn count(text: &Folded, start: usize) -> Option<Found> {
    if text.at(start).is_ascii_digit() {
        return figures::decimal(text, start, Language::Chinese);
    }
    let whole = Found::plain(start..start + 1, digit(text.at(start))?.into());
    Some(with_decimals(text, whole))
}

fn with_decimals(text: &Folded, whole: Found) -> Found {
    if text.at(whole.end) != '点' {
        return whole;
    }
    let end = text.run(whole.end + 1, |c| digit(c).is_some());
    let decimals: String = (whole.end + 1..end).filter_map(|at| digit(text.at(at))).map(|d| d.to_string()).collect();
    let is_time = text.starts(end, "十 刻 分") && !text.starts(end, "分米 分钟");
    match format!("{}.{decimals}", whole.value).parse() {
        Ok(value) if (1..=20).contains(&decimals.len()) && !is_time => whole.extended(end, value, whole.kind),
        _ => whole,
    }
}

pub fn read(text: &Folded, start: usize) -> Option<Found> {
    let first =
        if unit_at(text, start) == Some(10) { Found::plain(start..start, 1.into()) } else { count(text, start)? };
    read_on(text, first)
}

/// Reads the units and further digits that follow a first count.
pub fn read_on(text: &Folded, first: Found) -> Option<Found> {
    // Each term with its unit, the units falling: 二百七十 is [(200, 100), (70, 10)].
    let mut terms: Vec<(Rational, i64)> = Vec::new();
    let (start, mut end) = (first.start, first.start);
    let mut pending = Some(first);
    let mut after_zero = false;
    loop {
        let position = pending.as_ref().map_or(end, |count| count.end);
        // In 一万两千米 the 千 is a thousand after all.
        let goes_on = pending.is_some() && terms.last().is_some_and(|term| term.1 == 10_000);
        let unit = if goes_on { unit(text.at(position)) } else { unit_at(text, position) };
        let Some(unit) = unit else { break };
        if terms.iter().any(|term| term.1 == unit) && terms.last().is_some_and(|term| term.1 <= unit) && unit < 10_000
            || terms.iter().any(|term| term.1 == unit && unit >= 10_000)
        {
            pending = None;
            break;
        }
        let smaller = terms.split_off(terms.partition_point(|term| term.1 > unit));
        let mut counts = smaller.into_iter().map(|term| term.0).chain(pending.take().map(|count| count.value));
        let first = counts.next().or_else(|| (unit == 10).then(|| 1.into()));
        let Some(first) = first else { break };
        terms.push((times(&counts.try_fold(first, |sum, n| plus(&sum, &n))?, &unit.into())?, unit));
        end = position + 1;
        after_zero = digit(text.at(end)) == Some(0);
        pending = count(text, end + usize::from(after_zero));
    }
    let Some(&(_, last_unit)) = terms.last() else { return pending };
    let mut value = terms.iter().try_fold(Rational::from(0), |sum, term| plus(&sum, &term.0))?;
    if let Some(rest) = pending.filter(|rest| rest.value < last_unit.into() && ends_numeral(text, rest, last_unit)) {
        // 15万8 and 一百五 leave out the next smaller unit.
        let is_short = !after_zero && rest.end == rest.start + 1;
        let rest_value = if is_short { over(&times(&rest.value, &last_unit.into())?, &10.into())? } else { rest.value };
        (value, end) = (plus(&value, &rest_value)?, rest.end);
    }
    let whole = Found::plain(start..end, value);
    Some(if text.at(start).is_ascii_digit() { whole } else { with_decimals(text, whole) })
}

/// Whether a last digit belongs to the numeral, unlike those of `五十一共`, `三百两` and `存2万3年`.
fn ends_numeral(text: &Folded, rest: &Found, last_unit: i64) -> bool {
    !text.starts(rest.start, "一共 一样 一起 两") && (last_unit < 10_000 || !text.starts(rest.end, "年 天 个月 %"))
}
