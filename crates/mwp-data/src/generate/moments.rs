//! Writing times, weekdays, dates and ordinals.

use mwp_normalize::Rational;
use mwp_text::{Form, Language};
use rand::RngExt;

use super::{Random, english, pick};

const HALF_DAY: i64 = 12 * 60;

/// How all the times of one problem are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    /// `18:40`
    WholeDay,
    /// `6:40 p.m.`, `下午6时40分`
    Marked,
    /// `6:40`
    Bare,
}

impl Clock {
    /// Times that lie far apart must say which half of the day they are in.
    pub fn draw(times: &[i64], random: &mut Random) -> Self {
        let are_near = times.iter().all(|a| times.iter().all(|b| a - b < 8 * 60));
        let clocks = [Self::WholeDay, Self::Marked, Self::Marked, if are_near { Self::Bare } else { Self::Marked }];
        *pick(&clocks, random).unwrap_or(&Self::Marked)
    }

    /// What a reader takes off these times, if nothing says that they all lie in the afternoon.
    pub fn lost_minutes(self, times: &[i64]) -> i64 {
        if self == Self::Bare && times.iter().all(|&time| time >= HALF_DAY + 60) { HALF_DAY } else { 0 }
    }

    pub fn in_english(self, kind: &str, value: &Rational, random: &mut Random) -> Result<String, String> {
        let number = whole(value)?;
        let words = |number: i64| english::number_in_words(&number.into()).unwrap_or_default();
        Ok(match kind {
            "th" => ordinal(number, random.random_bool(0.4)),
            "time" => {
                let (hour, minutes) = (number / 60 % 24, number % 60);
                let dial = (hour + 11) % 12 + 1;
                let marks = pick(&[["a.m", "p.m"], ["am", "pm"], ["AM", "PM"]], random).unwrap_or(&["am", "pm"]);
                let mark = marks[usize::from(hour >= 12)];
                match (self, minutes, random.random_bool(0.25)) {
                    (Self::WholeDay, ..) => format!("{hour:02}:{minutes:02}"),
                    (Self::Bare, 0, true) => format!("{dial} o'clock"),
                    (Self::Bare, 15, true) => format!("quarter past {}", words(dial)),
                    (Self::Bare, 30, true) => format!("half past {}", words(dial)),
                    (Self::Bare, ..) => format!("{dial}:{minutes:02}"),
                    (Self::Marked, 0, true) => format!("{dial} {mark}"),
                    (Self::Marked, ..) => format!("{dial}:{minutes:02} {mark}"),
                }
            }
            _ => named(kind, value, Language::English)?,
        })
    }

    pub fn in_chinese(self, kind: &str, value: &Rational, random: &mut Random) -> Result<String, String> {
        if kind != "time" {
            return named(kind, value, Language::Chinese);
        }
        let (hour, minutes) = (whole(value)? / 60 % 24, whole(value)? % 60);
        let period = match hour {
            _ if self != Self::Marked => "",
            ..6 => "凌晨",
            6..8 => "早上",
            8..12 => "上午",
            12 => "中午",
            13..19 => "下午",
            _ => "晚上",
        };
        let hour = if self == Self::WholeDay { hour } else { (hour + 11) % 12 + 1 };
        let sign = if self == Self::Marked && random.random_bool(0.7) { '时' } else { '点' };
        Ok(match minutes {
            _ if random.random_bool(0.55) || hour == 1 && period.is_empty() => format!("{period}{hour}:{minutes:02}"),
            0 => format!("{period}{hour}{sign}"),
            30 if sign == '点' => format!("{period}{hour}点半"),
            _ => format!("{period}{hour}{sign}{minutes}分"),
        })
    }
}

fn whole(value: &Rational) -> Result<i64, String> {
    value.to_i64().filter(|&number| number > 0).ok_or_else(|| format!("{value} is no time, day or place in a row"))
}

fn named(kind: &str, value: &Rational, language: Language) -> Result<String, String> {
    let form = [("weekday", Form::Weekday), ("date", Form::Date)].into_iter().find(|(name, _)| *name == kind);
    form.and_then(|(_, form)| form.words(value, language))
        .ok_or_else(|| format!("{value} cannot be written as `{kind}`"))
}

fn ordinal(number: i64, in_words: bool) -> String {
    const WORDS: [&str; 9] = ["fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"];
    match (WORDS.get((number - 4) as usize).filter(|_| in_words), number % 10) {
        (Some(word), _) => (*word).to_owned(),
        (_, last @ 1..=3) if !(11..=13).contains(&(number % 100)) => {
            format!("{number}{}", ["st", "nd", "rd"][last as usize - 1])
        }
        _ => format!("{number}th"),
    }
}
