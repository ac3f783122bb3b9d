//! Most of a long reply has no bearing on its answer, and need not be cut into tokens.

use memchr::{memchr_iter, memchr2_iter, memchr3_iter, memrchr};

use super::Text;
use crate::answer::lex::{Cue, Kind};

/// A shorter text is read whole.
const SHORT: usize = 64;
/// The line before a mark may offer a rival, if the mark stands within this many bytes of it.
const LEAD: usize = 16;
/// No word further than this many bytes before a mark bears on it.
const CLAUSE: usize = 48;

/// Where reading may start: a little before the first thing that could be a mark, or else at the last line.
pub fn start(source: &str, from: usize) -> usize {
    let text = source[from..].trim_end().as_bytes();
    if text.len() < SHORT {
        return from;
    }
    let last_line = memrchr(b'\n', text).unwrap_or(0);
    let line_of = |mark: usize| memrchr(b'\n', &text[..mark.saturating_sub(LEAD)]).unwrap_or(0);
    let clause_of = |mark: usize| memrchr(b' ', &text[..mark.saturating_sub(CLAUSE)]).unwrap_or(0);
    from + first_mark(text).map_or(last_line, |mark| line_of(mark).max(clause_of(mark)))
}

/// The first box, tag, `####` or "answer", each found by a byte that is rare. A false find only costs time.
fn first_mark(text: &[u8]) -> Option<usize> {
    let opens_word = |at: usize| at == 0 || !text[at - 1].is_ascii_alphabetic();
    let is_box = |before: &[u8]| [&b"\\bo"[..], b"fbo", b"framebo", b"of_bo"].iter().any(|it| before.ends_with(it));
    let rare = memchr3_iter(b'x', b'#', "答".as_bytes()[1], text).find(|&at| match text[at] {
        b'x' => is_box(&text[..at]),
        b'#' => text[at..].starts_with(b"####"),
        _ => text[at.saturating_sub(1)..].starts_with("答".as_bytes()),
    });
    // A box outranks the statements before it, unless they are final.
    let is_outranked = |at: usize| {
        rare.is_some_and(|rare| text[rare] == b'x' && rare - at > CLAUSE)
            && !text[at.saturating_sub(24)..at]
                .windows(5)
                .any(|word| word.eq_ignore_ascii_case(b"final") || word.ends_with(b"<ans"))
    };
    let text = &text[..rare.unwrap_or(text.len())];
    let is_answer = |&at: &usize| at >= 3 && text[at - 3..at].eq_ignore_ascii_case(b"ans") && !is_outranked(at);
    let is_short_form = |&at: &usize| at >= 3 && text[at - 3..at].eq_ignore_ascii_case(b"ans") && opens_word(at - 3);
    let answer = memchr2_iter(b'w', b'W', text).find(is_answer);
    [rare, answer, memchr2_iter(b':', b'=', text).find(is_short_form)].into_iter().flatten().min()
}

impl Text<'_> {
    /// Whether the line that was read settles the conclusion, whatever came before it.
    pub(super) fn is_conclusive(&self) -> bool {
        let Some(last) = self.mentions.len().checked_sub(1) else { return false };
        let in_last_sentence = |&index: &usize| self.mentions[index].sentence == self.mentions[last].sentence;
        // A calculation that starts before the line may be unfinished.
        let is_result = |index: usize| self.is_result(index) && self.mentions[index].tokens.start > 2;
        let is_calculated = (0..=last).rev().take_while(in_last_sentence).any(is_result);
        let is_only =
            last == 0 && !self.is_spelled(last) && self.tokens_before(last).iter().any(|it| it.kind.is_noun());
        let doubts =
            |kind: &Kind| matches!(kind, Kind::Word(Cue::Or | Cue::Doubt | Cue::Modal | Cue::Check) | Kind::BoxOpen);
        // Stress may make the line an appendix, and a text may have given up before it.
        let may_be_outranked = || {
            memchr_iter(b'*', self.source.as_bytes()).any(|at| self.source[at..].starts_with("**"))
                || ["<b>", "<strong>", "bf{", "heck", "erif", "验", "determine", "solve", "information"]
                    .iter()
                    .any(|mark| self.source.contains(mark))
        };
        (is_calculated || is_only) && !self.tokens.iter().any(|token| doubts(&token.kind)) && !may_be_outranked()
    }
}
