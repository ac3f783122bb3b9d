//! Expressions from arguments and from standard input, with their faults underlined.

use std::{
    io::{self, BufRead, Read},
    ops::Range,
};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use mwp_normalize::{Expr, Notation, ParseError};
use serde_json::json;

use crate::{
    outcome::{Failure, Outcome},
    output,
};

/// The characters shown on either side of a fault, and of the fault itself.
const CONTEXT: usize = 40;

/// A result as a line of text and as JSON.
pub struct Report {
    pub text: String,
    pub json: serde_json::Value,
}

/// The value parser of an argument that may begin with a minus sign, and so would swallow a misspelt flag.
pub fn argument(text: &str) -> Result<String, &'static str> {
    match text.strip_prefix("--") {
        Some(name) if name.chars().take_while(char::is_ascii_alphabetic).count() > 1 => Err("there is no such flag"),
        _ => Ok(text.to_owned()),
    }
}

/// Prints a report on the argument, or on each line of standard input if there is none or it is `-`.
/// A bad line keeps its place in the output.
pub fn report_each(
    argument: Option<String>,
    notation: Notation,
    as_json: bool,
    report: impl Fn(&Expr) -> Result<Report, Failure>,
) -> Result<Outcome, Failure> {
    let answer = |text: &str, line: Option<usize>| -> io::Result<Outcome> {
        match Expr::parse(text, notation).map_err(Failure::from).and_then(|expr| report(&expr)) {
            Ok(report) if as_json => output::json(&report.json)?,
            Ok(report) => output::line(report.text)?,
            Err(failure) => {
                complain(text, line.map(|number| format!("line {number}")).as_deref(), &failure);
                if as_json {
                    output::json(&json!({ "error": mwp_api::describe(text, &failure) }))?;
                } else if line.is_some() {
                    output::line("")?;
                }
                return Ok(Outcome::BadInput);
            }
        }
        Ok(Outcome::Yes)
    };
    if let Some(text) = argument.filter(|text| text != "-") {
        return Ok(answer(&text, None)?);
    }
    let mut outcome = Outcome::Yes;
    for (line, number) in std::iter::from_fn(|| next_line().transpose()).zip(1..) {
        if answer(&line?, Some(number))? == Outcome::BadInput {
            outcome = Outcome::BadInput;
        }
    }
    Ok(outcome)
}

/// The next line of standard input. Of a line past the parser's limit, just enough is kept for it to be refused.
pub fn next_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(Expr::MAX_TEXT_BYTES as u64 + 2).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_some() {
        line.pop_if(|last| *last == b'\r');
    } else if line.len() > Expr::MAX_TEXT_BYTES {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
}

/// Says on standard error what is wrong with a text, which is at some `place` if there are several.
pub fn complain(text: &str, place: Option<&str>, failure: &Failure) {
    let title = place.map_or_else(|| failure.to_string(), |place| format!("{place}: {failure}"));
    match span(failure).filter(|_| !text.trim().is_empty()) {
        Some(span) => output::note(underline(&title, text, span)),
        None => output::note(format_args!("error: {title}")),
    }
}

fn span(failure: &Failure) -> Option<Range<usize>> {
    failure.downcast_ref().map(ParseError::span)
}

fn underline(title: &str, text: &str, span: Range<usize>) -> String {
    let start = text[..span.start].char_indices().nth_back(CONTEXT).map_or(0, |(at, _)| at);
    let before = format!("{}{}", if start > 0 { "…" } else { "" }, &text[start..span.start]);
    let [before, fault, after] = [printable(&before), clip(&text[span.clone()]), clip(&text[span.end..])];
    let annotation = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
    let snippet = Snippet::source(before + &fault + &after).annotation(annotation);
    Renderer::plain().render(&[Level::ERROR.primary_title(title).element(snippet)])
}

fn clip(text: &str) -> String {
    text.char_indices().nth(CONTEXT).map_or_else(|| printable(text), |(end, _)| printable(&text[..end]) + "…")
}

/// Control characters would act on the terminal.
fn printable(text: &str) -> String {
    let shown = |c: char| {
        if c.is_whitespace() {
            ' '
        } else if c.is_control() {
            char::REPLACEMENT_CHARACTER
        } else {
            c
        }
    };
    text.chars().map(shown).collect()
}
