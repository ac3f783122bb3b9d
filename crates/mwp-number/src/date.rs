//! Dates, which look like subtractions and divisions.

use crate::calendar::MONTHS;

/// Whether a text is spelt as a date: `2-Jan`, `Jan-02`, `1月2日`, `2024-01-02` or `1/2/2024`, with or without a time.
///
/// ```
/// assert!(mwp_number::is_date("12/29/2026") && !mwp_number::is_date("60/5/12"));
/// ```
pub fn is_date(text: &str) -> bool {
    let lower = text.trim().to_lowercase();
    let (day, time) = lower.split_once([' ', 't']).unwrap_or((&lower, ":"));
    let numeric = time.contains(':') && ['-', '/', '.'].into_iter().any(|separator| is_numeric_date(day, separator));
    let named =
        lower.split(['-', ' ', '.']).any(|part| MONTHS.iter().any(|month| month[..3].eq_ignore_ascii_case(part)));
    numeric || named || (lower.contains('月') && lower.ends_with('日'))
}

fn is_numeric_date(text: &str, separator: char) -> bool {
    let [first, middle, last] = text.split(separator).collect::<Vec<_>>()[..] else { return false };
    if !text.chars().all(|c| c.is_ascii_digit() || c == separator) {
        return false;
    }
    let up_to = |part: &str, most: u8| part.len() <= 2 && part.parse().is_ok_and(|n| (1..=most).contains(&n));
    let is_day = |a, b| up_to(a, 12) && up_to(b, 31) || up_to(a, 31) && up_to(b, 12);
    let is_year = |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    is_year(first) && is_day(middle, last)
        || is_day(first, middle) && (is_year(last) || separator != '-' && last.len() == 2)
}
