//! Text as a teacher lays it out: a title, then problems that are numbered or set apart, and wrap over lines.

use std::iter;

use itertools::Itertools;

use super::{
    Cause, Contents,
    lines::{Line, Lines, MAX_ROW_BYTES},
    record::{Fields, Record, too_long, without_control_codes},
};
use crate::{Language, Reader};

const QUESTION_MARKS: [char; 2] = ['?', '？'];
const NAMES: [&str; 9] = ["problem", "question", "exercise", "q", "no.", "#", "例题", "例", "第"];

/// A problem's number, and what stands before and after it, such as `(` and `)`.
#[derive(Clone, PartialEq)]
struct Numbering {
    number: usize,
    style: (String, char),
}

/// The `3.`, `(3)`, `3、` or `Problem 3:` that starts a line, and the rest of the line.
fn numbered(line: &str) -> Option<(Numbering, &str)> {
    let line = line.trim_start();
    let start = line.find(|c: char| digit(c).is_some())?;
    let name = line[..start].trim_matches([' ', '*']).to_lowercase();
    let end = start + line[start..].find(|c: char| digit(c).is_none())?;
    let mut after = line[end..].trim_start_matches('题').chars();
    let (mark, rest) = (after.next()?, after.as_str().trim_start_matches('*'));
    let is_named = NAMES.contains(&name.as_str());
    let is_marked = match name.as_str() {
        "" => ".．、)）".contains(mark),
        "(" | "（" => ")）".contains(mark),
        _ => is_named && ".．、)）:：".contains(mark),
    };
    // `3.5 kg` and `1、3和5` go on with a number, and `(2) + 3` with a calculation.
    let goes_on = rest.starts_with(|c: char| c.is_ascii_digit()) && ".．".contains(mark)
        || rest.trim_start().starts_with(['+', '×', '÷', '*', '/', '=']);
    let digits = line[start..end].chars().filter_map(digit).collect_vec();
    (is_marked && !goes_on && digits.len() <= 4).then(|| {
        let number = digits.iter().fold(0, |number, digit| 10 * number + digit);
        (Numbering { number, style: (name, if mark == '．' { '.' } else { mark }) }, rest.trim())
    })
}

fn digit(c: char) -> Option<usize> {
    ['0', '０'].into_iter().find_map(|zero| (c as usize).checked_sub(zero as usize).filter(|&value| value < 10))
}

fn asks(text: &str) -> bool {
    text.contains(QUESTION_MARKS)
}

fn has_numbers_to_work_with(text: &str) -> bool {
    Reader::default().quantities(text).is_ok_and(|found| found.len() > 1)
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches([' ', '_', '"', '”']).ends_with(['.', '。', '．', '!', '！', '?', '？'])
}

/// Whether the text stops in the middle of a sentence, where a title would not.
fn breaks_off(text: &str) -> bool {
    !ends_sentence(text) && text.ends_with(|c: char| c.is_lowercase() || matches!(c, ',' | '，')) && !is_heading(text)
}

/// How a worksheet sets its problems apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Numbered,
    Paragraphs,
}

/// The kind of worksheet that these first lines are of, unless they are a list with a problem on each line.
pub fn detect(head: &str) -> Option<Kind> {
    let head = without_control_codes(head);
    let lines = head.lines().map(str::trim).collect_vec();
    let numbers = lines.iter().enumerate().filter_map(|(at, line)| Some((at, numbered(line)?))).collect_vec();
    let is_numbered = numbers.first().is_some_and(|(at, (first, rest))| {
        let has_second = numbers.iter().any(|(_, (it, _))| it.number == first.number + 1 && it.style == first.style);
        let stands_out = at.checked_sub(1).is_none_or(|above| lines[above].is_empty());
        // A numbered row of a table has more cells than the number and the text.
        (has_second || stands_out) && !rest.contains('\t')
    });
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| lines.iter().any(|it| asks(it))).collect_vec();
    let wraps = |lines: &&[&str]| lines.iter().rev().skip(1).all(|line| !asks(line));
    let is_wrapped = |lines: &&[&str]| lines.iter().rev().skip(1).any(|line| !ends_sentence(line));
    let has_paragraphs = paragraphs.len() > 1 && paragraphs.iter().all(wraps) && paragraphs.iter().any(is_wrapped);
    if is_numbered { Some(Kind::Numbered) } else { has_paragraphs.then_some(Kind::Paragraphs) }
}

pub fn read(lines: Lines, kind: Kind) -> Contents {
    let mut sheet = Sheet { lines, kind, open: None, last: None, after_gap: true };
    Contents::of(iter::from_fn(move || sheet.next().transpose()))
}

/// Lines that belong together.
struct Block {
    line: usize,
    number: Option<usize>,
    /// Nothing once it is past the limit.
    text: Option<String>,
    has_question: bool,
    /// Whether it stands above the first numbered problem, where a title and instructions do.
    is_preamble: bool,
}

impl Block {
    fn push(&mut self, line: Option<&str>) {
        self.has_question |= line.is_some_and(asks);
        self.text = self.text.take().zip(line).filter(|(text, line)| text.len() + line.len() < MAX_ROW_BYTES).map(
            |(mut text, line)| {
                // Chinese wraps anywhere, and has no spaces.
                let is_chinese = |c: Option<char>| c.is_some_and(|c| c >= '\u{2E80}');
                if !text.is_empty() && !is_chinese(text.chars().next_back()) && !is_chinese(line.chars().next()) {
                    text.push(' ');
                }
                text + line
            },
        );
    }

    /// Titles, headings and instructions are no problems.
    fn into_record(self) -> Option<Record> {
        let Some(text) = self.text else { return Some(Record::new(self.line, Err(too_long()))) };
        let is_problem = match self.number {
            Some(_) => true,
            None if self.is_preamble => text.ends_with(QUESTION_MARKS) && has_numbers_to_work_with(&text),
            None => {
                self.has_question
                    || (ends_sentence(&text) || text.contains(['+', '×', '÷', '='])) && has_numbers_to_work_with(&text)
            }
        };
        let id = self.number.map(|number| number.to_string()).unwrap_or_default();
        is_problem.then(|| Record::new(self.line, Ok(Fields { id, ..Fields::of_text(text) })))
    }
}

struct Sheet {
    lines: Lines,
    kind: Kind,
    open: Option<Block>,
    /// The numbering of the last problem that had one.
    last: Option<Numbering>,
    after_gap: bool,
}

impl Sheet {
    fn next(&mut self) -> Result<Option<Record>, Cause> {
        while let Some(line) = self.lines.next()? {
            if let Some(record) = self.feed(&line).and_then(Block::into_record) {
                return Ok(Some(record));
            }
        }
        Ok(self.open.take().and_then(Block::into_record))
    }

    /// Returns the block that this line ends, if any.
    fn feed(&mut self, line: &Line) -> Option<Block> {
        let text = line.text.as_deref().map(without_control_codes);
        let text = text.as_deref();
        if text.is_some_and(is_spacing) {
            self.after_gap = true;
            return None;
        }
        let start = text.and_then(numbered).filter(|(numbering, _)| self.starts_problem(numbering));
        let mut ended = None;
        if start.is_some() || !self.goes_on(text.unwrap_or_default()) {
            let number = start.as_ref().map(|(numbering, _)| numbering.number);
            ended = self.open.replace(Block {
                line: line.number,
                number,
                text: Some(String::new()),
                has_question: false,
                is_preamble: self.kind == Kind::Numbered && self.last.is_none(),
            });
        }
        self.open.as_mut()?.push(start.as_ref().map(|(_, rest)| *rest).or(text));
        self.last = start.map(|(numbering, _)| numbering).or(self.last.take());
        self.after_gap = false;
        ended
    }

    /// Parts such as `(1)` have a style of their own, and a wrapped sentence may end on a number.
    fn starts_problem(&self, numbering: &Numbering) -> bool {
        let is_at_rest =
            self.after_gap || self.open.as_ref().and_then(|it| it.text.as_deref()).is_none_or(ends_sentence);
        let Some(last) = &self.last else {
            return numbering.number == 1
                || is_at_rest
                || self.open.as_ref().and_then(|it| it.text.as_deref()).is_some_and(|text| !breaks_off(text));
        };
        let is_outside = self.open.as_ref().is_none_or(|block| block.number.is_none());
        is_outside || numbering.style == last.style && (numbering.number == last.number + 1 || is_at_rest)
    }

    /// Whether a line without a number of its own belongs to the open block.
    fn goes_on(&self, line: &str) -> bool {
        let Some(block) = &self.open else { return false };
        let is_part = numbered(line).is_some()
            || matches!(line.trim_start_matches('(').as_bytes(), [b'a'..=b'h', b')' | b'.', ..]);
        if self.after_gap {
            // A sheet may be double-spaced.
            block.number.is_some() && (is_part || !block.has_question && (asks(line) || !is_heading(line)))
        } else {
            // After a question, a line with a story and a question of its own is another problem.
            let stands_alone = || asks(line) && has_numbers_to_work_with(line);
            let has_asked = block.text.as_ref().is_some_and(|text| text.ends_with(QUESTION_MARKS));
            is_part || !(block.has_question && is_heading(line) || has_asked && stands_alone())
        }
    }
}

/// A blank line, a rule, or one to write on, such as `Name: ____` or `答：`.
fn is_spacing(line: &str) -> bool {
    let is_form =
        line.ends_with([':', '：']) && line.chars().count() <= 10 || line.contains("___") && line.contains([':', '：']);
    !line.contains(char::is_alphanumeric) || is_form && !line.contains(char::is_numeric) && !asks(line)
}

/// A short line that is no sentence, such as `Part B`, `Page 2` or `二、应用题`.
fn is_heading(line: &str) -> bool {
    let is_short = if Language::of(line) == Language::Chinese {
        line.chars().count() <= 10
    } else {
        line.split_whitespace().count() <= 4
    };
    let starts_anew = !line.starts_with(|c: char| c.is_lowercase() || c.is_numeric() || "(（".contains(c));
    is_short && starts_anew && !ends_sentence(line) && !line.ends_with([',', '，'])
}
