//! Digits that number an exercise or a class, and count nothing.

use crate::folded::{Folded, is_among, is_han, is_letter};

/// The end of the `12.`, `(3)`, `Problem 4:` or `例2：` that a worksheet puts before a problem.
pub fn heading_end(text: &Folded) -> Option<usize> {
    let start = text.run(0, char::is_whitespace);
    let (word, word_end) = text.word_after(start);
    let is_named = is_among(&word, "problem question exercise example task no q");
    let name_end = if is_named {
        Some(text.run(word_end, |c| " .#".contains(c)))
    } else {
        ["例题", "例", "练习", "问题", "#", "("].into_iter().find_map(|name| text.eat(start, name))
    };
    let from = name_end.unwrap_or(start);
    let end = text.digits_end(from);
    let marks = if name_end.is_some() { ".)、:" } else { ".)、" };
    let first = text.run(end + 1, char::is_whitespace);
    // `1、3和5` and `(2) + 3` go on with a number, and `2.x` with no sentence.
    let starts_sentence = is_han(text.at(first)) || first > end + 1 && is_letter(text.at(first));
    let starts_count = first > end + 1 && text.at(end) != '、' && text.at(first).is_ascii_digit();
    let is_heading = (1..=3).contains(&(end - from)) && marks.contains(text.at(end));
    (is_heading && (starts_sentence || starts_count || text.typed(first).is_uppercase())).then_some(end + 1)
}

/// The end of the `(2)` in `六(2)班`.
pub fn class_end(text: &Folded, start: usize) -> Option<usize> {
    let end = text.digits_end(text.eat(start, "(")?);
    text.eat(end, ")班")
}

/// The end of the `(2)` before one of several questions.
pub fn item_end(text: &Folded, start: usize) -> Option<usize> {
    let is_item = text.at(start) == '(' && ('1'..='6').contains(&text.at(start + 1)) && text.at(start + 2) == ')';
    (is_item && ".?!:;,\n".contains(text.before(text.run_back(start, |c| c == ' '), 1))).then_some(start + 3)
}
