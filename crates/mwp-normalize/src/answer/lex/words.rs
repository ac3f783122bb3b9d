//! The English and Chinese words that bear on which number is the answer.

use mwp_number::{parts_named, spelled};

use super::{Cue, Kind, Unit};

/// The longest Chinese entry, in characters.
pub const LONGEST_CHINESE: usize = 3;

/// Looks up a lower-case word.
pub fn meaning(word: &str) -> Option<Kind> {
    Some(match word {
        "equals" | "等于" => Kind::Equals,
        "约等于" => Kind::Approximately,
        "negative" | "负" | "零下" => Kind::Op('-'),
        "percent" => Kind::Percent,
        "pi" | "π" => Kind::Pi,
        "sqrt" | "根号" => Kind::Root(2),
        "ln" | "sin" | "cos" | "exp" | "factorial" | "infinity" => Kind::Unknown,
        _ => return cue(word).map(Kind::Word).or_else(|| Unit::named(word).map(Kind::Unit)),
    })
}

/// Whether a lower-case word, or a run of Chinese, leaves the number beside it as it is.
pub fn is_plain_word(text: &str) -> bool {
    let is_plain = |word: &str| {
        let is_neutral = match meaning(word) {
            Some(Kind::Word(cue)) => {
                matches!(cue, Cue::Other | Cue::Filler | Cue::Preposition | Cue::Is | Cue::Answer | Cue::Final)
            }
            kind => matches!(kind, None | Some(Kind::Unit(_))),
        };
        let is_amount = scale(word).is_some()
            || spelled(word).is_some()
            || parts_named(word).is_some() && Unit::named(word).is_none();
        is_neutral
            && !is_amount
            && operator(word).is_none()
            && !matches!(word, "dozen" | "dozens" | "squared" | "cubed" | "…" | "半" | "的" | "打")
    };
    if text.is_ascii() {
        return is_plain(text);
    }
    let ends: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let words =
        (1..=LONGEST_CHINESE).flat_map(|length| ends.windows(length + 1).map(|it| &text[it[0]..it[it.len() - 1]]));
    // The 千 of 千米 is no scale.
    { words }.all(|word| is_plain(word) || word == "千" && Unit::phrase(text).is_some())
}

/// The power of ten that a word multiplies the number before it by.
pub fn scale(word: &str) -> Option<u32> {
    Some(match word {
        "hundred" | "hundreds" | "百" => 2,
        "thousand" | "thousands" | "千" => 3,
        "万" => 4,
        "lakh" | "lakhs" => 5,
        "million" | "millions" | "百万" => 6,
        "crore" | "crores" | "千万" => 7,
        "亿" => 8,
        "billion" | "billions" | "bn" => 9,
        "trillion" | "trillions" | "万亿" => 12,
        "quadrillion" => 15,
        _ => return None,
    })
}

/// The operator that a word names when it stands before a number.
pub fn operator(word: &str) -> Option<char> {
    Some(match word {
        "plus" | "加" => '+',
        "minus" | "减" => '-',
        "times" | "multiplied" | "乘" | "乘以" => '*',
        "divided" | "除以" => '/',
        _ => return None,
    })
}

fn cue(word: &str) -> Option<Cue> {
    Some(match word {
        "answer" | "ans" | "答案" | "答" => Cue::Answer,
        "final" | "最终" => Cue::Final,
        "is" | "are" | "was" | "were" | "it's" | "that's" | "是" | "为" => Cue::Is,
        "the" | "be" | "it" | "that" | "this" | "my" | "our" | "your" | "question" | "problem" | "equal" | "about"
        | "approximately" | "approx" | "roughly" | "around" | "exactly" | "just" | "simply" | "indeed" | "also"
        | "would" | "should" | "must" | "will" | "think" | "believe" | "say" | "约" | "大约" | "应该" | "就" => {
            Cue::Filler
        }
        "or" | "otherwise" | "vs" | "versus" | "或" | "或者" | "还是" => Cue::Or,
        "and" | "和" | "与" | "及" => Cue::And,
        "to" | "through" | "到" | "至" | "才能" => Cue::To,
        "maybe" | "perhaps" | "possibly" | "alternatively" | "可能" | "也许" | "或许" => Cue::Doubt,
        "could" | "might" | "may" => Cue::Modal,
        "wait" | "actually" | "correction" | "oops" | "sorry" | "等等" | "更正" | "其实" => Cue::Correction,
        "not" | "never" | "cannot" | "neither" | "nor" | "except" | "isnt" | "不是" | "不为" | "不等于" | "并非"
        | "不可能" | "不会是" => Cue::Not,
        "correct" | "right" | "true" | "正确" => Cue::Right,
        "wrong" | "mistake" | "incorrect" | "false" | "错" | "错误" | "不对" | "不正确" => Cue::Wrong,
        "than" | "over" | "under" | "above" | "below" | "exceeds" | "twice" | "half" | "root" | "log" | "instead"
        | "大于" | "小于" | "超过" | "多于" | "少于" | "不到" => Cue::Than,
        "least" | "most" | "至少" | "至多" | "最多" | "最少" => Cue::Limit,
        "because" | "since" | "因为" => Cue::Because,
        "so" | "thus" | "therefore" | "hence" | "meaning" | "means" | "leaving" | "rounds" | "rounded" | "rounding"
        | "所以" | "因此" | "故" => Cue::So,
        "if" | "whether" | "suppose" | "assume" | "assuming" | "unless" | "如果" | "假设" | "若" => Cue::If,
        "in" | "for" | "after" | "before" | "per" | "of" | "on" | "at" | "from" | "with" | "during" | "within"
        | "every" | "across" | "among" | "when" | "step" | "每" | "第" => Cue::Preposition,
        "check" | "checking" | "verify" | "verification" | "验算" | "检验" | "验证" => Cue::Check,
        "explanation" | "reasoning" | "breakdown" | "why" | "note" | "解析" | "解释" => Cue::Explanation,
        "how" | "多少" => Cue::How,
        // Words that begin like a cue or a numeral, and are neither.
        "一共" | "一样" | "一定" | "一下" | "一些" | "一起" | "一直" | "十分" | "得到" | "于是" | "但是" => {
            Cue::Other
        }
        _ if word.ends_with("n't") => Cue::Not,
        _ => return None,
    })
}
