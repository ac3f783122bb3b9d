//! Places in a row: dates, weekdays and ordinals.

use super::{
    Found,
    number_words::{ORDINALS, next, place},
    numerals,
};
use crate::{
    Kind,
    calendar::{CHINESE_WEEKDAYS, MONTHS, WEEKDAYS, day_of_year, names_leap_year},
    folded::{Folded, is_among},
};

const ASKS_FOR_WEEKDAY: [&str; 7] =
    ["day of the week", "what day", "what weekday", "which weekday", "星期几", "周几", "礼拜几"];

/// What the whole text says about how to read them.
pub struct Order {
    is_leap_year: bool,
    /// Elsewhere a weekday only names one of the story's days.
    counts_weekdays: bool,
    /// Where the last sentence starts.
    last_sentence: usize,
}

impl Order {
    pub fn of(text: &Folded) -> Self {
        let whole = text.string(0..text.len());
        Self {
            is_leap_year: names_leap_year(&whole),
            counts_weekdays: ASKS_FOR_WEEKDAY.iter().any(|phrase| whole.contains(phrase)),
            last_sentence: text.run_back(text.run_back(text.len(), |c| !c.is_alphanumeric()), |c| !".?!".contains(c)),
        }
    }

    pub fn read(&self, text: &Folded, start: usize) -> Option<Found> {
        if text.before(start, 1).is_ascii_alphanumeric() || text.at(start) == ' ' {
            return None;
        }
        let date = || {
            let (month, day, end) = date(text, start)?;
            Some((day_of_year(month, day, self.is_leap_year)?, end, Kind::Date))
        };
        let weekday =
            || self.counts_weekdays.then(|| weekday(text, start))?.map(|(day, end)| (day, end, Kind::Weekday));
        let ordinal = || self.ordinal(text, start).map(|(place, end)| (place, end, Kind::Ordinal));
        let (value, end, kind) = date().or_else(weekday).or_else(ordinal)?;
        Some(Found::new(start..end, value.into(), kind))
    }

    /// `12th` anywhere. In words most ordinals only tell a story's days or boxes apart.
    fn ordinal(&self, text: &Folded, start: usize) -> Option<(i64, usize)> {
        if text.ends(start, "第") {
            let number =
                numerals::read(text, start).filter(|it| text.starts(it.end, "个 层 楼 排 名 项 位 棵 根 页 列 行"))?;
            let is_counted = !text.at(start).is_ascii_digit() && number.value > 2.into() && !text.near(start, "第二");
            return Some((number.value.to_i64().filter(|_| is_counted)?, number.end));
        }
        let (word, end) = text.word_after(text.digits_end(start));
        if text.at(start).is_ascii_digit() {
            let digits = text.digits_end(start);
            let is_ordinal =
                is_among(&word, "st nd rd th") && end == digits + 2 && !next(text, end).0.starts_with("grade");
            return Some((text.string(start..digits).parse().ok().filter(|_| is_ordinal)?, end));
        }
        let (before, after) = (text.word_before(start).0, next(text, end).0);
        let is_counted = before == "every"
            || is_among(&after, "floor from term")
            || after == "in" && is_among(&next(text, next(text, end).1).0, "line")
            || before == "the"
                && start >= self.last_sentence
                && !after.starts_with("grade")
                && !is_among(&word, "first second third");
        Some((place(&word, ORDINALS).filter(|_| is_counted)? + 1, end))
    }
}

/// `March 5th`, `5 March`, `5th of March`, `3月5日`.
fn date(text: &Folded, start: usize) -> Option<(usize, i64, usize)> {
    let month = |from| {
        let (word, end) = text.word_after(from);
        let is_name = word != "may" || text.typed(text.skip_spaces(from)) == 'M';
        Some((1 + MONTHS.iter().position(|month| is_name && month.eq_ignore_ascii_case(&word))?, end))
    };
    let day = |from| {
        let (from, end) = (text.skip_spaces(from), text.digits_end(text.skip_spaces(from)));
        let day = text.string(from..end).parse().ok()?;
        Some((day, if text.starts(end, "st nd rd th") { end + 2 } else { end }))
    };
    // "In March 7 birds left" has a count.
    if let Some((month, end)) = month(start).filter(|_| !is_among(&text.word_before(start).0, "in during")) {
        return day(end).filter(|it| !text.starts(it.1, "% / :")).map(|(day, end)| (month, day, end));
    }
    if let Some((day, end)) = day(start)
        && let Some((month, end)) = month(text.eat(end, " of").unwrap_or(end))
    {
        return Some((month, day, end));
    }
    let month = numerals::read(text, start).filter(|month| text.at(month.end) == '月')?;
    let day = numerals::read(text, month.end + 1).filter(|day| text.starts(day.end, "日 号"))?;
    Some((month.value.to_i64()?.try_into().ok()?, day.value.to_i64()?, day.end + 1))
}

fn weekday(text: &Folded, start: usize) -> Option<(i64, usize)> {
    let (word, end) = text.word_after(start);
    if let Some(day) = WEEKDAYS.iter().position(|day| day.eq_ignore_ascii_case(&word)) {
        return Some((day as i64 + 1, end));
    }
    let at = ["星期", "礼拜", "周"].iter().find_map(|week| text.eat(start, week))?;
    let day = CHINESE_WEEKDAYS.iter().position(|day| text.starts(at, day)).or(text.starts(at, "天").then_some(6))?;
    Some((day as i64 + 1, at + 1))
}
