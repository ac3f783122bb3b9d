//! Worked solutions in MATH's style, whose answer stands in `\boxed{}`.

use itertools::Itertools;

/// What LaTeX has that changes no value, and its plain spelling. A command comes before those that it begins with.
const SPELLINGS: [(&str, &str); 19] = [
    (r"\dfrac", r"\frac"),
    (r"\tfrac", r"\frac"),
    (r"^{\circ}", "°"),
    (r"^\circ", "°"),
    (r"\textbf", r"\text"),
    (r"\mathrm", r"\text"),
    (r"\mbox", r"\text"),
    (r"\left", ""),
    (r"\right", ""),
    (r"\times", "*"),
    (r"\cdot", "*"),
    (r",\!", ","),
    (r"\!", ""),
    (r"\,", " "),
    (r"\ ", " "),
    ("~", " "),
    ("{,}", ","),
    (r"\%", "%"),
    (r"\$", "$"),
];

/// The boxed answer in plain text, if the solution has a box.
pub fn answer(solution: &str) -> Option<Result<String, String>> {
    let mut boxes = solution
        .split(r"\boxed")
        .skip(1)
        .map(|rest| rest.trim_start().starts_with('{').then(|| plain(group(rest)?.0))?);
    match boxes.all_equal_value() {
        Ok(only) => Some(only.ok_or_else(|| "its box holds no plain number".to_owned())),
        Err(Some(_)) => Some(Err("it boxes different answers".to_owned())),
        Err(None) => None,
    }
}

/// A number with its unit. A letter outside `\text` is a variable, and leaves no number.
fn plain(latex: &str) -> Option<String> {
    let latex = SPELLINGS.iter().fold(latex.to_owned(), |text, (from, to)| text.replace(from, to));
    let (number, unit) = match latex.split_once(r"\text") {
        Some((number, rest)) => (number, group(rest).filter(|(_, after)| !after.contains(r"\text"))?),
        None => (&latex[..], ("", "")),
    };
    let number = match number.split_once(r"\frac") {
        Some((whole, rest)) => {
            let (above, rest) = group(rest)?;
            let (below, rest) = group(rest)?;
            format!("{}(({above})/({below})){rest}", whole.trim_end())
        }
        None => number.to_owned(),
    };
    let is_plain = !number.contains(|c: char| c.is_ascii_alphabetic() || "\\{}".contains(c));
    let is_last = matches!(unit.1.trim(), "" | "^2" | "^3" | "^{2}" | "^{3}" | ".");
    (is_plain && is_last).then(|| format!("{} {}", number.trim(), unit.0.trim()).trim().to_owned())
}

/// A command's argument, in braces or of one digit, and what follows it.
fn group(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    if !text.starts_with('{') {
        return text.starts_with(|c: char| c.is_ascii_digit()).then(|| text.split_at(1));
    }
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some((&text[1..end], &text[end + 1..]))
}
