//! Solutions that datasets publish as programs. They are parsed, and never run.

use std::collections::HashMap;

use itertools::Itertools;
use mwp_normalize::{Expr, Node, Op};

/// A variable that is used twice doubles the text.
const MAX_BYTES: usize = 2_000;

/// What a Python function returns, if its body is a straight line of assignments.
pub fn python(reply: &str) -> Option<Expr> {
    let body = reply.split_once("def ")?.1.split_once('\n')?.1.split("\"\"\"").step_by(2).join("");
    let mut known: HashMap<&str, String> = HashMap::new();
    for line in body.lines().filter_map(|line| line.split('#').next()).map(str::trim) {
        if let Some(result) = line.strip_prefix("return ") {
            return expanded(result, &known)?.parse().ok();
        }
        if line.is_empty() || line.starts_with("import ") {
            continue;
        }
        let (target, value) = line.split_once('=')?;
        let name = target.trim_end_matches(['+', '-', '*', '/']).trim_end();
        let value = match target[name.len()..].trim() {
            "" => expanded(value, &known)?,
            sign => format!("({} {sign} {})", known.get(name)?, expanded(value, &known)?),
        };
        if !name.chars().all(is_in_name) || value.len() > MAX_BYTES {
            return None;
        }
        known.insert(name, value);
    }
    None
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

/// A Python expression over numbers, in brackets and in our spelling.
fn expanded(code: &str, known: &HashMap<&str, String>) -> Option<String> {
    if let [left, sign @ ("//" | "%"), right] = code.split_whitespace().collect_vec()[..] {
        let (left, right) = (expanded(left, known)?, expanded(right, known)?);
        return Some(if sign == "%" { format!("mod({left}, {right})") } else { format!("floor({left} / {right})") });
    }
    let mut text = String::from("(");
    for (is_name, run) in &code.chars().chunk_by(|&c| is_in_name(c)) {
        let run: String = run.collect();
        text += match run.trim_start_matches("math.") {
            "float" => "",
            "int" => "floor",
            name @ ("ceil" | "floor" | "min" | "max" | "sqrt") => name,
            name if is_name && !name.starts_with(|c: char| c.is_ascii_digit()) => known.get(name)?,
            signs if signs.contains("//") || signs.contains(['%', '[', '=']) => return None,
            other => other,
        };
    }
    Some(text + ")")
}

/// DMath's postfix code, if it has only arithmetic.
pub fn postfix(code: &str) -> Option<Expr> {
    const OPERATORS: [(&str, Op); 9] = [
        ("[OP_ADD]", Op::Add),
        ("[OP_SUB]", Op::Sub),
        ("[OP_MUL]", Op::Mul),
        ("[OP_DIV]", Op::Div),
        ("[OP_POW]", Op::Pow),
        ("[OP_FDIV]", Op::DivDown),
        ("[OP_MOD]", Op::Rem),
        ("[OP_GCD]", Op::Gcd),
        ("[OP_LCM]", Op::Lcm),
    ];
    let node = |token: &str| match OPERATORS.iter().find(|(name, _)| *name == token) {
        Some(&(_, op)) => Some(Node::Op(op)),
        None => token.parse().ok().map(Node::Number),
    };
    Expr::from_postfix(code.split_whitespace().map(node).collect::<Option<Vec<_>>>()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_straight_line_of_assignments_is_an_expression_and_a_loop_is_none() {
        let function = |body: &str| python(&format!("def f() -> int:\n    \"\"\"\n    x = 9\n    \"\"\"\n{body}\n"));
        let body = "a = 17  # pens\na -= 2\nboxes = a // 4\nresult = float(boxes * 3)\nreturn result";
        assert_eq!(function(body).unwrap().to_string(), "floor((17 - 2) / 4) * 3");
        assert_eq!(function("a = 1\nfor i in range(3):\n    a = a * 2\nreturn a"), None);
    }
}
