//! Words that change the value of the number before them: "2 dozen", "3 tenths", "3 out of 4", "5 below zero".

use mwp_number::parts_named;

use super::{Cue, Kind, Token};

/// Makes one [`Kind::Factor`] of each such phrase.
pub fn join(text: &str, tokens: &mut Vec<Token>) {
    let (mut kept, mut at) = (0_usize, 0);
    while at < tokens.len() {
        let phrase = kept.checked_sub(1).and_then(|last| phrase(text, &tokens[last], &tokens[at..]));
        let length = phrase.map_or(1, |(operation, length)| {
            (tokens[at].kind, tokens[at].span.end) = (Kind::Factor(operation), tokens[at + length - 1].span.end);
            length
        });
        tokens.swap(kept, at);
        (kept, at) = (kept + 1, at + length);
    }
    tokens.truncate(kept);
}

/// The operation that the first of the `rest` make on `number`, and how many of them it takes.
fn phrase(text: &str, number: &Token, rest: &[Token]) -> Option<(String, usize)> {
    let Kind::Number(numeral) = &number.kind else { return None };
    // Bold that ends at the number singles it out, as a box does.
    if !rest.first().is_some_and(|first| matches!(first.kind, Kind::Word(_)) && first.bold == number.bold) {
        return None;
    }
    let word = |at: usize| rest.get(at).map_or("", |token| &text[token.span.clone()]);
    let is = |at: usize, names: &[&str]| names.iter().any(|name| word(at).eq_ignore_ascii_case(name));
    let number_at = |at: usize| match &rest.get(at)?.kind {
        Kind::Number(number) => Some(&number.plain),
        _ => None,
    };

    // 打 is also a verb, as in 100打八折.
    if is(0, &["dozen", "dozens"]) || word(0) == "打" && number_at(1).is_none() && word(1) != "折" {
        return Some(("*12".into(), 1));
    }
    // "3 fourth graders" are three, and "1 fourth grader" is one.
    let is_one_part = numeral.plain == "1" && !rest.get(1).is_some_and(|next| next.kind.is_noun());
    let parts = (word(0).ends_with(['s', 'S']) && word(0).len() > 5 || is_one_part)
        .then(|| parts_named(&word(0).to_lowercase()));
    // "Five quarters" are as often coins.
    if let Some(parts) = parts
        .flatten()
        .filter(|_| !is(0, &["quarter", "quarters"]) || numeral.spelled && matches!(&*numeral.plain, "1" | "3"))
    {
        return Some((format!("/{parts}"), 1));
    }
    let degrees =
        (0..2).take_while(|&at| is(at, &["degree", "degrees", "°", "C", "F", "celsius", "fahrenheit"])).count();
    if is(degrees, &["below"]) && is(degrees + 1, &["zero"]) {
        return Some(("*(-1)".into(), degrees + 2));
    }

    let is_out_of = is(0, &["out"]) && is(1, &["of"]);
    let lead = if is_out_of { 2 } else { is(0, &["in"]).then_some(1)? };
    let is_rate = is(lead, &["every"]);
    let length = lead + usize::from(is_rate) + 1;
    let whole = number_at(length - 1)?;
    let is_year = !is_out_of && whole.parse().is_ok_and(|year: u32| (1900..=2100).contains(&year));
    let is_rank = numeral.spelled && text[number.span.clone()].starts_with(char::is_numeric);
    // "3 out of 4 pupils" counts pupils, so a share must end its clause.
    let is_share = is_rate || is(length, &["chance"]) || rest.get(length).is_none_or(ends_clause);
    (is_share && !is_year && !is_rank).then(|| (format!("/{whole}"), length))
}

fn ends_clause(Token { kind, spaced, .. }: &Token) -> bool {
    kind.ends_sentence()
        || matches!(kind, Kind::Comma | Kind::Open | Kind::Close | Kind::BoxClose)
        // The dollar sign that closes LaTeX.
        || matches!(kind, Kind::Currency(_)) && !spaced
        || matches!(kind, Kind::Equals | Kind::Approximately | Kind::Word(Cue::Or))
}
