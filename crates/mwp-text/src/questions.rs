//! Telling a text's questions apart.

use std::ops::Range;

use itertools::Itertools;
use mwp_number::folded::is_among;

use crate::{Language, Token, request::Words};

const ASKING: &str = "how many|how much|how long|how far|how old|how tall|how high|how wide|how deep|how heavy|how fast|\
    what|which|who|whose|when";
const COMMANDS: &str = "find calculate compute determine work how what which who";
const AUXILIARIES: &str = "is are was were do does did can could will would has have";
/// What may stand before a question's first word.
const LEADS: &str = "( ) . , a b c d e 1 2 3 4 5 6 then also and now next finally please";
/// Asking for help, or for an explanation.
const SMALL_TALK: &str =
    "do you know|you help|you tell|you explain|why|you think|an equation|which operation|what operation";
const CHINESE_ASKING: &str = "多少|几|多长|多远|多重|多高|多大|多久|多深|多宽|谁|哪|什么时|()";
const CHINESE_YES_OR_NO: &str = "够|能|可以|是否|合格|超|来得及|迟到|相等|一样|还是";
/// A question of so few tokens leans on the one before it: "How much more?", 快多少？
const SHORT: usize = 4;

/// For each question the tokens that it is asked with, or nothing if there is at most one.
///
/// A question keeps the facts before it and the remarks at the text's end. It keeps an earlier question only if that
/// states a number, or if it leans on that one.
pub fn apart(text: &str, tokens: &[Token], language: Language) -> Vec<Vec<Token>> {
    let questions = if language == Language::Chinese { chinese(tokens) } else { english(text, tokens) };
    let [_, .., last] = &questions[..] else { return Vec::new() };
    let view = |(index, own): (usize, &Range<usize>)| {
        let is_short =
            tokens[own.clone()].iter().filter(|it| it.text().contains(char::is_alphanumeric)).count() <= SHORT;
        let is_joined = own.start > 0 && !is_among(tokens[own.start - 1].text(), ". ? !");
        let earlier = questions[..index.saturating_sub(usize::from(is_short || is_joined))].iter();
        let others =
            earlier.filter(|&other| tokens[other.clone()].iter().all(|it| it.quantity().is_none())).collect_vec();
        let is_kept = |at: &usize| *at >= last.end || *at < own.end && !others.iter().any(|other| other.contains(at));
        (0..tokens.len()).filter(is_kept).map(|at| tokens[at].clone()).collect()
    };
    questions.iter().enumerate().map(view).collect()
}

/// The last question, or else the last sentence.
pub fn last(text: &str, tokens: &[Token], language: Language) -> Range<usize> {
    let mut questions = if language == Language::Chinese { chinese(tokens) } else { english(text, tokens) };
    let marks = if language == Language::Chinese { ". ? ! , ;" } else { ". ? !" };
    questions.pop().or_else(|| pieces(tokens.len(), |at| is_among(tokens[at].text(), marks)).pop()).unwrap_or_default()
}

/// The runs of tokens that each end where `ends` says.
fn pieces(count: usize, ends: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let cuts = (1..count).filter(|&at| ends(at - 1));
    [0].into_iter().chain(cuts).chain([count]).tuple_windows().map(|(start, end)| start..end).collect()
}

fn english(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let word = |at: usize| tokens.get(at).map_or("", Token::text);
    let ends_sentence = |at: usize| match word(at) {
        "." => {
            let goes_on = text[tokens[at].span().end..].trim_start().starts_with(char::is_lowercase);
            !is_among(word(at.wrapping_sub(1)), "mr mrs ms dr st")
                && (!goes_on || is_among(word(at + 1), LEADS) || is_among(word(at + 1), COMMANDS))
        }
        mark => is_among(mark, "? !"),
    };
    let mut questions = Vec::new();
    for sentence in pieces(tokens.len(), ends_sentence) {
        let words = Words::of(&tokens[sentence.clone()], Language::English);
        let first = sentence.clone().map(word).find(|word| !is_among(word, LEADS)).unwrap_or_default();
        let asks = word(sentence.end - 1) == "?"
            && (words.has(ASKING) || is_among(first, AUXILIARIES) || words.has(", is|, does|, will|, can|, do"));
        let is_talk = words.has(SMALL_TALK) && !words.has("how many|how much");
        if is_talk || !asks && !is_among(first, COMMANDS) {
            continue;
        }
        // "How many are filled, and how many are left?"
        let has_asked = |end: usize| (sentence.start..end).any(|at| is_among(word(at), COMMANDS));
        let seams =
            sentence.clone().filter(|&at| word(at) == "and" && is_among(word(at + 1), "how what") && has_asked(at));
        let cuts = [sentence.start].into_iter().chain(seams).chain([sentence.end]);
        questions.extend(cuts.tuple_windows().map(|(start, end)| start..end));
    }
    questions
}

fn chinese(tokens: &[Token]) -> Vec<Range<usize>> {
    let clauses = pieces(tokens.len(), |at| is_among(tokens[at].text(), ", . ; ? !"));
    let mut questions: Vec<Range<usize>> = Vec::new();
    for clause in clauses.iter().rev() {
        let words = Words::of(&tokens[clause.clone()], Language::Chinese);
        let text = words.text.trim_start_matches(|c: char| !c.is_alphabetic());
        let leads_to_next = questions.last().is_some_and(|next| next.start == clause.end);
        let ends_with_amount = text.contains("多少") || text.chars().rev().take(5).any(|c| c == '几');
        let is_ended = text.ends_with('?') || clause.end == tokens.len();
        let asks = is_ended
            && (words.has(CHINESE_ASKING) || words.has("吗") && words.has(CHINESE_YES_OR_NO) && !words.has("你"))
            || text.starts_with('求') && (is_ended || text.ends_with('.'))
            || words.has("()")
            || leads_to_next && ends_with_amount && !words.has("不知|忘|了几|好几");
        questions.extend(asks.then(|| clause.clone()));
    }
    questions.reverse();
    questions
}
