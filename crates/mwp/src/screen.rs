//! A model answers anything that holds numbers. These checks notice texts and answers that make no sense.

use std::fmt;

use mwp_data::{Language, Reading, Token};

/// What a doubted answer's confidence is multiplied by.
pub(crate) const TRUST: f64 = 0.2;

/// Common in English problems.
const ENGLISH: &str = "the of and to how many much what which does did have had with from each every there they she his \
    her their it its you your my if then than that this these those are were be been would should can could find total \
    more less left all altogether together now some per at by cost costs number sum is for has";
/// Those of them that other languages have too.
const SHARED: &str = "is of had has to my at by for her total per be";
/// After "how", these ask for a manner, not an amount.
const MANNERS: &str = "are is am was were do does did can could should would will to about come 's";
const REQUESTS: &str = "? what which find calculate compute determine work give tell evaluate estimate count express \
    convert figure solve write state _ =";
/// What a request must name to be a request for a number.
const AMOUNTS: &str = "age altitude amount angle answer area average balance base bill breadth budget capacity change charge \
    circumference cost count decrease depth diameter difference discount distance duration earning earnings elevation fare \
    fee fraction gain height income increase interest length loss mark mass mean measure money number part pay payment \
    percent percentage perimeter population portion price probability product profit proportion quantity quotient radius rate \
    ratio remainder rent result revenue salary savings score share side size speed sum tax temperature time tip total value \
    volume wage weight width cent left remain altogether spend spent owe earn integer dividend divisor addend factor \
    allowance goal year x";
const CHINESE_REQUESTS: &str =
    "多少|几|求|计算|化简|哪年|哪一年|=|＝|()|（）|( )|（ ）|__|多长|多远|多重|多高|多大|多久|多深|多宽|多快";

/// Why an answer is not to be trusted, whatever the model thinks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The text is in the Latin script, but has few English words.
    NotEnglish,
    /// The text asks for no number.
    NoQuestion,
    /// The text asks for a count of people, buses or the like, and the answer is no whole number.
    BrokenCount,
    /// Two questions got the same equation.
    SameAnswer,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotEnglish => "the text does not look like English",
            Self::NoQuestion => "the text does not seem to ask for a number",
            Self::BrokenCount => "the question asks for a count, and this is no whole number",
            Self::SameAnswer => "two questions got the same equation",
        })
    }
}

pub(crate) fn doubt(reading: &Reading) -> Option<Doubt> {
    let asks = match reading.language() {
        Language::Chinese if reading.is_school() => true,
        Language::Chinese => CHINESE_REQUESTS.split('|').any(|request| reading.text().contains(request)),
        _ if !is_english(reading.tokens()) => return Some(Doubt::NotEnglish),
        _ if reading.is_school() => true,
        _ => reading.tokens().split_inclusive(|token| among(token.text(), ". ! ?")).any(asks_for_a_number),
    };
    (!asks).then_some(Doubt::NoQuestion)
}

/// Whether the text asks for an amount, and nothing in it suggests that the amount could be below zero.
pub(crate) fn rules_out_negatives(reading: &Reading) -> bool {
    let text = reading.text().to_ascii_lowercase();
    let has = |phrases: &str| phrases.split('|').any(|phrase| text.contains(phrase));
    !reading.is_school()
        && has("how many|how much|多少|几")
        && !has("negative|below|temperature|degree|°|℃|minus|负|零下|温|海拔|减去|得")
        && !reading.quantities().iter().any(|quantity| quantity.value().is_negative())
}

fn among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

fn is_english(tokens: &[Token]) -> bool {
    let words = || tokens.iter().map(Token::text).filter(|word| word.starts_with(char::is_alphabetic));
    let weight = |word: &str| usize::from(among(word, ENGLISH)) * if among(word, SHARED) { 1 } else { 3 };
    words().map(weight).sum::<usize>() * 6 >= words().count()
}

fn asks_for_a_number(sentence: &[Token]) -> bool {
    let how = sentence.windows(2).any(|pair| pair[0].text() == "how" && !among(pair[1].text(), MANNERS));
    let names_amount =
        |token: &Token| among(token.text(), AMOUNTS) || among(token.text().trim_end_matches('s'), AMOUNTS);
    let is_request = sentence.iter().any(|token| among(token.text(), REQUESTS));
    // "What is 3 more than 12?" names no amount, but calculates with two.
    let calculates = sentence.iter().filter(|token| token.quantity().is_some()).count() >= 2
        && sentence.iter().any(|token| among(token.text(), "what find calculate _ ="));
    how || is_request && sentence.iter().any(names_amount) || calculates
}
