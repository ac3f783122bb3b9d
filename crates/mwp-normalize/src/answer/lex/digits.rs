//! Tokens that start with a digit.

use mwp_number::{Clock, Digits, Groups, Language, Numbers, folded::Folded, scan};

use super::{Kind, Numeral, Value, fold};
use crate::Rational;

/// The time that starts at a byte of a text. A glance at what follows the hour spares most numbers the full reading.
pub fn clock_at(text: &str, start: usize) -> Option<(Clock, usize)> {
    let after = text[start..].trim_start_matches(|c: char| {
        c.is_ascii_digit() || c == '.' || !c.is_ascii() && "零一二两三四五六七八九十".contains(c)
    });
    let after = after
        .strip_prefix(':')
        .map(|minutes| Digits::whole(minutes).rest())
        .filter(|rest| rest.trim_start().starts_with('\\'))
        .unwrap_or(after);
    let may_be = match after.trim_start_matches(' ').as_bytes() {
        [b'a' | b'p' | b'A' | b'P', b'.' | b'm' | b'M', ..] | [b'o', b'\'' | b'c', ..] | [b':', ..] => true,
        [b'\\', ..] => return in_latex(text, start, after),
        _ => after.starts_with(['点', '时', '：']),
    };
    may_be.then(|| Clock::at(text, start))?
}

/// `9\text{ a.m.}`
fn in_latex(text: &str, start: usize, after: &str) -> Option<(Clock, usize)> {
    let argument = after.trim_start_matches(' ').strip_prefix(r"\text")?;
    let (words, rest) = argument.split_at(super::argument_length(argument));
    let half = words.trim_matches(['{', '}', ' ']);
    let plain = format!("{} {half}", &text[start..text.len() - after.len()]);
    let (clock, length) = Clock::at(&plain, 0).filter(|_| half.len() <= "a.m.".len())?;
    (length + 1 >= plain.len()).then_some((clock, text.len() - start - rest.len()))
}

/// What stands at the start of `text`, which is a digit, or a point and a digit, and its length in bytes.
pub fn read(text: &str) -> (Kind, usize) {
    if let Some((label, length)) = label(text) {
        let terms: Option<_> = label.split(':').map(|term| Some(term.parse::<Rational>().ok()?.into())).collect();
        let value =
            terms.map_or_else(|| Value::Verbatim(label.clone()), |terms| Value::Ratio(terms, Clock::of_digits(&label)));
        return (Kind::Whole(Box::new(value)), length);
    }
    let whole = Digits::whole(text);
    let groups = match whole.groups(usize::MAX).filter(|groups| groups.separator != "，" || groups.is_padded) {
        Some(groups) if ends_apart(&whole, &groups) => whole.groups(groups.count - 1),
        groups => groups,
    };
    let digits = whole.with_groups(groups).with_decimals().with_period().with_exponent();
    if let Some(number) = with_chinese_parts(text, digits.rest()) {
        return number;
    }
    // The parser works out the value, within its limit on work.
    let (plain, places) = match (digits.period(), digits.plain().split_once('e')) {
        (Some(period), _) => {
            let (start, places) = (digits.plain().trim_end_matches('.'), digits.places().unwrap_or(i32::MAX));
            (format!("({start}+{period}/(10^{}-1)/10^{places})", period.len()), None)
        }
        (_, Some((mantissa, exponent))) => (format!("({mantissa}*10^({exponent}))"), digits.places()),
        _ => (digits.plain().to_owned(), digits.places()),
    };
    (Kind::Number(Numeral { plain, places, spelled: false }), digits.length())
}

/// `2个半`, `15万3`, `1万5千`: digits that Chinese words carry on.
fn with_chinese_parts(text: &str, after: &str) -> Option<(Kind, usize)> {
    (after.starts_with("个半") || after.strip_prefix(['万', '亿']).is_some_and(Digits::start)).then_some(())?;
    let folded = Folded::new(&text[..text.floor_char_boundary(64)]);
    let number = scan(&folded, Language::Chinese, Numbers::Words).into_iter().next()?.into_quantity(&folded);
    let plain = format!("({})", number.value());
    (number.span().start == 0)
        .then(|| (Kind::Number(Numeral { plain, places: None, spelled: false }), number.span().end))
}

/// "3 100/101" is a mixed number, and "12 200-page books" are twelve books.
fn ends_apart(whole: &Digits, groups: &Groups) -> bool {
    groups.separator == " "
        && (groups.rest.starts_with('/') && whole.plain().len() == 1 && groups.count == 1 && !groups.is_padded
            || groups.rest.strip_prefix('-').is_some_and(|word| word.starts_with(char::is_alphabetic)))
}

/// A time, a ratio or a version.
fn label<'t>(text: &'t str) -> Option<(String, usize)> {
    let mut rest = text.trim_start_matches(|c| fold(c).is_ascii_digit());
    let part_after = |text: &'t str| {
        let mut signs = [(":", ':'), (" : ", ':'), ("：", ':'), (".", '.')].into_iter();
        signs.find_map(|(written, sign)| Some((sign, text.strip_prefix(written).filter(|part| Digits::start(part))?)))
    };
    part_after(rest)?;
    let mut label = Digits::whole(text).plain().to_owned();
    while let Some((sign, part)) = part_after(rest) {
        let part = Digits::whole(part);
        label.push(sign);
        label.push_str(part.plain());
        rest = part.rest();
    }
    (label.contains(':') || label.matches('.').count() > 1).then_some((label, text.len() - rest.len()))
}
