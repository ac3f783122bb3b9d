//! Cutting the text between the quantities into tokens.

use std::ops::Range;

use mwp_number::{
    Found, Kind, Language, Quantity,
    folded::{Folded, is_among, is_han, is_letter},
};

/// How Chinese is cut. Words in the Latin script stay whole either way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tokens {
    /// Into the words of jieba's dictionary, which is loaded when the first Chinese text is read. That needs the
    /// feature `dictionary`.
    #[default]
    Words,
    /// Into single characters.
    Characters,
}

/// A word, character, mark or quantity.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    text: String,
    span: Range<usize>,
    quantity: Option<usize>,
}

impl Token {
    /// Its text in lower case, ordinary width and, for common characters, simplified Chinese.
    /// A quantity in digits has one spelling: `1250` for `1,250.0`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its bytes in the original text.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Which of the reading's quantities it is, if any.
    pub fn quantity(&self) -> Option<usize> {
        self.quantity
    }
}

pub(super) fn cut(text: &Folded, found: &[Found], language: Language, tokens: Tokens) -> Vec<Token> {
    let use_dictionary = tokens == Tokens::Words && language == Language::Chinese;
    let between = |range| {
        let pieces = pieces(text, range, use_dictionary).into_iter();
        pieces.map(|piece| Token { text: text.string(piece.clone()), span: text.bytes(piece), quantity: None })
    };
    let mut tokens = Vec::new();
    let mut position = 0;
    for (index, found) in found.iter().enumerate() {
        let range = found.token_range();
        tokens.extend(between(position..range.start));
        position = range.end;
        tokens.push(Token { text: found.spelling(text), span: text.bytes(range), quantity: Some(index) });
    }
    tokens.extend(between(position..text.len()));
    tokens
}

/// Puts a `%` after each percentage. It covers no text, since the sign belongs to the quantity.
pub(super) fn with_percent_signs(tokens: Vec<Token>, quantities: &[Quantity]) -> Vec<Token> {
    let signed = tokens.into_iter().flat_map(|token| {
        let is_percent = token.quantity.is_some_and(|index| quantities[index].kind() == Kind::Percent);
        let sign = is_percent.then(|| Token { text: "%".into(), span: token.span.end..token.span.end, quantity: None });
        [Some(token), sign]
    });
    signed.flatten().collect()
}

fn pieces(text: &Folded, range: Range<usize>, use_dictionary: bool) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let mut start = range.start;
    while start < range.end {
        let c = text.at(start);
        let end = if use_dictionary && is_han(c) { text.run(start, is_han) } else { piece_end(text, start) };
        let end = end.min(range.end);
        if use_dictionary && is_han(c) {
            #[cfg(feature = "dictionary")]
            {
                static DICTIONARY: std::sync::LazyLock<jieba_rs::Jieba> =
                    std::sync::LazyLock::new(jieba_rs::Jieba::new);
                let run = text.string(start..end);
                pieces.extend(DICTIONARY.cut(&run, false).iter().map(|word| start + word.start..start + word.end));
            }
        } else if !c.is_whitespace() {
            pieces.push(start..end);
        }
        start = end;
    }
    pieces
}

/// Contractions are cut as in the Penn Treebank (`did n't`, `Tom 's`), which is how MAWPS is published.
fn piece_end(text: &Folded, start: usize) -> usize {
    let word_end = |start| text.run(start, |c| is_letter(c) || c.is_ascii_digit());
    let end = word_end(start);
    if end == start {
        let end = word_end(start + 1);
        let is_clitic = text.at(start) == '\'' && is_among(&text.string(start + 1..end), "s d m re ve ll");
        return if is_clitic { end } else { start + 1 };
    }
    if text.at(end - 1) == 'n' && text.eat(end, "'t") == Some(word_end(end + 1)) {
        return if end - 1 == start { end + 2 } else { end - 1 };
    }
    if text.eat(start, "cannot") == Some(end) { start + 3 } else { end }
}
