//! Most of a long reply has no bearing on its answer, and need not be cut into tokens.

use super::Text;
use crate::answer::lex::{Cue, Kind};

/// A shorter text is read whole.
const SHORT: usize = 64;
/// The bytes before a mark that may deny it, or offer a rival.
const LEAD: usize = 80;

/// Where reading may start: a little before the first thing that could be a mark, or else at the last line.
pub fn start(source: &str, from: usize) -> usize {
    let text = &source[from..];
    if text.len() < SHORT {
        return from;
    }
    let last_line = || text.trim_end().len().saturating_sub(1);
    let at = text.floor_char_boundary(first_mark(text).map_or_else(last_line, |mark| mark.saturating_sub(LEAD)));
    from + text[..at].rfind('\n').unwrap_or(0)
}

/// The first box, tag, `####`, `A:` or "answer". Any text that looks like the start of one will do.
fn first_mark(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_mark = |at: usize| match &bytes[at..] {
        [b'a' | b'A', b'n' | b'N', b's' | b'S', ..] => at == 0 || !bytes[at - 1].is_ascii_alphabetic(),
        [b'b', b'o', b'x', b'e', b'd' | b'}', ..] | [b'b', b'o', b'x', b'{' | b' ' | b'|', ..] => {
            bytes[..at].ends_with(b"\\")
                || bytes[..at].ends_with(b"f")
                || bytes[..at].ends_with(b"frame")
                || bytes[..at].ends_with(b"_")
        }
        [b'#', b'#', b'#', b'#', ..] | [b'A', b':', ..] => true,
        rest => rest.starts_with("答".as_bytes()),
    };
    (0..bytes.len()).find(|&at| matches!(bytes[at], b'a' | b'A' | b'b' | b'#' | 0xE7) && is_mark(at))
}

impl Text<'_> {
    /// Whether the lines that were read settle the conclusion: their last sentence calculates it, and is no appendix.
    pub(super) fn is_conclusive(&self) -> bool {
        let Some(last) = self.mentions.len().checked_sub(1) else { return false };
        let has_appendix =
            ["**", "<b>", "<strong>", r"bf{", "heck", "erif", "验"].iter().any(|mark| self.source.contains(mark));
        self.is_result(last) && self.start_of_calculation(last) < last && !has_appendix && !self.has_doubt()
    }

    fn has_doubt(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token.kind, Kind::Word(Cue::Or | Cue::Doubt | Cue::Modal)))
    }
}
