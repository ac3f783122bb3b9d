//! Runs of pieces that mean something else than their parts.

use super::token::{Bracket, Command, Piece, Token};
use crate::answer::lex::is_plain_word;

/// Words that open a condition on the answer before them.
const CONDITIONS: [&str; 10] = ["when", "if", "at", "for", "where", "with", "attained", "achieved", "当", "此时"];

pub fn rewrite(pieces: &mut Vec<Piece>) {
    for at in 0..pieces.len() {
        if at >= pieces.len() {
            break;
        }
        let shape: String = pieces[at..].iter().take(10).map(shape).collect();
        let before = at.checked_sub(1).map(|before| &pieces[before]);
        let is_script =
            before.is_some_and(|it| it.is_any("^_/") || matches!(it.token, Token::Command(_) | Token::Function(_)));
        let starts = |patterns: &[&str]| patterns.iter().find(|it| shape.starts_with(**it)).map(|it| it.len());

        if let Some(length) =
            starts(&["0f{0}{0}", "0f00", "0f{0}0", "0f0{0}", "00/0", "0a0/0", "0(0/0)", "0((0)/(0))", "0n"])
        {
            let is_raised = pieces.get(at + length).is_some_and(|next| next.is('^'));
            // In `1, 2 and 1/2` the "and" ends a list.
            let ends_list = shape.starts_with("0a") && before.is_some_and(|it| it.is(','));
            if !is_script && !is_raised && !ends_list {
                join_numerals(pieces, at..at + length, true);
            }
        } else if shape.starts_with("d0/0") {
            // Who writes division in two ways means a fraction by the bare slash.
            join_numerals(pieces, at + 1..at + 4, false);
        } else if let Some(length) = starts(&["<x|", "<x:", "<xev|", "<xev:"]) {
            // `\{x \mid x > 3\}` is the region that its condition gives.
            pieces.drain(at + 1..at + length);
        } else if starts(&["(m0)", "(mx)"]).is_some() {
            pieces.remove(at + 3);
            pieces.remove(at);
        } else if is_times(&pieces[at..], before) {
            pieces[at].token = Token::Sign('*');
        }
    }
}

/// One ASCII character for each piece, so that a run can be matched as a text.
fn shape(piece: &Piece) -> char {
    match &piece.token {
        Token::Numeral(_, Some(0)) => '0',
        Token::Numeral(value, None) if !value.is_integer() && piece.span.len() <= 3 => 'n',
        Token::Letter(_) => 'x',
        Token::Value(_) => 'v',
        Token::Command(Command::Fraction) => 'f',
        Token::Sign(sign @ ('/' | '|' | ':')) => *sign,
        Token::Sign('÷') => 'd',
        Token::Sign('∧') => 'a',
        Token::Sign('∈') => 'e',
        Token::Sign('‖') => 'm',
        Token::Open(Bracket::Round) => '(',
        Token::Close(Bracket::Round) => ')',
        Token::Open(Bracket::Brace) => '{',
        Token::Close(Bracket::Brace) => '}',
        Token::Open(Bracket::Set) => '<',
        _ => '?',
    }
}

/// Makes one numeral of a fraction or of a mixed number, whose fraction must be proper.
fn join_numerals(pieces: &mut Vec<Piece>, range: std::ops::Range<usize>, is_mixed: bool) -> Option<()> {
    let mut numerals = pieces[range.clone()].iter().filter_map(|piece| match &piece.token {
        Token::Numeral(value, _) => Some(value),
        _ => None,
    });
    let whole = if is_mixed { numerals.next()?.clone() } else { 0.into() };
    let fraction = numerals.next()?.checked_div(numerals.next().unwrap_or(&1.into())).ok()?;
    let value = whole.checked_add(&fraction).ok().filter(|_| !is_mixed || fraction < 1.into())?;
    pieces[range.start].span.end = pieces[range.end - 1].span.end;
    pieces[range.start].token = Token::Numeral(value, None);
    pieces.drain(range.start + 1..range.end);
    Some(())
}

/// The x of `3 x 4`.
fn is_times(pieces: &[Piece], before: Option<&Piece>) -> bool {
    matches!(pieces, [x, Piece { token: Token::Numeral(..), .. }, ..] if matches!(x.letter(), Some("x" | "X")))
        && before.is_some_and(Piece::ends_operand)
}

/// The letter of `(B) 12`, `B. 12` or `option B`, in lower case, and the pieces after it.
pub fn choice(pieces: &[Piece]) -> Option<(String, &[Piece])> {
    let label = |piece: &Piece| {
        piece.letter().or(piece.word()).filter(|it| it.len() == 1 && ("A"..="J").contains(it)).map(str::to_lowercase)
    };
    let is_close = |piece: &Piece| piece.token == Token::Close(Bracket::Round);
    let is_lead = |piece: &Piece| matches!(piece.word(), Some("option" | "choice" | "选" | "选项" | "故选"));
    let has_lead = is_lead(pieces.first()?);
    let (letter, rest) = match &pieces[usize::from(has_lead)..] {
        [open, letter, close, rest @ ..] if open.token == Token::Open(Bracket::Round) && is_close(close) => {
            (letter, rest)
        }
        [letter, mark, rest @ ..]
            if is_close(mark)
                || mark.is_any(".:") && rest.first().is_some_and(|it| it.is_spaced && !mark.is_spaced) =>
        {
            (letter, rest)
        }
        [letter] if has_lead => (letter, &[][..]),
        _ => return None,
    };
    let goes_on = rest.first().is_some_and(|next| matches!(next.token, Token::Sign(sign) if sign != '-'));
    let offers_more = rest.iter().enumerate().any(|(at, piece)| {
        label(piece).is_some() && rest.get(at + 1).is_none_or(|next| is_close(next) || next.is_any(".,∨∧"))
    });
    let is_denied = rest.iter().filter_map(Piece::word).any(|word| matches!(word, "wrong" | "incorrect" | "错误"));
    (!goes_on && !offers_more && !is_denied).then_some((label(letter)?, rest))
}

/// The answer without the words that introduce it, as in "the roots are", and without a condition such as "when x = 9".
/// Also says whether there was a condition.
pub fn without_frame(mut pieces: &[Piece]) -> (&[Piece], bool) {
    let is_link = |piece: &Piece| piece.is_any(":=") || matches!(piece.word(), Some("is" | "are"));
    let is_lead = |piece: &Piece| piece.word().is_some_and(is_plain_word) || piece.letter().is_some() || is_link(piece);
    let lead = pieces.iter().take_while(|piece| is_lead(piece)).count();
    if pieces.first().is_some_and(|first| first.word().is_some_and(|word| word.len() > 1))
        && let Some(link) = pieces[..lead].iter().position(is_link)
    {
        pieces = &pieces[link + 1..];
    }
    let opens = |piece: &Piece| piece.word().is_some_and(|word| CONDITIONS.contains(&word));
    let Some(start) = pieces.iter().position(opens).filter(|&start| start > 0) else { return (pieces, false) };
    let condition = &pieces[start..];
    let condition = &condition[condition.iter().take_while(|piece| opens(piece)).count()..];
    // A second case would be a second answer.
    let is_one = condition.iter().any(|piece| piece.is('='))
        && condition.iter().all(|piece| piece.word().is_none_or(|word| word == "时"))
        && condition
            .split(|piece| piece.is_any(",;∧∨"))
            .all(|part| part.first().is_some_and(|it| it.letter().is_some()));
    let end = start - usize::from(pieces[start - 1].is(','));
    if is_one { (&pieces[..end], true) } else { (pieces, false) }
}
