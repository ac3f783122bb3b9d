//! Texts that are only a calculation, such as "What is 12 × 7?", need no model.

use mwp_data::{Kind, Language, Quantity, Reader, bind};
use mwp_model::Candidate;
use mwp_normalize::{Expr, Node, Rational};

use crate::{Alternative, Solution, SolveError, style::Style};

/// What may stand before and after the calculation. A phrase comes before those that it begins or ends with.
const OPENINGS: &str = "please|what's|what’s|whats|what is|what does|what do you get for|how much is|calculate|compute|\
    evaluate|simplify|solve for x|solve|work out|find|the value of|the result of|请问|请|用简便方法|计算题|简算|计算|算一算|口算|解方程|求|:|：|,|，";
const CLOSINGS: &str = "?|？|.|．|。|!|=|＝|,|，|()|（）|( )|（ ）|_|please|equals|equal|is what|is|make|for x|多少|几|等于|是|得|\
    的值|的结果";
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
    let lower = text.to_ascii_lowercase();
    let core = trim(&lower);
    let equation = in_symbols(core).or_else(|| in_words(core))?;
    let answer = match equation.evaluate(&[]) {
        Ok(answer) => answer,
        Err(error) => return Some(Err(SolveError::Calculation(error))),
    };
    let quantities = Reader::default().quantities(text).ok()?;
    let operands: Vec<Rational> = quantities.iter().map(|quantity| quantity.written().clone()).collect();
    let numbers =
        equation.nodes().iter().filter_map(|node| if let Node::Number(it) = node { Some(it.clone()) } else { None });
    let constants: Vec<_> = numbers.filter(|number| !operands.contains(number)).collect();
    let bound = bind(&equation, &operands, &constants).ok().map(|binding| binding.template().clone());
    let bound = bound.filter(|template| template.substitute(&operands) == equation);
    let candidate = Candidate::new(bound.unwrap_or(equation), &operands).ok().filter(|it| *it.answer() == answer)?;
    let (best, language) = (Alternative::new(&candidate, &operands, 1.0), Language::of(text));
    Some(Ok(Solution {
        best,
        alternatives: Vec::new(),
        style: Style::Plain,
        unsure: false,
        doubt: None,
        language,
        quantities,
    }))
}

fn trim(mut text: &str) -> &str {
    loop {
        text = text.trim();
        let opened = OPENINGS.split('|').find_map(|opening| text.strip_prefix(opening));
        match opened.or_else(|| CLOSINGS.split('|').find_map(|closing| text.strip_suffix(closing))) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// An expression over numbers, or an equation in one unknown, with something to calculate.
fn in_symbols(text: &str) -> Option<Expr> {
    let expr: Expr = text.parse().ok()?;
    let is_numeric = expr.nodes().iter().all(|node| matches!(node, Node::Number(_) | Node::Op(_)));
    (is_numeric && expr.operator_count() > 0).then_some(expr)
}

/// The same, with numbers or operators in words.
fn in_words(text: &str) -> Option<Expr> {
    let quantities = Reader::default().quantities(text).ok()?;
    let (mut symbols, mut position) = (String::new(), 0);
    let mut previous: Option<&Quantity> = None;
    for quantity in &quantities {
        let gap = &text[position..quantity.span().start];
        let follows_share = previous.is_some_and(|it| matches!(it.kind(), Kind::Percent | Kind::Fraction));
        symbols += &match gap.trim() {
            "x" if previous.is_some() => "*".to_owned(),
            "of" if follows_share && quantities.len() == 2 => "*".to_owned(),
            // Two numbers side by side are no product.
            "" if previous.is_some() => return None,
            gap => spell(gap)?,
        };
        symbols += &format!("({})", Expr::number(quantity.value().clone()));
        (position, previous) = (quantity.span().end, Some(quantity));
    }
    in_symbols(&(symbols + &spell(&text[position..])?))
}

/// The operators and brackets between two numbers, if nothing else stands there.
fn spell(gap: &str) -> Option<String> {
    let symbols = OPERATORS.iter().fold(gap.to_owned(), |gap, (words, symbol)| gap.replace(words, symbol));
    (!symbols.contains(char::is_alphabetic) && !symbols.contains(['.', ',', '，'])).then_some(symbols)
}
