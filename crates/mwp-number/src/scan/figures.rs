//! Digits among words: which marks belong to a number, fractions, and the digits that are no quantity.

use crate::Rational;

use super::{Found, Step, number_words::MEASURES, over, plus, ratio};
use crate::{
    Digits, Groups, Kind, Language,
    folded::{Folded, is_among, is_han, is_letter},
};

const MAX_GROUPS: usize = 12;

/// Reads what starts at `start`, if it starts with a digit or the like.
pub fn read(text: &Folded, start: usize, language: Language) -> Option<Step> {
    let (first, before) = (text.at(start), text.before(start, 1));
    if first == '(' {
        return bracketed_fraction(text, start).map(Step::Quantity);
    }
    if first == '\\' {
        return latex_fraction(text, start).map(Step::Quantity);
    }
    if let Some(found) = power(text, start).or_else(|| vulgar_fraction(text, start)) {
        return Some(Step::Quantity(found));
    }
    let starts_decimal = text.typed(start) == '.' && !before.is_alphanumeric() && !".)%\"'".contains(before);
    if !text.at(start + usize::from(starts_decimal)).is_ascii_digit() {
        return None;
    }
    if let Some(end) = date_end(text, start, language).or_else(|| label_end(text, start, language)) {
        return Some(Step::Skip(end));
    }
    if let Some(found) = fraction(text, start).filter(|found| !is_division(text, found, language)) {
        return Some(Step::Quantity(found));
    }
    let number = decimal_comma(text, start).or_else(|| decimal(text, start, language))?;
    Some(Step::Quantity(mixed(text, &number, language).or_else(|| whole_hour(text, &number)).unwrap_or(number)))
}

fn integer(text: &Folded, start: usize) -> Option<Rational> {
    Digits::whole(text.rest(start)).value().ok()
}

/// `1,250.50`, `.75`, `1.5e3`.
pub fn decimal(text: &Folded, start: usize, language: Language) -> Option<Found> {
    let end = |digits: &Digits| text.position_of(digits.rest());
    let mut digits = grouped(text, start, language);
    let is_point = match text.typed(end(&digits)) {
        '.' => !is_among(&text.word_after(end(&digits) + 3).0, "am pm"),
        // After a ratio the full-width dot ends a sentence.
        _ => text.before(start, 1) != ':',
    };
    if is_point {
        digits = digits.with_decimals().with_period();
    }
    let longer = digits.clone().with_exponent();
    if longer.places().is_some_and(|places| places.abs() < 100) && !is_letter(text.at(end(&longer))) {
        digits = longer;
    }
    Some(Found::plain(start..end(&digits), digits.value().ok()?))
}

/// `2,5 kg` and `3,50 €`: before any other word they may be a list.
fn decimal_comma(text: &Folded, start: usize) -> Option<Found> {
    let comma = text.digits_end(start);
    let end = text.digits_end(comma + 1);
    let has_unit = text.at(text.skip_spaces(end)) == '€' || is_among(&text.word_after(end).0, "euro euros kg km l");
    let is_decimal = text.typed(comma) == ',' && (1..=2).contains(&(end - comma - 1)) && text.before(start, 1) != ',';
    if !has_unit || !is_decimal {
        return None;
    }
    Some(Found::plain(start..end, text.string(start..end).replace(',', ".").parse().ok()?))
}

/// The digits with their groups of thousands, unless those are better read as a list.
fn grouped<'t>(text: &Folded<'t>, start: usize, language: Language) -> Digits<'t> {
    let first = Digits::whole(text.rest(start));
    let groups = first.groups(MAX_GROUPS).filter(|groups| !is_list(text, start, groups, language));
    first.with_groups(groups)
}

fn is_list(text: &Folded, start: usize, groups: &Groups, language: Language) -> bool {
    let (first_end, end) = (text.digits_end(start), text.position_of(groups.rest));
    let (mark, typed) = (text.at(first_end), text.typed(first_end));
    let earlier_digits = (2..=5).take_while(|&distance| text.before(start, distance).is_ascii_digit()).count();
    let continues = (earlier_digits == 3 || earlier_digits > 0 && mark == ',') && text.typed(start - 1) == typed;
    let goes_on = mark != ' ' && groups.rest.strip_prefix(groups.separator).is_some_and(Digits::start);
    let all_alike = first_end - start == 3;
    let looks_like_list = match groups.separator {
        "，" => all_alike || text.typed(start).is_ascii() && !(is_han(text.before(start, 1)) && text.at(end) == '元'),
        "," => all_alike && groups.count > 1 && language == Language::Chinese,
        " " => all_alike && groups.count > 1 || groups.count == 1 && is_size_of_things(text, end),
        separator => separator == "_",
    };
    goes_on || !groups.is_padded && (groups.has_pairs || looks_like_list || continues)
}

/// Whether the number that ends here sizes what the one before it counts: `3 250-gram bags`, `2 500 ml bottles`.
fn is_size_of_things(text: &Folded, end: usize) -> bool {
    let (unit, unit_end) = text.word_after(end);
    let things = text.word_after(unit_end).0;
    "-/%".contains(text.at(text.skip_spaces(end)))
        || is_among(&unit, MEASURES) && things.ends_with('s') && !is_among(&things, "is was has as less plus")
}

/// `3/8`, `1/4th`.
pub fn fraction(text: &Folded, start: usize) -> Option<Found> {
    let slash = text.digits_end(start);
    let end = text.digits_end(text.eat(slash, "/")?);
    let goes_on = (text.typed(end) == '.' || text.at(end) == '/') && text.at(end + 1).is_ascii_digit();
    let continues = text.before(start, 1) == '/' && text.before(start, 2).is_ascii_digit();
    if slash == start || goes_on || continues {
        return None;
    }
    let below = match text.typed(end) {
        ',' => grouped(text, slash + 1, Language::English),
        _ => Digits::whole(text.rest(slash + 1)),
    };
    let (value, end) = (over(&integer(text, start)?, &below.value().ok()?)?, text.position_of(below.rest()));
    let suffix_end = text.run(end, is_letter);
    let has_suffix = is_among(&text.string(end..suffix_end), "th ths rd rds nd");
    Some(Found::new(start..if has_suffix { suffix_end } else { end }, value, Kind::Fraction))
}

/// Exercises write a division as `120/4=`, and Chinese ones also speak of its quotient.
fn is_division(text: &Folded, fraction: &Found, language: Language) -> bool {
    let is_operator = |c| "+-*/×÷=".contains(c);
    let in_formula = is_operator(text.before(fraction.start, 1)) || is_operator(text.at(fraction.end));
    let (is_whole, is_improper) = (fraction.value.is_integer(), fraction.value > 1.into());
    let by_percent = text.at(fraction.end) == '%';
    if language != Language::Chinese {
        return in_formula && is_whole || by_percent && is_improper;
    }
    let has_quotient = || ["的商", "商=", "商是"].iter().any(|quotient| text.near(fraction.end, quotient));
    is_whole || by_percent || in_formula && is_improper || has_quotient()
}

/// `(2/5)`.
pub fn bracketed_fraction(text: &Folded, start: usize) -> Option<Found> {
    let inner = fraction(text, text.eat(start, "(")?)?;
    Some(Found::new(start..text.eat(inner.end, ")")?, inner.value, Kind::Fraction))
}

/// `\frac{3}{4}`.
fn latex_fraction(text: &Folded, start: usize) -> Option<Found> {
    let top = ["\\frac{", "\\dfrac{", "\\tfrac{"].into_iter().find_map(|command| text.eat(start, command))?;
    let top = top..text.digits_end(top);
    let bottom = text.eat(top.end, "}{").filter(|_| !top.is_empty())?;
    let bottom = bottom..text.digits_end(bottom);
    let end = text.eat(bottom.end, "}")?;
    Some(Found::new(start..end, over(&integer(text, top.start)?, &integer(text, bottom.start)?)?, Kind::Fraction))
}

/// `¾`.
fn vulgar_fraction(text: &Folded, start: usize) -> Option<Found> {
    let (numerator, denominator) = crate::vulgar_fraction(text.at(start))?;
    Some(Found::new(start..start + 1, ratio(numerator, denominator)?, Kind::Fraction))
}

/// `3 1/4`, `2½`, `2(1/4)`, `1-1/2 inches`, `2 and 1/2`.
fn mixed(text: &Folded, whole: &Found, language: Language) -> Option<Found> {
    let any_fraction = |start| fraction(text, start).or_else(|| vulgar_fraction(text, start));
    let before_unit = |part: &Found| !matches!(text.word_after(part.end).0.as_str(), "" | "of" | "is" | "equals");
    let part = vulgar_fraction(text, whole.end)
        .or_else(|| bracketed_fraction(text, whole.end))
        .or_else(|| latex_fraction(text, whole.end))
        .or_else(|| any_fraction(text.eat(whole.end, " ")?))
        .or_else(|| any_fraction(text.eat(whole.end, " and ")?).filter(before_unit))
        .or_else(|| {
            any_fraction(text.eat(whole.end, "-")?).filter(|p| before_unit(p) && language != Language::Chinese)
        })?;
    let is_price = "$£€".contains(text.before(whole.start, 1)) && text.starts(whole.end + 1, "and");
    let is_proper = text.digits_end(whole.start) == whole.end && part.value < 1.into() && !is_price;
    Some(whole.extended(part.end, plus(&whole.value, &part.value).filter(|_| is_proper)?, Kind::Fraction))
}

/// `8:00` is 8. Any other time is its hours and its minutes, as a ratio is its two terms.
fn whole_hour(text: &Folded, hour: &Found) -> Option<Found> {
    let end = text.eat(hour.end, ":00").filter(|&end| !text.at(end).is_ascii_digit())?;
    Some(hour.extended(end, hour.value.clone(), hour.kind))
}

/// The exponent of `5²`, but not of `m²`.
fn power(text: &Folded, start: usize) -> Option<Found> {
    let base = text.before(start, 1);
    if !base.is_ascii_digit() && base != ')' {
        return None;
    }
    let (exponent, _) = crate::superscript(text.rest(start))?;
    Some(Found::plain(start..start + exponent.len(), exponent.parse::<i64>().ok()?.into()))
}

/// The end of `6/14/2021`, `2021-06-14`, `14.6.2021`, or the `6/14` of `On 6/14 she…`.
fn date_end(text: &Folded, start: usize, language: Language) -> Option<usize> {
    let field = |start| {
        let end = text.digits_end(start);
        Some((text.string(start..end).parse::<u32>().ok()?, end - start, end))
    };
    let is_day = |a: u32, b: u32| a.min(b) >= 1 && a.min(b) <= 12 && a.max(b) <= 31;
    let is_year = |year| (1000..2200).contains(&year);
    let (first, _, first_end) = field(start)?;
    let separator = Some(text.at(first_end)).filter(|&c| "/-.".contains(c))?;
    let (second, _, second_end) = field(first_end + 1)?;
    let Some((third, width, end)) = field(second_end + 1).filter(|_| text.at(second_end) == separator) else {
        let next = text.word_after(second_end).0;
        let is_date = separator == '/'
            && is_day(first, second)
            && is_among(&text.word_before(start).0, "on since until dated")
            && (is_among(&next, "he she they we i it the there at") || text.at(second_end) == ',');
        return is_date.then_some(second_end);
    };
    let has_short_year = width == 2 && separator == '/' && language != Language::Chinese;
    let is_date =
        is_year(first) && is_day(second, third) || is_day(first, second) && (is_year(third) || has_short_year);
    (is_date && !"=+*".contains(text.at(end))).then_some(end)
}

/// The end of digits that belong to a unit, a name or an ordinal: `cm^2`, `cm2`, `mp3`, `3D`, `2nd`.
fn label_end(text: &Folded, start: usize, language: Language) -> Option<usize> {
    let end = text.digits_end(start);
    let suffix_end = text.run(end, is_letter);
    let suffix = text.string(end..suffix_end);
    let is_two_or_three = end == start + 1 && "23".contains(text.at(start));
    // Problems do compute with the 12th floor.
    let is_place = is_among(&text.word_after(suffix_end).0, "floor birthday anniversary step rung page from");
    if is_among(&suffix, "st nd rd th") && !is_place || suffix == "d" && is_two_or_three {
        return Some(suffix_end);
    }
    let skip_back = |position| text.run_back(position, |c| c == ' ');
    let mark_end = skip_back(start);
    let raised = ["^", "**", "^-", "^(", "^{"].into_iter().find(|mark| text.ends(mark_end, mark));
    if let Some(mark) = raised {
        let base = text.before(skip_back(mark_end - mark.len()), 1);
        return (is_letter(base) || is_han(base)).then_some(end);
    }
    let prefix_start = text.run_back(start, is_letter);
    let prefix = text.string(prefix_start..start);
    let is_decimal = text.typed(end) == '.' && text.at(end + 1).is_ascii_digit();
    let ends_metres = text.ends(start, "米")
        && (2..=3).any(|distance| text.before(start, distance).is_ascii_digit())
        && ",.;?\0".contains(text.at(end));
    let after_unit = ends_metres || is_among(&prefix, "mm cm dm m km hm in ft yd mi s");
    let is_exponent = is_two_or_three && !is_decimal && suffix.is_empty() && after_unit;
    // `5ft6in`, `3x4`, `Rs500` and the slip `has5` hold quantities, and Chinese needs no space before one.
    let is_free = prefix.is_empty()
        || text.before(prefix_start, 1).is_ascii_digit()
        || is_among(&prefix, "x r rs rm rp rmb usd eur gbp cny inr aud cad php")
        || is_among(&prefix, "and has had have is are was were of for to with by than bought costs")
        || language == Language::Chinese && prefix != "mp";
    (is_exponent || !is_free).then_some(if is_free {
        end
    } else {
        text.run(end, |c| is_letter(c) || c.is_ascii_digit())
    })
}
