//! One calculation in words and signs.

use mwp_normalize::Op;

/// An operand in its place in a calculation, in brackets if it would otherwise be misread.
fn operand(op: Op, text: &str, is_right: bool) -> String {
    let number = text.split(|c: char| c.is_alphabetic()).next().unwrap_or(text).trim_end();
    let is_fraction = number.contains('/') && matches!(op, Op::Div | Op::DivDown | Op::DivUp | Op::Pow);
    let is_signed = number.starts_with('-') && (is_right || op == Op::Pow);
    if is_fraction || is_signed { format!("({number}){}", &text[number.len()..]) } else { text.to_owned() }
}

fn comparison(order: std::cmp::Ordering) -> &'static str {
    ["<", "=", ">"][(order as isize + 1) as usize]
}

/// The texts of a calculation's numbers.
pub struct Texts {
    pub left: String,
    pub right: String,
    pub result: String,
    pub order: std::cmp::Ordering,
}

/// As the expression parser spells it.
pub fn bare(op: Op, Texts { left, right, result, order }: &Texts) -> String {
    let (a, b) = (operand(op, left, false), operand(op, right, true));
    match op {
        _ if op.is_comparison() => format!("{left} {} {right}: {result}", comparison(*order)),
        Op::DivDown | Op::DivUp => format!("{op}({a} / {b}) = {result}"),
        _ if op.is_call() => format!("{op}({left}, {right}) = {result}"),
        _ => format!("{a} {op} {b} = {result}"),
    }
}

/// A division's whole quotient and what it leaves.
pub struct Division {
    pub quotient: String,
    pub remainder: String,
    /// What the quotient counts, in the singular.
    pub thing: Option<String>,
}

pub fn explained(op: Op, texts: &Texts, division: Option<Division>, is_chinese: bool) -> String {
    let Texts { left, right, result, order } = texts;
    let either = |english: String, chinese: String| if is_chinese { chinese } else { english };
    let signed = |sign: &str| format!("{} {sign} {}", operand(Op::Add, left, false), operand(Op::Add, right, true));
    if let Some(Division { quotient, remainder, thing }) = division {
        let (start, thing) = (format!("{} = {quotient}", signed("÷")), thing.unwrap_or_default());
        let spaced = if thing.is_empty() { thing.clone() } else { format!(" {thing}") };
        let counter = if thing.is_empty() { "份" } else { &thing };
        return match op {
            Op::DivUp => either(
                format!("{start} remainder {remainder}, so one more{spaced}: {result}"),
                format!("{start}……{remainder}，余下的还要1{counter}，所以是{result}"),
            ),
            Op::DivDown => either(
                format!("{start} remainder {remainder}, not enough for another{spaced}: {result}"),
                format!("{start}……{remainder}，余下的不够1{counter}，所以是{result}"),
            ),
            _ => either(format!("{start} remainder {result}"), format!("{start}……{result}")),
        };
    }
    let of_both = |english: &str, chinese: &str| {
        either(
            format!("The {english} of {left} and {right} is {result}"),
            format!("{left}和{right}{chinese}是{result}"),
        )
    };
    match op {
        Op::Add => format!("{} = {result}", signed("+")),
        Op::Sub => format!("{} = {result}", signed("−")),
        Op::Mul => format!("{} = {result}", signed("×")),
        Op::Div => format!("{} = {result}", signed("÷")),
        Op::Gcd => of_both("greatest common factor", "的最大公因数"),
        Op::Lcm => of_both("least common multiple", "的最小公倍数"),
        Op::Min => of_both("smaller", "中较小的"),
        Op::Max => of_both("greater", "中较大的"),
        Op::Root if right == "2" => format!("√{left} = {result}"),
        Op::Round => match right.parse::<i32>().unwrap_or_default() {
            0 => either(
                format!("{left} to the nearest whole number is {result}"),
                format!("{left}四舍五入到个位是{result}"),
            ),
            1 => either(format!("{left} to 1 decimal place is {result}"), format!("{left}保留1位小数是{result}")),
            places @ 2.. => either(
                format!("{left} to {places} decimal places is {result}"),
                format!("{left}保留{places}位小数是{result}"),
            ),
            places => {
                let step = format!("1{}", "0".repeat(places.unsigned_abs().min(64) as usize));
                either(
                    format!("{left} to the nearest {step} is {result}"),
                    format!("{left}四舍五入成{step}的倍数是{result}"),
                )
            }
        },
        _ if op.is_comparison() => {
            let compared = format!("{left} {} {right}", comparison(*order));
            either(format!("{compared}, so {result}"), format!("{compared}，所以{result}"))
        }
        _ => bare(op, texts),
    }
}
