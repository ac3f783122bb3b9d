//! What a whole text says of its times and dates.

use mwp_number::calendar::{AFTERNOONS, MORNINGS, names_leap_year};

use crate::{Kind, Quantity, request::Words};

/// What a text settles about times and dates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Calendar {
    /// Whether it tells mornings from afternoons.
    pub has_whole_day: bool,
    pub is_leap_year: bool,
}

impl Calendar {
    pub fn of(text: &str, words: &Words, quantities: &[Quantity]) -> Self {
        let of_kind = |kind| quantities.iter().filter(move |quantity| quantity.kind() == kind);
        let has_whole_day = of_kind(Kind::Time).any(|time| {
            let spelling = text[time.span()].to_lowercase().replace('.', "");
            let hour = spelling.split(|c: char| !c.is_ascii_digit()).next().and_then(|it| it.parse::<u32>().ok());
            ["am", "pm", "noon", "midnight"].iter().any(|mark| spelling.ends_with(mark))
                || hour.is_some_and(|hour| hour > 12 || spelling.starts_with('0'))
                || words.has(MORNINGS)
                || words.has(AFTERNOONS)
        });
        Self { has_whole_day, is_leap_year: of_kind(Kind::Date).next().is_some() && names_leap_year(&words.text) }
    }
}
