//! A text, as it was read.

use mwp_normalize::Rational;

use crate::{
    Answer, Conversion, Language, Pattern, Quantity, Style, Token, calendar::Calendar, conversions, questions, request,
};

/// A text with its quantities and tokens.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    text: String,
    language: Language,
    quantities: Vec<Quantity>,
    tokens: Vec<Token>,
    is_school: bool,
    conversions: Vec<Conversion>,
    pub(crate) calendar: Calendar,
    pattern: Option<Pattern>,
    style: Style,
    asks_for_count: bool,
    /// Its words for no and yes.
    truths: [&'static str; 2],
    part: usize,
}

impl Reading {
    /// The most answers that one question may ask for.
    pub const MAX_PARTS: usize = 4;

    pub(crate) fn new(
        text: &str,
        language: Language,
        quantities: Vec<Quantity>,
        tokens: Vec<Token>,
        is_school: bool,
    ) -> Self {
        let words = request::Words::of(&tokens, language);
        let style = request::style(&words);
        let numbers: Vec<_> =
            tokens.iter().filter_map(|token| Some(quantities[token.quantity()?].value().clone())).collect();
        Self {
            pattern: is_school.then(|| Pattern::of(&words, &numbers)).flatten(),
            text: text.to_owned(),
            conversions: if is_school { conversions::offered(&words, &tokens, &quantities, style) } else { Vec::new() },
            calendar: Calendar::of(text, &words, &quantities),
            asks_for_count: request::asks_for_count(&words),
            truths: request::truths(&words),
            part: 0,
            language,
            quantities,
            tokens,
            is_school,
            style,
        }
    }

    /// The original text, which all spans refer to.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text's language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The quantities in text order: n1, n2, …
    pub fn quantities(&self) -> &[Quantity] {
        &self.quantities
    }

    /// The [written](Quantity::written) value of each quantity: what a template is evaluated on.
    pub fn operands(&self) -> Vec<Rational> {
        self.quantities.iter().map(|quantity| quantity.written().clone()).collect()
    }

    /// The tokens, of which there is at least one. Each quantity is exactly one token, unless this is one of
    /// [several questions](Reading::questions) and the quantity belongs to another.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The numbers that the text takes for granted. Only [`Numbers::School`](crate::Numbers::School) finds any.
    pub fn conversions(&self) -> &[Conversion] {
        &self.conversions
    }

    /// How the numbers go on, if the text speaks of a pattern and they have one. Only
    /// [`Numbers::School`](crate::Numbers::School) finds it.
    pub fn pattern(&self) -> Option<Pattern> {
        self.pattern
    }

    /// How the question wants a number written.
    pub fn style(&self) -> Style {
        self.style
    }

    /// An answer as the question wants it written: `25%` for 百分之几, 不够 for 够吗.
    pub fn display(&self, answer: &Answer) -> String {
        match answer {
            Answer::Number(number) => self.style.write(number),
            Answer::Truth(truth) => self.truths[usize::from(*truth)].to_owned(),
            other => other.to_string(),
        }
    }

    /// Whether it was read with [`Numbers::School`](crate::Numbers::School).
    pub fn is_school(&self) -> bool {
        self.is_school
    }

    /// Whether the question asks how many there are of something that cannot be cut up, such as people or buses.
    pub fn asks_for_count(&self) -> bool {
        self.asks_for_count
    }

    /// One reading for each question, which has the story's tokens and none of the other questions'. Only
    /// [`Numbers::School`](crate::Numbers::School) finds more than one.
    ///
    /// ```
    /// use mwp_text::{Numbers, Reader, Tokens};
    ///
    /// let text = "44 eggs go into boxes of 6. How many boxes are filled, and how many eggs are left?";
    /// assert_eq!(Reader::new(Numbers::School, Tokens::Words).read(text)?.questions().len(), 2);
    /// # Ok::<(), mwp_text::ReadError>(())
    /// ```
    pub fn questions(&self) -> Vec<Self> {
        let apart = if self.is_school { questions::apart(&self.text, &self.tokens, self.language) } else { Vec::new() };
        if apart.is_empty() {
            return vec![self.clone()];
        }
        apart
            .into_iter()
            .map(|tokens| Self::new(&self.text, self.language, self.quantities.clone(), tokens, true))
            .collect()
    }

    /// Which of its tokens ask the question: the last one, if there are several.
    pub fn question(&self) -> std::ops::Range<usize> {
        questions::last(&self.text, &self.tokens, self.language)
    }

    /// Which of its question's answers is sought, from 0: "Find the area and the perimeter" has two.
    pub fn part(&self) -> usize {
        self.part
    }

    /// The same question, for its next answer.
    pub fn next_part(&self) -> Option<Self> {
        (self.part + 1 < Self::MAX_PARTS).then(|| Self { part: self.part + 1, ..self.clone() })
    }
}
