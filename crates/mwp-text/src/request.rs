//! What a question's words say of the answer that it wants.

use mwp_normalize::Rational;

use mwp_number::folded::is_among;

use crate::{Language, Token};

/// Chinese ways to ask for a percentage, which are answered with the share itself.
const ASKS_FOR_SHARE: &str = "百分之几|百分之多少|出勤率是多少|合格率是多少|成活率是多少|发芽率是多少";
/// What comes only whole.
const COUNTED: &str = "people persons students pupils children kids boys girls men women adults friends guests players \
    members workers teachers passengers visitors campers buses busses vans cars trucks boats taxis tables chairs seats teams \
    groups rows trips animals dogs cats birds cows horses tickets books pencils pens marbles stickers stamps coins cards \
    balloons toys shelves tents rooms";
const CHINESE_COUNTED: &str = "人 名 位 辆 只 棵 本 支 枝 台 艘 架 朵 头 匹 间 顶 趟 枚";

/// How a question wants a number written. The value is the same in every style.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A decimal if that is exact, else a fraction.
    #[default]
    Plain,
    /// `1/8`, for "what fraction".
    Fraction,
    /// `25%` for the share 1/4, for 百分之几.
    Percent,
}

impl Style {
    /// The number in this style, as far as that is exact.
    pub fn write(self, number: &Rational) -> String {
        match self {
            Self::Plain => number.to_decimal_or_fraction(),
            Self::Fraction => number.to_string(),
            Self::Percent => {
                let percent = number.checked_mul(&100.into()).ok().and_then(|it| it.to_decimal());
                percent.map_or_else(|| number.to_string(), |it| it + "%")
            }
        }
    }
}

/// Whether a text asks for a percentage in a way that is answered with the share, as 1/4 for 25%. Chinese datasets do
/// that, while English ones answer "what percent" with 25.
pub fn asks_for_share(text: &str) -> bool {
    ASKS_FOR_SHARE.split('|').any(|phrase| text.contains(phrase))
}

/// Tokens in one string, to search for phrases. Words in the Latin script have a space on either side.
pub struct Words {
    pub text: String,
    pub is_chinese: bool,
    /// Where each token starts.
    starts: Vec<usize>,
}

impl Words {
    pub fn of(tokens: &[Token], language: Language) -> Self {
        let is_chinese = language == Language::Chinese;
        let (mut text, mut starts) = (String::new(), Vec::new());
        for token in tokens {
            let is_spaced = !is_chinese || token.text().starts_with(|c: char| c.is_ascii_alphabetic());
            if is_spaced && !text.ends_with(' ') {
                text.push(' ');
            }
            starts.push(text.len());
            text.extend([token.text(), if is_spaced { " " } else { "" }]);
        }
        Self { text, is_chinese, starts }
    }

    /// The token that holds a position of the text.
    pub fn token_at(&self, position: usize) -> usize {
        self.starts.partition_point(|&start| start <= position).saturating_sub(1)
    }

    /// Where a phrase stands. A word in the Latin script must stand whole, though it may be a plural.
    pub fn find<'a>(&'a self, phrase: &'a str) -> impl Iterator<Item = usize> + 'a {
        let is_word = phrase.starts_with(|c: char| c.is_ascii_alphabetic());
        // Most phrases are absent, and `contains` is much the quicker search.
        let matches = self.text.contains(phrase).then(|| self.text.match_indices(phrase));
        matches.into_iter().flatten().map(|(at, _)| at).filter(move |&at| {
            let after = &self.text[at + phrase.len()..];
            !is_word || self.text[..at].ends_with(' ') && [" ", "s ", "es "].iter().any(|end| after.starts_with(end))
        })
    }

    /// Where the first of some phrases, with `|` between them, stands.
    pub fn first(&self, phrases: &str) -> Option<usize> {
        phrases.split('|').find_map(|phrase| self.find(phrase).next())
    }

    pub fn has(&self, phrases: &str) -> bool {
        self.first(phrases).is_some()
    }
}

pub fn style(words: &Words) -> Style {
    if words.has(ASKS_FOR_SHARE) {
        Style::Percent
    } else if words.has("几分之几|what fraction") {
        Style::Fraction
    } else {
        Style::Plain
    }
}

pub fn asks_for_count(words: &Words) -> bool {
    let asked =
        ["how many ", "多少", "几"].iter().filter_map(|asking| Some(words.text.rfind(asking)? + asking.len())).max();
    let Some(asked) = asked.map(|at| &words.text[at..]) else { return false };
    let is_counted = if words.is_chinese {
        CHINESE_COUNTED.split(' ').any(|measure| asked.starts_with(measure))
    } else {
        let noun = asked.split(' ').find(|word| !is_among(word, "more fewer less extra additional other total full"));
        noun.is_some_and(|noun| is_among(noun, COUNTED))
    };
    is_counted && !words.has("average|mean|平均|万")
}

pub fn truths(words: &Words) -> [&'static str; 2] {
    const PAIRS: [[&str; 2]; 5] =
        [["不够", "够"], ["不能", "能"], ["不可以", "可以"], ["不会", "会"], ["没有", "了吗"]];
    let question = words.text.trim_end_matches(['?', '.']).rsplit([',', '.']).next().unwrap_or_default();
    match PAIRS.into_iter().find(|[_, yes]| question.contains(yes)) {
        _ if !words.is_chinese => ["no", "yes"],
        Some([no, "了吗"]) => [no, "是"],
        pair => pair.unwrap_or(["不是", "是"]),
    }
}
