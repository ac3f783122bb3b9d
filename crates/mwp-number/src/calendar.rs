//! Months, weekdays and the clock.

/// In English.
pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
/// In English.
pub const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
/// What follows 星期.
pub const CHINESE_WEEKDAYS: [&str; 7] = ["一", "二", "三", "四", "五", "六", "日"];
/// In minutes.
pub const HALF_DAY: i64 = 12 * 60;
/// Phrases that put a time before noon, with `|` between them.
pub const MORNINGS: &str = "上午|早上|早晨|清晨|凌晨|早|in the morning|this morning|the next morning|every morning";
/// Those that put it after noon.
pub const AFTERNOONS: &str =
    "下午|晚上|傍晚|夜里|晚间|中午|晚|in the afternoon|in the evening|at night|tonight|this afternoon|this evening";

/// Whether a text in lower case says "leap year", or names one.
pub fn names_leap_year(text: &str) -> bool {
    let mut years = text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok());
    text.contains("leap year")
        || text.contains("闰年")
        || years.find(|year| (1901..2100).contains(year)).is_some_and(|year| year.is_multiple_of(4))
}

/// January is month 1.
pub fn days_of_month(month: usize, is_leap_year: bool) -> i64 {
    match month {
        2 => 28 + i64::from(is_leap_year),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// `None` if there is no such date.
pub fn day_of_year(month: usize, day: i64, is_leap_year: bool) -> Option<i64> {
    let exists = (1..=12).contains(&month) && (1..=days_of_month(month, is_leap_year)).contains(&day);
    exists.then(|| (1..month).map(|earlier| days_of_month(earlier, is_leap_year)).sum::<i64>() + day)
}

/// The month and its day. Days before and after the year fall in the neighbouring ones.
pub fn date(day_of_year: i64, is_leap_year: bool) -> (usize, i64) {
    let (mut month, mut day) = (1, (day_of_year - 1).rem_euclid(365 + i64::from(is_leap_year)) + 1);
    while day > days_of_month(month, is_leap_year) {
        day -= days_of_month(month, is_leap_year);
        month += 1;
    }
    (month, day)
}
