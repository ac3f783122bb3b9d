//! Texts that are only a calculation, such as "What is 12 × 7?", need no model.

use itertools::Itertools;
use mwp_explain::Explanation;
use mwp_normalize::{Expr, Node};
use mwp_number::is_date;
use mwp_text::{Answer, Kind, Language, Numbers, Quantity, Reader, Tokens, bind};

use crate::{Part, Solution, SolveError};

/// What may stand before and after the calculation. A phrase comes before those that it begins or ends with.
const OPENINGS: &str = "please|what's|what’s|whats|what is|what does|what do you get for|how much is|calculate|compute|\
    evaluate|simplify|solve for x|solve|work out|find|the value of|the result of|请问|请|用简便方法|计算题|简算|计算|算一算|口算|解方程|求|:|：|,|，";
const CLOSINGS: &str = "?|？|.|．|。|!|=|＝|,|，|□|_|please|equals|equal|is what|is|make|for x|多少|几|等于|是|得|\
    的值|的结果";
const SIGNS: [char; 9] = ['+', '-', '*', '/', '×', '÷', '−', '＋', '－'];
/// Longer phrases come first.
const OPERATORS: [(&str, &str); 17] = [
    ("to the power of", "^"),
    ("multiplied by", "*"),
    ("divided by", "/"),
    ("take away", "-"),
    ("squared", "^2"),
    ("cubed", "^3"),
    ("minus", "-"),
    ("times", "*"),
    ("plus", "+"),
    ("的平方", "^2"),
    ("乘以", "*"),
    ("除以", "/"),
    ("加上", "+"),
    ("减去", "-"),
    ("加", "+"),
    ("减", "-"),
    ("乘", "*"),
];

/// The solution, if the text is only a calculation.
pub(crate) fn calculate(text: &str) -> Option<Result<Solution, SolveError>> {
    let lower = with_boxes(&text.to_ascii_lowercase());
    let exercise = without_number(lower.trim());
    let core = without_number(trim(exercise));
    let equation = in_symbols(&with_times_signs(core)).or_else(|| in_words(core));
    if (equation.is_some() || core.contains('.'))
        && is_no_calculation(core, core.len() == exercise.trim_end_matches(['.', '。']).len())
    {
        return Some(Err(SolveError::NoQuestion));
    }
    let equation = equation?;
    let answer = match equation.evaluate(&[]) {
        Ok(answer) => answer,
        Err(error) => return Some(Err(SolveError::Calculation(error))),
    };
    let reader = Reader::new(Numbers::Words, Tokens::Characters);
    let reading = reader.read(text).ok()?;
    let operands = reading.operands();
    let numbers =
        equation.nodes().iter().filter_map(|node| if let Node::Number(it) = node { Some(it.clone()) } else { None });
    let constants: Vec<_> = numbers.filter(|number| !operands.contains(number)).collect();
    let bound = bind(&equation, &operands, &constants).ok().map(|binding| binding.template().clone());
    let bound = bound.filter(|template| template.substitute(&operands) == equation);
    let (template, answer) = (bound.unwrap_or(equation), Answer::Number(answer));
    // To a pupil `2/8 + 3/8` adds two fractions, and divides nothing.
    let over_quantities = reader.read(core).ok().and_then(|core| {
        let template: Expr = in_symbols_with(core.text(), |index, _| format!("n{}", index + 1))?.parse().ok()?;
        let is_same =
            template.operator_count() > 0 && template.evaluate(&core.operands()).ok().as_ref() == answer.number();
        is_same.then(|| Explanation::of_calculation(&core, &template, &answer))
    });
    let explanation = over_quantities.unwrap_or_else(|| Explanation::of_calculation(&reading, &template, &answer));
    let part = Part::new(answer, &reading, template, explanation, 1.0);
    Some(Ok(Solution::new(vec![part], Language::of(text), reading.quantities().to_vec())))
}

/// Writes each empty bracket, which a worksheet has for the unknown, as `□`.
fn with_boxes(text: &str) -> String {
    let mut boxed = String::new();
    for c in text.chars() {
        match matches!(c, ')' | '）' | ']').then(|| boxed.trim_end().strip_suffix(['(', '（', '['])).flatten() {
            Some(before) => boxed.replace_range(before.len().., "□"),
            None => boxed.push(c),
        }
    }
    boxed
}

/// Drops the `(2)`, `5.`, `b)`, `q3:` or `①` that numbers an exercise.
fn without_number(text: &str) -> &str {
    if let Some(rest) = text.strip_prefix(|c| matches!(c, '①'..='⒛')) {
        return rest.trim_start();
    }
    let named = ["question", "problem", "exercise", "no.", "q", "#"].iter().find_map(|name| text.strip_prefix(name));
    let bracketed = text.strip_prefix(['(', '（']);
    let inner = named.or(bracketed).unwrap_or(text).trim_start();
    let digits = inner.chars().take_while(|&c| c.is_ascii_digit() || matches!(c, '０'..='９')).count();
    let length = if digits == 0 { usize::from(inner.starts_with(|c| matches!(c, 'a'..='h'))) } else { digits };
    let mut after = inner.chars();
    let (Some(mark), 1..=3) = (after.nth(length), length) else { return text };
    let (is_spaced, rest) = (after.as_str().starts_with(char::is_whitespace), after.as_str().trim_start());
    let is_number = match mark {
        // `(2)(3 + 4)` is a product.
        ')' => is_spaced || bracketed.is_none() || !rest.starts_with(['(', '[']),
        '）' => true,
        '.' | '．' => bracketed.is_none() && (is_spaced || named.is_some() || !rest.starts_with(char::is_numeric)),
        '、' => bracketed.is_none(),
        ':' | '：' => named.is_some(),
        _ => false,
    };
    // `(2) - 5` goes on with the 2, while `(2) -5 + 3` starts with a sign.
    let is_signed = is_spaced && rest.strip_prefix(['-', '−']).is_some_and(|it| it.starts_with(char::is_numeric));
    let is_times =
        rest.strip_prefix('x').is_some_and(|it| it.trim_start().starts_with(|c: char| c.is_numeric() || c == '('));
    let goes_on = rest.is_empty() || is_times || rest.starts_with(SIGNS) || rest.starts_with(['^', '²', '³', '=', '%']);
    let is_operation = OPERATORS.iter().any(|(words, _)| rest.starts_with(words));
    if is_number && (is_signed || !goes_on && !is_operation) { rest } else { text }
}

/// Writes `x` as `×` where it cannot be the unknown: without an equation, or in one that has a blank.
fn with_times_signs(text: &str) -> String {
    let has_unknown = text.contains(['=', '＝']) && !text.contains(['□', '☐', '_', '?', '？']);
    if has_unknown {
        return text.to_owned();
    }
    // A sign after it leaves the x a name, so that `2x + 3` is no calculation.
    let parts = text.split('x').collect_vec();
    if parts[1..].iter().any(|part| part.trim_start().starts_with(SIGNS)) { text.to_owned() } else { parts.join("×") }
}

/// Whether digits between signs are a date, a span of years or a telephone number. `is_bare` says that nothing asks
/// for a value.
fn is_no_calculation(text: &str, is_bare: bool) -> bool {
    let parts = text.trim_start_matches('+').split(['-', '/', '.']).collect_vec();
    if !parts.iter().all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())) {
        return false;
    }
    let lengths = parts.iter().map(|part| part.len()).collect_vec();
    let is_padded = !text.contains('.') && parts.iter().any(|part| part.len() > 1 && part.starts_with('0'));
    let is_dashed = !text.contains(['/', '.']);
    let is_telephone = is_dashed && matches!(lengths[..], [3, 4] | [.., 3, 3 | 4, 4]);
    let is_years =
        is_dashed && lengths == [4, 4] && ("19".."21").contains(&parts[0]) && (parts[0].."21").contains(&parts[1]);
    is_padded || is_date(text) && (is_bare || lengths.last() == Some(&4)) || is_bare && (is_telephone || is_years)
}

fn trim(mut text: &str) -> &str {
    loop {
        text = text.trim();
        let opened = OPENINGS.split('|').find_map(|opening| text.strip_prefix(opening));
        // After an operator, a mark is the blank of `42 = 6 × ?`.
        let is_whole = |rest: &&str| !rest.trim_end().ends_with(SIGNS);
        match opened.or_else(|| CLOSINGS.split('|').find_map(|closing| text.strip_suffix(closing).filter(is_whole))) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// An expression over numbers, or an equation in one unknown, with something to calculate.
fn in_symbols(text: &str) -> Option<Expr> {
    let expr: Expr = text.parse().ok()?;
    let is_numeric = expr.nodes().iter().all(|node| matches!(node, Node::Number(_) | Node::Op(_)));
    (is_numeric && expr.operators().last().is_some_and(|op| !op.is_comparison())).then_some(expr)
}

/// The same, with numbers or operators in words.
fn in_words(text: &str) -> Option<Expr> {
    in_symbols(&in_symbols_with(text, |_, quantity| Expr::number(quantity.value().clone()).to_string())?)
}

/// The text in the parser's spelling, with each quantity as `name` writes it.
fn in_symbols_with(text: &str, name: impl Fn(usize, &Quantity) -> String) -> Option<String> {
    let quantities = Reader::default().quantities(text).ok()?;
    let (mut symbols, mut position) = (String::new(), 0);
    let mut previous: Option<&Quantity> = None;
    for (index, quantity) in quantities.iter().enumerate() {
        let gap = &text[position..quantity.span().start];
        let follows_share = previous.is_some_and(|it| matches!(it.kind(), Kind::Percent | Kind::Fraction));
        symbols += &match gap.trim() {
            "x" if previous.is_some() => "*".to_owned(),
            "of" if follows_share && quantities.len() == 2 => "*".to_owned(),
            // Two numbers side by side are no product.
            "" if previous.is_some() => return None,
            gap => spell(gap)?,
        };
        symbols += &format!("({})", name(index, quantity));
        (position, previous) = (quantity.span().end, Some(quantity));
    }
    Some(symbols + &spell(&text[position..])?)
}

/// The operators and brackets between two numbers, if nothing else stands there.
fn spell(gap: &str) -> Option<String> {
    let symbols = OPERATORS.iter().fold(gap.to_owned(), |gap, (words, symbol)| gap.replace(words, symbol));
    (!symbols.contains(char::is_alphabetic) && !symbols.contains(['.', ',', '，'])).then_some(symbols)
}
