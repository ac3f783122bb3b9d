//! XML with one element a problem, as ASDiv is published.

use std::convert::Infallible;

use roxmltree::{Document, Node, ParsingOptions};

use super::{
    Cause, Contents, LineCounter, MAX_FILE_BYTES,
    columns::{Columns, header_score},
    lines::Lines,
    record::Record,
};
use crate::ReadOptions;

/// The parser recurses into each element.
const MAX_DEPTH: usize = 64;
const MAX_NODES: u32 = 8_000_000;

/// Whether a first line is markup, and not a heading such as `<Week 1>`.
pub fn starts_like_xml(head: &str) -> bool {
    let head = head.trim();
    let is_tag = !head.contains(' ') || head.contains("=\"") || head.contains("</");
    head.starts_with("<?xml") || (head.starts_with('<') && head.ends_with('>') && is_tag)
}

pub fn read(lines: Lines, options: &ReadOptions) -> Result<Contents, Cause> {
    let text = lines.read_all(MAX_FILE_BYTES)?;
    if is_too_deep(&text) {
        return Err(Cause::syntax("XML", format_args!("elements nest deeper than the limit of {MAX_DEPTH}")));
    }
    // The declaration must come first, and the blank lines above it still count.
    let indent = text.len() - text.trim_start().len();
    let limits = ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(&text[indent..], limits).map_err(|error| Cause::syntax("XML", error))?;

    let options = ReadOptions { no_header: false, ..options.clone() };
    let is_problem = |element: &Node| header_score(&named_values(*element).0, &options) > 0;
    // Its siblings are problems too, so that one without a text is reported.
    let first = document.descendants().filter(Node::is_element).find(is_problem).ok_or(Cause::NoProblems)?;
    let mut counter = LineCounter::default();
    let problems = document.descendants().filter(|node| {
        node.tag_name() == first.tag_name()
            && node.parent().map(|p| p.tag_name()) == first.parent().map(|p| p.tag_name())
    });
    let records: Vec<Record> = problems
        .map(|element| {
            let (names, values) = named_values(element);
            let fields = Columns::find_in_object(&names, &options).map(|columns| {
                let Ok(fields) = columns.fields(|column| Ok::<_, Infallible>(values[column].clone()));
                fields
            });
            Record::new(counter.line_at(&text, indent + element.range().start), fields)
        })
        .collect();
    Ok(Contents::of(records.into_iter().map(Ok)))
}

/// The attributes of an element, and those of its children that hold only text.
fn named_values(element: Node) -> (Vec<String>, Vec<String>) {
    let attributes = element.attributes().map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()));
    let leaves = element.children().filter(|child| child.is_element() && child.first_element_child().is_none());
    let text = |leaf: Node| leaf.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
    attributes.chain(leaves.map(|leaf| (leaf.tag_name().name().to_owned(), text(leaf)))).unzip()
}

fn is_too_deep(text: &str) -> bool {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut depth = 0_usize;
    while depth <= MAX_DEPTH {
        match reader.read_event() {
            Ok(quick_xml::events::Event::Start(_)) => depth += 1,
            Ok(quick_xml::events::Event::End(_)) => depth = depth.saturating_sub(1),
            // The parser proper stops at the same fault, and words it better.
            Ok(quick_xml::events::Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
    true
}
