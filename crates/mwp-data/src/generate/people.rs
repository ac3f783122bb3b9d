//! Turns `P`, `Q` and `R` into names, and the main character `P` into pronouns where that reads clearly.

use itertools::Itertools;
use rand::RngExt;

use super::{Random, pick, template::Lists};

/// Subject, object and possessive.
type Pronouns = [&'static str; 3];
const SHE: Pronouns = ["she", "her", "her"];
const HE: Pronouns = ["he", "him", "his"];
const I: Pronouns = ["I", "me", "my"];
const YOU: Pronouns = ["you", "you", "your"];

const BEFORE_SUBJECT: &[&str] = &[
    "and",
    "but",
    "can",
    "could",
    "did",
    "does",
    "has",
    "if",
    "is",
    "later",
    "must",
    "now",
    "should",
    "then",
    "today",
    "was",
    "when",
    "will",
    "would",
    "yesterday",
];
const BEFORE_OBJECT: &[&str] = &["from", "gave", "gives", "to"];

/// The text, and the names of `P`, `Q` and `R`. With `may_speak`, `P` may become "I" or "you".
pub fn name<'a>(text: &str, lists: &'a Lists, may_speak: bool, random: &mut Random) -> (String, Vec<&'a str>) {
    let mut words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
    if may_speak && random.random_bool(0.12) {
        let pronouns = if random.random_bool(0.55) { I } else { YOU };
        words = as_speaker(&words, pronouns).unwrap_or(words);
    }
    let people = cast([("woman", SHE), ("man", HE)], lists, random);
    let (main, pronouns) = people[0];
    let relatives = lists.get("relative").map_or(&[][..], Vec::as_slice);
    let (mut introduced, mut has_company, mut has_rival) = (false, false, false);
    let mut named = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let (marker, rest) = split(word);
        let is_clear = introduced && !has_rival;
        let pronoun_chance = if has_company { 0.3 } else { 0.7 };
        has_rival |= relatives.iter().any(|relative| relative == marker);
        let name = match marker {
            "P" if is_clear && is_subject(&words, at) && random.random_bool(pronoun_chance) => pronouns[0].to_owned(),
            "HE" if is_clear => pronouns[0].to_owned(),
            "HIM" if is_clear => pronouns[1].to_owned(),
            "HIS" if introduced => pronouns[2].to_owned(),
            "HIS" => format!("{main}'s"),
            "P" | "HE" | "HIM" => main.to_owned(),
            "Q" | "R" => {
                let (name, theirs) = people[if marker == "Q" { 1 } else { 2 }];
                has_company = true;
                has_rival |= theirs == pronouns;
                name.to_owned()
            }
            _ => marker.to_owned(),
        };
        introduced |= ["P", "HE", "HIM", "HIS"].contains(&marker);
        named.push(name + rest);
    }
    (named.join(" "), people.iter().map(|person| person.0).collect())
}

/// A few words with the names of `P`, `Q` and `R` in them.
pub fn with_names(words: &str, people: &[&str]) -> String {
    let runs = words.chars().chunk_by(char::is_ascii_alphabetic);
    let name = |run: String| ["P", "Q", "R"].iter().position(|it| *it == run).map_or(run, |at| people[at].to_owned());
    runs.into_iter().map(|(_, run)| name(run.collect())).collect()
}

/// Three people with different names, from two built-in lists that each come with their pronouns.
pub fn cast<'a, T: Copy>([women, men]: [(&str, T); 2], lists: &'a Lists, random: &mut Random) -> Vec<(&'a str, T)> {
    let draw = || {
        let (list, pronouns) = if random.random_bool(0.5) { women } else { men };
        Some((pick(lists.get(list)?, random)?.as_str(), pronouns))
    };
    std::iter::from_fn(draw).unique_by(|person| person.0).take(3).collect()
}

/// The letters that a word starts with, and the rest.
fn split(word: &str) -> (&str, &str) {
    word.split_at(word.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(word.len()))
}

fn is_subject(words: &[String], at: usize) -> bool {
    let opens = at == 0 || words[at - 1].ends_with(['.', ',']) || BEFORE_SUBJECT.contains(&words[at - 1].as_str());
    let is_paired =
        words.get(at + 1).is_some_and(|next| next == "and") || at > 1 && ["Q", "R"].contains(&&*words[at - 2]);
    opens && !is_paired && ["P", "HE", "P?"].contains(&words[at].as_str())
}

/// The text with the main character as "I" or "you", unless a verb's agreement would be in doubt.
fn as_speaker(words: &[String], pronouns: Pronouns) -> Option<Vec<String>> {
    let may_be_verb = |word: &String| word.ends_with('s') && word != "this";
    let has_second_verb = words
        .iter()
        .tuple_windows()
        .any(|(a, b)| (["and", "then", "but"].contains(&a.as_str()) || a.ends_with(',')) && may_be_verb(b));
    if has_second_verb || words.iter().any(|word| word == "they") {
        return None;
    }
    let mut spoken = words.to_vec();
    for (at, word) in words.iter().enumerate() {
        let before = at.checked_sub(1).map_or("", |before| words[before].as_str());
        spoken[at] = match split(word) {
            ("HIS", rest) => format!("{}{rest}", pronouns[2]),
            ("P", "'s") => pronouns[2].to_owned(),
            ("P" | "HE", rest) if is_subject(words, at) => {
                if ["does", "has", "is", "was"].contains(&before) {
                    spoken[at - 1] = agree(before, pronouns);
                } else {
                    let skips =
                        ["also", "now", "still", "then", "already", "only"].contains(&words.get(at + 1)?.as_str());
                    let verb = at + 1 + usize::from(skips);
                    spoken[verb] = agree(words.get(verb)?, pronouns);
                }
                format!("{}{rest}", pronouns[0])
            }
            ("HIM", rest) => format!("{}{rest}", pronouns[1]),
            ("P", rest) if BEFORE_OBJECT.contains(&before) || before == "than" && !rest.is_empty() => {
                format!("{}{rest}", pronouns[1])
            }
            ("P" | "HE", _) => return None,
            _ => continue,
        };
    }
    Some(spoken)
}

/// A verb of the third person, in the first or second.
fn agree(verb: &str, pronouns: Pronouns) -> String {
    match verb {
        "has" => "have",
        "is" if pronouns == I => "am",
        "is" => "are",
        "was" if pronouns == I => "was",
        "was" => "were",
        _ if verb.len() > 4 && verb.ends_with("ies") => return verb.replace("ies", "y"),
        _ if ["ches", "shes", "sses", "xes", "oes"].iter().any(|end| verb.ends_with(end)) => &verb[..verb.len() - 2],
        _ if verb.ends_with("ss") => verb,
        _ => verb.strip_suffix('s').unwrap_or(verb),
    }
    .to_owned()
}
