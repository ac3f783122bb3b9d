//! Tokens that start with a digit.

use mwp_number::{Digits, Groups};

use super::{Kind, Numeral, fold};

/// What stands at the start of `text`, which is a digit, or a point and a digit, and its length in bytes.
pub fn read(text: &str) -> (Kind, usize) {
    if let Some((label, length)) = label(text) {
        return (Kind::Label(label), length);
    }
    let whole = Digits::whole(text);
    let groups = match whole.groups(usize::MAX).filter(|groups| groups.separator != "，") {
        Some(groups) if ends_apart(&whole, &groups) => whole.groups(groups.count - 1),
        groups => groups,
    };
    let digits = whole.with_groups(groups).with_decimals().with_period().with_exponent();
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

/// "3 100/101" is a mixed number, and "12 200-page books" are twelve books.
fn ends_apart(whole: &Digits, groups: &Groups) -> bool {
    groups.separator == " "
        && (groups.rest.starts_with('/') && whole.plain().len() == 1 && groups.count == 1 && !groups.is_padded
            || groups.rest.strip_prefix('-').is_some_and(|word| word.starts_with(char::is_alphabetic)))
}

/// A time, a ratio or a version. An hour loses its leading zero.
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
    (label.contains(':') || label.matches('.').count() > 1).then(|| {
        let padded = label.starts_with('0') && Digits::start(&label[1..]);
        (label.split_off(usize::from(padded)), text.len() - rest.len())
    })
}
