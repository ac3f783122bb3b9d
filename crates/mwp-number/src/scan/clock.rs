//! Times of day, as minutes since midnight.

use super::{
    Found,
    number_words::{below_hundred, expect},
    numerals,
};
use crate::{
    Kind,
    calendar::{AFTERNOONS, HALF_DAY, MORNINGS},
    folded::{Folded, is_letter},
};

const RATIOS: [&str; 12] =
    ["ratio ", "ratios", "scale", "odds", "proportion", "比是", "比为", "之比", "比例", "比值", "的比", "化简"];
const TIMES: [&str; 12] =
    ["time", "minute", "hour", " at ", "clock", "how long", "when ", "时", "分", "点", "多久", "午"];

/// More characters than a time has with the words around it.
const WINDOW: usize = 32;

/// A time of day, as it was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// Since midnight.
    pub minutes: i64,
    /// Whether it may as well be twelve hours later.
    pub is_open: bool,
    /// Whether words such as `p.m.` give the half of the day.
    pub has_half: bool,
    /// The 9 of `9 p.m.`, where no minutes are written.
    pub hour_alone: Option<i64>,
}

impl Clock {
    /// The time that starts at a byte of a text, if its form or the words around it show it to be one, and its length.
    pub fn at(text: &str, start: usize) -> Option<(Self, usize)> {
        let from = text[..start].char_indices().rev().take(WINDOW).last().map_or(start, |(from, _)| from);
        let to = text[start..].char_indices().nth(WINDOW).map_or(text.len(), |(to, _)| start + to);
        let folded = Folded::new(&text[from..to]);
        let first = folded.position_of(&text[start..to]);
        let (hour, minutes, end) = digits_and_words(&folded, first)?;
        let found = read(&folded, first)?;
        let written = &text[from..][folded.bytes(first..found.end)];
        let hour_alone = Some(hour).filter(|_| minutes == 0 && !written.contains("00"));
        let has_half = half_of_day(&folded, first, end).0.is_some();
        Some((Self { minutes: found.value.to_i64()?, is_open: found.is_open, has_half, hour_alone }, written.len()))
    }

    /// The time that a text such as `4:30` would be.
    pub fn of_digits(text: &str) -> Option<Self> {
        let (hour, minutes) = text.split_once([':', '：']).filter(|(_, minutes)| minutes.len() == 2)?;
        let (hour, minutes): (i64, i64) = (hour.parse().ok()?, minutes.parse().ok()?);
        let is_open = (1..12).contains(&hour) && !text.starts_with('0');
        let time = Self { minutes: 60 * hour.clamp(0, 24) + minutes, is_open, has_half: false, hour_alone: None };
        ((0..=24).contains(&hour) && (0..60).contains(&minutes)).then_some(time)
    }
}

fn digits_and_words(text: &Folded, start: usize) -> Option<(i64, i64, usize)> {
    in_digits(text, start).or_else(|| in_chinese(text, start)).or_else(|| in_words(text, start))
}

pub fn read(text: &Folded, start: usize) -> Option<Found> {
    if text.before(start, 1).is_ascii_alphanumeric()
        || text.before(start, 1) == ':' && text.before(start, 2).is_ascii_digit()
    {
        return None;
    }
    let (hour, minutes, end) = digits_and_words(text, start)?;
    let (half, end) = half_of_day(text, start, end);
    let hour = match half {
        Some(false) if hour == 12 && !text.ends(start, "上午") => 0,
        Some(true) if hour < 12 && !(hour == 11 && text.ends(start, "中午")) => hour + 12,
        Some(true) if hour == 12 && text.ends(start, "晚上 夜里") => 24,
        _ => hour,
    };
    let found = Found::new(start..end, (60 * hour + minutes).into(), Kind::Time);
    (hour <= 24 && minutes < 60)
        .then_some(Found { is_open: half.is_none() && (1..12).contains(&hour) && text.at(start) != '0', ..found })
}

/// Moves to the afternoon each time that says no half of the day, where the story would otherwise run backwards.
pub fn settle(all: &mut [Found]) {
    const BACKWARDS: i64 = 3 * 60;
    let mut times: Vec<_> = all.iter_mut().filter(|found| found.kind == Kind::Time).collect();
    let minutes = |found: &Found| found.value.to_i64().unwrap_or_default();
    for at in 0..times.len() {
        let now = minutes(times[at]);
        let is_afternoon = match at.checked_sub(1) {
            Some(earlier) => minutes(times[earlier]) - now >= BACKWARDS,
            None => times.get(1).is_some_and(|next| minutes(next) >= now + HALF_DAY),
        };
        if times[at].is_open && is_afternoon {
            times[at].value = (now + HALF_DAY).into();
        }
    }
}

fn two_digits(text: &Folded, start: usize) -> Option<(i64, usize)> {
    let end = text.digits_end(start);
    Some((text.string(start..end).parse().ok().filter(|_| end - start <= 2)?, end))
}

/// `8:45`, `8.45 pm`, `8 am`, `8 o'clock`.
fn in_digits(text: &Folded, start: usize) -> Option<(i64, i64, usize)> {
    let (hour, end) = two_digits(text, start)?;
    let Some((minutes, last)) = two_digits(text, end + 1).filter(|it| it.1 == end + 3 && ":.".contains(text.at(end)))
    else {
        return Some((hour, 0, on_the_hour(text, end)?));
    };
    let near = |words: &[&str]| words.iter().any(|word| text.near(start, word));
    let is_marked = meridiem(text, last).is_some() || text.at(end) == ':' && half_of_day(text, start, last).0.is_some();
    let goes_on = text.at(last) == ':' && text.at(last + 1).is_ascii_digit();
    (is_marked || text.at(end) == ':' && !goes_on && near(&TIMES) && !near(&RATIOS)).then_some((hour, minutes, last))
}

/// The end of an hour that `o'clock` or `a.m.` shows to be one.
fn on_the_hour(text: &Folded, end: usize) -> Option<usize> {
    let from = text.skip_spaces(end);
    ["o'clock", "o' clock", "oclock"].iter().find_map(|it| text.eat(from, it)).or(meridiem(text, end).map(|_| end))
}

/// `six o'clock`, `half past six`, `twenty minutes to seven`, `noon`.
fn in_words(text: &Folded, start: usize) -> Option<(i64, i64, usize)> {
    let number = |from| two_digits(text, text.skip_spaces(from)).or_else(|| below_hundred(text, from));
    if !text.at(start).is_ascii_alphanumeric() {
        return None;
    }
    let from = if text.at(start) == '1' { text.eat(start, "12 ").unwrap_or(start) } else { start };
    if let Some((hour, end)) =
        [("noon midday", 12), ("midnight", 24)].iter().find_map(|it| Some((it.1, expect(text, from, it.0)?)))
    {
        return Some((hour, 0, end));
    }
    let quarter = expect(text, expect(text, start, "a").unwrap_or(start), "quarter").map(|end| (15, end));
    let (count, end) = quarter.or_else(|| Some((30, expect(text, start, "half")?))).or_else(|| number(start))?;
    let unit_end = expect(text, end, "minutes");
    let (sign, link) = match (expect(text, unit_end.unwrap_or(end), "past"), expect(text, end, "to")) {
        (Some(link), _) => (1, link),
        (_, Some(link)) if quarter.is_some() => (-1, link),
        _ => return Some((count, 0, on_the_hour(text, end)?)),
    };
    let (hour, end) = number(link).filter(|it| (1..=12).contains(&it.0))?;
    Some((hour, sign * count, on_the_hour(text, end).unwrap_or(end)))
}

/// `8时45分`, `三点半`, `9点一刻`, but not the duration in `用了2时30分`.
fn in_chinese(text: &Folded, start: usize) -> Option<(i64, i64, usize)> {
    let number = |from| {
        let is_numeral = |c| numerals::digit(c).is_some() || c == '十';
        let end = text.run(from, is_numeral);
        let typed = text.string(from..end);
        let spelt = || Some((numerals::read(&Folded::new(typed.trim_start_matches('零')), 0)?.value.to_i64()?, end));
        two_digits(text, from).or_else(spelt)
    };
    let (hour, mark) = number(start).filter(|&(_, mark)| text.starts(mark, "时 点"))?;
    let (minutes, end) = match number(mark + 1) {
        _ if text.at(mark + 1) == '半' => (30, mark + 2),
        Some((quarters, end)) if text.at(end) == '刻' => (15 * quarters, end + 1),
        Some((minutes, end)) if text.at(end) == '分' && !text.starts(end, "分钟 分米") => (minutes, end + 1),
        Some((minutes, end)) if text.at(mark + 1).is_ascii_digit() && end == mark + 3 => (minutes, end),
        Some(_) if text.at(mark) == '点' && !text.starts(mark + 1, "一共 一起 一直 两") => return None,
        _ => (0, mark + 1),
    };
    let is_moment = half_of_day(text, start, end).0.is_some()
        || !text.ends(start, "了 用 要 需 经过 行 每 第 掷 这")
            && (text.at(mark) == '点' && (end > mark + 1 || hour > 1)
                || text.ends(start, "从 到 至 于 在 - ~ — 现在是 时间是")
                || text.starts(end, "出发 到 至 从 开 关 结束 上 下 放学 起床 整 离 发车"));
    is_moment.then_some((hour, minutes, end))
}

/// Whether `p.m.` or `a.m.` follows, and its end. A last full stop stays where it may end a sentence.
fn meridiem(text: &Folded, end: usize) -> Option<(bool, usize)> {
    let start = text.skip_spaces(end);
    let letter = text.skip_spaces(start + 1 + usize::from(text.at(start + 1) == '.'));
    if !"ap".contains(text.at(start))
        || text.at(letter) != 'm'
        || is_letter(text.at(letter + 1))
        || text.at(start + 1) == ' '
    {
        return None;
    }
    let next = text.typed(text.skip_spaces(letter + 2));
    let has_dot = text.at(letter + 1) == '.' && letter > start + 1 && !next.is_uppercase() && next != '\0';
    Some((text.at(start) == 'p', letter + 1 + usize::from(has_dot)))
}

/// Whether the words around a time put it after noon, and its end with any `p.m.`.
fn half_of_day(text: &Folded, start: usize, end: usize) -> (Option<bool>, usize) {
    if let Some((is_afternoon, end)) = meridiem(text, end) {
        return (Some(is_afternoon), end);
    }
    let lead = text.run_back(start, |c| " 的从在于是".contains(c));
    let is_beside = |phrases: &str| {
        phrases
            .split('|')
            .any(|it| if it.is_ascii() { text.eat(text.skip_spaces(end), it).is_some() } else { text.ends(lead, it) })
    };
    (is_beside(AFTERNOONS).then_some(true).or(is_beside(MORNINGS).then_some(false)), end)
}
